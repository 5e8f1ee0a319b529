"""What the running bot asks of each platform. Any failure is a UserError."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Protocol

from db.errors import UserError
from db.state.messages import MessageKey
from handlers.core.reply import Reply
from handlers.core.request import ChannelView
from handlers.tagging.messages import Hint, Label, Message

if TYPE_CHECKING:
    from bot.runtime.relay import Relay

# A receipt is an adapter's record of a label that it added, kept in state.db so that the bot
# removes only its own: "reaction:EMOJI", "reply:MESSAGE_ID" or "forum:TAG_ID".
SaveReceipt = Callable[[str], Awaitable[None]]
UNKNOWN_REPLY = "reply:"  # A reply may have been posted. Removing it means searching the thread.
TAGGED = "Tagged: "


class OutOfSight(UserError):
    def __init__(self, channel: str) -> None:
        super().__init__(f"Channel {channel} is hidden from the bot.")


class TooOld(UserError):
    def __init__(self) -> None:
        super().__init__("That message is older than the history that this community may see.")


class Adapter(Protocol):
    """Turns the platform's events into calls to its relay."""

    relay: Relay

    async def serve(self, report: Callable[[str], None]) -> None:
        """Runs until cancelled, and reports its status, such as "connected".

        A UserError stops it for good. After any other error it is called again.
        """


class Directory(Protocol):
    """Reads from the platform."""

    async def ready(self) -> None: ...

    def is_in(self, community: str) -> bool:
        """Whether this connection reaches that community."""

    def community_of(self, channel: str) -> str | None:
        """For one of this platform's channels in the config."""

    async def fetch(self, key: MessageKey) -> Message | None:
        """None if it is gone. Raises OutOfSight if its channel is hidden, and TooOld if it is."""

    async def history(self, community: str, channel: str, since: float, most: int) -> list[Message]:
        """The latest messages after that time, with those in their threads."""

    async def replies(self, key: MessageKey) -> list[Message]:
        """Those in a message's thread, however old it is."""

    async def view(self, channel: str, user: str) -> ChannelView: ...


class Labels(Protocol):
    """Writes to the platform."""

    async def add(self, label: Label, save_receipt: SaveReceipt) -> str:
        """Return a receipt for what was added.

        Save it before the call too, in case the call succeeds and its response is lost.
        """

    async def remove(self, label: Label, receipt: str) -> None:
        """Take off what the receipt names. `label` is what will be shown next."""

    async def show_hint(self, hint: Hint, reply: Reply | None, is_retry: bool) -> str:
        """Post the hint, edit it, or delete it if there is no reply. Return its message's id.

        A retry first looks for what an attempt that was cut short may have left.
        """

    async def send_direct(self, user: str, reply: Reply, png: bytes | None) -> None: ...
