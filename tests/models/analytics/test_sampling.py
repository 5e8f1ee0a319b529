"""The collapsed likelihood and its sampling, beside the same model in dense textbook algebra."""

from unittest import mock

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

from models.analytics import sampling
from models.analytics.collapsed import Collapsed, posterior
from models.analytics.hierarchy import Hierarchy, group_mean
from tests.models.analytics.simulated import simulate

MEDIANS = pd.Series(
    {"division": 0.2, "department": 0.25, "course": 0.3, "instructor": 0.1}
    | {"offering": 0.08, "response": 0.5}
)
PRIOR_SD, CAMPUS_MEAN = 0.5, 1.5
CONVERGED = "max_rhat <= 1.01 and min_ess >= 400 and divergences == 0"
# Ten groups of five, with a variance of a quarter within them.
SUM_OF_SQUARES, SIZES = pd.Series([1.0] * 10), pd.Series([5] * 10)


def hierarchy_of(campus):
    classes, taught = campus.offerings, campus.teaching
    hierarchy = Hierarchy()
    course = hierarchy.nested_levels(classes, hierarchy.coefficient(CAMPUS_MEAN, sd=1))["course"]
    person = hierarchy.level(taught["instructor_id"], instructor=1)
    team = group_mean(
        person[taught["instructor_id"]], taught["offering_id"], classes["offering_id"]
    )
    mean = course[classes["course_id"]] + team
    observed = hierarchy.observe(
        np.log(classes["hours"]), mean, offering=1, response=1 / classes["responded"]
    )
    hierarchy.observe_within_groups("response", SUM_OF_SQUARES, SIZES)
    return hierarchy, observed, course, person


def dense_posterior(campus):
    """Draws of the scales by importance sampling from their prior, and of the effects exactly."""
    classes, taught = campus.offerings, campus.teaching
    teams = pd.crosstab(taught["offering_id"], taught["instructor_id"], normalize="index")
    indicators = {
        "division": pd.get_dummies(classes["division"]),
        "department": pd.get_dummies(classes["department"]),
        "course": pd.get_dummies(classes["course_id"]),
        "instructor": teams[taught["instructor_id"].unique()],
        "offering": np.eye(len(classes)),
        "response": np.diag(classes["responded"] ** -0.5),
    }
    blocks = [np.asarray(block, float) for block in indicators.values()]
    design = np.hstack([np.ones((len(classes), 1)), *blocks])
    source = np.repeat(["campus", *indicators], [1, *(block.shape[1] for block in blocks)])
    y = np.log(classes["hours"].to_numpy()) - CAMPUS_MEAN
    random = np.random.default_rng(0)

    def effect_sd(scales):
        return scales.assign(campus=1.0)[source].to_numpy()

    def log_likelihood(sd):
        covariance = design * sd**2 @ design.T
        return -(np.linalg.slogdet(covariance)[1] + y @ np.linalg.solve(covariance, y)) / 2

    scales = MEDIANS * pd.DataFrame(random.lognormal(0, PRIOR_SD, (20_000, 6)), None, MEDIANS.index)
    within = stats.gamma((SIZES - 1).sum() / 2, scale=2 * scales["response"] ** 2)
    log_weight = within.logpdf(SUM_OF_SQUARES.sum()) + list(map(log_likelihood, effect_sd(scales)))
    scales = scales.iloc[random.choice(len(scales), 4000, p=special.softmax(log_weight))]

    def draw_effects(sd):
        from_prior = random.normal(0, sd)
        gain = design * sd**2
        return from_prior + np.linalg.solve(gain @ design.T, y - design @ from_prior) @ gain

    effects = np.array(list(map(draw_effects, effect_sd(scales))))
    nested = np.isin(source, ["campus", "division", "department", "course"])
    of_course = design[~classes["course_id"].duplicated()] * nested
    return {
        "scales": scales.to_numpy(),
        "course": CAMPUS_MEAN + effects @ of_course.T,
        "instructor": effects[:, source == "instructor"],
        "offering": effects[:, source == "offering"],
    }


@pytest.fixture(scope="module")
def campus():
    return simulate(departments=4, courses_each=4, terms=3, roaming=True)


def test_agrees_with_the_dense_model(campus, monkeypatch):
    monkeypatch.setattr(sampling, "DRAWS_KEPT", 1000)
    hierarchy, observed, course, person = hierarchy_of(campus)

    draws, _ = sampling.sample_scales("test", hierarchy, dict(MEDIANS), print)

    offering = hierarchy.noise_to_level(observed, campus.offerings["offering_id"], "offering")
    levels = {"course": course, "instructor": person, "offering": offering}
    ours = posterior(hierarchy, draws, **{name: at[at.members] for name, at in levels.items()})
    ours["scales"] = draws[MEDIANS.index].agg(["mean", "std"]).T.rename(columns={"std": "sd"})
    for name, expected in dense_posterior(campus).items():
        mean, sd = expected.mean(axis=0), expected.std(axis=0)
        assert np.abs((ours[name]["mean"] - mean) / sd).max() < 0.2, name
        assert ours[name]["sd"].to_numpy() == pytest.approx(sd, rel=0.15), name


