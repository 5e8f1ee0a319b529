"""A linear classifier of short texts, learned from a file of examples.

    scores = W [tf-idf of each group of terms, dense features] + b

Only `fit` needs more than numpy.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.resources.abc import Traversable
from itertools import chain, repeat

import numpy as np
import yaml

from models.text.encoder import unit
from models.text.terms import bigrams, character_ngrams, idf

type TermCounts = Sequence[Counter[str]]  # A text's terms, in groups that count alike.

_NGRAM_MARK = "#"
_TOLERANCE = 0.01


def word_terms(stems: Sequence[str]) -> Counter[str]:
    return Counter([*stems, *bigrams(["^", *stems, "$"])])


def ngram_terms(words: Iterable[str]) -> Counter[str]:
    return Counter(chain.from_iterable(map(_marked_ngrams, words)))


@lru_cache(maxsize=4000)
def _marked_ngrams(word: str) -> tuple[str, ...]:
    return tuple(_NGRAM_MARK + gram for gram in character_ngrams(word))


def read_examples(file: Traversable) -> tuple[list[str], list[str]]:
    """The texts, and the label of each. The file is YAML: a label, then a text on each line."""
    listed = yaml.safe_load(file.read_bytes())
    pairs = [(line, label) for label, lines in listed.items() for line in lines.splitlines()]
    return [text for text, _ in pairs], [label for _, label in pairs]


@dataclass(frozen=True)
class Vocabulary:
    terms: np.ndarray
    idf: np.ndarray

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms.tolist())}

    def tf_idf(self, groups: TermCounts) -> tuple[np.ndarray, np.ndarray]:
        """The columns of a text's terms, and their values. Each group has unit length."""
        columns, values = [], []
        for counts in groups:
            found = np.fromiter(map(self._columns.get, counts, repeat(-1)), np.intp, len(counts))
            is_known = found >= 0
            frequency = np.fromiter(counts.values(), float, len(counts))[is_known]
            columns.append(found[is_known])
            values.append(unit((1 + np.log(frequency)) * self.idf[columns[-1]]))
        return np.concatenate(columns), np.concatenate(values)


@dataclass(frozen=True)
class Linear(Vocabulary):
    """Its weights have a column for each label in sorted order, or of two labels for the second."""

    term_weights: np.ndarray
    dense_weights: np.ndarray
    bias: np.ndarray

    def scores(self, groups: TermCounts, dense: np.ndarray) -> np.ndarray:
        columns, values = self.tf_idf(groups)
        return values @ self.term_weights[columns] + dense @ self.dense_weights + self.bias


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def fit(
    texts: Sequence[TermCounts],
    dense: np.ndarray,
    labels: Sequence[str] | Sequence[bool],
    sharpness: float,
    scale: np.ndarray | float = 1,
) -> Linear:
    """A linear SVM. Logistic regression is as accurate, and takes ten times as long.

    `sharpness` turns its margins into log odds, and `scale` is how much each dense feature counts.
    """
    from scipy import sparse
    from sklearn.svm import LinearSVC

    frequency = Counter(term for groups in texts for term in chain(*groups))
    # An n-gram of one example says no more than its word does.
    terms = [term for term, count in frequency.items() if count > 1 or term[0] != _NGRAM_MARK]
    vocabulary = Vocabulary(np.array(terms), idf([frequency[t] for t in terms], len(texts)))
    columns, values = zip(*map(vocabulary.tf_idf, texts), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    by_term = sparse.csr_matrix((np.concatenate(values), np.concatenate(columns), starts))
    features = sparse.hstack([by_term, dense * scale], "csr", np.float32)
    svm = LinearSVC(tol=_TOLERANCE, random_state=0).fit(features, labels)
    weights = sharpness * svm.coef_
    return Linear(
        terms=vocabulary.terms,
        idf=vocabulary.idf,
        term_weights=weights[:, : len(terms)].T.astype(np.float16),
        dense_weights=(weights[:, len(terms) :] * scale).T,
        bias=sharpness * svm.intercept_,
    )
