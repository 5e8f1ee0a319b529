"""The things that students ask about any course: which a text speaks of, and on which side."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from db.schema.keys import words
from models.text.english import NEGATION
from models.text.vader import polarity_scores

_NOT = rf"(?:{NEGATION}|without|zero|optional)"
_DENIED_BEFORE = re.compile(rf" {_NOT}(?: \w+){{0,3}}$")
_DENIED_AFTER = re.compile(rf"(?: \w+){{0,2}} {_NOT} ")
_MIN_POLARITY = 0.3  # VADER's compound score.


class Facet(NamedTuple):
    name: str
    said: re.Pattern[str]
    asked: re.Pattern[str]
    is_narrow: bool
    stated: re.Pattern[str] | None


@cache
def facets() -> dict[str, Facet]:
    def compiled(*patterns: str) -> re.Pattern[str]:
        # A pattern that starts with a space is much faster to search for than a word boundary.
        return re.compile(f" (?:{'|'.join(filter(None, patterns))})(?= )")

    listed = tomllib.loads(files(__package__).joinpath("facets.toml").read_text("utf-8"))
    return {
        name: Facet(
            name,
            compiled(each["said"]),
            compiled(each["said"], each.get("asked", "")),
            each.get("narrow", False),
            compiled(each["stated"]) if "stated" in each else None,
        )
        for name, each in listed.items()
    }


def spaced(text: str) -> str:
    """The form that the patterns match: folded words, each with a space on both sides."""
    return f" {' '.join(words(text))} "


def asked_about(question: str) -> list[Facet]:
    plain = spaced(question)
    return [facet for facet in facets().values() if facet.asked.search(plain)]


def fact_themes() -> list[str]:
    return [name for name, facet in facets().items() if facet.stated]


def stance(sentence: str, facets: Sequence[Facet]) -> int:
    """1 for yes or good, -1 for no or bad, and 0 for neither."""
    plain = spaced(sentence)
    for facet in facets:
        if facet.stated and facet.is_narrow and (found := facet.said.search(plain)):
            return -1 if is_denied(plain, found) else 1
    polarity = polarity_scores(sentence)["compound"]
    if abs(polarity) < _MIN_POLARITY:
        return 0
    return 1 if polarity > 0 else -1


def is_denied(plain: str, found: re.Match[str]) -> bool:
    before = _DENIED_BEFORE.search(plain, 0, found.start())
    return bool(before or _DENIED_AFTER.match(plain, found.end()) or found[0].startswith(" uncurv"))
