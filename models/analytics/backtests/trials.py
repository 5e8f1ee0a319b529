"""What the back-tests share: the data as it was known, the later terms, and the errors."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from models.analytics.classes import with_polarity
from models.analytics.forecasts import Campus
from models.analytics.polarity import estimate_polarity
from models.analytics.sampling import ShowProgress

OURS = "coursebot"
MIN_ROWS = 10
TERMS_TESTED = 3

Finding = tuple[str, str, str, float, int]
TermName = Callable[[int], str]


@dataclass(frozen=True)
class BackTestData:
    """The tables that the models are fitted on. `scored` has a row for each scored comment."""

    campus: Campus
    offerings: pd.DataFrame
    grades: pd.DataFrame
    scored: pd.DataFrame

    def before(self, term: int) -> BackTestData:
        """What was known then. Undated rows are left out, as they may be from later."""
        tables = self.offerings, self.grades, self.scored
        return BackTestData(
            self.campus._replace(teams=self.campus.teams[:0]),
            *(table.query(f"0 < term < {term}") for table in tables),
        )

    def classes_with_polarity(self) -> pd.DataFrame:
        classes = with_polarity(self.campus.courses, self.offerings, self.scored)
        return classes.dropna(subset="polarity")

    def polarity(self, step: ShowProgress) -> pd.DataFrame:
        return estimate_polarity(self.campus.courses, self.offerings, self.scored, step)[0]


def shrunk_mean(
    classes: pd.DataFrame, by: str, values: pd.Series, counts: pd.Series, pseudo_count: float
) -> pd.Series:
    """Each group's weighted mean, as if it also had `pseudo_count` of its department's mean."""
    groups = classes[by]
    department_mean = values.groupby(classes["department"]).transform("mean")
    pseudo_total = pseudo_count * department_mean.groupby(groups).first()
    total = (values * counts).groupby(groups).sum()
    return (total + pseudo_total) / (counts.groupby(groups).sum() + pseudo_count)


def returning(classes: pd.DataFrame) -> list[tuple[int, pd.DataFrame]]:
    """The latest terms, each with its classes of courses that had run before."""
    dated = classes.query("term > 0")
    repeats = dated[dated["term"] > dated.groupby("course_id")["term"].transform("min")]
    terms = [(int(term), rows) for term, rows in repeats.groupby("term") if len(rows) >= MIN_ROWS]
    return terms[-TERMS_TESTED:]


def trial_of(later: pd.DataFrame, actual: str, forecasts: dict[str, pd.Series]) -> pd.DataFrame:
    columns = {method: later["course_id"].map(each) for method, each in forecasts.items()}
    return pd.DataFrame({"actual": later[actual], **columns})


def with_total(trials: dict[str, pd.DataFrame]) -> list[tuple[str, pd.DataFrame]]:
    total = [("next term", pd.concat(trials.values()))] if trials else []
    return [*total, *((f"next term: {term}", trial) for term, trial in trials.items())]


def errors(
    test: str, trial: pd.DataFrame, measure: str, plain: Sequence[str] = ()
) -> Iterator[Finding]:
    """Each method's error, ours as a share of the best baseline's, and our intervals' coverage."""
    forecasts = trial.drop(columns=["actual", "low", "high"], errors="ignore")
    residuals = forecasts.sub(trial["actual"], axis=0)
    found = residuals.abs().mean() if measure == "mae" else np.sqrt((residuals**2).mean())
    for method, error in found.items():
        yield test, method, measure, error, len(trial)
    for name, rivals in {"plain baseline": found[[*plain]], "baseline": found.drop(OURS)}.items():
        if rivals.min() > 0:
            yield test, OURS, f"{measure} over best {name}", found[OURS] / rivals.min(), len(trial)
    if "low" in trial:
        covered = trial["actual"].between(trial["low"], trial["high"])
        yield test, OURS, "90% coverage", covered.mean(), len(trial)
