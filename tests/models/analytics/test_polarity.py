from unittest import mock

import numpy as np
import pandas as pd
import pymc as pm
import pytest

from models.analytics import polarity, sampling
from models.analytics.offerings import with_polarity
from models.analytics.polarity import estimate_polarity
from tests.models.analytics.simulated import simulate


def fitted(campus):
    table, _ = estimate_polarity(campus.courses, campus.offerings, campus.scored, print)
    return table.set_index(["level", "key"]).sort_index()


def add_course(campus, facts):
    campus.courses = pd.concat([campus.courses, pd.DataFrame([facts])], ignore_index=True)


def test_the_collapsed_fit_agrees_with_the_full_model(monkeypatch):
    campus = simulate(departments=4, courses_each=3, terms=3)
    # Some classes have only a summary, and one course has reviews that belong to no class.
    campus.offerings["summary_polarity"] = campus.class_polarity.to_numpy() + 0.1
    with_comments = campus.scored.query("offering_id % 5 != 0")
    reviews = pd.DataFrame({"course_id": "c1", "term": 0, "polarity": np.linspace(0, 1, 8)})
    campus.scored = pd.concat([with_comments, reviews], ignore_index=True)
    tables = campus.courses, campus.offerings, campus.scored
    monkeypatch.setattr(sampling, "DRAWS_KEPT", 1000)
    posterior = mock.Mock(wraps=polarity.posterior)  # It is given the draws of the scales.
    monkeypatch.setattr(polarity, "posterior", posterior)

    collapsed = fitted(campus)
    full = pm.sample(
        1500,
        tune=500,
        chains=2,
        cores=1,
        model=polarity.full_model(*tables),
        random_seed=0,
        target_accept=0.9,
        nuts_sampler="pymc",
        quiet=True,
        compute_convergence_checks=False,
    ).posterior.to_dataset()

    def assert_close(ours, draws):
        mean, sd = (each(("chain", "draw")).to_numpy() for each in (draws.mean, draws.std))
        assert np.abs((ours["mean"] - mean) / sd).max() < 0.2, draws.name
        assert np.abs(ours["sd"] / sd - 1).max() < 0.15, draws.name

    classes = polarity._with_covariates(with_polarity(*tables))
    for level in ["division", "department", "course"]:
        recommend = classes.groupby(level)[f"{level}_recommend"].first().to_xarray()
        draws = full[f"{level}_effect"] + full["b"] * recommend
        assert_close(collapsed.loc[level].loc[draws[level].to_numpy()], draws)
    real_classes = collapsed.loc["class"]
    assert_close(real_classes, full["class_effect"].sel({"class": real_classes.index.to_numpy()}))
    for name, draws in np.log(posterior.call_args.args[1]).items():
        ours = {"mean": draws.mean(), "sd": draws.std()}
        assert_close(ours, np.log(full[f"sigma_{name}"]))


def test_recovers_known_polarity_with_the_stated_coverage():
    campus = simulate(departments=60, courses_each=10, terms=3)
    table = fitted(campus)
    for level in ["course", "class"]:
        rows = table.loc[level].assign(truth=getattr(campus, f"{level}_polarity"))
        assert 0.86 <= rows["truth"].between(rows["low"], rows["high"]).mean() <= 0.94
        assert rows["mean"].corr(rows["truth"]) > 0.85


def test_a_course_well_below_its_department_is_clearly_so(unsampled):
    campus = simulate()
    campus.scored.loc[campus.scored["course_id"] == "c0", "polarity"] -= 0.5
    table = fitted(campus)
    course, department = table.loc["course", "c0"], table.loc["department", "D0"]
    assert course["shift_high"] < 0
    assert course["shift"] == pytest.approx(course["mean"] - department["mean"])
    assert course["comments"] == (campus.scored["course_id"] == "c0").sum()
    assert (course["first_term"], course["last_term"]) == (20222, 20234)


def test_those_without_comments_get_their_departments_posterior_only_wider(unsampled):
    campus = simulate()
    campus.scored = campus.scored.query("course_id != 'c0'")
    add_course(campus, {"course_id": "new", "department": "NEW", "division": "V0"})
    table = fitted(campus)
    department, course, run = (
        table.loc[key] for key in [("department", "D0"), ("course", "c0"), ("class", "1")]
    )
    assert run["mean"] == course["mean"] == department["mean"]
    assert run["sd"] > course["sd"] > max(department["sd"], table.loc["course", "c1"]["sd"])
    assert course[["comments", "summarised", "shift"]].tolist() == [0, 0, 0]
    assert table.loc["course", "new"]["mean"] == table.loc["division", "V0"]["mean"]


def test_a_summary_counts_only_where_there_are_no_comments(unsampled):
    campus = simulate()
    campus.scored = campus.scored.query("course_id != 'c0'")
    without = fitted(campus)
    campus.offerings.loc[campus.offerings["course_id"] != "c0", "summary_polarity"] = -0.9
    pd.testing.assert_frame_equal(fitted(campus), without)

    campus.offerings["summary_polarity"] = -0.2
    course = fitted(campus).loc["course", "c0"]
    assert (course["comments"], course["summarised"]) == (0, 4)
    assert course["shift_high"] < 0


def test_reviews_give_polarity_to_a_course_with_no_classes(unsampled):
    campus = simulate()
    add_course(campus, {"course_id": "mooc", "department": "", "division": ""})
    reviews = pd.DataFrame({"course_id": "mooc", "term": 0, "polarity": [0.7, 0.9] * 50})
    campus.scored = pd.concat([campus.scored, reviews])
    table = fitted(campus)
    assert table.loc["course", "mooc"]["mean"] > 0.6
    assert table.loc["course", "mooc"][["comments", "last_term"]].tolist() == [100, 0]
    assert len(table.loc["class"]) == len(campus.offerings)
    assert "" not in table.loc["department"].index


def test_a_departments_only_course_is_compared_with_the_level_above(unsampled):
    campus = simulate(departments=6, courses_each=4)
    campus.scored = campus.scored[~campus.scored["course_id"].isin(["c1", "c2", "c3"])]
    found = estimate_polarity(campus.courses, campus.offerings, campus.scored, print)[0]
    compared_with = found.set_index(["level", "key"])["compared_with"]
    assert compared_with["course", "c0"] == compared_with["class", "1"] == "division"
    assert compared_with["course", "c4"] == "department"

    alone = campus.scored.query("course_id == 'c0'")
    found = estimate_polarity(campus.courses, campus.offerings, alone, print)[0].query(
        "comments > 0"
    )
    assert set(found["compared_with"]) == {""}
    assert found[["shift_low", "shift_high"]].abs().max(axis=None) < 1e-6
