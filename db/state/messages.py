"""Watched channels, and the tags given in them."""

from dataclasses import replace
from typing import NamedTuple

from db.schema.row import Row, columns_of
from db.schema.state import Binding, CaughtUp, Share, TaggedMessage, ThreadReply, WeeklyReport
from db.state.store import State

IN_CHANNEL = "community = ? AND channel = ?"
# This runs for every message. An insert through sqlite-utils would first inspect the table, while
# holding the lock that every other write waits for.
_FIELDS = [column.name for column in columns_of(TaggedMessage)]
_RECORD = f"""INSERT INTO tagged_messages ({", ".join(_FIELDS)}) VALUES (:{", :".join(_FIELDS)})
              ON CONFLICT DO UPDATE SET given = :given, tag = :tag, confidence = :confidence,
                                        is_question = :is_question, is_due = is_due OR :is_due,
                                        is_unencoded = :is_unencoded
              WHERE coalesce(fixed_by, '') = ''"""


class MessageKey(NamedTuple):
    community: str
    channel: str
    message: str


class TagCount(Row):
    period: int
    tag: str | None
    posts: int
    given: int  # How many of them the bot had tagged.
    corrected: int  # How many of those a person changed.


def watched(state: State, community: str) -> list[Binding]:
    return state.select(Binding, "WHERE community = ? AND watched", community)


def tagged(state: State, key: MessageKey) -> TaggedMessage | None:
    return state.get(TaggedMessage, *key)


def record(state: State, verdict: TaggedMessage) -> bool:
    """Note the bot's verdict, unless a person has fixed the tag."""
    with state.transaction() as database:
        return database.execute(_RECORD, vars(verdict)).rowcount > 0


def fix(state: State, blank: TaggedMessage, tag: str | None, by_staff: bool) -> bool:
    """Note a person's tag. An author cannot undo what staff chose."""
    with state.transaction():
        row = state.get(TaggedMessage, blank.community, blank.channel, blank.message) or blank
        if row.fixed_by == "staff" and not by_staff:
            return False
        row = replace(row, tag=tag, is_question=blank.is_question, is_due=blank.is_due)
        state.put(replace(row, fixed_by="staff" if by_staff else "author"))
        return True


def rename(state: State, binding: Binding, old: str, new: str) -> None:
    with state.transaction() as database:
        for column in ("tag", "given"):
            sql = f"UPDATE tagged_messages SET {column} = ? WHERE {IN_CHANNEL} AND {column} = ?"
            database.execute(sql, [new, binding.community, binding.channel, old])


def keep_receipt(state: State, key: MessageKey, receipt: str, is_due: bool) -> None:
    sql = f"UPDATE tagged_messages SET receipt = ?, is_due = ? WHERE {IN_CHANNEL} AND message = ?"
    with state.transaction() as database:
        database.execute(sql, [receipt, is_due, *key])


def advance_mark(state: State, community: str, channel: str, until: float) -> None:
    sql = f"UPDATE caught_up SET until = max(until, ?) WHERE {IN_CHANNEL}"
    with state.transaction() as database:
        database.execute(sql, [until, community, channel])


def drop_message(state: State, key: MessageKey) -> None:
    if tagged(state, key):  # Most deletions are in other channels, and need no write.
        state.delete(TaggedMessage, f"{IN_CHANNEL} AND message = ?", *key)
        state.delete(ThreadReply, f"{IN_CHANNEL} AND question = ?", *key)
    elif state.get(ThreadReply, *key):
        state.delete(ThreadReply, f"{IN_CHANNEL} AND message = ?", *key)


def drop_channel(state: State, community: str, channel: str) -> None:
    with state.transaction():
        for row in (Binding, Share, TaggedMessage, ThreadReply, CaughtUp, WeeklyReport):
            state.delete(row, IN_CHANNEL, community, channel)


def counts(state: State, binding: Binding, since: float, seconds: float) -> list[TagCount]:
    """For each period of so many seconds, and each tag."""
    return state.query(
        TagCount,
        """SELECT CAST((sent - ?1) / ?2 AS INTEGER) AS period, tag, count(*) AS posts,
                  count(given) AS given, sum(given IS NOT NULL AND given IS NOT tag) AS corrected
           FROM tagged_messages WHERE community = ?3 AND channel = ?4 AND sent >= ?1
           GROUP BY period, tag""",
        *(since, seconds, binding.community, binding.channel),
    )
