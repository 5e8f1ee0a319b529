"""However people rate in chat, no one of them has much say."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.recommend.chat import chat_shifts, for_ranking
from models.recommend.ratings import CROWD, NO_HISTORY
from models.recommend.star_model import StarModel
from tests.learners import history

STARS = st.integers(1, 10).map(lambda halves: halves / 2)
# People who collude give the same stars, so these come in blocks.
CROWDS = st.lists(st.tuples(STARS, st.integers(1, 40)), max_size=4).map(
    lambda blocks: [stars for stars, count in blocks for _ in range(count)]
)


def predicted(stars, usual=4.0, rated=NO_HISTORY):
    """For courses 0 and 1, when these stars are given to course 0."""
    model = StarModel(usual, np.zeros(2), np.empty((2, 0)), 4.0)
    shifts = chat_shifts(pd.DataFrame({"course": 0, "stars": stars}), model)
    return replace(model, chat_shifts=shifts).predict(rated, np.arange(2))


@given(CROWDS, STARS, STARS, st.floats(1, 5))
def test_giving_changing_or_removing_one_rating_moves_a_tenth_at_most(others, one, changed, usual):
    seen = [predicted(stars, usual)[0] for stars in (others, [*others, one], [*others, changed])]
    assert max(seen) - min(seen) <= 0.1


@given(st.lists(STARS, max_size=CROWD))
def test_five_raters_reveal_nothing(stars):
    assert predicted(stars).tolist() == [4, 4]


@given(CROWDS)
def test_no_crowd_moves_another_course_even_for_someone_who_rated_theirs(stars):
    own = history((0, 5))
    assert predicted(stars, rated=own)[1] == predicted([], rated=own)[1]


@pytest.mark.parametrize(("raters", "expected"), [(25, 3.0), (400, 2.1)])
def test_many_raters_are_believed(raters, expected):
    assert predicted([2.0] * raters)[0] == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize(
    ("stars", "told"),
    [([5] * 4, []), ([5, 1, 2, 3, 4], [0] * 5), ([4.5] * 5 + [3], [5] * 5 + [0.5])],
)
def test_the_ranker_learns_who_took_a_course_then_who_liked_it_and_never_the_stars(stars, told):
    given = pd.DataFrame({"course_id": "a", "rating": stars}).astype({"rating": float})
    assert for_ranking(given)["rating"].fillna(0).tolist() == told
