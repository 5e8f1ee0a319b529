"""A channel message on its way in, and its label on the way out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal, NamedTuple, Self

from db.schema.state import Faq, TaggedMessage
from db.state.messages import MessageKey
from models.tagger.purposes.reading import Reading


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
    mentions_bot: bool = False  # It is then an /ask, and no question for staff.
    parent: str = ""  # For a reply: the message that it answers, or whose thread it is in.
    has_file: bool = False  # Such as a screenshot. It is never opened.

    @classmethod
    def of(cls, row: TaggedMessage) -> Self:
        """Without its author and text, which are not stored."""
        return cls(row.community, row.channel, row.message, "", "", row.sent, in_forum=row.in_forum)

    def is_a_question(self, tag: str | None, reading: Reading) -> bool:
        return bool(tag) or self.in_forum or reading.asks_for_help

    @property
    def row(self) -> TaggedMessage:
        """With no verdict yet."""
        return TaggedMessage(*self.key, self.sent, in_forum=self.in_forum)

    @property
    def key(self) -> MessageKey:
        return MessageKey(self.community, self.channel, self.id)


class Emoji(NamedTuple):
    character: str  # For Discord.
    name: str  # For Slack.

    @property
    def typed(self) -> str:
        return f":{self.name}:"


@dataclass(frozen=True)
class Label:
    """Show `tag` on a message in place of whatever the bot showed before."""

    message: Message
    style: Literal["forum", "reaction", "reply"]
    tag: str | None  # None takes the bot's label off.
    emoji: Emoji | None
    # The adapter's record of the label that the bot showed before, if any, so it can remove that.
    receipt: str = ""


class Link(NamedTuple):
    label: str
    key: MessageKey
    in_forum: bool


class Hint(NamedTuple):
    """Show these links and saved answers in a message's thread, in place of any before."""

    message: Message
    links: Sequence[Link]
    receipt: str  # The id of the bot's message there, if it has one.
    saved: Sequence[Faq] = ()


def day_of(time: float) -> str:
    day = datetime.fromtimestamp(time, UTC)
    return f"{day:%b} {day.day}"
