"""The hierarchy behind every forecast. y is a class's average, on its measure's scale.

    y ~ Normal(course + drifts + mean(pairs), sigma_offering^2 + sigma_response^2 / n)

    pair       ~ Normal(instructor, sigma_pair^2)          one person in one course
    instructor ~ Normal(0, sigma_instructor^2)
    course in series in stage in department in division in campus, each with a sigma of its own

    drifts = campus trend + term + department drift + course drift,   term ~ Normal(0, sigma_term^2)

n is the number of responses or grades. A stage is a department's introductory, upper or graduate
courses, and a series is those of them whose titles open with one word, such as "Elementary". The
trend and the drifts are random walks that end at zero, so each course's effect is its level now. A
course's steps have heavy tails, so that it can jump.
"""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import cg

from models.analytics import sampling
from models.analytics.cholesky import minimum_degree_order
from models.analytics.collapsed import map_scales, posterior
from models.analytics.hierarchy import Equations, Hierarchy, weighted_sum
from models.analytics.offerings import CAMPUS, LEVELS

PRIOR_MEDIANS = {
    **{"division": 0.2, "department": 0.25, "stage": 0.1, "series": 0.12, "course": 0.22},
    **{"instructor": 0.1, "pair": 0.05},
    **{"trend": 0.035, "term": 0.035, "department_drift": 0.03, "course_drift": 0.06},  # Yearly.
    **{"offering": 0.08, "response": 0.5},
}
NESTING = [*LEVELS[:-1], "stage", "series", "course"]
# Each draw gives exact means and variances, and the scales are well known, so a few are enough.
DRAWS_USED = 40

JUMP_DEGREES_OF_FREEDOM = 3
JUMP_ROUNDS = 8
SOLVER_TOLERANCE = 1e-6
# Integrating out an effect costs the square of its degree: the number of effects it is tied to.
MAX_DEGREE = 20


