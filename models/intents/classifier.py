"""A linear classifier of a request whose names are masked.

    P(intent) = softmax(W [tf-idf of words and bigrams, tf-idf of character n-grams,
                           which kinds of name it has, its sentence vector] + b)

The model that goes by words alone has no weights for the vector.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from db.schema.keys import words
from models.text.encoder import unit
from models.text.terms import bigrams, character_ngrams, stem

COURSE, PERSON, SUBJECT = "COURSE", "PERSON", "SUBJECT"
# What the encoder reads in place of each mask.
_IN_WORDS = {COURSE: "this class", PERSON: "Professor Smith", SUBJECT: "biology"}
_MASK = re.compile(rf"\b({'|'.join(_IN_WORDS)})(?:['’]s)?\b")
_MOST_COUNTED = 3
_NAME_WEIGHT = 0.3


def term_counts(masked: str) -> tuple[Counter[str], Counter[str]]:
    """Of words and bigrams, and of character n-grams, which have a # in front."""
    typed: list[str] = []
    for at, part in enumerate(_MASK.split(masked.replace("+", " plus "))):
        typed += [part] if at % 2 else words(re.sub(r"\d+", "0", part))
    stems = [word if word in _IN_WORDS else stem(word) for word in typed]
    ngrams = (f"#{gram}" for word in typed if word.islower() for gram in character_ngrams(word))
    return Counter([*stems, *bigrams(["^", *stems, "$"])]), Counter(ngrams)


def name_features(masked: str) -> np.ndarray:
    """For each kind of name, whether there are at least one, two and three."""
    counts = Counter(_MASK.findall(masked))
    found = [counts[mask] > least for mask in _IN_WORDS for least in range(_MOST_COUNTED)]
    return _NAME_WEIGHT * np.array(found, np.float32)


def for_encoder(masked: str) -> str:
    return _MASK.sub(lambda mask: _IN_WORDS[mask[1]], masked)


@dataclass(frozen=True)
class Vocabulary:
    terms: np.ndarray
    idf: np.ndarray

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms.tolist())}

    def tf_idf(self, masked: str) -> tuple[list[int], np.ndarray]:
        """The columns of its terms, and their values. Each kind of term has unit length."""
        columns, values = [], []
        for counts in term_counts(masked):
            known = [term for term in counts if term in self._columns]
            own = [self._columns[term] for term in known]
            columns += own
            values.append(unit((1 + np.log([counts[term] for term in known])) * self.idf[own]))
        return columns, np.concatenate(values)


@dataclass(frozen=True)
class Classifier:
    intents: np.ndarray
    terms: np.ndarray
    idf: np.ndarray
    term_weights: np.ndarray  # terms x intents
    dense_weights: np.ndarray  # The rows of `name_features`, then any of the sentence vector.
    bias: np.ndarray
    asking_words: np.ndarray  # Those with which the examples ask about a course or a person.

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.terms, self.idf)

    def probabilities(self, masked: str, vector: np.ndarray | None = None) -> dict[str, float]:
        """By intent, the likeliest first. `vector` encodes `for_encoder(masked)`."""
        columns, values = self._vocabulary.tf_idf(masked)
        dense = np.concatenate([name_features(masked), [] if vector is None else vector])
        scores = values @ self.term_weights[columns] + dense @ self.dense_weights + self.bias
        odds = np.exp(scores - scores.max())
        return {str(self.intents[at]): float(odds[at] / odds.sum()) for at in np.argsort(-odds)}
