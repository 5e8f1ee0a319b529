"""A channel message on its way in, and its label on the way out."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from db.state.tagging import MessageKey


@dataclass(frozen=True)
class Message:
    community: str
    channel: str  # For a forum post or a thread, the parent.
    id: str  # A forum post's is also its thread's. On Slack, the `ts`.
    author: str
    text: str  # A forum post's title comes first.
    sent: float  # Seconds since the epoch.
    by_staff: bool | None = None  # None where the platform cannot say.
    by_bot: bool = False
    is_reply: bool = False
    edited: bool = False
    in_forum: bool = False

    @property
    def key(self) -> MessageKey:
        return MessageKey(self.community, self.channel, self.id)


class Emoji(NamedTuple):
    character: str  # For Discord.
    name: str  # For Slack.


@dataclass(frozen=True)
class Label:
    """Show `tag` on a message in place of whatever the bot showed before."""

    message: Message
    style: Literal["forum", "reaction", "reply"]
    tag: str | None  # None takes the bot's label off.
    emoji: Emoji | None
    # What the adapter returned for the last label: its own record of the reaction, thread reply
    # or forum tag that the bot added, and so may remove. Empty if it added nothing.
    receipt: str = ""