class ForecastModel:
    """`classes`: offering_id, the NESTING, `time` in years, `noise` (1 / n), `unnamed` and `y`.

    Those whose y is missing are the ones to forecast. `unnamed` is the variance that not knowing
    who teaches adds, in units of one pair's. `staff`: offering_id, instructor_id, `share`.
    """

    def __init__(self, classes: pd.DataFrame, staff: pd.DataFrame) -> None:
        self.hierarchy = hierarchy = Hierarchy()
        is_known = classes["y"].notna().to_numpy()
        self._known, self._to_forecast = known, _ = classes[is_known], classes[~is_known]

        campus = hierarchy.coefficient(known["y"].mean(), sd=1)
        course = hierarchy.nested_levels(classes, campus, NESTING)["course"][classes["course_id"]]

        staff = staff.merge(classes[["offering_id", "course_id", "department", "y"]])
        person = instructor_keys(staff)
        people = hierarchy.level(person, instructor=1)
        pair_key = staff.groupby(["instructor_id", "course_id"]).ngroup()
        pair = hierarchy.level(pair_key, people[person], pair=1)[pair_key]
        team = weighted_sum(pair, staff["offering_id"], classes["offering_id"], staff["share"])

        time = known["time"]
        trend, _ = hierarchy.random_walk(CAMPUS, time, None, "trend")
        term = hierarchy.level(time, trend, term=1)[time]
        drift, _ = hierarchy.random_walk(known["department"], time, term, "department_drift")
        then, self._steps = hierarchy.random_walk(
            known["course_id"], time, course[is_known] + drift, "course_drift"
        )
        hierarchy.observe(known["y"], then + team[is_known], **self._noise(known))

        self._forecasts = (course + team)[~is_known]
        taught = staff.assign(key=person).dropna(subset="y")
        self._shares = taught.groupby("instructor_id")["key"].value_counts(normalize=True)
        self._effects = people[self._shares.index.get_level_values("key")]

    def allow_jumps(self, scales: pd.DataFrame) -> None:
        _reweight_steps(self.hierarchy, self._steps, scales.mean())

    def mode(self) -> pd.DataFrame:
        return map_scales(self.hierarchy, **PRIOR_MEDIANS)

    def sample(self, name: str, step: sampling.ShowProgress) -> tuple[pd.DataFrame, pd.DataFrame]:
        """PyMC samples the sigmas. All else is integrated out, then recovered for each draw."""
        return sampling.sample_scales(name, self.hierarchy, PRIOR_MEDIANS, step)

    def estimates(self, scales: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The forecasts by offering_id, and the effects by instructor_id, with `mean` and `sd`.

        A forecast's sd is that of the class's reported average. `level_sd` is the part that is
        uncertainty about its present level, and `term_sd` the part that a term's classes share.
        """
        draws = scales.iloc[:: max(1, len(scales) // DRAWS_USED)]
        found = posterior(self.hierarchy, draws, forecasts=self._forecasts, effects=self._effects)
        forecasts = found["forecasts"].set_axis(self._to_forecast["offering_id"])
        variance = (scales**2).mean()

        def total(multipliers: dict[str, pd.Series | float]) -> np.ndarray:
            return np.asarray(sum(variance[name] * each for name, each in multipliers.items()))

        shared = total({"term": 1, "trend": self._years_since(None)})
        own = total(
            self._noise(self._to_forecast)
            | {"department_drift": self._years_since("department")}
            | {"course_drift": self._years_since("course_id")}
        )
        forecasts = forecasts.assign(
            level_sd=forecasts["sd"],
            term_sd=np.sqrt(shared),
            sd=np.sqrt(forecasts["sd"] ** 2 + shared + own),
        )
        # Where a person has several effects, those are far apart and so nearly independent.
        parts = found["effects"].set_axis(self._shares.index).mul(self._shares, axis=0)
        effects = parts.assign(sd=parts["sd"] ** 2).groupby("instructor_id").sum()
        return forecasts, effects.assign(sd=np.sqrt(effects["sd"]))

    @staticmethod
    def _noise(classes: pd.DataFrame) -> dict[str, pd.Series | float]:
        unnamed = classes["unnamed"]
        return {"offering": 1, "response": classes["noise"], "instructor": unnamed, "pair": unnamed}

    def _years_since(self, group: str | None) -> pd.Series:
        """For each forecast, the years since its group was last observed."""
        known, wanted = self._known, self._to_forecast
        last = (
            wanted[group].map(known.groupby(group)["time"].max()) if group else known["time"].max()
        )
        return (wanted["time"] - last).fillna(0).clip(lower=0)


def _reweight_steps(hierarchy: Hierarchy, steps: Equations, scales: pd.Series) -> None:
    """Gives a random walk's steps Student's t distribution, in place.

    A t step is a normal one whose variance has a multiplier of its own. Iteratively reweighted
    least squares finds the multipliers, and the model is normal again once they are fixed:

        multiplier = max(1, (nu + step^2 / variance) / (nu + 1))
    """
    design, usual = hierarchy.design(), steps.multipliers
    y = np.concatenate([block.y for block in hierarchy.equations])
    step_variance = steps.variance(scales)
    effects = None
    for _ in range(JUMP_ROUNDS):
        variance = np.concatenate([block.variance(scales) for block in hierarchy.equations])
        weighted = design.T @ sparse.diags_array(1 / variance)
        precision = weighted @ design
        jacobi = sparse.diags_array(1 / precision.diagonal())
        effects, _ = cg(precision, weighted @ y, x0=effects, M=jacobi, rtol=SOLVER_TOLERANCE)
        z_squared = (steps.mean[:, : hierarchy.size] @ effects) ** 2 / step_variance
        multiplier = (JUMP_DEGREES_OF_FREEDOM + z_squared) / (JUMP_DEGREES_OF_FREEDOM + 1)
        steps.multipliers = usual.mul(multiplier.clip(min=1), axis=0)


def instructor_keys(staff: pd.DataFrame) -> pd.Series:
    """The key of each row's instructor effect. It is the person, wherever that is affordable.

    People who tie hundreds of courses together would make the fit take cubic time. They get an
    effect for each department instead, or, failing that, for each course.
    """
    keys = staff["instructor_id"]
    for place in ("department", "course_id"):
        is_dense = _in_dense_core(keys, staff["course_id"])
        if not is_dense.any():
            break
        keys = keys.mask(is_dense, keys + "\n" + staff[place])
    return keys


def _in_dense_core(people: pd.Series, courses: pd.Series) -> pd.Series:
    """Whether the row's person or course is left once all those of low degree are eliminated."""
    person, known_people = pd.factorize(people)
    course, known_courses = pd.factorize(courses)
    course += len(known_people)
    rows = range(len(people))
    ties = sparse.csr_array(
        ([1] * 2 * len(rows), ([*rows, *rows], [*person, *course])),
        shape=(len(rows), len(known_people) + len(known_courses)),
    )
    eliminated = list(minimum_degree_order(ties, MAX_DEGREE))
    is_sparse = pd.Index(person).isin(eliminated) & pd.Index(course).isin(eliminated)
    return pd.Series(~is_sparse, people.index)
