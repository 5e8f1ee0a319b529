"""The sentences of a course's comments that answer a question.

    score = cosine(question, sentence) + COVERAGE x coverage + the facets' bonus

Coverage is the share of the question's words that the sentence has a word near to, with the rare
ones counting most. Encoding a sentence is slow, so the cosine is first estimated from the stored
vectors of its words, and only the likeliest sentences are encoded. The two are averaged. With no
encoder, a word is near only to its own stem, and there is no cosine.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from db.schema.quotes import Sentence
from models.comments.facets import Facet, asked_about, spaced, stance
from models.text.encoder import Encoder, unit
from models.text.terms import stems

COVERAGE = 0.6
SHORT_PENALTY, USUAL_WORDS = 0.04, 30  # Times the log of how much shorter. It tells less.
SAME_FACET_SIMILARITY = 0.7  # The similarity of two words for one facet.
MIN_WORD_COSINE = 0.4  # Below this, two words have nothing to do with each other.
# For a sentence that has the question's facets, and for one that has none of them.
NARROW_BONUS, BROAD_BONUS = (0.35, -0.35), (0.25, -0.1)
MIN_SCORE, MIN_SCORE_BY_WORDS = 0.25, 0.08
MIN_CLOSEST_SCORE = 0.17  # Words alone cannot tell a near miss, and never reach it.
MAX_GAP = 0.6  # A sentence this far below the best is not counted, unless it is shown.
OTHER_SIDE_MARGIN = 0.25  # How much less a sentence may score, and be shown for disagreeing.
MAX_ENCODED = 8  # These take most of the time, and twice as many find few more answers.
MAX_QUOTES = 3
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
    closest: Sentence | None = None  # Only if there are no quotes.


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
    facets = asked_about(question)
    score = scores(question, [sentence.text for sentence in sentences], lookup, encoder)
    min_score = MIN_SCORE if encoder else MIN_SCORE_BY_WORDS
    if score.max() < min_score:
        is_fair = score.max() >= MIN_CLOSEST_SCORE
        return Answer([], 0, sentences[int(score.argmax())] if is_fair else None)

    best: dict[int, int] = {}  # By comment.
    for at in np.argsort(-score, kind="stable")[: np.count_nonzero(score >= min_score)].tolist():
        best.setdefault(sentences[at].comment, at)
    ranked = list({spaced(sentences[at].text): at for at in reversed(best.values())}.values())
    ranked.sort(key=lambda at: -score[at])
    shown, rest = ranked[:MAX_QUOTES], ranked[MAX_QUOTES:]
    sides = {stance(sentences[at].text, facets) for at in shown} - {0}
    if len(sides) == 1:
        close = (at for at in rest if score[at] >= score[shown[-1]] - OTHER_SIDE_MARGIN)
        other = (at for at in close if -stance(sentences[at].text, facets) in sides)
        shown[-1] = next(other, shown[-1])
    counted = {at for at in best.values() if score[at] >= score.max() - MAX_GAP}
    return Answer([sentences[at] for at in shown], len({*counted, *shown}))


def scores(
    question: str, texts: Sequence[str], lookup: WordLookup, encoder: Encoder | None
) -> np.ndarray:
    index = _WordIndex(texts, lookup, encoder)
    score = (
        COVERAGE * _coverage(question, index, lookup, encoder)
        + _bonus(asked_about(question), index.plain)
        - SHORT_PENALTY * np.log(USUAL_WORDS / index.lengths).clip(min=0)
    )
    if not encoder:
        return score
    asked = encoder.vector(question)
    estimate = _estimated_cosines(asked, index, lookup)
    likeliest = np.argsort(-(score + estimate), kind="stable")[:MAX_ENCODED]
    found = encoder.vectors(texts[at] for at in likeliest) @ asked
    # The others are given the lowest of these, so that they can still be counted.
    cosines = np.full(len(texts), found.min())
    cosines[likeliest] = found
    return score + (estimate + cosines) / 2


class _WordIndex:
    """The words of some sentences, each with a number, and the vectors of those that have one."""

    def __init__(self, texts: Sequence[str], lookup: WordLookup, encoder: Encoder | None) -> None:
        self.plain = [spaced(text) for text in texts]
        self.numbers = {"": 0}  # Each sentence starts with this, so that none is empty.
        held = [
            [0, *(self.numbers.setdefault(word, len(self.numbers)) for word in text.split())]
            for text in self.plain
        ]
        self.lengths = np.array([len(numbers) for numbers in held])
        self._held, self._starts = np.concatenate(held), self.lengths.cumsum() - self.lengths
        stored = lookup.vectors(self.numbers) if encoder else {}
        self.with_vector = [self.numbers[word] for word in stored]
        self.vectors = encoder.unpacked(stored.values()) if encoder else np.empty((0, 0))

    def by_sentence(self, reduction: np.ufunc, by_word: np.ndarray) -> np.ndarray:
        return reduction.reduceat(by_word[..., self._held], self._starts, axis=-1)


def _estimated_cosines(asked: np.ndarray, index: _WordIndex, lookup: WordLookup) -> np.ndarray:
    """Of the question with the idf-weighted sum of each sentence's words, taken as orthogonal."""
    by_word, weights = np.zeros((2, len(index.numbers)))
    if index.with_vector:
        mean, idf = index.vectors.mean(axis=0), lookup.idf(index.numbers)
        by_word[index.with_vector] = unit(index.vectors - mean) @ unit(asked - mean)
        weights[:] = [idf.get(word, 0) for word in index.numbers]
    norms = np.sqrt(index.by_sentence(np.add, weights**2)).clip(min=1e-6)
    return index.by_sentence(np.add, weights * by_word) / norms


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
    question: str, index: _WordIndex, lookup: WordLookup, encoder: Encoder | None
) -> np.ndarray:
    asked = [
        word
        for word in dict.fromkeys(spaced(question).split())
        if {*stems(word)} - _QUESTION_STOP_WORDS
    ]
    if not asked:
        return np.zeros(len(index.plain))
    own_stems = np.array(["".join(stems(word)) for word in index.numbers])
    similarity = np.array([own_stems == "".join(stems(word)) for word in asked], np.float32)
    if encoder and (known := index.with_vector):
        stored = lookup.vectors(asked)
        own = [
            encoder.unpacked([stored[w]])[0] if w in stored else encoder.vector(w) for w in asked
        ]
        cosines = own @ index.vectors.T
        similarity[:, known] = np.maximum(
            similarity[:, known], (cosines - MIN_WORD_COSINE) / (1 - MIN_WORD_COSINE)
        )

    nearest = index.by_sentence(np.maximum, similarity)
    for row, word in zip(nearest, asked, strict=True):
        for facet in asked_about(word):  # So "pset" is as good as "homework".
            has_facet = np.array([bool(facet.said.search(text)) for text in index.plain])
            row[has_facet] = row[has_facet].clip(min=SAME_FACET_SIMILARITY)
    idf = lookup.idf(asked)
    weights = np.array([idf.get(word, UNSEEN_IDF) for word in asked]) ** 2 + 1e-6
    return weights @ nearest / weights.sum()
