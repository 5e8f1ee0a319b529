import numpy as np

from models.text.terms import LONGEST_WORD, bigrams, character_ngrams, idf, stem


def test_endings_share_a_stem():
    assert stem("recursive") == stem("recursion") != stem("recur")


def test_ngrams():
    assert bigrams(["a", "b", "c"]) == ["a b", "b c"]
    assert character_ngrams("ab") == [" ab", "ab ", " ab "]
    assert character_ngrams("a" * 1000) == character_ngrams("a" * LONGEST_WORD)


def test_idf_falls_with_frequency_and_stays_positive():
    weights = idf(np.arange(11), documents=10)
    assert (np.diff(weights) < 0).all()
    assert weights[-1] > 0
