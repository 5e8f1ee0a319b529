"""Checks a model's wording of a point against the quotes that it was given.

The check uses rules and no model, so a prompt injection cannot affect it. The wording must make the
point's claim and no claim that the quotes lack, and each part of it beyond the point's own
statement must come from a single quote.
"""

import re
from collections.abc import Iterable

from models.highlights.advice import advice
from models.highlights.lexicon import HYPOTHETICAL, NEGATION, Claim, tag_phrases
from models.highlights.opinions import opinions
from models.highlights.screen import Screen
from models.highlights.text import Words, sentences, words

WORD_COUNTS = range(4, 25)
_MIN_LETTERS_OF_A_REPEAT = 4  # Shorter words, such as "and" and "you", may come twice.

_FUNCTION_WORD = re.compile(
    "a|an|the|this|these|that|is|are|was|were|be|'s|'re|'ll|will|it|there|of|very|really"
    "|course|class"
)
_FIRST_PERSON = frozenset(["i", "me", "my", "we", "us", "our"])
_HEDGES = frozenset(["always", "sometimes", "occasionally", "some", "can", "could", "only", "bit"])
_PART_END = re.compile(r",|\band\b")


def is_faithful(wording: str, statement: str, kind: str, theme: str, quotes: list[str]) -> bool:
    said = words(wording)
    if len(said) not in WORD_COUNTS or len(sentences(wording)) != 1 or _FIRST_PERSON & set(said):
        return False
    sources = [words(quote) for quote in quotes]
    claims = _claims(said)
    detail = " ".join(said).removeprefix(" ".join(words(statement)))
    parts = [_content(part.split()) for part in _PART_END.split(detail)]
    content_words = _content(word for word in said if len(word) >= _MIN_LETTERS_OF_A_REPEAT)
    return (
        wording.endswith((".", "!"))
        and any((claim.kind, claim.theme) == (kind, theme) for claim in claims)
        and claims <= set().union(*map(_claims, [words(statement), *sources]))
        and len(set(content_words)) == len(content_words)
        and all(
            any(_is_drawn_from(part, source, after_conjunction=number > 0) for source in sources)
            for number, part in enumerate(parts)
        )
        and Screen([], []).allows(wording)
    )


def _claims(said: Words) -> set[Claim]:
    return opinions(said)[0] | advice(said)


def _content(said: Iterable[str]) -> list[str]:
    return [word for word in said if not _FUNCTION_WORD.fullmatch(word)]


def _is_drawn_from(part: list[str], source: Words, after_conjunction: bool) -> bool:
    """Whether the part's words come in this order in the source, with no "not" or hedge lost.

    A part that follows "and" or a comma must start the source, or follow one there too.
    """
    if not part:
        return True
    content = _content(source)
    positions: list[int] = []
    for word in part:
        start = positions[-1] + 1 if positions else 0
        if word not in content[start:]:
            return False
        positions.append(content.index(word, start))
    first, last = positions[0], positions[-1]
    if after_conjunction and first > 0 and content[first - 1] not in (",", "and"):
        return False
    skipped = tuple(word for index, word in enumerate(content[:last]) if index not in positions)
    reverses = any(phrase.tag in (NEGATION, HYPOTHETICAL) for phrase in tag_phrases(skipped))
    return not reverses and _HEDGES.isdisjoint(skipped)
