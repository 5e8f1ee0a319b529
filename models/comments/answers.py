"""The sentences of a course's comments that answer a question.

    score = cosine(question, sentence) + COVERAGE x coverage + the facets' bonus

Coverage is the share of the question's words that the sentence has a word near to, with the rare
ones counting most. It costs little, so with the facets it picks the few sentences that are encoded.
With no encoder, a word is near only to its own stem, and coverage stands in for the cosine too.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from db.schema.quotes import Sentence
from models.comments.facets import Facet, asked_about, spaced, stance
from models.text.encoder import Encoder
from models.text.terms import stems

COVERAGE, COVERAGE_ALONE = 0.6, 0.8
WORDS_ALONE_BONUS = 0.25  # A typical cosine.
SAME_FACET_SIMILARITY = 0.7  # The similarity of two words for one facet.
MIN_WORD_COSINE = (
    0.4  # The cosine of two words, below which they have nothing to do with each other.
)
# For a sentence that has the question's facets, and for one that has none of them.
NARROW_BONUS, BROAD_BONUS = (0.35, -0.35), (0.25, -0.1)
MIN_SCORE, MIN_SCORE_WITH_NO_FACET = 0.5, 0.6
OTHER_SIDE_MARGIN = 0.25  # How much less a sentence may score, and be shown for disagreeing.
MAX_ENCODED, MAX_QUOTES = 16, 3
UNSEEN_IDF = 9.0

# Stop words for questions, on top of those that `stems` drops.
_QUESTION_STOP_WORDS = frozenset(
    stems(
        """u r ur ive whats hows ok okay taking actually lot did doing go going don doesn isn there
        much many ever anyone tell say know able away kind way make people everyone"""
    )
)


class Answer(NamedTuple):
    quotes: list[Sentence]
    comments: int  # How many speak of it, at least.


@dataclass(frozen=True)
class WordLookup:
    """Each is given some words, and leaves out those that it does not know."""

    idf: Callable[[Collection[str]], dict[str, float]]
    vectors: Callable[[Collection[str]], dict[str, bytes]]


def answer(
    question: str, sentences: Sequence[Sentence], lookup: WordLookup, encoder: Encoder | None
) -> Answer:
    if not sentences:
        return Answer([], 0)
    plain, facets = [spaced(sentence.text) for sentence in sentences], asked_about(question)
    coverage = _coverage(question, plain, lookup, encoder)
    score = (COVERAGE if encoder else COVERAGE_ALONE) * coverage + _bonus(facets, plain)
    if encoder:
        likeliest = np.argsort(-score, kind="stable")[:MAX_ENCODED]
        cosines = encoder.vectors(sentences[at].text for at in likeliest) @ encoder.vector(question)
        # The others are given the lowest of these, so that they can still be counted.
        score += cosines.min()
        score[likeliest] += cosines - cosines.min()
    else:
        score += WORDS_ALONE_BONUS

    min_score = MIN_SCORE if facets else MIN_SCORE_WITH_NO_FACET
    best: dict[int, int] = {}  # By comment.
    for at in np.argsort(-score, kind="stable")[: np.count_nonzero(score >= min_score)].tolist():
        best.setdefault(sentences[at].comment, at)
    ranked = list({plain[at]: at for at in reversed(best.values())}.values())
    ranked.sort(key=lambda at: -score[at])
    shown, rest = ranked[:MAX_QUOTES], ranked[MAX_QUOTES:MAX_ENCODED]
    sides = {stance(sentences[at].text, facets) for at in shown} - {0}
    if len(sides) == 1:
        close = (at for at in rest if score[at] >= score[shown[-1]] - OTHER_SIDE_MARGIN)
        other = (at for at in close if -stance(sentences[at].text, facets) in sides)
        shown[-1] = next(other, shown[-1])
    return Answer([sentences[at] for at in shown], len(best))


def _bonus(facets: Sequence[Facet], plain: Sequence[str]) -> np.ndarray:
    bonus = np.zeros(len(plain))
    for is_narrow, (present, absent) in ((True, NARROW_BONUS), (False, BROAD_BONUS)):
        if own := [facet for facet in facets if facet.is_narrow == is_narrow]:
            has = np.array([[bool(facet.said.search(text)) for text in plain] for facet in own])
            share = has.mean(axis=0)
            found = np.where(share > 0, present * (1 + share) / 2, absent)
            if not is_narrow and len(own) < len(facets):
                # Beside a narrow facet a broad one only says which kind: "late days for psets".
                found = np.where(bonus > 0, found, absent) / 2
            bonus += found
    return bonus


def _coverage(
    question: str, plain: Sequence[str], lookup: WordLookup, encoder: Encoder | None
) -> np.ndarray:
    asked = [
        word
        for word in dict.fromkeys(spaced(question).split())
        if {*stems(word)} - _QUESTION_STOP_WORDS
    ]
    if not asked:
        return np.zeros(len(plain))
    columns: dict[str, int] = {"": 0}  # Each sentence starts with this, so that none is empty.
    held = [
        [0, *(columns.setdefault(word, len(columns)) for word in text.split())] for text in plain
    ]
    own_stems = np.array(["".join(stems(word)) for word in columns])
    similarity = np.array([own_stems == "".join(stems(word)) for word in asked], np.float32)
    if encoder and (stored := lookup.vectors(columns)):
        cosines = encoder.vectors(asked) @ encoder.unpacked(stored.values()).T
        known = [columns[word] for word in stored]
        similarity[:, known] = np.maximum(
            similarity[:, known], (cosines - MIN_WORD_COSINE) / (1 - MIN_WORD_COSINE)
        )

    starts = np.cumsum([0, *map(len, held[:-1])])
    nearest = np.maximum.reduceat(similarity[:, np.concatenate(held)], starts, axis=1)
    for row, word in zip(nearest, asked, strict=True):
        for facet in asked_about(word):  # So "pset" is as good as "homework".
            by_facet = [SAME_FACET_SIMILARITY if facet.said.search(text) else 0.0 for text in plain]
            np.maximum(row, by_facet, out=row)
    idf = lookup.idf(asked)
    weights = np.array([idf.get(word, UNSEEN_IDF) for word in asked]) ** 2 + 1e-6
    return weights @ nearest / weights.sum()
