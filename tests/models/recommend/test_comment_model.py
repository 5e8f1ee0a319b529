import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.recommend.backtests import is_inconsistent
from models.recommend.comment_training import train
from tests.learners import tidy_ratings

NO_REVIEWS = tidy_ratings().head(0)


@pytest.fixture(scope="module")
def predictor():
    return train(tidy_ratings()).predictor()


def test_learns_from_starred_comments(predictor):
    assert predictor.stars(["rather dull", "so so", "loved it"]) == pytest.approx(
        [2, 3, 5], abs=0.3
    )


@given(st.text())
def test_any_text_reads_as_stars_on_the_scale(predictor, text):
    assert 1 <= predictor.stars([text])[0] <= 5


def test_learns_campus_slang_from_class_scores():
    classes = pd.DataFrame(
        [
            (number, *(("a real corker", 4.8) if number % 2 else ("a real grind", 2.5)), 0.0)
            for number in range(80)
        ],
        columns=["offering_id", "text", "rating", "polarity"],
    )
    corker, grind = train(NO_REVIEWS, classes).predictor().stars(["corker", "grind"])
    assert corker > 4 > 3 > grind


def test_with_nothing_to_learn_from_vader_decides():
    good, bad = train(NO_REVIEWS).predictor().stars(["wonderful, I loved it", "awful, hated it"])
    assert good > 4 > 2.5 > bad


def test_reviews_that_all_give_five_stars_still_fit():
    predictor = train(tidy_ratings().assign(rating=5)).predictor()
    assert predictor.stars(["anything"]) == pytest.approx([5], abs=0.05)


def test_inconsistent_reviews_are_those_whose_tone_opposes_their_stars():
    reviews = pd.DataFrame(
        {"stars": [1, 1, 3, 5, 5], "pos": [1, 0, 1, 0, 0], "neg": [0, 1, 0, 1, 0]}
    )
    assert is_inconsistent(reviews).tolist() == [True, False, False, True, False]
