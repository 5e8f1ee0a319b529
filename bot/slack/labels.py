"""Showing a tag on Slack. A receipt is `style:what`, and names only what the bot itself added."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.slack.blocks import text_message
from bot.slack.web import FAULTS, Web, reason
from db.errors import UserError
from handlers.tagging.messages import Label, Message

_ALREADY_SO = {"already_reacted", "no_reaction", "message_not_found"}


class SlackLabels:
    def __init__(self, web: Callable[[], Web]) -> None:
        self._web = web  # There is a new one after each outage.

    async def add(self, label: Label) -> str:
        api, channel, ts = self._web().api, label.message.channel, label.message.id
        if label.style != "reply" and label.emoji:
            with _explained(label.message):
                await api.reactions_add(channel=channel, timestamp=ts, name=label.emoji.name)
            return f"reaction:{label.emoji.name}"
        with _explained(label.message):
            text = text_message(f"Tagged: {label.tag}")
            sent = await api.chat_postMessage(channel=channel, thread_ts=ts, **text)
            return f"reply:{sent['ts']}"
        return ""

    async def remove(self, message: Message, receipt: str) -> None:
        api, (style, _, added) = self._web().api, receipt.partition(":")
        with _explained(message):
            if style == "reaction":
                await api.reactions_remove(
                    channel=message.channel, timestamp=message.id, name=added
                )
            else:
                await api.chat_delete(channel=message.channel, ts=added)


@contextmanager
def _explained(message: Message) -> Iterator[None]:
    try:
        yield
    except FAULTS as error:
        if reason(error) not in _ALREADY_SO:
            where = f"channel {message.channel}"
            raise UserError(f"Slack refused a tag in {where}: {reason(error)}.") from None
