"""A linear classifier of a request whose names are masked.

    P(intent) = softmax(W [tf-idf of words and bigrams, tf-idf of character n-grams,
                           which kinds of name it has, its sentence vector] + b)

The model that goes by words alone has no weights for the vector.
"""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from db.schema.keys import words
from models.text.linear import Linear, TermCounts, ngram_terms, softmax, word_terms
from models.text.terms import stem

COURSE, PERSON, SUBJECT = "COURSE", "PERSON", "SUBJECT"
# What the encoder reads in place of each mask.
_IN_WORDS = {COURSE: "this class", PERSON: "Professor Smith", SUBJECT: "biology"}
_MASK = re.compile(rf"\b({'|'.join(_IN_WORDS)})(?:['’]s)?\b")
_MOST_COUNTED = 3
_NAME_WEIGHT = 0.3


def term_counts(masked: str) -> TermCounts:
    """Of words and bigrams, and of character n-grams."""
    typed: list[str] = []
    for at, part in enumerate(_MASK.split(masked.replace("+", " plus "))):
        typed += [part] if at % 2 else words(re.sub(r"\d+", "0", part))
    stems = [word if word in _IN_WORDS else stem(word) for word in typed]
    return word_terms(stems), ngram_terms(filter(str.islower, typed))


def name_features(masked: str) -> np.ndarray:
    """For each kind of name, whether there are at least one, two and three."""
    counts = Counter(_MASK.findall(masked))
    found = [counts[mask] > least for mask in _IN_WORDS for least in range(_MOST_COUNTED)]
    return _NAME_WEIGHT * np.array(found, np.float32)


def for_encoder(masked: str) -> str:
    return _MASK.sub(lambda mask: _IN_WORDS[mask[1]], masked)


@dataclass(frozen=True)
class Classifier(Linear):
    """Its dense features are those of `name_features`, then any of the sentence vector."""

    intents: np.ndarray
    asking_words: np.ndarray  # Those with which the examples ask about a course or a person.

    def probabilities(self, masked: str, vector: np.ndarray | None = None) -> dict[str, float]:
        """By intent, the likeliest first. `vector` encodes `for_encoder(masked)`."""
        dense = np.concatenate([name_features(masked), [] if vector is None else vector])
        shares = softmax(self.scores(term_counts(masked), dense))
        return {str(self.intents[at]): float(shares[at]) for at in np.argsort(-shares)}
