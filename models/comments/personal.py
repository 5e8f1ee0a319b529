"""Whether a sentence is personal: it judges someone, or singles out its writer.

    kinds(word) = kernel ridge regression on the word's vector, fitted to examples/words.toml
    P(label)    = softmax(A sum(vectors) / sqrt(n) + B strongest kinds x subject + C word pairs)

The second is fitted to the sentences in examples/. The vectors let it judge words that no example
has, the kinds keep one telling word from being lost in a long sentence, and the pairs carry grammar
such as "by a" and "the only". Both are fitted on first use, so a new example needs no other step.
"""

import tomllib
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby, pairwise
from math import exp, fsum, log, sqrt

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from Stemmer import Stemmer

from models.comments.clauses import RECENT, Words, words
from models.comments.lexicon import ASPECT, tag_phrases
from models.text.encoder import unit

FAIR = "fair"
LABELS = ("insult", "writer", FAIR)
KINDS = ("person", "trait", "private")
THRESHOLD = 0.45  # Under a half, since a leak is worse than a lost quote.
PART_THRESHOLD = 0.8  # A part lacks its context, and a long sentence has many.

_VECTOR_SCALE, _PAIR_SCALE = 1.5, 0.4  # Beside the kinds. A smaller one is regularized more.
_KERNEL_GAMMA, _KERNEL_ALPHA, _LOGISTIC_ALPHA = 1.0, 0.5, 0.3
_FIRST_PERSON = frozenset(["i", "im", "me", "my", "myself"])
_AGENT = frozenset(["by", "who"])
_JOINS = frozenset([",", "and", "but", "because", "although", "though"])
_SUBJECT_WORDS, _FEWEST_PART_WORDS = 3, 4
_FILES = files(__package__)
_STEMMER = Stemmer("english")


@lru_cache(RECENT)
def is_personal(lowered: Words) -> bool:
    return bool(lowered) and _classifier().is_personal(lowered)


def examples() -> list[tuple[str, str]]:
    """Each example sentence, with its label."""
    return [
        (line, label)
        for label in LABELS
        for line in (_FILES / "examples" / f"{label}.txt").read_text("utf-8").splitlines()
        if words(line) and not line.startswith("#")
    ]


class Classifier:
    """Fitted to (sentence, label) pairs."""

    def __init__(self, labelled: Iterable[tuple[str, str]]) -> None:
        read = [(words(text), label) for text, label in labelled]
        sentences, labels = zip(*read, strict=True)
        self._kinds_of = _fit_kinds(word for own, label in read if label == FAIR for word in own)

        meanings = np.array([sum(map(_vector, own)) * _vector_weight(own) for own in sentences])
        cues = np.array([self._cues(own) for own in sentences])
        pairs = CountVectorizer(analyzer=lambda own: sorted(_pairs(own)), min_df=2)
        features = sparse.hstack([meanings, cues, _PAIR_SCALE * pairs.fit_transform(sentences)])
        model = LogisticRegression(alpha=_LOGISTIC_ALPHA, solver="newton-cg").fit(features, labels)

        # A campus has 100,000 sentences, so each word's and pair's logits are worked out once.
        ends = np.cumsum([meanings.shape[1], cues.shape[1]])
        of_meaning, self._of_cues, of_pairs = np.split(model.coef_.T, ends)
        self._word_logits = cache(lambda word: (_vector(word) @ of_meaning).tolist())
        self._pair_logits = {
            pair: (_PAIR_SCALE * of_pairs[row]).tolist() for pair, row in pairs.vocabulary_.items()
        }
        self._intercepts, self._fair = model.intercept_, model.classes_.tolist().index(FAIR)

    def is_personal(self, lowered: Words) -> bool:
        """Its parts are judged too, since a fair half would outweigh an insult in the other."""
        if self._probability(lowered) >= THRESHOLD:
            return True
        runs = groupby(lowered, _JOINS.__contains__)
        parts = (tuple(run) for is_join, run in runs if not is_join)
        return any(
            _FEWEST_PART_WORDS <= len(part) < len(lowered)
            and self._probability(part) >= PART_THRESHOLD
            for part in parts
        )

    def _probability(self, lowered: Words) -> float:
        """That the sentence is anything but fair."""
        weight = _vector_weight(lowered)
        terms = [
            (np.dot(self._cues(lowered), self._of_cues) + self._intercepts).tolist(),
            [weight * sum(own) for own in zip(*map(self._word_logits, lowered), strict=True)],
            *filter(None, map(self._pair_logits.get, _pairs(lowered))),
        ]
        # An exact sum, since a set's order differs between processes.
        odds = [exp(fsum(own)) for own in zip(*terms, strict=True)]
        return 1 - odds[self._fair] / sum(odds)

    def _cues(self, lowered: Words) -> list[float]:
        """The two strongest words of each kind, what they are said of, and the length."""
        kinds = map(self._kinds_of, (*lowered, ""))  # So that even one word has a second.
        by_kind = [sorted(kind) for kind in zip(*kinds, strict=True)]
        first, second = [kind[-1] for kind in by_kind], [kind[-2] for kind in by_kind]
        # An illness or a faith is a topic of study, unless the writer speaks of themselves.
        of_writer = not _FIRST_PERSON.isdisjoint(lowered)
        # "The book is a bore" judges a thing, and "The book was picked by a bore" a person.
        has_aspect = any(phrase.tag == ASPECT for phrase in tag_phrases(lowered[:_SUBJECT_WORDS]))
        of_thing = has_aspect and _AGENT.isdisjoint(lowered)
        by_subject = [is_so * cue for is_so in (of_writer, of_thing) for cue in (1, *first)]
        return [*first, *second, *by_subject, log(len(lowered))]


