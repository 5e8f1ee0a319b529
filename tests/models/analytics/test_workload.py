from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

from models.analytics import collapsed, diagnostics, sampling, workload
from models.analytics.elimination import minimum_degree_order
from models.analytics.workload import estimate_workload
from tests.models.analytics.simulated import TERMS, simulate


def fitted(campus):
    return estimate_workload(campus.courses, campus.offerings, campus.teaching)


def test_recovers_instructors_and_the_next_term_with_the_stated_coverage():
    people, classes = [], []
    for seed in range(3):
        campus = simulate(seed, departments=20, courses_each=10, terms=5)
        later = campus.offerings.query("term == @TERMS[-1]")
        campus.offerings = campus.offerings.drop(later.index)
        fit = fitted(campus)
        people.append(fit.instructors.join(campus.effect.rename("truth"), on="instructor_id"))
        classes.append(later.merge(fit.courses))
    people, classes = pd.concat(people), pd.concat(classes)

    assert 0.86 <= people.eval("low <= truth <= high").mean() <= 0.94
    assert 0.86 <= classes.eval("hours_next_low <= hours <= hours_next_high").mean() <= 0.95
    flagged = people.query("low > 0 or high < 0")
    assert len(flagged) > 100
    assert (np.sign(flagged["effect"]) == np.sign(flagged["truth"])).mean() > 0.95


@pytest.fixture(scope="module")
def small():
    """A small campus, and its fit."""
    campus = simulate(departments=4, courses_each=4, terms=3, roaming=True)
    return campus, fitted(campus)


def test_fits_are_repeatable(small):
    campus, first = small
    second = fitted(campus)
    pd.testing.assert_frame_equal(first.courses, second.courses, check_exact=True)
    pd.testing.assert_frame_equal(first.instructors, second.instructors, check_exact=True)


def test_sampling_instructors_agrees_with_integrating_them_out(small, monkeypatch):
    campus, integrated = small
    monkeypatch.setattr(collapsed, "MAX_DEGREE", 4)
    monkeypatch.setattr(sampling, "HMC_ATTEMPTS", None)  # Fails if no effect is sampled.
    monkeypatch.setattr(sampling, "NUTS_ATTEMPTS", [(0.9, 150, 350)])
    monkeypatch.setattr(sampling, "DRAWS_KEPT", 1000)
    monkeypatch.setattr(diagnostics, "MIN_ESS", 300)
    monkeypatch.setattr(diagnostics, "MAX_RHAT", 1.03)
    sampled = fitted(campus)

    expected, found = integrated.instructors, sampled.instructors
    width = expected.eval("high - low")
    assert ((found["effect"] - expected["effect"]).abs() / width).max() < 0.06
    assert found.eval("high - low").to_numpy() == pytest.approx(width, rel=0.15)
    pd.testing.assert_frame_equal(sampled.courses, integrated.courses, rtol=0.1)
    assert sampled.courses["hours_next"].to_numpy() == pytest.approx(
        integrated.courses["hours_next"], rel=0.02
    )


@pytest.mark.parametrize("roaming", [False, True])
def test_instructors_are_sampled_only_to_keep_the_factor_sparse(roaming, monkeypatch):
    stop_before_sampling = Mock(side_effect=InterruptedError)
    monkeypatch.setattr(workload, "_sample_scales", stop_before_sampling)
    with pytest.raises(InterruptedError):
        fitted(simulate(departments=100, courses_each=8, terms=5, roaming=roaming))
    hierarchy, instructor = stop_before_sampling.call_args.args

    sampled = collapsed.dense_columns(hierarchy, instructor)

    assert bool(sampled) == roaming
    integrated = hierarchy.design()[:, np.setdiff1d(np.arange(hierarchy.size), sampled)]
    assert len(minimum_degree_order(integrated, collapsed.MAX_DEGREE)) == integrated.shape[1]


def test_nobody_is_blamed_for_a_heavy_course_that_only_they_teach(unsampled):
    campus = simulate()
    own = campus.offerings["course_id"] == "c0"
    campus.offerings.loc[own, "hours"] *= 2
    theirs = campus.teaching["offering_id"].isin(campus.offerings.loc[own, "offering_id"])
    campus.teaching.loc[theirs, "instructor_id"] = "alone"
    person = fitted(campus).instructors.set_index("instructor_id").loc["alone"]
    assert person["low"] < 0 < person["high"]
    assert person[["classes", "courses", "compared"]].tolist() == [4, 1, 0]
    assert person["responses"] == campus.offerings.loc[own, "responded"].sum()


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
