import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.schema.keys import words
from models.text.english import NEGATION, NEGATIONS
from models.text.terms import LONGEST_WORD, bigrams, character_ngrams, idf, stem, stems, tokens


def test_tokens_keep_case_clitics_and_punctuation():
    assert tokens("Zoë’s C++ lab, wow!🎉") == ["Zoë", "'s", "C++", "lab", ",", "wow", "!", "🎉"]


@given(st.text())
def test_tokens_lose_nothing_but_spaces(text):
    assert "".join(tokens(text)) == "".join(text.replace("’", "'").split())


@pytest.mark.parametrize("typed", ["never", "cannot", "don't", "won’t", "isnt"])
def test_the_pattern_and_the_list_hold_the_same_negations(typed):
    assert re.fullmatch(NEGATION, typed)
    assert words(typed)[0] in NEGATIONS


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


def test_stems_fold_case_accents_and_endings():
    assert stems("The Cafés of 1920, and C++ programming") == stems("cafe c++ programs")
