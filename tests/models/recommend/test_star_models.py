import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.recommend import star_training
from models.recommend.ratings import NO_HISTORY, predict_held_out, rmse, splits
from models.recommend.star_model import UNKNOWN
from models.recommend.star_training import (
    classic_algorithms,
    fit_biases,
    from_surprise,
    trainset,
)
from tests.learners import COURSES, NO_REPORTS, history, model_ratings

ALL = np.arange(COURSES)


@pytest.fixture(scope="module")
def ratings():
    return model_ratings()


@pytest.fixture(scope="module")
def model(ratings):
    return fit_biases(ratings, NO_REPORTS)


def test_recovers_which_courses_are_better(model):
    assert np.corrcoef(model.predict(NO_HISTORY, ALL), ALL)[0, 1] > 0.7


def test_a_students_own_ratings_move_their_predictions(model):
    harsh, new, kind = (
        model.predict(own, ALL[4:]).mean()
        for own in (history((0, 2), (1, 2)), NO_HISTORY, history((0, 5), (1, 5)))
    )
    assert harsh < new < kind


def test_a_course_only_taken_changes_nothing(model):
    assert np.array_equal(model.predict(history((0, np.nan)), ALL), model.predict(NO_HISTORY, ALL))


@given(st.dictionaries(st.integers(0, COURSES - 1), st.integers(1, 10)))
def test_predictions_stay_on_the_scale(model, halves):
    own = history(*((course, half / 2) for course, half in halves.items()))
    predicted = model.predict(own, np.append(ALL, UNKNOWN))
    assert ((predicted >= 0.5) & (predicted <= 5)).all()


def test_class_reports_stand_in_for_ratings(ratings):
    reported = np.linspace(3, 5, COURSES)
    assert fit_biases(ratings.head(0), reported).predict(NO_HISTORY, ALL) == pytest.approx(reported)


def test_stars_read_from_comments_count_for_less(ratings):
    def first_course(trust):
        low = ratings[ratings["course"] == 0].head(5).assign(stars=1.0, trust=trust)
        return fit_biases(low, NO_REPORTS).predict(NO_HISTORY, ALL)[0]

    assert first_course(1.0) < first_course(0.5)


@pytest.mark.parametrize("name", classic_algorithms())
def test_the_served_form_agrees_with_surprise(ratings, name):
    known, held_out = next(splits(ratings, 1_000))
    fitted = classic_algorithms()[name].fit(trainset(known))
    theirs = [fitted.predict(row.user, row.course).est for row in held_out.itertuples()]
    served = predict_held_out(from_surprise(fitted, NO_REPORTS).predict, known, held_out)
    assert rmse(served, theirs) < (0.15 if name.startswith("SVD") else 1e-4)


def test_the_winner_is_served_even_if_it_is_not_ours(ratings, monkeypatch):
    monkeypatch.setattr(
        star_training, "fit_biases", lambda r, reports: fit_biases(r.head(0), reports)
    )
    served, table = star_training.best_star_model(ratings, NO_REPORTS)
    winner = table.iloc[0]
    assert (winner["note"], winner["rmse"]) == ("served", table["rmse"].min())
    assert winner["model"] in classic_algorithms()
    assert served.biases.any()


def test_a_candidate_too_big_for_memory_is_skipped_and_says_so(ratings, monkeypatch):
    monkeypatch.setattr(star_training, "KNN_BYTES", 1)
    knn = (
        star_training.best_star_model(ratings, NO_REPORTS)[1].set_index("model").loc["KNNBaseline"]
    )
    assert np.isnan(knn["rmse"])
    assert "memory" in knn["note"]
