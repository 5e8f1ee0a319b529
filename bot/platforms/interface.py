"""What the bot asks of Discord and Slack alike, unprompted. Any failure is a UserError."""

from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple, Protocol

from db.errors import UserError
from db.state.messages import MessageKey
from handlers.core.reply import Reply
from handlers.core.request import ChannelView
from handlers.tagging.messages import Hint, Label, Message


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    text: str


def expect(holds: object, good: str, bad: str) -> Finding:
    return Finding("ok", good) if holds else Finding("FAIL", bad)


# Tells the receipt of what is about to be added, which a lost answer would leave unknown.
Announce = Callable[[str], Awaitable[None]]
UNKNOWN_REPLY = "reply:"  # Removing this one looks for it.
TAGGED = "Tagged: "


class OutOfSight(UserError):
    def __init__(self, channel: str) -> None:
        super().__init__(f"Channel {channel} is hidden from the bot.")


class Directory(Protocol):
    """Reading."""

    async def ready(self) -> None: ...

    def holds(self, community: str) -> bool: ...

    def community_of(self, channel: str) -> str | None:
        """For a channel that the config lists."""

    async def fetch(self, key: MessageKey) -> Message | None:
        """None if it is gone. Raises OutOfSight if its channel is hidden."""

    async def history(self, community: str, channel: str, since: float, most: int) -> list[Message]:
        """The latest messages after that time, with those in their threads."""

    async def replies(self, key: MessageKey) -> list[Message]:
        """Those in a message's thread, however old it is."""

    async def view(self, channel: str, user: str) -> ChannelView: ...


class Labels(Protocol):
    """Writing."""

    async def add(self, label: Label, announce: Announce) -> str:
        """Return a receipt for what was added."""

    async def remove(self, label: Label, receipt: str) -> None:
        """Make way for the label."""

    async def show_hint(self, hint: Hint, reply: Reply | None, is_retry: bool) -> str:
        """Post, change or, with no reply, delete it. Return a receipt.

        A retry first looks for what an attempt that was cut short may have left.
        """

    async def send_direct(self, user: str, reply: Reply, png: bytes | None) -> None: ...
