"""The vocabulary of course reviews, read from lexicon.toml, and the claims that it can make."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from models.comments.clauses import Words
from models.text.english import NEAR_NEGATIONS, NEGATIONS

_LEXICON = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))
ASPECTS, QUALITIES = _LEXICON["aspects"], _LEXICON["qualities"]

# The tags that code refers to by name. opinions.py lists them all.
ASPECT, QUALITY, REMARK, NEGATION, EXCESS, HYPOTHETICAL = "A", "Q", "R", "N", "X", "H"


class Claim(NamedTuple):
    """One thing said about a course. A pro and a con on one `axis` contradict each other."""

    kind: str  # "pro", "con", "advice" or "prior".
    theme: str
    statement: str
    axis: str = ""
    key: str = ""  # Tells apart claims that share a theme and have no statement.


class Phrase(NamedTuple):
    """A tagged phrase: its one-letter tag, and the aspect, quality or claim that it stands for."""

    tag: str
    name: str = ""
    claim: Claim | None = None


def _split(phrases: str) -> list[str]:
    return [phrase for phrase in phrases.split(", ") if phrase]


@cache
def claim_that(aspect_name: str, quality_name: str) -> Claim | None:
    """The claim that an aspect has a quality, if that is worth saying."""
    aspect, quality = ASPECTS[aspect_name], QUALITIES[quality_name]
    if quality_name in _split(aspect.get("except", "")):
        return None
    if "only" in aspect and quality_name not in _split(aspect["only"]):
        return None
    general = aspect.get("general", False)
    theme = quality.get("theme") if general else aspect_name
    if theme is None:
        return None
    axis = f"{'course' if general else aspect_name} {quality['axis']}"
    statement = aspect.get("says", {}).get(quality_name, f"{aspect['subject']} {quality['label']}")
    return Claim(quality["kind"], theme, statement, axis)


def _entries() -> Iterator[tuple[str, Phrase]]:
    yield ",", Phrase(",")
    yield ", ".join(NEGATIONS | NEAR_NEGATIONS), Phrase(NEGATION)
    for tag, phrases in _LEXICON["grammar"].items():
        yield phrases, Phrase(tag)
    yield "or", Phrase("&", "or")  # Named, because "not" reaches past "or" but not past "and".
    for name, aspect in ASPECTS.items():
        yield aspect["words"], Phrase(ASPECT, name)
    for name, quality in QUALITIES.items():
        yield quality["words"], Phrase(QUALITY, name)
    for pair, phrases in _LEXICON["idioms"].items():
        yield phrases, Phrase(REMARK, claim=claim_that(*pair.split(": ")))
    for name, remark in _LEXICON["remarks"].items():
        yield (
            remark["words"],
            Phrase(REMARK, claim=Claim(remark["kind"], name, remark["statement"])),
        )


_PHRASES = {tuple(text.split()): phrase for listed, phrase in _entries() for text in _split(listed)}
_PREFIXES = {phrase[:length] for phrase in _PHRASES for length in range(1, len(phrase) + 1)}
_UNKNOWN = Phrase(".")
VOCABULARY = frozenset(word for phrase in _PHRASES for word in phrase)


def tag_phrases(words: Words) -> list[Phrase]:
    """Reads words from left to right, taking the longest known phrase each time."""
    found = []
    start = 0
    while start < len(words):
        longest, next_start = _UNKNOWN, start + 1
        end = next_start
        while end <= len(words) and (candidate := words[start:end]) in _PREFIXES:
            if candidate in _PHRASES:
                longest, next_start = _PHRASES[candidate], end
            end += 1
        found.append(longest)
        start = next_start
    return found


def specific_aspects(words: Words) -> list[str]:
    """The aspects that these words mention, other than the course as a whole."""
    return [p.name for p in tag_phrases(words) if p.tag == ASPECT and p.name != "course"]