@cache
def _classifier() -> Classifier:
    return Classifier(examples())


def _vector_weight(lowered: Words) -> float:
    return _VECTOR_SCALE / sqrt(len(lowered))


def _pairs(lowered: Words) -> set[str]:
    """Its words and pairs of words, with marks for its start and end."""
    return {*lowered, *map(" ".join, pairwise(("^", *lowered, "$")))}


def _fit_kinds(fair_words: Iterable[str]) -> Callable[[str], list[float]]:
    """A function from a word to how far it is of each kind, from 0 to 1."""
    listed = tomllib.loads((_FILES / "examples" / "words.toml").read_text("utf-8"))
    kind_of = dict.fromkeys(fair_words, "other")
    kind_of |= {word: kind for kind, own in listed.items() for word in own.split()}
    known = [word for word in kind_of if _vector(word).any()]
    vectors = np.array([*map(_vector, known)])
    model = KernelRidge(alpha=_KERNEL_ALPHA, kernel="rbf", gamma=_KERNEL_GAMMA)
    is_kind = [[kind_of[word] == kind for kind in KINDS] for word in known]
    model.fit(vectors, np.array(is_kind, np.float32))

    @cache
    def kinds_of(word: str) -> list[float]:
        if not (vector := _vector(word)).any():
            return [0.0] * len(KINDS)
        kernel = np.exp(2 * _KERNEL_GAMMA * (vectors @ vector - 1))  # RBF, for unit vectors.
        return (kernel @ model.dual_coef_).clip(0, 1).tolist()

    return kinds_of


@cache
def _vector(word: str) -> np.ndarray:
    """An inflection that has no vector takes its stem's. Any other word gets zeros."""
    rows, vectors = _word_vectors()
    row = rows.get(word, rows.get(_STEMMER.stemWord(word)))
    if row is None:
        return np.zeros(vectors.shape[1], np.float32)
    return unit(vectors[row].astype(np.float32))


@cache
def _word_vectors() -> tuple[dict[str, int], np.ndarray]:
    """Each word's and each stem's row, and the vectors. scripts/word_vectors.py makes the file."""
    with (_FILES / "word_vectors.npz").open("rb") as file, np.load(file) as arrays:
        listed, vectors = arrays["words"].astype(str).tolist(), arrays["vectors"]
    rows = {word: row for row, word in enumerate(listed)}
    longest_first = sorted(rows, key=len, reverse=True)  # So that a stem's shortest word stays.
    return {_STEMMER.stemWord(word): rows[word] for word in longest_first} | rows, vectors
