"""Whether a sentence is personal: it judges someone, or singles out its writer.

    shape    = the sentence with each word replaced by its kind: "the COURSEWORK is TEACH by a RARE"
    P(label) = softmax(W [kinds, runs of up to three in the shape, stems, pairs of stems, length])

W is fitted to the sentences in examples/ on first use, so a new example needs no other step. The
kinds, from examples/words.toml, let it judge words that no example has. Fair reviews use few words
that are in no list, so an insult that nobody listed still counts against its sentence.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby, pairwise
from math import log, sqrt

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.linear_model import LogisticRegression
from Stemmer import Stemmer

from models.comments.clauses import RECENT, Words, words
from models.comments.lexicon import VOCABULARY

FAIR = "fair"
LABELS = ("insult", "writer", FAIR)
THRESHOLD = 0.22  # Well under a half, since a leak is worse than a lost quote.
PART_THRESHOLD = 0.6  # A part lacks its context, and a long sentence has many.

_ALPHA = 0.3
_NGRAM_SCALE = 0.3  # Beside a kind's 1. A smaller feature is regularized more.
_JOINS = frozenset([",", "and", "but", "because", "although", "though"])
_MIN_PART_WORDS = 4
_FUNCTION_WORDS = ENGLISH_STOP_WORDS | {"did", "does", "doing", "having", "im"}
_EXAMPLES = files(__package__) / "examples"
_stem = cache(Stemmer("english").stemWord)

_LISTS = tomllib.loads((_EXAMPLES / "words.toml").read_text("utf-8"))
_KIND_OF_WORD = {word: kind.upper() for kind, own in _LISTS.items() for word in own.split()}
_KIND_OF_STEM = {_stem(word): kind for word, kind in _KIND_OF_WORD.items()}


@lru_cache(RECENT)
def is_personal(lowered: Words) -> bool:
    return bool(lowered) and _classifier().is_personal(lowered)


def examples() -> list[tuple[str, str]]:
    """Each example sentence, with its label."""
    return [
        (line, label)
        for label in LABELS
        for line in (_EXAMPLES / f"{label}.txt").read_text("utf-8").splitlines()
        if words(line) and not line.startswith("#")
    ]


@cache
def ordinary_words() -> frozenset[str]:
    """The words that the fair examples write in lower case, and those of the lists."""
    fair = " ".join(text for text, label in examples() if label == FAIR)
    return frozenset([*re.findall(r"\b[a-z]+\b", fair), *_KIND_OF_WORD])


class Classifier:
    """Fitted to (sentence, label) pairs."""

    def __init__(self, labelled: Iterable[tuple[str, str]]) -> None:
        texts, labels = zip(*labelled, strict=True)
        vectorizer = DictVectorizer()
        features = vectorizer.fit_transform(_features(words(text)) for text in texts)
        model = LogisticRegression(alpha=_ALPHA, solver="newton-cg").fit(features, labels)
        self._rows = vectorizer.vocabulary_
        self._weights, self._intercepts = model.coef_.T.copy(), model.intercept_
        self._fair = model.classes_.tolist().index(FAIR)

    def is_personal(self, lowered: Words) -> bool:
        """Its parts are judged too, since a fair half would outweigh an insult in the other."""
        if self.probability(lowered) >= THRESHOLD:
            return True
        runs = groupby(lowered, _JOINS.__contains__)
        parts = (tuple(run) for is_join, run in runs if not is_join)
        return any(
            _MIN_PART_WORDS <= len(part) < len(lowered) and self.probability(part) >= PART_THRESHOLD
            for part in parts
        )

    def probability(self, lowered: Words) -> float:
        """That it is anything but fair. predict_proba is too slow for one sentence at a time."""
        features = _features(lowered)
        known = [name for name in features if name in self._rows]
        weights = self._weights.take([self._rows[name] for name in known], axis=0)
        odds = np.exp(np.dot([features[name] for name in known], weights) + self._intercepts)
        return 1 - odds[self._fair] / odds.sum()


@cache
def _classifier() -> Classifier:
    return Classifier(examples())


def _features(lowered: Words) -> dict[str, float]:
    shape = ["^", *map(kind_of, lowered), "$"]
    stems = ["^", *map(_stem, lowered), "$"]
    triples = zip(shape, shape[1:], shape[2:], strict=False)
    ngrams = map(" ".join, [*pairwise(stems), *pairwise(shape), *triples])
    features = dict.fromkeys([*stems, *ngrams], _NGRAM_SCALE)
    kinds = list(filter(str.isupper, shape))
    features |= {kind: sqrt(kinds.count(kind)) for kind in kinds}
    features["(length)"] = log(len(lowered))
    return features


@cache
def kind_of(word: str) -> str:
    """The word's kind, in capitals. A function word stands for itself, to keep the grammar."""
    if word in _KIND_OF_WORD:
        return _KIND_OF_WORD[word]
    if word[0].isdigit():
        return "NUMBER"
    if word in _FUNCTION_WORDS or len(word) == 1 or not word.isalpha():
        return word
    if _stem(word) in _KIND_OF_STEM:
        return _KIND_OF_STEM[_stem(word)]
    return "GENERAL" if word in VOCABULARY or word.endswith("ly") else "RARE"
