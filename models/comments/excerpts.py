"""How much of a comment must be quoted for a part of it to keep its meaning.

"CS 51 is a prereq" says the opposite of "CS 51 is a prereq, but I don't think it's needed". So a
quote runs on through whatever qualifies it, and where that may not be shown, there is no quote.

A remark that is taken back two sentences later, or with no word of contrast, is quoted as it is.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from models.comments.clauses import clauses, sentences, stands_alone
from models.comments.sincerity import without_sarcasm
from models.text.english import NEGATION
from models.text.terms import stems

_CONTRAST = (
    r"(?:but|however|(?:al)?though|yet|except|unless|albeit|nevertheless|nonetheless|whereas"
    r"|(?:that|this) (?:being )?said|having said|in (?:reality|practice|truth|theory))"
)
# In the rest of a clause's sentence.
_QUALIFIES = re.compile(
    rf"(?i)\b{_CONTRAST}\b|^\W*(?:if|only|until|provided|(?:as|so) long as|at least|or so|still)\b"
    rf"|^\W*(?:\S+ ){{0,3}}{NEGATION}\b"
)
# In the start of its sentence, before it: a condition, or somebody else's view.
_FRAMES = re.compile(
    r"(?i)^\W*(?:if|unless|when)\b|\b(?:say|says|said|told|heard|claims?|thought|supposed)\b"
    r"|\b(?:al)?though\s*$"
)
_TURNS = re.compile(rf"(?i)\W*{_CONTRAST}\b|.*\b(?:though|however)\W*$")
# A denial of what has just been said.
_DENIES = re.compile(
    rf"(?i)\W*(?:(?:it|they|this|that|you|i)(?:['’]\w+)? (?:\w+ ){{0,2}}{NEGATION}(?: true)?"
    r"|wrong|false|lies|(?:this|that|it)(?: is| was|['’]s) (?:a lie|false|wrong|a myth))\W*$"
)
_PRONOUN = re.compile(r"(?i)\b(?:it|they|them|that|these|those|this(?! class| course))\b")
_LEAD_IN = re.compile(
    r"""(?ix) (?: : (?:\s*\d[.)]?)? | \?[?!)]* ) \s*$
      | (?: ^ (?:\w+\s){0,2} | ,\s ) here(?:\sis|\sare|['’]s)\b [^:]*$
      | \b (?: i\s(?:do\s)?have | offer | share ) \s (?:some|a\sfew|a\scouple(?:\sof)?)
        \s (?:advice|tips) (?:\W+\w+){0,4} \W*$
      | \b (?:advice|tips?) \b .* (?:\.\.\.|…) $
      | \b (?: the\sfollowing(?:\s\w+)? | as\sfollows | (?:see|listed|them)\sbelow ) \W*$
      | ^ \W* (?: (?:i\shave|there\sare|just|now|for)\s )*
        (?: a\sfew | a\scouple(?:\sof)? | some | several | two | three | my ) \s (?:\w+\s)?
        (?: tips | pointers | advice | thoughts | things | notes | caveats | reasons | warnings )
        (?: \s(?:to|for|of|on|about|why)(?:\s\w+){0,3} )? \W*$"""
)


class Excerpt(NamedTuple):
    part: str  # A sentence, or a clause of one.
    quote: str  # The same with all that qualifies it, verbatim. Empty if it cannot be quoted.


class Passage(NamedTuple):
    sentence: Excerpt
    clauses: list[Excerpt]


def passages(comment: str) -> Iterator[Passage]:
    """One for each sentence that is meant as written."""
    written = sentences(comment)
    sincere, at = set(without_sarcasm(written)), 0
    for sentence, following in pairwise([*written, ""]):
        at = comment.index(sentence, at) + len(sentence)
        if sentence not in sincere:
            continue
        sequel = ""
        if _takes_back(sentence, following):
            sequel = comment[at : comment.index(following, at) + len(following)]
        yield Passage(_excerpt(sentence, sentence + sequel), list(_clauses(sentence, sequel)))


def _takes_back(sentence: str, following: str) -> bool:
    """Whether the next sentence turns against this one, and is about the same thing."""
    if _DENIES.match(following):
        return True
    return bool(_TURNS.match(following)) and bool(
        _PRONOUN.search(following) or set(stems(sentence)) & set(stems(following))
    )


def _clauses(sentence: str, sequel: str) -> Iterator[Excerpt]:
    end = 0
    for clause in clauses(sentence):
        is_first, start = not end, sentence.index(clause, end)
        end = start + len(clause)
        if not is_first and _FRAMES.search(sentence[:start]):
            yield _excerpt(clause, sentence + sequel)
        elif sequel or _QUALIFIES.search(sentence[end:]):
            yield _excerpt(clause, sentence[start:] + sequel)
        else:
            yield _excerpt(clause, clause if stands_alone(clause) else "")


def _excerpt(part: str, quote: str) -> Excerpt:
    # A line break would end the quote in a reply.
    return Excerpt(part, "" if "\n" in quote or _LEAD_IN.search(quote) else quote)
