"""Reads one course's comments once, for the claims that they make and the words that they use."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from db.schema.terms import years_between
from models.comments.advice import advice
from models.comments.clauses import stands_alone, words
from models.comments.excerpts import Excerpt, Passage, passages
from models.comments.facts import facts_and_complaints
from models.comments.lexicon import VOCABULARY, Claim
from models.comments.opinions import is_said_outright, opinions
from models.comments.screen import Screen
from models.comments.sincerity import warns_off

HALF_LIFE_YEARS = 3
UNDATED_AGE_YEARS = 3
MAX_CLAUSE_WORDS = 80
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


class ParsedComments(NamedTuple):
    mentions: Mentions
    word_counts: Counter[str]  # How many comments use each word.
    quotable: list[tuple[int, int, str]]  # A comment's index, its term, and a sentence or clause.


def parse_comments(
    comments: list[tuple[int, str]], screen: Screen, common_words: frozenset[str]
) -> ParsedComments:
    """Takes the comments as (term, text) pairs, with 0 for an unknown term."""
    mentions: Mentions = defaultdict(list)
    word_counts: Counter[str] = Counter()
    quotable: list[tuple[int, int, str]] = []
    latest_term = max(term for term, _ in comments)
    for index, (term, comment) in enumerate(comments):
        age = years_between(term, latest_term) if term else UNDATED_AGE_YEARS
        weight = 0.5 ** (age / HALF_LIFE_YEARS)
        written = list(passages(comment))
        # After "do not take this", praise is faint or sarcastic, and advice is for staying away.
        is_warning = warns_off([passage.sentence.part for passage in written])
        ignored_kinds = ("pro", "advice") if is_warning else ()
        quotable += [(index, term, text) for text in _quotable(written, screen)]
        comment_keywords: set[str] = set()
        for (clause, quote), whole_sentence in _clauses(written):
            lowered = words(clause)
            if len(lowered) > MAX_CLAUSE_WORDS:
                continue
            keywords = screen.cloud_words(lowered)
            comment_keywords |= keywords
            judgements, one_sided = opinions(lowered)
            made = judgements | advice(lowered) | facts_and_complaints(clause, lowered)
            claims = frozenset(claim for claim in made if claim.kind not in ignored_kinds)
            if not claims:
                continue
            mention = Mention(
                comment=index,
                term=term,
                weight=weight,
                text=quote,
                claims=claims,
                one_sided=one_sided and quote == clause,
                in_passing=bool(judgements) and not is_said_outright(lowered),
                whole_sentence=whole_sentence,
                content_words=len(keywords - VOCABULARY),
                rare_words=len(keywords - VOCABULARY - common_words),
            )
            for claim in claims:
                mentions[claim].append(mention)
        word_counts.update(comment_keywords)
    return ParsedComments(mentions, word_counts, quotable)


def _quotable(written: list[Passage], screen: Screen) -> Iterator[str]:
    """Each sentence, or else those of its clauses that pass where the whole does not."""

    def passes(text: str) -> bool:
        # Curly quotation marks would end the reply's own.
        return (
            len(text) in SENTENCE_CHARACTERS
            and " " in text
            and not {"“", "”"} & {*text}
            and screen.allows_quote(text)
        )

    for sentence, parts in written:
        if passes(sentence.quote):
            yield sentence.quote
        elif len(parts) > 1:
            shown = ""
            for _, quote in parts:
                if quote not in shown and stands_alone(quote) and passes(quote):
                    yield (shown := quote)


def _clauses(written: list[Passage]) -> Iterator[tuple[Excerpt, bool]]:
    """Each clause, and whether it is the whole of its sentence."""
    for passage in written:
        for clause in passage.clauses:
            yield clause, len(passage.clauses) == 1
