"""The vocabulary of course reviews, read from lexicon.toml, and the claims that it can make."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from models.highlights.text import Words

_LEXICON = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))
ASPECTS, QUALITIES = _LEXICON["aspects"], _LEXICON["qualities"]


class Claim(NamedTuple):
    """One thing said about a course. A pro and a con on one `axis` contradict each other."""

    kind: str
    theme: str
    statement: str
    axis: str = ""
    subject: str = ""  # set when the statement is this subject and one adjective
    gist: str = ""  # tells apart the claims on a theme that have no statement


class Term(NamedTuple):
    """A phrase's role in a sentence, as one letter, and what it names."""

    role: str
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
    if statement := aspect.get("says", {}).get(quality_name):
        return Claim(quality["kind"], theme, statement, axis)
    subject = aspect["subject"]
    return Claim(quality["kind"], theme, f"{subject} {quality['label']}", axis, subject)


def _entries() -> Iterator[tuple[str, Term]]:
    yield ",", Term(",")
    for role, phrases in _LEXICON["grammar"].items():
        yield phrases, Term(role)
    yield "or", Term("&", "or")  # unlike "and", it carries a negation along
    yield "to", Term(".", "to")
    yield "to be", Term("C", "to")
    for name, aspect in ASPECTS.items():
        yield aspect["words"], Term("A", name)
    for name, quality in QUALITIES.items():
        yield quality["words"], Term("Q", name)
    for pair, phrases in _LEXICON["idioms"].items():
        yield phrases, Term("R", claim=claim_that(*pair.split(": ")))
    for name, remark in _LEXICON["remarks"].items():
        yield remark["words"], Term("R", claim=Claim(remark["kind"], name, remark["statement"]))


_PHRASES = {
    tuple(phrase.split()): term for phrases, term in _entries() for phrase in _split(phrases)
}
_OPENINGS = {phrase[:length] for phrase in _PHRASES for length in range(1, len(phrase) + 1)}
_UNKNOWN = Term(".")
VOCABULARY = frozenset(word for phrase in _PHRASES for word in phrase)


def terms(words: Words) -> list[Term]:
    """Reads words from left to right, taking the longest known phrase each time."""
    found = []
    start = 0
    while start < len(words):
        term, after = _UNKNOWN, start + 1
        end = after
        while end <= len(words) and (phrase := words[start:end]) in _OPENINGS:
            if phrase in _PHRASES:
                term, after = _PHRASES[phrase], end
            end += 1
        found.append(term)
        start = after
    return found
