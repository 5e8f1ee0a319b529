import numpy as np
import pandas as pd
import pytest

from models.analytics import forecast_model
from models.analytics.forecasts import estimate_workload
from tests.models.analytics.simulated import TERMS, catalogue, simulate, tables_of


def fitted(campus):
    return estimate_workload(campus.offerings, tables_of(campus), print)


def test_recovers_instructors_and_the_next_term_with_the_stated_coverage():
    people, classes = [], []
    for seed in range(3):
        campus = simulate(seed, departments=20, courses_each=10, terms=5)
        later = catalogue(campus, TERMS[-1])
        fit = fitted(campus)
        people.append(fit.instructors.join(campus.effect.rename("truth"), on="instructor_id"))
        classes.append(later.merge(fit.teams))
    people, classes = pd.concat(people), pd.concat(classes)

    assert 0.86 <= people.eval("low <= truth <= high").mean() <= 0.94
    assert 0.86 <= classes.eval("low <= hours <= high").mean() <= 0.95
    flagged = people.query("low > 0 or high < 0")
    assert len(flagged) > 100
    assert (np.sign(flagged["effect"]) == np.sign(flagged["truth"])).mean() > 0.95


def test_fits_are_repeatable():
    first, second = (fitted(simulate(departments=4, courses_each=4, terms=3)) for _ in range(2))
    pd.testing.assert_frame_equal(first.courses, second.courses, check_exact=True)
    pd.testing.assert_frame_equal(first.instructors, second.instructors, check_exact=True)


@pytest.mark.parametrize("roaming", [False, True])
def test_instructors_are_split_only_to_keep_the_factor_sparse(roaming):
    campus = simulate(departments=100, courses_each=8, terms=5, roaming=roaming)
    taught = campus.teaching.merge(campus.offerings[["offering_id", "course_id", "department"]])

    keys = forecast_model.instructor_keys(taught)

    assert (keys != taught["instructor_id"]).any() == roaming
    assert forecast_model.instructor_keys(taught.assign(instructor_id=keys)).equals(keys)


def test_an_effect_is_still_found_where_instructors_are_split(unsampled):
    campus = simulate(departments=60, courses_each=8, terms=5, roaming=True)
    people = fitted(campus).instructors.join(campus.effect.rename("truth"), on="instructor_id")
    assert people["effect"].corr(people["truth"]) > 0.6
    flagged = people.query("low > 0 or high < 0")
    assert (np.sign(flagged["effect"]) == np.sign(flagged["truth"])).mean() > 0.9


def test_nobody_is_blamed_for_a_heavy_course_that_only_they_teach(unsampled):
    campus = simulate()
    own = campus.offerings["course_id"] == "c0"
    campus.offerings.loc[own, "hours"] *= 2
    theirs = campus.teaching["offering_id"].isin(campus.offerings.loc[own, "offering_id"])
    campus.teaching.loc[theirs, "instructor_id"] = "alone"
    person = fitted(campus).instructors.set_index("instructor_id").loc["alone"]
    assert person["low"] < 0 < person["high"]
    assert person[["classes", "courses", "compared"]].tolist() == [4, 1, 0]


def test_a_lasting_rise_moves_the_forecast_more_than_one_odd_term(unsampled):
    def rise(since):
        campus = simulate(terms=5)
        before = fitted(campus).courses["hours_next"]
        campus.offerings.loc[campus.offerings["term"] >= since, "hours"] *= 1.3
        return (fitted(campus).courses["hours_next"] / before).mean()

    assert 1 < rise(TERMS[-1]) < 1.2 < rise(TERMS[-3]) * 1.03 < 1.35


def test_zero_hours_and_unknown_counts_are_taken_in(unsampled):
    campus = simulate()
    campus.offerings.loc[0, "hours"] = 0
    campus.offerings[["responded", "enrolled"]] = np.nan
    courses = fitted(campus).courses
    assert courses.eval("0 < hours_next_low < hours_next < hours_next_high < 100").all()
    assert courses["responses"].sum() == pytest.approx(0)
