import pandas as pd
import pytest

from models.analytics.backtests import (
    BackTestData,
    back_test_gem,
    back_test_grades,
    back_test_polarity,
    back_test_workload,
)
from tests.models.analytics.simulated import simulate, tables_of

pytestmark = pytest.mark.usefixtures("unsampled")
ALL = [back_test_polarity, back_test_workload, back_test_grades, back_test_gem]


def findings(back_test, campus):
    data = BackTestData(tables_of(campus), campus.offerings, campus.grades, campus.scored)
    rows = back_test(data, print)
    return pd.Series({(test, method, measure): value for test, method, measure, value, _ in rows})


def test_pooling_beats_raw_polarity():
    found = findings(back_test_polarity, simulate(departments=20))
    for test in ["half the comments hidden", "next term"]:
        assert found[test, "coursebot", "rmse"] < found[test, "classic", "rmse"]
        assert found[test, "coursebot", "rmse over best baseline"] < 1
    half = found["half the comments hidden", :, "rmse"]
    assert half["shrunk mean"] < half["raw mean"]
    assert 0.86 < found["half the comments hidden", "coursebot", "90% coverage"] < 0.94


def test_the_forecast_of_hours_beats_last_time_and_cannot_see_its_term():
    campus = simulate(departments=20)
    found = findings(back_test_workload, campus)
    assert found["next term", "coursebot", "mae"] < found["next term", "last time", "mae"]
    assert (
        found["next term", "shrunk course average", "mae"] < found["next term", "last time", "mae"]
    )

    campus.offerings.loc[campus.offerings["term"] == 20234, "hours"] *= 5
    spoiled = findings(back_test_workload, campus)
    assert spoiled["next term: Fall 2023", "coursebot", "90% coverage"] == 0
    earlier = ("next term: Spring 2023", "coursebot", "mae")
    assert spoiled[earlier] == found[earlier]


def test_the_forecast_of_gpa_beats_what_grade_sites_show():
    found = findings(back_test_grades, simulate(departments=20))
    plain = found["next term", :, "mae"][
        ["course average", "instructor's average in it", "last time"]
    ]
    ratio = found["next term", "coursebot", "mae"] / plain.min()
    assert found["next term", "coursebot", "mae over best plain baseline"] == ratio < 1


def test_gem_foresees_light_well_liked_classes():
    found = findings(back_test_gem, simulate(departments=30))
    assert found["year 2023-2024", "coursebot", "auc"] > 0.85
    assert found["year 2023-2024", "classic", "auc"] > 0.6
    assert found["year 2023-2024", "both ranks combined", "auc"] > 0.8


@pytest.mark.parametrize("back_test", ALL)
def test_too_little_data_gives_no_findings(back_test):
    assert findings(back_test, simulate(departments=1, courses_each=2)).empty
