"""Showing tags and hints on Slack."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from bot.platforms.interface import TAGGED, UNKNOWN_REPLY, SaveReceipt
from bot.platforms.slack import blocks
from bot.platforms.slack.web import API_ERRORS, Web, reason
from db.errors import UserError
from handlers.core.reply import Reply
from handlers.tagging.messages import Hint, Label, Message

# Errors after which there is nothing left to do.
_HARMLESS = {
    "already_reacted",
    "invalid_name",
    "no_reaction",
    "message_not_found",
    "thread_not_found",
}


class SlackLabels:
    def __init__(self, web: Callable[[], Web]) -> None:
        self._web = web  # There is a new one after each outage.

    async def add(self, label: Label, save_receipt: SaveReceipt) -> str:
        api, channel, ts = self._web().api, label.message.channel, label.message.id
        if label.style != "reply" and label.emoji:
            await save_receipt(receipt := f"reaction:{label.emoji.name}")
            with _explained(label.message):
                try:
                    await api.reactions_add(channel=channel, timestamp=ts, name=label.emoji.name)
                except API_ERRORS as error:
                    if reason(error) == "invalid_name":  # An emoji that this workspace lacks.
                        return await self._reply(label, save_receipt)
                    raise
            return receipt
        with _explained(label.message):
            return await self._reply(label, save_receipt)
        return ""

    async def remove(self, label: Label, receipt: str) -> None:
        api, (style, _, added), message = self._web().api, receipt.partition(":"), label.message
        with _explained(message):
            if style == "reaction":
                await api.reactions_remove(
                    channel=message.channel, timestamp=message.id, name=added
                )
            elif added := added or await self._own(message, TAGGED):
                await api.chat_delete(channel=message.channel, ts=added)

    async def show_hint(self, hint: Hint, reply: Reply | None, is_retry: bool) -> str:
        web, channel = self._web(), hint.message.channel
        with _explained(hint.message):
            if not reply:
                if hint.receipt:
                    await web.api.chat_delete(channel=channel, ts=hint.receipt)
                return ""
            message = blocks.message(reply, web.site)
            receipt = hint.receipt or (
                await self._own(hint.message, reply.text) if is_retry else ""
            )
            if not receipt:
                return await self._post(hint.message, message)
            shown = {part: message[part] for part in ("text", "blocks")}
            await web.api.chat_update(channel=channel, ts=receipt, **shown)
            return receipt
        return ""

    async def send_direct(self, user: str, reply: Reply, png: bytes | None) -> None:
        web = self._web()
        try:
            channel = (await web.api.conversations_open(users=user))["channel"]["id"]
            if uploads := blocks.uploads(reply, png):
                await web.api.files_upload_v2(channel=channel, file_uploads=[*uploads.values()])
            await web.posting.chat_postMessage(channel=channel, **blocks.message(reply, web.site))
        except API_ERRORS as error:
            raise UserError(f"Slack refused a direct message: {reason(error)}.") from None

    async def _reply(self, label: Label, save_receipt: SaveReceipt) -> str:
        await save_receipt(UNKNOWN_REPLY)
        ts = await self._post(label.message, blocks.text_message(f"{TAGGED}{label.tag}"))
        return f"reply:{ts}"

    async def _post(self, question: Message, message: dict[str, Any]) -> str:
        post = self._web().posting.chat_postMessage
        return (await post(channel=question.channel, thread_ts=question.id, **message))["ts"]

    async def _own(self, question: Message, opening: str) -> str:
        """The bot's first reply to a question that starts with `opening`, if there is one."""
        web = self._web()
        thread = await web.api.conversations_replies(channel=question.channel, ts=question.id)
        own = (reply for reply in thread["messages"] if reply.get("bot_id") == web.bot)
        return next((reply["ts"] for reply in own if reply["text"].startswith(opening)), "")


@contextmanager
def _explained(message: Message) -> Iterator[None]:
    try:
        yield
    except API_ERRORS as error:
        if reason(error) not in _HARMLESS:
            where = f"channel {message.channel}"
            raise UserError(f"Slack refused a tag in {where}: {reason(error)}.") from None
