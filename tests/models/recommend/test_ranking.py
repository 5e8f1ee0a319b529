import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from models.recommend.backtests import ndcg
from models.recommend.inputs import index_ratings
from models.recommend.ranker import LINK
from models.recommend.ranker_training import fit_ranker
from models.recommend.ratings import CROWD, NO_HISTORY, splits
from models.recommend.similarity import link_lists, top_k, top_k_product
from tests.learners import COURSES, IDS, TOPICS, history, model_ratings

EVERYTHING = np.ones(COURSES, bool)
squares = arrays(np.float32, (6, 6), elements=st.integers(0, 9))


def fitted(ratings):
    return fit_ranker(ratings, [np.empty(0, LINK)] * COURSES, np.zeros(COURSES))


def chat(rows):
    tidy = pd.DataFrame([(user, IDS[at], stars) for user, at, stars in rows])
    return index_ratings(
        tidy.set_axis(["user", "course_id", "rating"], axis=1).assign(private=True), IDS
    )


@pytest.fixture(scope="module")
def ranker():
    return fitted(model_ratings())[0]


@pytest.mark.parametrize("stars", [5, np.nan])
def test_one_course_leads_to_the_rest_of_its_topic(ranker, stars):
    top = ranker.top(history((1, stars)), EVERYTHING, 9)
    assert set(top) == set(range(1 + TOPICS, COURSES, TOPICS))


def test_a_course_rated_badly_pulls_in_nothing(ranker):
    cold = [course for course in ranker.top(NO_HISTORY, EVERYTHING, 11) if course != 1]
    assert ranker.top(history((1, 1)), EVERYTHING).tolist() == cold[:10]


def test_a_course_that_many_took_and_disliked_is_not_popular():
    panned = [(f"a{n}", 0, 0.5) for n in range(30)]
    liked = [(f"b{n}", 1, 5) for n in range(6)]
    assert fitted(chat(panned + liked))[0].top(NO_HISTORY, EVERYTHING)[0] == 1


def test_only_allowed_courses_are_ranked(ranker):
    allowed = np.arange(COURSES) < 4
    assert set(ranker.top(history((1, 5)), allowed)) == {0, 2, 3}


def test_fitting_is_repeatable(ranker):
    assert np.array_equal(fitted(model_ratings())[0].weights, ranker.weights)


@pytest.mark.parametrize(("both", "is_linked"), [(CROWD - 1, False), (CROWD, True)])
def test_chat_ratings_link_two_courses_only_if_a_crowd_liked_both(both, is_linked):
    alone = [(f"only{at}-{n}", at, 5) for at in (0, 1) for n in range(CROWD)]
    _, links = fitted(chat(alone + [(f"u{n}", at, 5) for at in (0, 1) for n in range(both)]))
    assert (1 in links[0]["course"]) == is_linked


def test_a_users_latest_rating_of_a_course_stands():
    twice = pd.DataFrame(
        {"user": "u", "course_id": IDS[0], "rating": [2, 5], "date": ["2024-06-01", "2024-01-01"]}
    )
    assert index_ratings(twice, IDS)["stars"].tolist() == [2]


def test_splits_hold_out_each_row_once():
    ratings = model_ratings(users=20)
    parts = list(splits(ratings, enough=1_000))
    assert sorted(row for _, held_out in parts for row in held_out.index) == sorted(ratings.index)
    assert all(known.index.intersection(held_out.index).empty for known, held_out in parts)


@given(squares, st.integers(1, 6))
def test_top_k_keeps_each_rows_largest(dense, count):
    kept = top_k(sparse.csr_array(dense), count).toarray()
    assert np.array_equal(np.sort(kept)[:, -count:], np.sort(dense)[:, -count:])
    assert ((kept > 0).sum(axis=1) <= count).all()


@given(squares, squares)
def test_top_k_product_is_the_dense_one_without_its_diagonal(left, right):
    found = top_k_product(sparse.csr_array(left), sparse.csr_array(right)).toarray()
    assert np.array_equal(found, left @ right * (1 - np.eye(6)))


@given(squares.filter(np.any))
def test_link_lists_keep_a_matrix_up_to_its_scale(dense):
    again = np.zeros_like(dense)
    for row, links in enumerate(link_lists({"text": sparse.csr_array(dense)})):
        again[row, links["course"]] = links["strength"]
    assert np.allclose(again / again.max(), dense / dense.max(), atol=0.01)


def test_ndcg_of_known_lists():
    assert ndcg(np.array([3, 4, 5]), np.array([4, 3])) == pytest.approx(1)
    assert ndcg(np.array([1, 2, 3]), np.array([3])) == pytest.approx(0.5)
    assert ndcg(np.array([1, 2]), np.array([3])) == 0
