"""Watched channels, and the tags given in them."""

from dataclasses import astuple, dataclass
from typing import Literal, NamedTuple

from db.rows import Row
from db.state.store import State

_AT = "community = ? AND channel = ? AND message = ?"


@dataclass(frozen=True)
class Binding:
    community: str
    channel: str
    tagger: str = ""
    watched: bool = False
    style: Literal["reaction", "reply"] = "reaction"
    dry_run: bool = False


class Place(NamedTuple):
    community: str
    channel: str
    message: str


def binding(state: State, community: str, channel: str) -> Binding | None:
    row = state.row(
        "SELECT * FROM channels WHERE community = ? AND channel = ?", community, channel
    )
    return Binding(**vars(row)) if row else None


def bind(state: State, binding: Binding) -> None:
    state.write("REPLACE INTO channels VALUES (?, ?, ?, ?, ?, ?)", *astuple(binding))


def watched_channels(state: State, community: str) -> list[str]:
    rows = state.rows("SELECT channel FROM channels WHERE community = ? AND watched", community)
    return [row.channel for row in rows]


def tagged(state: State, place: Place) -> Row | None:
    return state.row(f"SELECT * FROM tagged_messages WHERE {_AT}", *place)


def record(state: State, place: Place, sent: float, tag: str | None, confidence: float) -> bool:
    """Note the bot's verdict, unless a person has fixed the tag."""
    return bool(
        state.write(
            """INSERT INTO tagged_messages
                   (community, channel, message, sent, given, tag, confidence)
               VALUES (?, ?, ?, ?, ?, ?, ?)
               ON CONFLICT DO UPDATE
               SET given = excluded.given, tag = excluded.tag, confidence = excluded.confidence
               WHERE fixed_by IS NULL""",
            *(*place, sent, tag, tag, confidence),
        )
    )


def fix(state: State, place: Place, sent: float, tag: str | None, by_staff: bool) -> bool:
    """Note a person's tag. An author cannot undo what staff chose."""
    return bool(
        state.write(
            """INSERT INTO tagged_messages (community, channel, message, sent, tag, fixed_by)
               VALUES (?, ?, ?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET tag = excluded.tag, fixed_by = excluded.fixed_by
               WHERE fixed_by IS NOT 'staff' OR excluded.fixed_by = 'staff'""",
            *(*place, sent, tag, "staff" if by_staff else "author"),
        )
    )


def keep_receipt(state: State, place: Place, receipt: str) -> None:
    state.write(f"UPDATE tagged_messages SET receipt = ? WHERE {_AT}", receipt, *place)


def drop_message(state: State, place: Place) -> None:
    if tagged(state, place):  # Most deletions are in other channels, and need no write.
        state.write(f"DELETE FROM tagged_messages WHERE {_AT}", *place)


def drop_channel(state: State, community: str, channel: str) -> None:
    with state.transaction() as connection:
        for table in ("channels", "tagged_messages"):
            connection.execute(
                f"DELETE FROM {table} WHERE community = ? AND channel = ?", [community, channel]
            )


def counts(state: State, binding: Binding, since: float, seconds: float) -> list[Row]:
    """For each `period` of so many seconds and each `tag`: its posts, how many of them the bot
    had tagged (`given`), and how many of those a person changed (`corrected`)."""
    return state.rows(
        """SELECT CAST((sent - ?1) / ?2 AS INTEGER) AS period, tag, count(*) AS posts,
                  count(given) AS given, sum(given IS NOT NULL AND given IS NOT tag) AS corrected
           FROM tagged_messages WHERE community = ?3 AND channel = ?4 AND sent >= ?1
           GROUP BY period, tag""",
        *(since, seconds, binding.community, binding.channel),
    )
