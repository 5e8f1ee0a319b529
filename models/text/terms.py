"""From text to the terms that models count: tokens, stems, bigrams and character n-grams."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from Stemmer import Stemmer

from db.schema.keys import WORD, fold
from models.text.english import STOP_WORDS

NGRAM_SIZES = (3, 4, 5)
LONGEST_WORD = 30  # Anything longer is a hash or noise, and its n-grams would waste memory.

_TOKEN = re.compile(rf"{WORD.pattern}|'[a-z]+|\S")


def tokens(text: str) -> list[str]:
    """Words, clitics such as 's, and single marks of punctuation, with their case kept."""
    return _TOKEN.findall(text.replace("’", "'"))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The English Snowball stem. Threads cannot share a stemmer, so each call makes its own."""
    return Stemmer("english").stemWord(word)


def bigrams(words: Iterable[str]) -> list[str]:
    return list(map(" ".join, pairwise(words)))


def character_ngrams(word: str) -> list[str]:
    """These still match after a typo or a change of ending. A space marks each end of the word."""
    padded = f" {word[:LONGEST_WORD]} "
    return [padded[i : i + size] for size in NGRAM_SIZES for i in range(len(padded) - size + 1)]


def stems(text: str) -> list[str]:
    """Without stop words, numbers or punctuation."""
    return list(filter(None, map(_term, tokens(fold(text)))))


def search_terms(text: str) -> list[str]:
    """Stems for a full-text index, whose tokenizer would read both C++ and C# as C."""
    return [term.replace("+", "plus").replace("#", "sharp") for term in stems(text)]


@lru_cache(maxsize=100_000)
def _term(token: str) -> str | None:
    word = token.lstrip("'")
    return stem(word) if word[:1].isalpha() and word not in STOP_WORDS else None


def idf(document_frequency: ArrayLike, documents: int) -> np.ndarray:
    """BM25's form, which stays above zero even for a term that is in every document."""
    return np.log((documents + 1) / np.add(document_frequency, 0.5))
