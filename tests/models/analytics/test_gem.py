import numpy as np
import pandas as pd
import pytest

from models.analytics.forecasts import estimate_grades, estimate_workload
from models.analytics.gem import INGREDIENTS, GemInputs, estimate_ingredients, score_gems
from models.analytics.polarity import estimate_polarity
from models.analytics.pooling import pool_ratings
from tests.models.analytics.simulated import simulate, tables_of

pytestmark = pytest.mark.usefixtures("unsampled")


def gems_of(campus, graded=False, stars=None):
    tables, grades = tables_of(campus), campus.grades if graded else campus.grades[:0]
    inputs = GemInputs(
        campus.offerings,
        grades,
        pd.DataFrame(stars, columns=["stars", "raters"], dtype=float),
        estimate_polarity(campus.courses, campus.offerings, campus.scored, print)[0],
        estimate_workload(campus.offerings, tables, print).courses,
        estimate_grades(grades, tables, print).courses.reset_index(),
    )
    estimates = estimate_ingredients(tables, inputs)
    gems, classes = score_gems(estimates, campus.offerings, campus.scored)
    return gems.set_index("course_id"), classes


def change(campus, course, **values):
    campus.offerings.loc[campus.offerings["course_id"] == course, list(values)] = [*values.values()]


def test_the_points_add_up_to_a_score_between_0_and_100():
    gems, classes = gems_of(simulate(), graded=True)
    points = gems[[f"{name}_points" for name in INGREDIENTS]].sum(axis=1)
    assert gems["gem"].to_numpy() == pytest.approx(gems["base"] + points)
    assert classes["gem"].between(0, 100).all()
    assert gems[list(INGREDIENTS)].notna().all(axis=None)
    assert gems.sort_values("gem", ascending=False)["rank"].tolist() == [*range(1, 65)]


def test_light_and_loved_wins_but_not_on_a_few_answers():
    campus = simulate()
    change(campus, "c0", hours=1.5, recommend=5, instructor_rating=5, responded=200)
    change(campus, "c1", hours=1.5, recommend=5, instructor_rating=5, responded=1)
    change(campus, "c2", hours=20, recommend=5, instructor_rating=5, responded=200)
    gems, _ = gems_of(campus)
    assert gems.loc["c0", "rank"] == 1
    assert gems.loc["c1", "recommend"] < 4.8 < gems.loc["c0", "recommend"]
    assert gems.loc["c2", "gem"] < gems["gem"].median()


def test_a_course_of_which_nothing_is_known_has_no_score():
    campus = simulate()
    change(campus, "c0", hours=np.nan, rating=np.nan, recommend=np.nan, instructor_rating=np.nan)
    campus.scored = campus.scored.query("course_id != 'c0'")
    gems, classes = gems_of(campus)
    assert "c0" not in gems.index
    assert 1 not in set(classes["offering_id"])

    course = gems_of(campus, graded=True)[0].loc["c0"]
    assert course["hours_points"] == course["recommend_points"] == 0 != course["grades_points"]


def test_grades_alone_or_stars_alone_spread_the_scores():
    campus = simulate()
    stars = campus.offerings.groupby("course_id")["rating"].agg(stars="mean").assign(raters=40)
    campus.offerings, campus.scored = campus.offerings[:0], campus.scored[:0]
    gpa = campus.grades.groupby("course_id")["gpa"].mean()
    for gems, truth in [
        (gems_of(campus, graded=True)[0], gpa),
        (gems_of(campus, stars=stars)[0], stars["stars"]),
    ]:
        assert gems["gem"].corr(truth, method="spearman") > 0.8
        assert gems["gem"].max() - gems["gem"].min() > 40


def test_twenty_hours_cost_more_than_praise_makes_up():
    campus = simulate()
    change(campus, "c0", hours=20, recommend=4.8, instructor_rating=4.8, responded=200)
    change(campus, "c1", hours=10, recommend=3.5, instructor_rating=4, responded=200)
    gems, _ = gems_of(campus)
    assert 0 < gems.loc["c0", "gem"] < gems.loc["c1", "gem"]


def test_gem_mentions_raise_the_reception():
    campus = simulate()
    before = gems_of(campus)[0].loc["c0"]
    campus.scored.loc[:2, "gem"] = 1
    after = gems_of(campus)[0].loc["c0"]
    assert after["gem_mentions"] == 3
    assert after["reception_points"] > before["reception_points"]


def test_only_real_prerequisites_count_as_prior_knowledge():
    campus = simulate()
    campus.courses["level"] = 0.0
    stated = ["Math 21a", "Some programming experience", "None. Exam: 3 h", "First-years only"]
    campus.courses.loc[:3, "prerequisites"] = stated
    assert gems_of(campus)[0]["prior"].head(4).tolist() == [0.5, 0.5, 0, 0]


def test_the_classic_index_of_a_course_is_that_of_its_latest_term():
    gems, classes = gems_of(simulate())
    assert gems.loc["c0", "gem_classic"] == classes.set_index("offering_id").loc[4, "gem_classic"]


def test_an_instructors_rating_is_pooled_by_its_responses():
    campus = simulate()
    extra = {"offering_id": 1, "instructor_id": ["few", "many"], "rating": 3, "responses": [1, 90]}
    ratings = pool_ratings(campus.offerings, pd.concat([campus.teaching, pd.DataFrame(extra)]))
    few, many = (ratings.set_index("instructor_id").loc[name] for name in ["few", "many"])
    assert 3 < many["rating"] < few["rating"] < ratings["rating"].median()
    assert few["high"] - few["low"] > many["high"] - many["low"]
