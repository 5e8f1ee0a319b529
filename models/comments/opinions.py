"""Finds the pros and cons that a clause asserts: aspect-based sentiment analysis, by rule.

A clause becomes a string of tags, one letter a phrase, and patterns over that string tie each
quality to its aspect. "The labs are not very clear" is "tACNdQ": labs, unclear.

    A aspect   Q quality   R whole remark   C is/are   N not   X too
    d adverb   t article   P preposition    & and/but  H if, wish, heard  . anything else
    + and - positive and negative words that make no claim
"""

import re
from collections.abc import Iterator

from models.comments.clauses import Words
from models.comments.lexicon import (
    ASPECT,
    EXCESS,
    HYPOTHETICAL,
    NEGATION,
    QUALITIES,
    QUALITY,
    REMARK,
    Claim,
    Phrase,
    claim_that,
    tag_phrases,
)

# "The labs and exams are long and hard".
_PREDICATIVE = re.compile(
    r"(?<![PtA])t*(?P<aspects>A+(?:[,&]+t*A+){0,3})d*C(?P<qualities>[dNX]*t?d*Q(?:[,&]+[dNX]*Q)*)"
    r"(?![AQ])"
)
# "Long, hard labs".
_ATTRIBUTIVE = re.compile(r"(?P<qualities>X?Q(?:[,&]*d*Q){0,3})(?P<aspects>A)(?!A)")
# What follows "if" or "I heard" is not asserted, and "not" reaches past "or" to the next pause.
_UNASSERTED = re.compile(r"H[^,]*$|N[^,&]*$")
_ADVERB_OR_ARTICLE = ("d", "t")
_CONTRASTS = {"but", "however", "yet", "except", "whereas", "albeit"}


def opinions(words: Words) -> tuple[set[Claim], bool]:
    """The clause's claims, and whether it is all praise or all blame, with no reservation."""
    phrases = tag_phrases(words)
    tags = "".join([phrase.tag for phrase in phrases])
    if "?" in words:
        return set(), False
    negation_scope = "".join(["." if phrase.name == "or" else phrase.tag for phrase in phrases])
    claims = {
        claim
        for start, claim in _claims(phrases, tags)
        if claim and not _UNASSERTED.search(negation_scope, 0, start)
    }
    unreserved = HYPOTHETICAL not in tags and _CONTRASTS.isdisjoint(words)
    if not claims:
        return claims, unreserved
    polarities = {claim.kind for claim in claims}
    polarities |= {QUALITIES[name]["kind"] for name in _qualities(phrases)}
    polarities |= {phrase.claim.kind for phrase in phrases if phrase.claim}
    polarities |= {kind for tag, kind in (("+", "pro"), ("-", "con")) if tag in tags}
    return claims, len(polarities) == 1 and unreserved


def is_said_outright(words: Words) -> bool:
    """In "I can now read difficult texts", the claim is only made in passing."""
    tags = "".join(phrase.tag for phrase in tag_phrases(words))
    if REMARK in tags or _PREDICATIVE.search(tags):
        return True
    # It opens the clause, goes on a list, or follows "is": "It is a fun course".
    return any(
        re.search(r"(?:^|[C,&])[dt]*$", tags[: m.start()]) for m in _ATTRIBUTIVE.finditer(tags)
    )


def _claims(phrases: list[Phrase], tags: str) -> Iterator[tuple[int, Claim | None]]:
    for remark in re.finditer(REMARK, tags):
        yield remark.start(), phrases[remark.start()].claim
    if ASPECT not in tags:
        return
    for match in (*_PREDICATIVE.finditer(tags), *_ATTRIBUTIVE.finditer(tags)):
        for quality in _qualities(phrases[slice(*match.span("qualities"))]):
            for index in range(*match.span("aspects")):
                # In "lab exams" only the last word is the aspect.
                if tags[index] == ASPECT and tags[index + 1 : index + 2] != ASPECT:
                    yield match.start(), claim_that(phrases[index].name, quality)


def _qualities(phrases: list[Phrase]) -> Iterator[str]:
    """The qualities meant, once "not" and "too" have had their effect."""
    negated = excessive = False
    for phrase in phrases:
        if phrase.tag == QUALITY:
            quality = QUALITIES[phrase.name]
            if negated and "negated" in quality:
                yield quality["negated"]
            elif not negated and not (excessive and quality["kind"] == "pro"):
                yield phrase.name
        elif phrase.tag == NEGATION:
            negated = True
        elif phrase.tag == EXCESS:
            excessive = True
        elif phrase.tag not in _ADVERB_OR_ARTICLE and phrase.name != "or":
            negated = excessive = False
