"""Checks a model's wording of a point against the quotes that it was given.

The check is mechanical, so no comment can talk its way past it. The wording must make the point's
claim and no claim that the quotes lack, and each part of it beyond the point's own statement must
come from a single quote.
"""

import re
from collections.abc import Iterable

from models.highlights.advice import advice
from models.highlights.lexicon import Claim, terms
from models.highlights.opinions import opinions
from models.highlights.screen import Screen
from models.highlights.text import Words, sentences, words

WORDS = range(4, 25)

_GLUE = re.compile(
    "a|an|the|this|these|that|is|are|was|were|be|'s|'re|'ll|will|it|there|of|very|really"
    "|course|class"
)
_FIRST_PERSON = frozenset(["i", "me", "my", "we", "us", "our"])
_PART_END = re.compile(r",|\band\b")


def is_faithful(wording: str, statement: str, kind: str, theme: str, quotes: list[str]) -> bool:
    said = words(wording)
    if len(said) not in WORDS or len(sentences(wording)) != 1 or _FIRST_PERSON & set(said):
        return False
    sources = [words(quote) for quote in quotes]
    claims = _claims(said)
    detail = " ".join(said).removeprefix(" ".join(words(statement)))
    parts = [_content(part.split()) for part in _PART_END.split(detail)]
    stems = _content(word for word in said if len(word) > 3)
    return (
        wording.endswith((".", "!"))
        and any((claim.kind, claim.theme) == (kind, theme) for claim in claims)
        and claims <= set().union(*map(_claims, [words(statement), *sources]))
        and len(set(stems)) == len(stems)
        and all(any(_is_drawn_from(part, source) for source in sources) for part in parts)
        and Screen([], []).allows(wording)
    )


def _claims(said: Words) -> set[Claim]:
    return opinions(said)[0] | advice(said)


def _content(said: Iterable[str]) -> list[str]:
    return [word.removesuffix("s") for word in said if not _GLUE.fullmatch(word)]


def _is_drawn_from(part: list[str], source: Words) -> bool:
    """Whether the part's words come in this order in the source, with no "not" or "if" lost."""
    content = _content(source)
    remaining = iter(enumerate(content))
    places = [next((at for at, stem in remaining if stem == word), None) for word in part]
    if not places or places[-1] is None:
        return not places
    skipped = [stem for at, stem in enumerate(content[: places[-1]]) if at not in places]
    return not any(term.role in "NH" for term in terms(tuple(skipped)))
