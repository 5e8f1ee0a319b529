"""Checks a model's wording of a point against the quotes that it was given.

The check is mechanical, so no comment can talk its way past it. The wording must make the point's
claim and no claim that the quotes lack, and each part of it beyond the point's own statement must
come from a single quote.
"""

import re
from collections.abc import Iterable
from itertools import islice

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
_HEDGES = frozenset(["always", "sometimes", "occasionally", "some", "can", "could", "only", "bit"])
_PART_END = re.compile(r",|\band\b")


def is_faithful(wording: str, statement: str, kind: str, theme: str, quotes: list[str]) -> bool:
    said = words(wording)
    if len(said) not in WORDS or len(sentences(wording)) != 1 or _FIRST_PERSON & set(said):
        return False
    sources = [words(quote) for quote in quotes]
    claims = _claims(said)
    detail = " ".join(said).removeprefix(" ".join(words(statement)))
    parts = [_content(part.split()) for part in _PART_END.split(detail)]
    content_words = _content(word for word in said if len(word) > 3)
    return (
        wording.endswith((".", "!"))
        and any((claim.kind, claim.theme) == (kind, theme) for claim in claims)
        and claims <= set().union(*map(_claims, [words(statement), *sources]))
        and len(set(content_words)) == len(content_words)
        and all(
            any(_is_drawn_from(part, source, opens=number > 0) for source in sources)
            for number, part in enumerate(parts)
        )
        and Screen([], []).allows(wording)
    )


def _claims(said: Words) -> set[Claim]:
    return opinions(said)[0] | advice(said)


def _content(said: Iterable[str]) -> list[str]:
    return [word for word in said if not _GLUE.fullmatch(word)]


def _is_drawn_from(part: list[str], source: Words, opens: bool) -> bool:
    """Whether the part's words come in this order in the source, with no "not" or hedge lost.

    A part that `opens` after "and" or a comma must open something in the source too.
    """
    content = _content(source)
    remaining = iter(enumerate(content))
    places = [at for word in part for at in islice((i for i, w in remaining if w == word), 1)]
    if not part or len(places) < len(part):
        return not part
    if opens and places[0] and content[places[0] - 1] not in (",", "and"):
        return False
    skipped = [word for at, word in enumerate(content[: places[-1]]) if at not in places]
    reversing = any(term.role in "NH" for term in terms(tuple(skipped)))
    return not reversing and _HEDGES.isdisjoint(skipped)
