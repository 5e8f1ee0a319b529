"""Completing the last name in a list of them, as it is typed."""

import re
from collections.abc import Sequence
from os.path import commonprefix

from db.answers import lookup
from handlers.core.command import Choice
from handlers.core.context import Context
from handlers.language.conditions import first_token
from handlers.language.course_names import code_length, exact_course, suggest_courses
from handlers.language.people import is_name, suggest_people
from handlers.language.tokens import Kind

_LAST_LINK = re.compile(r"(?i).*(?:[,;]| vs\.? | versus )\s*|(?:add|drop|remove) +|")
_OF_CONDITIONS = (Kind.NOT, Kind.DAYS, Kind.HOURS, Kind.BUSY)


def complete_courses(context: Context, text: str) -> list[Choice]:
    """Each choice is the whole line, since it takes the place of all that was typed."""
    before, last = _last_name(context, without_titles(context, text))
    # Enter takes the first choice, so none is offered for words that are not a course.
    if not last or first_token(last).kind in _OF_CONDITIONS:
        return []
    found = suggest_courses(context, last, allow_typos=False)
    return _after(before, [Choice(label, _code(context, key)) for label, key in found])


def complete_courses_or_people(context: Context, text: str) -> list[Choice]:
    before, last = _last_name(context, without_titles(context, text))
    names = [Choice(p.label, p.label.partition(" (")[0]) for p in suggest_people(context, last)]
    people = _after(before, [Choice(name, name) for _, name in dict.fromkeys(names)])
    if before:
        first = re.split(r"(?i)[,;]| vs| versus ", before)[0]
        return people if is_name(context, first) else complete_courses(context, text)
    courses = complete_courses(context, text)
    return [*people, *courses] if is_name(context, last) else [*courses, *people]


def without_titles(context: Context, text: str) -> str:
    """Discord sends a choice's label, title and all, if the student goes on typing after it."""
    for colon in reversed(list(re.finditer(": ", text))):
        words = re.split(r"[,;]", text[: colon.start()])[-1].split()
        codes = (" ".join(words[at:]) for at in range(len(words)))
        if course := next(filter(None, (exact_course(context, code) for code in codes)), None):
            after = text[colon.end() :]
            title = commonprefix([course.title, after])  # noqa: RUF071
            if title == course.title or after.startswith("…", len(title)):
                rest = re.sub(r"^…?(?: \(not seen lately\))?", "", after.removeprefix(title))
                text = text[: colon.start()] + rest
    return text


def _last_name(context: Context, text: str) -> tuple[str, str]:
    """All that comes before it, and it. Codes may stand with no comma between them."""
    before = _LAST_LINK.match(text)[0]  # type: ignore[index]
    words = text.removeprefix(before).split()
    while 0 < (size := code_length(context, words)) < len(words):
        if words[size].casefold() in ("with", "section"):
            return before, ""
        before, words = f"{before}{' '.join(words[:size])} ", words[size:]
    return before, " ".join(words)


def _code(context: Context, key: str) -> str:
    """A course's code where that names it alone, as a student may read or change it."""
    course = lookup.course_by_id(context.answers, key)
    holder = course and exact_course(context, course.code)
    return course.code if course and holder and holder.course_id == course.course_id else key


def _after(before: str, choices: Sequence[Choice]) -> list[Choice]:
    return [Choice(before + label, before + value) for label, value in choices]
