"""What the bot asks of Discord and Slack alike, unprompted. Any failure is a UserError."""

from typing import Protocol

from db.state.tagging import MessageKey
from handlers.reply import Reply
from handlers.request import ChannelView
from handlers.tagging.messages import Hint, Label, Message


class Directory(Protocol):
    """Reading."""

    async def ready(self) -> None: ...

    def holds(self, community: str) -> bool: ...

    def community_of(self, channel: str) -> str | None:
        """For a channel that the config lists."""

    async def fetch(self, key: MessageKey) -> Message | None:
        """None if it is gone or out of the bot's sight."""

    async def history(self, community: str, channel: str, since: float, most: int) -> list[Message]:
        """The latest messages after that time, with those in their threads."""

    async def view(self, channel: str, user: str) -> ChannelView: ...


class Labels(Protocol):
    """Writing. A retry first looks for what an attempt that was cut short may have left."""

    async def add(self, label: Label, is_retry: bool) -> str:
        """Return a receipt for what was added."""

    async def remove(self, label: Label, receipt: str) -> None:
        """Make way for the label."""

    async def show_hint(self, hint: Hint, reply: Reply | None, is_retry: bool) -> str:
        """Post, change or, with no reply, delete it. Return a receipt."""

    async def send_direct(self, user: str, reply: Reply, png: bytes | None) -> None: ...
