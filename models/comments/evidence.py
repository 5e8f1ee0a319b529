"""Reads one course's comments once, for the claims that they make and the words that they use."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from db.schema.terms import years_between
from models.comments.advice import advice, is_imperative
from models.comments.clauses import Words, clauses, sentences, stands_alone, words
from models.comments.details import details
from models.comments.lexicon import VOCABULARY, Claim
from models.comments.opinions import is_said_outright, opinions
from models.comments.screen import Screen
from models.comments.sincerity import is_sarcastic, warns_off
from models.text.vader import polarity_scores

HALF_LIFE_YEARS = 3
UNDATED_AGE_YEARS = 3
MAX_CLAUSE_WORDS = 80
SENTENCE_CHARACTERS = range(8, 421)


class Mention(NamedTuple):
    """A clause that makes one or more claims."""

    comment: int  # The comment's index among the course's comments.
    term: int
    weight: float
    text: str
    claims: frozenset[Claim]
    one_sided: bool  # All praise or all blame, with no reservation.
    in_passing: bool
    whole_sentence: bool
    details: int  # How many of its keywords are outside the vocabulary common to all reviews.
    particulars: int  # How many of those few other courses' comments use.


Mentions = dict[Claim, list[Mention]]


class ParsedComments(NamedTuple):
    mentions: Mentions
    word_counts: Counter[str]  # How many comments use each word.
    quotable: list[tuple[int, int, str]]  # A comment's index, its term, and a sentence or clause.


class _Clause(NamedTuple):
    text: str
    words: Words
    sentence: str
    next_sentence: str
    whole_sentence: bool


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
        written = sentences(comment)
        # After "do not take this", praise is faint or sarcastic, and advice is for staying away.
        ignored_kinds = ("pro", "advice") if warns_off(written) else ()
        quotable += [(index, term, text) for text in _quotable(written, screen)]
        comment_keywords: set[str] = set()
        for clause in _clauses(written):
            keywords = screen.cloud_words(clause.words)
            comment_keywords |= keywords
            judgements, one_sided = opinions(clause.words)
            claims = frozenset(
                claim
                for claim in judgements | advice(clause.words) | details(clause.text, clause.words)
                if claim.kind not in ignored_kinds
            )
            if not claims or is_sarcastic(clause.sentence, clause.next_sentence):
                continue
            # "Prepare for hard exams" counts towards a con, but as a quote it reads as advice.
            if judgements and is_imperative(clause.words):
                one_sided = False
            # The lexicon knows few words of blame. VADER's list catches a pro that is a complaint.
            is_praise = any(claim.kind == "pro" for claim in judgements)
            if is_praise and polarity_scores(" ".join(keywords - VOCABULARY))["neg"]:
                one_sided = False
            mention = Mention(
                index,
                term,
                weight,
                clause.text,
                claims,
                one_sided,
                bool(judgements) and not is_said_outright(clause.words),
                clause.whole_sentence,
                len(keywords - VOCABULARY),
                len(keywords - VOCABULARY - common_words),
            )
            for claim in claims:
                mentions[claim].append(mention)
        word_counts.update(comment_keywords)
    return ParsedComments(mentions, word_counts, quotable)


def _quotable(written: list[str], screen: Screen) -> Iterator[str]:
    """Each sentence, or else those of its clauses that pass where the whole does not."""

    def passes(text: str) -> bool:
        # Curly quotation marks would end the reply's own.
        return (
            len(text) in SENTENCE_CHARACTERS
            and " " in text
            and not {"“", "”"} & {*text}
            and screen.allows(text)
        )

    for sentence, next_sentence in zip(written, [*written[1:], ""], strict=False):
        if is_sarcastic(sentence, next_sentence):
            continue
        if passes(sentence):
            yield sentence
        elif len(parts := clauses(sentence)) > 1:
            yield from (part for part in parts if stands_alone(part) and passes(part))


def _clauses(written: list[str]) -> Iterator[_Clause]:
    for sentence, next_sentence in zip(written, [*written[1:], ""], strict=False):
        parts = clauses(sentence)
        for part in parts:
            lowered = words(part)
            if len(lowered) <= MAX_CLAUSE_WORDS:
                yield _Clause(part, lowered, sentence, next_sentence, len(parts) == 1)
