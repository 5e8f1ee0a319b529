"""The same grades on a rescaled or inverted scale give the same ranks, and rescaled figures."""

from functools import cache

import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.pipeline.stages.analytics import course_tables
from db.frames import frame
from db.ingest.entries import Entry
from db.merge.tidy import tidy_tables
from db.schema.analytics import CommentScore, Polarity, Workload
from db.schema.campus import ClassComment, Grades, Offering
from db.schema.scales import Scale, own_gpa
from db.settings import Settings
from models.analytics.backtests import BackTestData, back_test_grades
from models.analytics.forecasts import estimate_grades
from models.analytics.gem import GemInputs, estimate_ingredients, score_gems
from tests.graded_campus import DANISH, campus
from tests.support import at_the_mode

ORIGINAL = Scale(-3, 12)


def tables_on(scale):
    points = {grade: ORIGINAL.onto(scale, value, digits=12) for grade, value in DANISH.items()}
    tables = tidy_tables([Entry(campus(points))], Settings())
    scored = tables[ClassComment].merge(frame(CommentScore))
    return BackTestData(course_tables(tables.get), tables[Offering], tables[Grades], scored)


@cache
def fitted(scale):
    data = tables_on(scale)
    with at_the_mode():
        gpas = estimate_grades(data.grades, data.campus, print).courses
    stars = pd.DataFrame(columns=["stars", "raters"], dtype=float)
    inputs = GemInputs(
        data.offerings, data.grades, stars, frame(Polarity), frame(Workload), gpas.reset_index()
    )
    gems, _ = score_gems(estimate_ingredients(data.campus, inputs), data.offerings, data.scored)
    return gpas[["low", "median", "high"]].map(own_gpa, scale=scale), gems


@settings(max_examples=3)
@given(st.integers(-20, 100), st.integers(-100, 100).filter(bool))
@example(5, -4)
def test_forecasts_and_gems_follow_the_scale(worst, width):
    scale = Scale(worst, worst + width)
    (gpas, gems), (original_gpas, original_gems) = fitted(scale), fitted(ORIGINAL)
    rescaled = original_gpas.map(lambda gpa: ORIGINAL.onto(scale, gpa))
    pd.testing.assert_frame_equal(gpas, rescaled, rtol=0, atol=1e-4 * scale.width)
    assert gems["rank"].tolist() == original_gems["rank"].tolist()
    assert gems["gem"].tolist() == pytest.approx(original_gems["gem"].tolist(), abs=0.05)
    assert gems.sort_values("rank")["course_id"].iloc[0].endswith("101")


def test_a_back_test_s_errors_are_on_the_campus_s_scale(unsampled):
    data = tables_on(Scale(0, 100))
    errors = {
        method: value
        for test, method, measure, value, _ in back_test_grades(data, print)
        if (test, measure) == ("next term: Fall 2024", "mae")
    }
    marks = 25 * data.grades.pivot(index="term", columns="course_id", values="gpa")
    assert errors["last time"] == pytest.approx(marks.diff().iloc[-1].abs().mean())