def test_the_gradient_is_the_slope_of_the_likelihood(campus):
    likelihood, point = (
        Collapsed(hierarchy_of(campus)[0], MEDIANS.index).log_likelihood,
        MEDIANS.values,
    )
    steps = np.exp(np.eye(len(point)) * 1e-6)
    slopes = [(likelihood(point * step)[0] - likelihood(point / step)[0]) / 2e-6 for step in steps]
    assert likelihood(point)[1] == pytest.approx(slopes, rel=1e-4, abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_random_walks_have_the_textbook_covariance(seed):
    random = np.random.default_rng(seed)
    groups, times = pd.Series(random.integers(0, 3, 12)), pd.Series(random.integers(0, 6, 12) / 2)
    hierarchy = Hierarchy()
    around = hierarchy.level(groups, fixed=4)[groups]
    walk, _ = hierarchy.random_walk(groups, times, around, "step")

    found = posterior(hierarchy, pd.DataFrame({"step": [0.5]}), walk=walk)["walk"]

    until_the_end = times.groupby(groups).transform("max") - times
    assert (found["sd"] ** 2).tolist() == pytest.approx((4 + 0.25 * until_the_end).tolist(), 1e-3)


def test_a_scale_without_a_prior_is_refused(campus):
    with pytest.raises(ValueError, match=r"no prior.*course"):
        Collapsed(hierarchy_of(campus)[0], MEDIANS.index.drop("course"))


@pytest.fixture
def one_scale(monkeypatch):
    """A quick model, with rounds so short that one cannot pass."""
    monkeypatch.setattr(sampling, "DRAWS_PER_ROUND", 50)
    hierarchy = Hierarchy()
    hierarchy.observe([-1, 0, 2], hierarchy.coefficient(0, sd=1)[[""] * 3], noise=1)
    return hierarchy, {"noise": 1}


def test_the_chains_carry_on_until_they_pass_and_show_each_round(one_scale, monkeypatch):
    monkeypatch.setattr(sampling, "DRAWS_KEPT", 10**6)
    shown = []

    draws, fit = sampling.sample_scales("test", *one_scale, shown.append)

    assert fit.eval(CONVERGED).item()
    assert not sampling.convergence_warnings(fit)
    rounds = [line for line in shown if "round" in line]
    assert 1 < len(rounds) == len(draws) / (4 * 50) < sampling.MAX_ROUNDS
    assert draws["noise"].round(6).nunique() > 0.8 * len(draws)  # No round repeats another.


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_hopeless_fit_stops_within_its_budget_and_warns(one_scale, monkeypatch):
    monkeypatch.setattr(sampling, "STEP_SIZE_RANGE", (30, 50))  # Every trajectory diverges.
    monkeypatch.setattr(sampling, "MAX_ROUNDS", 2)
    with mock.patch.object(
        Collapsed, "log_likelihood", autospec=True, side_effect=Collapsed.log_likelihood
    ) as likelihood:
        draws, fit = sampling.sample_scales("workload", *one_scale, print)

    trajectories = sampling.CHAINS * (sampling.WARM_UP_DRAWS + 2 * 50)
    assert likelihood.call_count < trajectories * (sampling.LEAPFROG_STEPS + 1)
    assert draws["noise"].between(0.3, 5).all()
    (warning,) = sampling.convergence_warnings(fit)
    assert warning.startswith("The workload model did not converge")
    assert fit["divergences"].item() > 0


@pytest.mark.parametrize(
    "diagnostics", [(1.011, 900, 0), (1.0, 399, 0), (1.0, 900, 1), (np.nan, 900, 0)]
)
def test_each_diagnostic_can_fail_a_fit(diagnostics):
    fits = sampling.fit_table(("good", 1.0, 1.01, 400, 0), ("bad", 1.0, *diagnostics))
    (warning,) = sampling.convergence_warnings(fits)
    assert "bad model" in warning


def test_variances_that_only_add_up_are_sampled_along_their_ridge():
    """As at a campus where each course has run once."""
    hierarchy, courses = Hierarchy(), np.arange(2000)
    y = np.random.default_rng(0).normal(0, 0.5, len(courses))
    campus = hierarchy.coefficient(0, sd=1)[[""] * len(courses)]
    hierarchy.observe(y, hierarchy.level(courses, campus, course=1)[courses], offering=1)

    draws, fit = sampling.sample_scales(
        "test", hierarchy, {"course": 0.35, "offering": 0.35}, print
    )

    assert fit.eval(CONVERGED).item()
    assert np.hypot(draws["course"], draws["offering"]).mean() == pytest.approx(y.std(), rel=0.02)
    assert 0.35 < (draws["course"] > draws["offering"]).mean() < 0.65  # Both arms of the ridge.
