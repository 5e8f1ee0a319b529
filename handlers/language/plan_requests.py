"""What follows /plan: "CS124 with Sudan, STAT110, no 8ams, fridays off"."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from db.schema.campus import Course
from db.schema.keys import handle
from handlers.choosing.default_term import coming_term
from handlers.choosing.pinning import TypedPin
from handlers.choosing.saved_plans import saved_plan
from handlers.core.command import Choice, Unclear
from handlers.core.context import Context
from handlers.core.options import find_term
from handlers.language.completion import without_titles
from handlers.language.conditions import (
    first_token,
    normalized,
    read_conditions,
    tokens_of,
    window_of,
)
from handlers.language.course_names import code_length, find_courses, title_length
from handlers.language.filters import query_of
from handlers.language.pin_requests import read_pins
from handlers.language.requests import with_keywords_corrected
from handlers.language.tokens import Kind, Token, Trait
from handlers.language.traits import SEASON
from handlers.views.meeting_times import describe_window
from handlers.views.phrases import joined
from models.timetable.window import ANY_TIME, TimeWindow

_VERBS = {
    "add": r"add\b|\+",
    "drop": r"(?:drop|remove|delete)\b(?! *$)|-",
    "clear": r"(?:clear|reset|delete)$",
    "any time": r"any ?times?$",
}
_NOT_FOR_PLANS = Trait("other")
_CONJUNCTIONS = (Kind.BUT, Kind.STOP)
_SMALL = (*_CONJUNCTIONS, Kind.FILLER, Kind.SELF)
_WORD = re.compile(r"[^\s,;]+|[,;]")


class PlanRequest(NamedTuple):
    verb: str = ""  # One of _VERBS, or empty where the courses are the whole plan.
    courses: tuple[Course, ...] = ()
    pins: Sequence[TypedPin] = ()
    window: TimeWindow = ANY_TIME
    term: int = 0
    unapplied: tuple[str, ...] = ()


def verb_of(text: str) -> tuple[str, str]:
    """The verb that a line opens with, if any, and the rest of it."""
    verb = next((v for v, pattern in _VERBS.items() if re.match(f"(?i){pattern}", text)), "")
    return verb, re.sub(f"(?i)^(?:{_VERBS[verb]})", "", text).strip() if verb else text


def read_plan(context: Context, text: str) -> PlanRequest:
    verb, text = verb_of(normalized(without_titles(context, text)))
    term = _stated_term(context)
    planned = saved_plan(context, term or coming_term(context)).courses
    try:
        pinned = read_pins(context, text, planned, term)
    except Unclear as unclear:
        raise _with_each_choice(unclear, verb) from None
    text = with_keywords_corrected(context, pinned.rest)
    tokens = tokens_of(text, list(_names(context, text)))
    fields, rest = read_conditions(text, [_for_plans(text, token) for token in tokens])
    window, unapplied = window_of(fields), (*pinned.unknown, *fields.get("unapplied", ()))
    unapplied += tuple(f"no {words}" for words in fields.get("unwanted", ()))
    try:
        courses = find_courses(context, _without_small_words(rest))
    except Unclear as unclear:
        pins = map(_in_words, pinned.pins)
        raise _with_each_choice(unclear, verb, *pins, describe_window(window)) from None
    term = query_of(context, [fields]).term or pinned.term
    return PlanRequest(verb, tuple(courses), pinned.pins, window, term, unapplied)


def _without_small_words(text: str) -> str:
    """What conditions leave behind: "keep" of "keep Fridays free", "but" of "but I work"."""
    kept = []
    for piece in text.split(","):
        tokens = tokens_of(piece)
        tail = takewhile(lambda token: token.kind in _SMALL, reversed(tokens))
        links = [t.start for t in tail if t.kind in _CONJUNCTIONS and t.text.isalpha()]
        if any(token.kind != Kind.FILLER for token in tokens):
            kept.append(piece[: min(links, default=len(piece))])
    return ",".join(kept)


def _stated_term(context: Context) -> int:
    with suppress(ValueError):  # The option itself is read next, and says what is wrong with it.
        if stated := context.call.arguments.get("term"):
            return find_term(context, stated)
    return 0


def _with_each_choice(unclear: Unclear, verb: str, *clauses: str) -> Unclear:
    """So that a choice's button loses nothing else that was typed."""
    retries = [
        Choice(label, joined([joined([verb, value]), *clauses], ", "))
        for label, value in unclear.choices
    ]
    return Unclear(str(unclear), retries)


def _in_words(typed: TypedPin) -> str:
    return joined([not typed.is_apart and handle(typed.course_id), typed.words])


def _names(context: Context, text: str) -> Iterator[Token]:
    """Codes and whole titles, whatever words they hold."""
    words = list(_WORD.finditer(text))
    at = 0
    while at < len(words):
        clause = re.split(r"[,;]", text[words[at].start() :])[0].split()
        size = clause and (code_length(context, clause) or title_length(context, clause))
        if size and (size > 1 or not clause[0].isdigit() or len(clause[0]) > 2):
            start, end = words[at].start(), words[at + size - 1].end()
            # In "at 10" and "sat 9-12", a condition only looks like a code.
            if first_token(text[start:]).kind not in (Kind.HOURS, Kind.DAYS):
                yield Token(Kind.TRAIT, start, end, text[start:end], Trait("course"), is_weak=True)
                at += size
                continue
        at += 1


def _for_plans(text: str, token: Token) -> Token:
    """Only a term applies. Any other trait is part of a title, unless it stands by itself."""
    if token.kind != Kind.TRAIT or token.value == Trait("course"):
        return token
    if token.value.family == SEASON and "season" not in token.value.wanted:
        return token
    is_alone = re.search(r"(?:\d\w*|[,;]) $", text[: token.start]) and re.match(
        r"[,;]|$", text[token.end :]
    )
    return token._replace(value=_NOT_FOR_PLANS, is_weak=not is_alone)
