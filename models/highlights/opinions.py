"""Finds the pros and cons that a clause asserts.

A clause becomes a string of roles, one letter a phrase, and patterns over that string tie each
quality to its aspect. "The labs are not very clear" is "tACNdQ": labs, unclear.

    A aspect   Q quality   R whole remark   C is/are   N not   X too     L loved
    d adverb   t article   P preposition    & and/but  H if, wish, heard  . anything else
    + and - lean one way without making a claim
"""

import re
from collections.abc import Iterator

from models.highlights.lexicon import QUALITIES, Claim, Term, claim_that, terms
from models.highlights.text import Words

_PREDICATE = re.compile(
    r"(?<![PtA])t*(?P<aspects>A+(?:[,&]+t*A+){0,3})d*C(?P<qualities>[dNX]*t?d*Q(?:[,&]+[dNX]*Q)*)"
    r"(?![AQ])"
)
_ATTRIBUTE = re.compile(r"(?P<qualities>X?Q(?:[,&]*d*Q){0,3})(?P<aspects>A)(?!A)")
_LIKED = re.compile(r"Lt*(?P<aspects>A)(?!A)")
# What follows "if" or "I heard" is not asserted, and "not" reaches to the next pause.
_UNASSERTED = re.compile(r"H[^,]*$|N[^,&]*$")
_CONTRASTS = {"but", "however", "yet", "except", "whereas", "albeit"}


def opinions(words: Words) -> tuple[set[Claim], bool]:
    """The clause's claims, and whether it leans one way with no reservation."""
    phrases = terms(words)
    roles = "".join([term.role for term in phrases])
    if "?" in words:
        return set(), False
    claims = {
        claim
        for start, claim in _claims(phrases, roles)
        if claim and not _UNASSERTED.search(roles, 0, start)
    }
    unreserved = "H" not in roles and _CONTRASTS.isdisjoint(words)
    if not claims:
        return claims, unreserved
    leanings = {claim.kind for claim in claims}
    leanings |= {QUALITIES[name]["kind"] for name in _qualities(phrases)}
    leanings |= {term.claim.kind for term in phrases if term.claim}
    leanings |= {kind for role, kind in (("+", "pro"), ("-", "con")) if role in roles}
    return claims, len(leanings) == 1 and unreserved


def _claims(phrases: list[Term], roles: str) -> Iterator[tuple[int, Claim | None]]:
    for remark in re.finditer("R", roles):
        yield remark.start(), phrases[remark.start()].claim
    if "A" not in roles:
        return
    for match in _LIKED.finditer(roles):
        yield match.start(), claim_that(phrases[match.start("aspects")].name, "fun")
    attributes = (m for m in _ATTRIBUTE.finditer(roles) if not _describes_an_action(phrases, m))
    for match in (*_PREDICATE.finditer(roles), *attributes):
        for quality in _qualities(phrases[slice(*match.span("qualities"))]):
            for place in range(*match.span("aspects")):
                # In "lab exams" only the last word is the aspect.
                if roles[place] == "A" and roles[place + 1 : place + 2] != "A":
                    yield match.start(), claim_that(phrases[place].name, quality)


def _describes_an_action(phrases: list[Term], attribute: re.Match[str]) -> bool:
    """In "an easy class to fall behind in", what is easy is falling behind."""
    quality, _aspect, *rest = phrases[attribute.start("aspects") - 1 :]
    return quality.name in ("easy", "hard") and bool(rest) and rest[0].name == "to"


def _qualities(phrases: list[Term]) -> Iterator[str]:
    """The qualities meant, once "not" and "too" have had their effect."""
    negated = excessive = False
    for term in phrases:
        if term.role == "Q":
            quality = QUALITIES[term.name]
            if negated and "negated" in quality:
                yield quality["negated"]
            elif not negated and not (excessive and quality["kind"] == "pro"):
                yield term.name
        elif term.role in "NX":
            negated |= term.role == "N"
            excessive |= term.role == "X"
        elif term.role not in "dt" and term.name != "or":
            negated = excessive = False
