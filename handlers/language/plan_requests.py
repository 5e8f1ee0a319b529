"""What follows /plan: "CS124, STAT110, no 8ams, fridays off"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from db.schema.campus import Course
from handlers.core.command import Choice, Unclear
from handlers.core.context import Context
from handlers.language.conditions import read_conditions, tokens_of, window_of
from handlers.language.course_names import code_length, find_courses, title_length
from handlers.language.filters import query_of
from handlers.language.people import is_name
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
}
_NOT_FOR_PLANS = Trait("other")
_WORD = re.compile(r"[^\s,;]+|[,;]")


class PlanRequest(NamedTuple):
    verb: str = ""  # One of _VERBS, or empty where the courses are the whole plan.
    courses: tuple[Course, ...] = ()
    window: TimeWindow = ANY_TIME
    term: int = 0
    unapplied: tuple[str, ...] = ()


def read_plan(context: Context, text: str) -> PlanRequest:
    verb = next((v for v, pattern in _VERBS.items() if re.match(f"(?i){pattern}", text)), "")
    text = re.sub(f"(?i)^(?:{_VERBS[verb]})", "", text) if verb else text
    text = with_keywords_corrected(context, text)
    tokens = tokens_of(text, list(_names(context, text)))
    fields, rest = read_conditions(text, [_for_plans(text, token) for token in tokens])
    window, unapplied = window_of(fields), fields.get("unapplied", ())
    unapplied += tuple(f"no {words}" for words in fields.get("unwanted", ()))
    try:
        courses = find_courses(context, rest)
    except Unclear as unclear:
        retries = [
            Choice(label, joined([joined([verb, value]), describe_window(window)], ", "))
            for label, value in unclear.choices
        ]
        raise Unclear(str(unclear), retries) from None
    return PlanRequest(verb, tuple(courses), window, query_of(context, [fields]).term, unapplied)


def _names(context: Context, text: str) -> Iterator[Token]:
    """Codes and whole titles, whatever words they hold; and teachers, which can't be chosen."""
    words = list(_WORD.finditer(text))
    at = 0
    while at < len(words):
        clause = re.split(r"[,;]", text[words[at].start() :])[0].split()
        size = clause and (code_length(context, clause) or title_length(context, clause))
        if size and (size > 1 or not clause[0].isdigit() or len(clause[0]) > 2):
            start, end = words[at].start(), words[at + size - 1].end()
            # In "at 10" and "sat 9-12", a condition only looks like a code.
            if tokens_of(text[start:])[0].kind not in (Kind.HOURS, Kind.DAYS):
                yield Token(Kind.TRAIT, start, end, text[start:end], Trait("course"), is_weak=True)
                at += size
                continue
        if clause[:1] == ["with"] and (size := _name_length(context, clause[1:])):
            start, end = words[at].start(), words[at + size].end()
            yield Token(Kind.TRAIT, start, end, text[start:end], _NOT_FOR_PLANS)
            at += size
        at += 1


def _name_length(context: Context, typed: list[str]) -> int:
    sizes = range(min(3, len(typed)), 0, -1)
    return next((size for size in sizes if is_name(context, " ".join(typed[:size]))), 0)


def _for_plans(text: str, token: Token) -> Token:
    """Only a term applies. Any other trait is part of a title, unless it stands by itself."""
    if token.kind != Kind.TRAIT or token.value in (_NOT_FOR_PLANS, Trait("course")):
        return token
    if token.value.family == SEASON and "season" not in token.value.wanted:
        return token
    is_alone = re.search(r"(?:\d\w*|[,;]) $", text[: token.start]) and re.match(
        r"[,;]|$", text[token.end :]
    )
    return token._replace(value=_NOT_FOR_PLANS, is_weak=not is_alone)
