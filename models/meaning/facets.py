"""The things that students ask about any course, and which of them a text speaks of."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from db.schema.text import words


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
    """The form that the patterns match."""
    return f" {' '.join(words(text))} "


def asked_about(question: str) -> list[Facet]:
    plain = spaced(question)
    return [facet for facet in facets().values() if facet.asked.search(plain)]


def fact_themes() -> list[str]:
    return [name for name, facet in facets().items() if facet.stated]
