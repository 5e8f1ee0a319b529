"""Which questions are answered, their vectors, and the hints that link one to another."""

from collections.abc import Sequence
from typing import NamedTuple

from db.schema.row import Row
from db.schema.state import Binding, Faq, HintLink, QuestionVector, TaggedMessage
from db.state.messages import IN_CHANNEL, MessageKey
from db.state.store import State

MOST_COMPARED = 50_000  # A channel's latest questions.

_MESSAGE = f"{IN_CHANNEL} AND message = ?"
_MARK_DUE = """UPDATE tagged_messages SET hint_is_due = 1 WHERE (community, channel, message) IN
               (SELECT community, channel, message FROM hint_links WHERE {})"""


class Earlier(NamedTuple):
    message: str
    vector: bytes
    specifics: bytes | None
    is_answered: bool


class Repeated(Row):
    earlier: str
    in_forum: bool
    repeats: int


def set_answered(state: State, key: MessageKey, when: float) -> None:
    """The first answer's time stands."""
    _update(state, key, "answered = coalesce(answered, ?)", when)


def accept(state: State, key: MessageKey, replied: float, now: float) -> None:
    """The wait ended with the reply, but only what is said from now on can reopen it."""
    first = "first_answer = min(coalesce(first_answer, answered, ?1), ?1)"
    _update(state, key, f"{first}, answered = ?2", replied, now)


def reopen(state: State, key: MessageKey, when: float) -> None:
    """By hand, which says that it was never answered."""
    _update(state, key, "answered = NULL, first_answer = NULL, reopened = ?", when)


def follow_up(state: State, key: MessageKey, when: float) -> None:
    """Reopen it, unless it has been closed again since then."""
    with state.transaction():
        row = state.get(TaggedMessage, *key)
        if row and row.answered is not None and row.answered < when:
            changes = "first_answer = ?, answered = NULL, reopened = ?"
            _update(state, key, changes, row.first_answer or row.answered, when)


def mark_encoded(state: State, key: MessageKey) -> None:
    _update(state, key, "is_unencoded = 0")


def asked_since(state: State, binding: Binding, since: float) -> list[TaggedMessage]:
    clauses = f"WHERE {IN_CHANNEL} AND is_question AND sent >= ? ORDER BY sent"
    return state.select(TaggedMessage, clauses, binding.community, binding.channel, since)


def unanswered(state: State, binding: Binding) -> list[TaggedMessage]:
    clauses = f"WHERE {IN_CHANNEL} AND is_question AND answered IS NULL ORDER BY sent"
    return state.select(TaggedMessage, clauses, binding.community, binding.channel)


def earlier(state: State, key: MessageKey, sent: float, encoder: str) -> list[Earlier]:
    rows = state.tuples(
        f"""SELECT message, vector, specifics, answered IS NOT NULL
            FROM tagged_messages JOIN question_vectors USING (community, channel, message)
            WHERE {IN_CHANNEL} AND message != ? AND sent <= ? AND encoder = ?
            ORDER BY sent DESC LIMIT {MOST_COMPARED}""",
        *(*key, sent, encoder),
    )
    return list(map(Earlier._make, rows))


def worth_checking(state: State, closed_since: float) -> list[MessageKey]:
    """The questions that have a vector, are open or were lately closed, the newest first."""
    sql = """SELECT community, channel, message
             FROM tagged_messages LEFT JOIN question_vectors USING (community, channel, message)
             WHERE vector IS NOT NULL OR is_question AND (answered IS NULL OR answered >= ?)
             ORDER BY sent DESC"""
    return list(map(MessageKey._make, state.tuples(sql, closed_since)))


def linked(state: State, key: MessageKey) -> list[str]:
    clauses = f"WHERE {_MESSAGE} AND NOT is_struck ORDER BY rowid"
    return [link.earlier for link in state.select(HintLink, clauses, *key)]


