"""What a student types after /review: "CS101 Fall 2025 4 stars 9 hours loved it"."""

import re
from statistics import fmean

from db.ingest import cells
from handlers.core.context import Context
from handlers.core.options import NAMED_TERM
from handlers.language.course_names import code_length, title_length

_RANGE = r" ?(?:[-–]|to) ?"
_ANSWERS = {
    "term": rf"(?P<value>{NAMED_TERM})",
    "hours": rf"(?P<value>[\d.]+(?:{_RANGE}[\d.]+)? ?(?:h|hrs?|hours?))(?: a week| per week)?",
    "rating": r"(?P<value>[1-5](?:\.5)?(?: ?(?:/|out of) ?5)?(?: ?(?:stars?|★))?)",
}


def split_review(context: Context, line: str) -> dict[str, str]:
    """The course, then any short answers in any order, then the comment."""
    course, rest = _course_and_rest(context, " ".join(line.split()))
    found = {"course": course}
    while answer := _next_answer(rest, found):
        name, match = answer
        found[name], rest = match["value"], rest[match.end() :]
    if comment := rest.lstrip(",;: "):
        # In "4 exams is too many" the number is no rating, so they see it in the form first.
        found |= {"comment": comment, "confirm": "yes"}
    return found


def hours_or_middle(text: str) -> float:
    """ "8-10" is 9."""
    return fmean(map(cells.hours, re.split(rf"(?<=\d){_RANGE}(?=\d)", text, maxsplit=1)))


def _course_and_rest(context: Context, text: str) -> tuple[str, str]:
    if quoted := re.fullmatch(r'["“]([^"”]+)["”](.*)', text):
        return quoted[1], f" {quoted[2]}"
    typed = text.split()
    bare = [word.rstrip(",;:") for word in typed]
    size = code_length(context, bare) or title_length(context, bare)
    # In "MATH 1 a fine class" the course is not MATH 1A.
    if 1 < size < len(typed) and typed[size - 1] in ("a", "I"):
        size = code_length(context, bare[: size - 1]) or size
    if size:
        return " ".join(typed[:size]).rstrip(",;:"), " " + " ".join(typed[size:])
    title = re.split(rf"(?i),| (?:{NAMED_TERM})\b", text, maxsplit=1)[0]
    return title, text.removeprefix(title)


def _next_answer(text: str, found: dict[str, str]) -> tuple[str, re.Match[str]] | None:
    for name, pattern in _ANSWERS.items():
        if name not in found and (match := re.match(rf"(?i)[ ,;]+{pattern}(?![^ ,;])", text)):
            return name, match
    return None
