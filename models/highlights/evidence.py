"""Reads one course's comments once, for the claims that they make and the words that they use."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from db.schema.terms import years_between
from models.highlights.advice import advice, is_imperative
from models.highlights.lexicon import VOCABULARY, Claim
from models.highlights.opinions import opinions
from models.highlights.screen import Screen
from models.highlights.sincerity import is_sarcastic, warns_off
from models.highlights.text import Words, clauses, sentences, words

HALF_LIFE_YEARS = 3
UNDATED_AGE_YEARS = 3
MAX_CLAUSE_WORDS = 80


class Mention(NamedTuple):
    """A clause that makes one or more claims."""

    comment: int  # The comment's index among the course's comments.
    term: int
    weight: float
    text: str
    claims: frozenset[Claim]
    one_sided: bool  # All praise or all blame, with no reservation.
    whole_sentence: bool
    details: int  # How many of its keywords are outside the vocabulary common to all reviews.


Mentions = dict[Claim, list[Mention]]


class ParsedComments(NamedTuple):
    mentions: Mentions
    word_counts: Counter[str]  # How many comments use each word.


class _Clause(NamedTuple):
    text: str
    words: Words
    sentence: str
    next_sentence: str
    whole_sentence: bool


def parse_comments(comments: list[tuple[int, str]], screen: Screen) -> ParsedComments:
    """Takes the comments as (term, text) pairs, with 0 for an unknown term."""
    mentions: Mentions = defaultdict(list)
    word_counts: Counter[str] = Counter()
    latest_term = max(term for term, _ in comments)
    for index, (term, comment) in enumerate(comments):
        age = years_between(term, latest_term) if term else UNDATED_AGE_YEARS
        weight = 0.5 ** (age / HALF_LIFE_YEARS)
        written = sentences(comment)
        # After "do not take this", praise is faint or sarcastic, and advice is for staying away.
        ignored_kinds = ("pro", "advice") if warns_off(written) else ()
        comment_keywords: set[str] = set()
        for clause in _clauses(written):
            keywords = screen.cloud_words(clause.words)
            comment_keywords |= keywords
            judgements, one_sided = opinions(clause.words)
            claims = frozenset(
                claim
                for claim in judgements | advice(clause.words)
                if claim.kind not in ignored_kinds
            )
            if not claims or is_sarcastic(clause.sentence, clause.next_sentence):
                continue
            # "Prepare for hard exams" counts towards a con, but as a quote it reads as advice.
            if judgements and is_imperative(clause.words):
                one_sided = False
            details = len(keywords - VOCABULARY)
            mention = Mention(
                index, term, weight, clause.text, claims, one_sided, clause.whole_sentence, details
            )
            for claim in claims:
                mentions[claim].append(mention)
        word_counts.update(comment_keywords)
    return ParsedComments(mentions, word_counts)


def _clauses(written: list[str]) -> Iterator[_Clause]:
    for sentence, next_sentence in zip(written, [*written[1:], ""], strict=False):
        parts = clauses(sentence)
        for part in parts:
            lowered = words(part)
            if len(lowered) <= MAX_CLAUSE_WORDS:
                yield _Clause(part, lowered, sentence, next_sentence, len(parts) == 1)
