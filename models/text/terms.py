"""From words to the terms that models count: stems, bigrams and character n-grams."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from Stemmer import Stemmer

NGRAM_SIZES = (3, 4, 5)
LONGEST_WORD = 30  # A longer one is a hash or a held key, and its n-grams would only fill memory.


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
