"""Gathers one course's comments: the claims that they make and the words that they use."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from db.schema.terms import years_between
from models.comments.clauses import stands_alone
from models.comments.lexicon import VOCABULARY, Claim
from models.comments.parsing import ParsedComment
from models.comments.screen import Screen

HALF_LIFE_YEARS = 3
UNDATED_AGE_YEARS = 3
SENTENCE_CHARACTERS = range(8, 421)


class Mention(NamedTuple):
    """A clause that makes one or more claims."""

    comment: int  # The comment's index among the course's comments.
    term: int
    weight: float
    text: str  # The clause, with all that qualifies it. Empty if it cannot be quoted.
    claims: frozenset[Claim]
    one_sided: bool  # All praise or all blame, with no reservation.
    in_passing: bool
    whole_sentence: bool
    content_words: int  # How many of its keywords are outside the vocabulary of all reviews.
    rare_words: int  # How many of those are in the comments of few other courses.


Mentions = dict[Claim, list[Mention]]


class Evidence(NamedTuple):
    mentions: Mentions
    word_counts: Counter[str]  # How many comments use each word.
    quotable: list[tuple[int, int, str]]  # A comment's index, its term, and a sentence or clause.


def gather_evidence(
    comments: list[tuple[int, ParsedComment]], screen: Screen, common_words: frozenset[str]
) -> Evidence:
    """Takes each comment after its term, which is 0 if unknown."""
    mentions: Mentions = defaultdict(list)
    word_counts: Counter[str] = Counter()
    quotable: list[tuple[int, int, str]] = []
    latest_term = max(term for term, _ in comments)
    for index, (term, comment) in enumerate(comments):
        age = years_between(term, latest_term) if term else UNDATED_AGE_YEARS
        weight = 0.5 ** (age / HALF_LIFE_YEARS)
        quotable += [(index, term, text) for text in _quotable(comment, screen)]
        comment_keywords: set[str] = set()
        for clause in comment.clauses:
            keywords = screen.cloud_words(tuple(clause.words.split()))
            comment_keywords |= keywords
            if not clause.claims:
                continue
            mention = Mention(
                comment=index,
                term=term,
                weight=weight,
                text=clause.quote,
                claims=frozenset(clause.claims),
                one_sided=clause.one_sided,
                in_passing=clause.in_passing,
                whole_sentence=clause.whole_sentence,
                content_words=len(keywords - VOCABULARY),
                rare_words=len(keywords - VOCABULARY - common_words),
            )
            for claim in clause.claims:
                mentions[claim].append(mention)
        word_counts.update(comment_keywords)
    return Evidence(mentions, word_counts, quotable)


def _quotable(comment: ParsedComment, screen: Screen) -> Iterator[str]:
    """Each sentence, or else those of its clauses that pass where the whole does not."""

    def passes(text: str) -> bool:
        # Curly quotation marks would end the reply's own.
        return (
            len(text) in SENTENCE_CHARACTERS
            and " " in text
            and not {"“", "”"} & {*text}
            and screen.allows_quote(text)
        )

    for sentence, parts in comment.quotes:
        if passes(sentence):
            yield sentence
        elif len(parts) > 1:
            shown = ""
            for quote in parts:
                if quote not in shown and stands_alone(quote) and passes(quote):
                    yield (shown := quote)
