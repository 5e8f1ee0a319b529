"""Checks a model's wording of a point against the quotes that it was given.

The check is mechanical, so no comment can talk its way past it. The wording must make the point's
claim and no claim that the quotes lack, and each of its parts must come from a single quote.
"""

import re

from models.highlights.advice import advice
from models.highlights.lexicon import Claim, terms
from models.highlights.opinions import opinions
from models.highlights.screen import Screen
from models.highlights.text import sentences, words

WORDS = range(4, 25)

_GLUE = frozenset(
    [
        "a",
        "an",
        "the",
        "this",
        "these",
        "that",
        "is",
        "are",
        "was",
        "were",
        "be",
        "'s",
        "'re",
        "'ll",
        "will",
        "it",
        "there",
        "of",
        "you",
        "your",
        "very",
        "really",
        "course",
        "class",
    ]
)
_FIRST_PERSON = frozenset(["i", "me", "my", "we", "us", "our"])
_PART_END = re.compile(r",|\band\b")


def is_faithful(wording: str, kind: str, theme: str, quotes: list[str]) -> bool:
    said = words(wording)
    if len(said) not in WORDS or len(sentences(wording)) != 1 or _FIRST_PERSON & set(said):
        return False
    sources = [words(quote) for quote in quotes]
    claims = _claims(said)
    parts = [_content(part.split()) for part in _PART_END.split(" ".join(said))]
    stems = [stem for part in parts for stem in part]
    return (
        any((claim.kind, claim.theme) == (kind, theme) for claim in claims)
        and claims <= set().union(*map(_claims, sources))
        and len(set(stems)) == len(stems)
        and all(any(_is_drawn_from(part, source) for source in sources) for part in parts)
        and Screen([], []).allows(wording)
    )


def _claims(said: list[str]) -> set[Claim]:
    return opinions(said)[0] | advice(said)


def _content(said: list[str]) -> list[str]:
    return [word.removesuffix("s") for word in said if word not in _GLUE]


def _is_drawn_from(part: list[str], source: list[str]) -> bool:
    """Whether the part's words come in this order in the source, with no "not" or "if" lost."""
    content = _content(source)
    remaining = iter(enumerate(content))
    places = [next((at for at, stem in remaining if stem == word), None) for word in part]
    if not places or places[-1] is None:
        return not places
    skipped = [stem for at, stem in enumerate(content[: places[-1]]) if at not in places]
    return not any(term.role in "NH" for term in terms(skipped))
