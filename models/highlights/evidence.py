"""Reads one course's comments once, for the claims that they make and the words that they use."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from models.highlights.advice import advice, is_urging
from models.highlights.lexicon import VOCABULARY, Claim
from models.highlights.opinions import opinions
from models.highlights.screen import Screen
from models.highlights.sincerity import sincere, warns_off
from models.highlights.text import clauses, sentences, words

HALF_LIFE_YEARS = 3
MAX_CLAUSE_WORDS = 80


class Mention(NamedTuple):
    """A clause that makes one or more claims."""

    comment: int
    term: int
    weight: float
    text: str
    claims: frozenset[Claim]
    one_sided: bool
    whole_sentence: bool
    details: int  # Words beyond those that any review uses.


@dataclass
class Evidence:
    mentions: dict[Claim, list[Mention]] = field(default_factory=lambda: defaultdict(list))
    comments_by_word: Counter[str] = field(default_factory=Counter)


def gather(comments: list[tuple[int, str]], screen: Screen) -> Evidence:
    """The evidence in (term, text) pairs. A comment of unknown term counts as three years old."""
    evidence = Evidence()
    latest_term = max(term for term, _ in comments)
    for number, (term, comment) in enumerate(comments):
        age = _years(latest_term) - _years(term) if term else HALF_LIFE_YEARS
        weight = 0.5 ** (age / HALF_LIFE_YEARS)
        used: set[str] = set()
        written = sentences(comment)
        # After "do not take this", praise is faint or sarcastic, and advice is for staying away.
        ignored_kinds = ("pro", "advice") if warns_off(written) else ()
        for sentence in sincere(written):
            parts = clauses(sentence)
            for clause in parts:
                lowered = words(clause)
                if len(lowered) > MAX_CLAUSE_WORDS:
                    continue
                telling = screen.cloud_words(lowered)
                used |= telling
                claims, one_sided = opinions(lowered)
                # "Prepare for hard exams" counts towards a con, but would be quoted as advice.
                one_sided = one_sided and not (claims and is_urging(lowered))
                said = frozenset(c for c in claims | advice(lowered) if c.kind not in ignored_kinds)
                for claim in said:
                    whole, details = len(parts) == 1, len(telling - VOCABULARY)
                    evidence.mentions[claim].append(
                        Mention(number, term, weight, clause, said, one_sided, whole, details)
                    )
        evidence.comments_by_word.update(used)
    return evidence


def _years(term: int) -> float:
    year, season = divmod(term, 10)
    return year + season / 4
