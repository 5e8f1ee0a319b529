"""The collapsed form beside the plain model, in which PyMC samples every effect."""

import numpy as np
import pandas as pd
import pytest

from models.analytics import collapsed, nuts
from models.analytics.collapsed import Collapsed, entangled, posterior
from models.analytics.hierarchy import Hierarchy, average
from models.analytics.nuts import nutpie, pm, pytensor
from models.errors import ModelError
from tests.models.analytics.simulated import simulate

TYPICAL = {"division": 0.2, "department": 0.25, "course": 0.3, "instructor": 0.1}
TYPICAL |= {"run": 0.08, "response": 0.5}
# Ten groups of five, with a variance of a quarter within them.
SQUARES, SIZES = pd.Series([1.0] * 10), pd.Series([5] * 10)


def hierarchy(campus):
    classes, taught = campus.offerings, campus.teaching
    model = Hierarchy(**TYPICAL)
    course = model.nest(classes, centre=1.5, spread=1)["course"]
    person = model.crossed(taught["instructor_id"], "instructor")
    team = average(person[taught["instructor_id"]], taught["offering_id"], classes["offering_id"])
    mean = course[classes["course_id"]] + team
    observed = model.observe(np.log(classes["hours"]), mean, run=1, response=1 / classes.responded)
    model.observe_scatter("response", SQUARES, SIZES)
    return model, observed, {"course": course[course.members], "instructor": person[person.members]}


@pytest.fixture(scope="module")
def campus():
    return simulate(departments=4, courses_each=4, terms=3, roaming=True)


@pytest.fixture(scope="module")
def plain(campus):
    classes, taught = campus.offerings, campus.teaching
    members = pd.crosstab(taught["offering_id"], taught["instructor_id"], normalize="index")
    with pm.Model() as model:
        scales = pm.Deterministic("scales", nuts.scale_prior(pd.Series(TYPICAL)))
        scale = dict(zip(TYPICAL, scales, strict=True))

        def effect(name, size):
            return scale[name] * pm.Normal(f"{name}_z", shape=size)

        department = np.arange(16) // 4
        divisions = pm.Normal("campus", 1.5, 1) + effect("division", 3)
        course = divisions[department % 3] + effect("department", 4)[department]
        course = pm.Deterministic("course", course + effect("course", 16))
        people = pm.Deterministic("instructor", effect("instructor", members.shape[1]))
        team = pm.math.dot(members[taught["instructor_id"].unique()].to_numpy(), people)
        run = pm.Deterministic("run", effect("run", 48))
        noise = scale["response"] / np.sqrt(classes["responded"].to_numpy())
        mean = course[np.arange(48) // 3] + team + run
        pm.Normal("hours", mean, noise, observed=np.log(classes["hours"]))
        pm.Gamma("squares", 40 / 2, 1 / (2 * scale["response"] ** 2), observed=SQUARES.sum())
    with pytensor.config.change_flags(cxx=""):
        compiled = nutpie.compile_pymc_model(model)
    trace = nutpie.sample(compiled, draws=2000, chains=2, cores=1, seed=0, progress_bar=False)
    return trace.posterior


@pytest.mark.parametrize("most_neighbours", [100, 4], ids=["integrated", "partly held"])
def test_agrees_with_the_plain_model(campus, plain, monkeypatch, most_neighbours):
    monkeypatch.setattr(collapsed, "MOST_NEIGHBOURS", most_neighbours)
    monkeypatch.setattr(nuts, "DRAWS_KEPT", 1000)
    model, observed, questions = hierarchy(campus)

    draws, _ = nuts.sample("test", model)

    assert draws.held.empty == (most_neighbours == 100)
    runs = model.separate(observed, campus.offerings["offering_id"], "run")
    ours = posterior(model, draws, **questions, run=runs[runs.members])
    ours["scales"] = draws.scales.agg(["mean", "std"]).T.rename(columns={"std": "sd"})
    for name, estimates in ours.items():
        mean, sd = (plain[name].reduce(f, ("chain", "draw")).to_numpy() for f in (np.mean, np.std))
        assert np.abs((estimates["mean"] - mean) / sd).max() < 0.2, name
        assert estimates["sd"].to_numpy() == pytest.approx(sd, rel=0.15), name


def test_the_gradient_is_the_slope_of_the_likelihood(campus):
    model, *_ = hierarchy(campus)
    likelihood = Collapsed(model, [model.size - 2, model.size - 1]).log_likelihood
    point = np.array([*TYPICAL.values(), 0.1, -0.05])

    def value(at):
        return likelihood(at[:-2], at[-2:])[0]

    slopes = [(value(point + step) - value(point - step)) / 2e-6 for step in np.eye(8) * 1e-6]
    gradient = np.concatenate(likelihood(point[:-2], point[-2:])[1:])
    assert gradient == pytest.approx(slopes, rel=1e-4, abs=1e-4)


def test_only_a_campus_where_anyone_teaches_anything_is_entangled():
    size = {"departments": 100, "courses_each": 8, "terms": 5}
    assert not entangled(hierarchy(simulate(**size))[0])
    assert entangled(hierarchy(simulate(**size, roaming=True))[0])


SHORT = {"tune": 30, "draws": 30, "target_accept": 0.9}


def test_a_poor_fit_is_retried_for_longer(campus, monkeypatch):
    monkeypatch.setattr(nuts, "ATTEMPTS", [SHORT, SHORT, *nuts.ATTEMPTS[1:]])
    _, fit = nuts.sample("test", hierarchy(campus)[0])
    assert fit.eval("max_rhat <= 1.01 and min_ess >= 1000 and divergences == 0").item()


def test_a_fit_that_never_passes_is_refused(campus, monkeypatch):
    monkeypatch.setattr(nuts, "ATTEMPTS", [SHORT] * 3)
    with pytest.raises(ModelError, match=r"workload model did not converge.*ESS"):
        nuts.sample("workload", hierarchy(campus)[0])
