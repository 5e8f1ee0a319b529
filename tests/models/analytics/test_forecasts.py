"""What hours and GPA share: named instructors, change, and short terms."""

import numpy as np
import pandas as pd
import pytest

from models.analytics import forecasts
from models.analytics.forecasts import estimate_grades, estimate_workload
from tests.models.analytics.simulated import TERMS, catalogue, simulate, tables_of

pytestmark = pytest.mark.usefixtures("unsampled")
SUMMER = 20233


def hours(campus):
    return estimate_workload(campus.offerings, tables_of(campus), print)


def next_hours(campus):
    return hours(campus).courses.set_index("course_id")["hours_next"]


@pytest.mark.parametrize("sampled", [forecasts.CLASSES_SAMPLED, 300])
def test_gpa_is_forecast_better_than_its_average_with_the_stated_coverage(sampled, monkeypatch):
    monkeypatch.setattr(forecasts, "CLASSES_SAMPLED", sampled)
    campus = simulate(departments=40, courses_each=10, terms=5)
    later = catalogue(campus, TERMS[-1])

    found = later.join(estimate_grades(campus.grades, tables_of(campus), print).teams, on="team_id")

    average = found["course_id"].map(campus.grades.groupby("course_id")["gpa"].mean())
    assert found.eval("abs(median - gpa)").mean() < 0.92 * (average - found["gpa"]).abs().mean()
    assert 0.86 <= found.eval("low <= gpa <= high").mean() <= 0.94
    assert found.eval("0 <= low <= median <= high <= 4").all()


def test_a_forecast_follows_whom_the_catalog_names():
    campus = simulate(terms=5)
    later = catalogue(campus, TERMS[-1])
    team = later.query("course_id == 'c0'")["team_id"].item()
    own = hours(campus).instructors.set_index("instructor_id")["effect"].sort_values()

    def taught_by(person):
        campus.team_members = pd.DataFrame({"team_id": [team], "instructor_id": [person]})
        fit = hours(campus)
        found = fit.teams.set_index("team_id").loc[team]
        assert fit.courses.query("course_id == 'c0'")["hours_next"].item() == found["median"]
        return found

    light, heavy, new = map(taught_by, [own.index[0], own.index[-1], "new"])
    assert light["median"] < new["median"] < heavy["median"]
    assert new["high"] / new["low"] > heavy["high"] / heavy["low"]


@pytest.mark.parametrize("factor", [4, 1 / 4])
def test_a_course_that_has_jumped_is_forecast_where_it_is_now(factor):
    campus = simulate(terms=5)
    before = next_hours(campus)
    changed = campus.offerings.eval("course_id == 'c0' and term >= @TERMS[-2]")
    campus.offerings.loc[changed, "hours"] *= factor

    ratio = next_hours(campus) / before

    assert ratio["c0"] == pytest.approx(factor, rel=0.15)
    assert ratio.drop("c0").between(0.9, 1.1).all()


def with_summers(campus, courses):
    summers = campus.offerings.drop_duplicates("course_id").head(courses)
    summers = summers.assign(offering_id=summers["offering_id"] + 10_000, term=SUMMER, short=True)
    campus.offerings = pd.concat([campus.offerings, summers.assign(hours=2 * summers["hours"])])
    campus.offerings = campus.offerings.reset_index(drop=True)


def test_a_short_term_moves_no_forecast_for_a_full_one():
    campus = simulate()
    before = hours(campus)
    with_summers(campus, 5)
    after = hours(campus)
    pd.testing.assert_frame_equal(before.courses, after.courses, rtol=1e-4)
    pd.testing.assert_frame_equal(before.instructors, after.instructors, atol=1e-4)


def test_a_short_term_is_forecast_only_from_other_short_terms():
    campus = simulate()
    campus.teams = pd.DataFrame({"team_id": [1], "course_id": "c60", "term": 20243, "short": True})
    assert hours(campus).teams.empty
    assert len(estimate_grades(campus.grades, tables_of(campus), print).teams) == 1

    with_summers(campus, 40)
    ratio = hours(campus).teams["median"].item() / next_hours(campus)["c60"]
    assert ratio == pytest.approx(2, rel=0.15)


def test_a_supervisor_is_not_credited_with_individual_study():
    campus = simulate()
    campus.courses.loc[0, "individual"] = True
    theirs = campus.teaching["offering_id"] <= 4
    campus.teaching.loc[theirs, "instructor_id"] = "supervisor"
    fit = hours(campus)
    assert "supervisor" not in set(fit.instructors["instructor_id"])
    assert np.isfinite(fit.courses["hours_next"]).sum() == len(campus.courses)
