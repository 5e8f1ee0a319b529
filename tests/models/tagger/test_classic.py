from math import log

import pandas as pd
import pytest

from models.errors import ModelError
from models.tagger.classic import classify

POSTS = pd.DataFrame({"tag": ["b", "b", "a"], "content": ["x y", "x x", "z"]})


def test_each_of_the_three_cases_of_a_word():
    guess = classify(POSTS, ["y y z new x"]).iloc[0]
    assert guess.tag == "b"
    assert guess.score == pytest.approx(log(2 / 3) + log(1 / 2) + log(1 / 3) + log(1 / 3))


def test_ties_go_to_the_first_tag_in_the_alphabet():
    assert classify(POSTS[1:], [""]).tag[0] == "a"


def test_it_needs_posts():
    with pytest.raises(ModelError):
        classify(POSTS[:0], ["x"])
