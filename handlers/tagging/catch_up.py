"""What is left to do after an outage: messages unheard, labels unshown and reports unsent."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from db.schema.state import Binding, CaughtUp, WeeklyReport
from db.state import messages, questions, taggers
from db.state.messages import MessageKey
from handlers.core.context import Campus
from handlers.tagging import hints, learning, listener
from handlers.tagging.channels import binding_of, tagger_of
from handlers.tagging.labels import label
from handlers.tagging.messages import Hint, Label, Message

# Nothing older is tagged or shown, and no more than so many messages of one channel.
OLDEST_SECONDS, MOST_MISSED = 3 * 24 * 3600, 1000
RECHECKED_AT_ONCE = 20
WEEK = 7 * 24 * 3600


def watched(
    campus: Campus, is_in: Callable[[str], bool], in_config: Iterable[tuple[str, str]]
) -> list[tuple[str, str, float]]:
    """One platform's watched channels, as community, channel and the time to read it from."""
    state, now = campus.state, time.time()
    in_chat = [(row.community, row.channel) for row in state.select(Binding)]
    found = []
    for community, channel in dict.fromkeys([*in_chat, *in_config]):
        is_served = campus.host.serves(community) and is_in(community)
        if is_served and binding_of(campus, community, channel).watched:
            # With no mark yet, messages from before the bot came are skipped.
            if not (mark := state.get(CaughtUp, community, channel)):
                state.put(
                    mark := CaughtUp(community, channel, campus.host.serving_since(community))
                )
            found.append((community, channel, max(mark.until, now - OLDEST_SECONDS)))
    return found


def on_caught_up(campus: Campus, community: str, channel: str, until: float) -> None:
    mark = campus.state.get(CaughtUp, community, channel)
    if mark and mark.until < until:  # A quiet channel needs no write.
        messages.advance_mark(campus.state, community, channel, until)


def due(campus: Campus) -> list[MessageKey]:
    """The newest first."""
    return questions.due(campus.state, time.time() - OLDEST_SECONDS)


def due_on(campus: Campus, key: MessageKey) -> tuple[Label | None, Hint | None]:
    row, binding = messages.tagged(campus.state, key), binding_of(campus, *key[:2])
    if not row:
        return None, None
    change, tagger = None, tagger_of(campus, binding.tagger)
    if row.is_due and binding.watched and tagger and row.tag in (None, *tagger.tags):
        change = label(Message.of(row), binding, tagger, row.tag, row.receipt)
    return change, hints.current(campus, key) if row.hint_is_due else None


def kept_messages(campus: Campus) -> list[MessageKey]:
    """Those whose deletion matters: their text or a vector is stored, or they may be open."""
    learned = taggers.learned_messages(campus.state)
    asked = questions.worth_checking(campus.state, time.time() - OLDEST_SECONDS)
    return list(dict.fromkeys([*learned, *asked]))


def awaits_replies(campus: Campus, key: MessageKey) -> bool:
    """An open question may have been answered, and one that was lately closed followed up."""
    row = messages.tagged(campus.state, key)
    if not row or not row.is_question:
        return False
    return row.answered is None or row.answered >= time.time() - OLDEST_SECONDS


def on_found_again(campus: Campus, key: MessageKey, message: Message | None) -> None:
    """A kept message as it is now, or None if it is gone."""
    if message is None:
        listener.on_delete(campus, *key)
    else:
        learning.unlearn(campus, key, unless_text=message.text)
        hints.encode_again(campus, message)


def on_out_of_sight(campus: Campus, key: MessageKey) -> None:
    """Erase its content, since the bot would not notice a deletion. Its tag and times stay."""
    learning.unlearn(campus, key)
    questions.erase_vectors(campus.state, key)


def on_too_old(campus: Campus, key: MessageKey) -> None:
    """Nobody can open it, so no hint links to it. It was not deleted, so it stays learned."""
    questions.erase_vectors(campus.state, key)


def reports_due(campus: Campus, now: float) -> list[WeeklyReport]:
    return campus.state.select(WeeklyReport, "WHERE due <= ?", now)


def on_reported(campus: Campus, report: WeeklyReport) -> None:
    """Weeks that were missed are not made up."""
    with campus.state.transaction():
        if campus.state.get(WeeklyReport, report.community, report.channel, report.user) == report:
            weeks = (time.time() - report.due) // WEEK + 1
            campus.state.put(replace(report, due=report.due + weeks * WEEK))