def set_links(state: State, key: MessageKey, messages: Sequence[str]) -> None:
    """A link that was struck, or lost its vector, while it was being found is not set."""
    with state.transaction():
        state.delete(HintLink, f"{_MESSAGE} AND NOT is_struck", *key)
        for message in messages:
            is_kept = state.get(QuestionVector, *key[:2], message) or state.get(Faq, message)
            if is_kept and not state.get(HintLink, *key, message):
                state.put(HintLink(*key, message))


def struck(state: State, community: str, channel: str) -> list[HintLink]:
    return state.select(HintLink, f"WHERE {IN_CHANNEL} AND is_struck", community, channel)


def with_hints(state: State, binding: Binding) -> set[str]:
    sql = f"SELECT message FROM hint_links WHERE {IN_CHANNEL} AND NOT is_struck"
    return set(state.column(sql, binding.community, binding.channel))


def keep_hint_receipt(state: State, key: MessageKey, receipt: str, is_due: bool) -> None:
    _update(state, key, "hint = ?, hint_is_due = ?", receipt, is_due)


def mark_hint_due(state: State, key: MessageKey) -> None:
    _update(state, key, "hint_is_due = 1")


def due(state: State, since: float) -> list[MessageKey]:
    """A hint that is shown is mended however old it is."""
    sql = """SELECT community, channel, message FROM tagged_messages
             WHERE (is_due OR hint_is_due) AND sent >= ? OR hint_is_due AND hint != ''
             ORDER BY sent DESC"""
    return list(map(MessageKey._make, state.tuples(sql, since)))


def most_repeated(state: State, binding: Binding, since: float, count: int) -> list[Repeated]:
    return state.query(
        Repeated,
        f"""SELECT earlier, in_forum, count(*) AS repeats
            FROM hint_links JOIN tagged_messages USING (community, channel, message)
            WHERE {IN_CHANNEL} AND sent >= ? AND NOT is_struck
                  AND earlier NOT IN (SELECT faq FROM faqs)
            GROUP BY earlier ORDER BY repeats DESC, earlier LIMIT ?""",
        *(binding.community, binding.channel, since, count),
    )


def save_faq(state: State, faq: Faq) -> None:
    """Hints that show its earlier answer are mended."""
    with state.transaction() as database:
        state.put(faq)
        database.execute(_MARK_DUE.format("earlier = ? AND NOT is_struck"), [faq.faq])


def erase_faq(state: State, tagger: str, faq: str) -> None:
    with state.transaction():
        state.delete(Faq, "tagger = ? AND faq = ?", tagger, faq)
        erase_loose_links(state)
    state.clear_log()


def erase_vectors(state: State, key: MessageKey) -> None:
    """A message's vector and links, or with no message all of a channel's."""
    where, values = (_MESSAGE, key) if key.message else (IN_CHANNEL, key[:2])
    if state.select(QuestionVector, f"WHERE {where} LIMIT 1", *values):  # Seldom, so read first.
        with state.transaction():
            state.delete(QuestionVector, where, *values)
            if not key.message:  # The hints that were posted stay.
                state.delete(HintLink, where, *values)
            erase_loose_links(state, *key[:2])
        state.clear_log()


def erase_loose_links(state: State, community: str = "", channel: str = "") -> None:
    """Erase links from or to a question whose vector is gone, or to a saved answer that is.

    Their hints become due.
    """
    kept = """SELECT count(*) FROM question_vectors AS own
              WHERE (own.community, own.channel) = (hint_links.community, hint_links.channel)
              AND own.message IN (hint_links.message, hint_links.earlier)"""
    is_to_faq = "earlier IN (SELECT faq FROM faqs)"
    where = f"(?1 = '' OR (community, channel) = (?1, ?2)) AND ({kept}) + ({is_to_faq}) < 2"
    with state.transaction() as database:
        database.execute(_MARK_DUE.format(where), [community, channel])
        state.delete(HintLink, where, community, channel)


def _update(state: State, key: MessageKey, changes: str, *values: object) -> None:
    with state.transaction() as database:
        database.execute(f"UPDATE tagged_messages SET {changes} WHERE {_MESSAGE}", [*values, *key])
