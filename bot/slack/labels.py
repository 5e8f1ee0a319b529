"""Showing a tag on Slack. A receipt is `style:what`, and names only what the bot itself added."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from bot.slack import blocks
from bot.slack.web import FAULTS, Web, reason
from db.errors import UserError
from handlers.reply import Reply
from handlers.tagging.messages import Hint, Label, Message

_ALREADY_SO = {"already_reacted", "no_reaction", "message_not_found", "thread_not_found"}


class SlackLabels:
    def __init__(self, web: Callable[[], Web]) -> None:
        self._web = web  # There is a new one after each outage.

    async def add(self, label: Label, is_retry: bool) -> str:
        api, channel, ts = self._web().api, label.message.channel, label.message.id
        if label.style != "reply" and label.emoji:
            with _explained(label.message):
                try:
                    await api.reactions_add(channel=channel, timestamp=ts, name=label.emoji.name)
                except FAULTS as error:
                    if reason(error) == "invalid_name":  # An emoji that this workspace lacks.
                        return await self._reply(label, is_retry)
                    raise
            return f"reaction:{label.emoji.name}"
        with _explained(label.message):
            return await self._reply(label, is_retry)
        return ""

    async def remove(self, label: Label, receipt: str) -> None:
        api, (style, _, added), message = self._web().api, receipt.partition(":"), label.message
        with _explained(message):
            if style == "reaction":
                await api.reactions_remove(
                    channel=message.channel, timestamp=message.id, name=added
                )
            else:
                await api.chat_delete(channel=message.channel, ts=added)

    async def show_hint(self, hint: Hint, reply: Reply | None, is_retry: bool) -> str:
        web, channel = self._web(), hint.message.channel
        with _explained(hint.message):
            if not reply:
                if hint.receipt:
                    await web.api.chat_delete(channel=channel, ts=hint.receipt)
                return ""
            message = blocks.message(reply, web.site)
            if not hint.receipt:
                return await self._post(hint.message, message, is_retry)
            shown = {part: message[part] for part in ("text", "blocks")}
            await web.api.chat_update(channel=channel, ts=hint.receipt, **shown)
            return hint.receipt
        return ""

    async def send_direct(self, user: str, reply: Reply, png: bytes | None) -> None:
        web = self._web()
        try:
            channel = (await web.api.conversations_open(users=user))["channel"]["id"]
            if uploads := blocks.uploads(reply, png):
                await web.api.files_upload_v2(channel=channel, file_uploads=[*uploads.values()])
            await web.once.chat_postMessage(channel=channel, **blocks.message(reply, web.site))
        except FAULTS as error:
            raise UserError(f"Slack refused a direct message: {reason(error)}.") from None

    async def _reply(self, label: Label, is_retry: bool) -> str:
        text = blocks.text_message(f"Tagged: {label.tag}")
        return f"reply:{await self._post(label.message, text, is_retry)}"

    async def _post(self, question: Message, message: dict[str, Any], is_retry: bool) -> str:
        web, channel = self._web(), question.channel
        if is_retry:
            thread = await web.api.conversations_replies(channel=channel, ts=question.id)
            for earlier in thread["messages"]:
                if earlier.get("bot_id") == web.bot and earlier.get("text") == message["text"]:
                    return earlier["ts"]
        sent = await web.once.chat_postMessage(channel=channel, thread_ts=question.id, **message)
        return sent["ts"]


@contextmanager
def _explained(message: Message) -> Iterator[None]:
    try:
        yield
    except FAULTS as error:
        if reason(error) not in _ALREADY_SO:
            where = f"channel {message.channel}"
            raise UserError(f"Slack refused a tag in {where}: {reason(error)}.") from None
