"""GEM, at foreseeing light and well-liked classes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from models.analytics.backtests.trials import (
    MIN_ROWS,
    OURS,
    BackTestData,
    Finding,
    TermName,
    trial_of,
)
from models.analytics.gem import score_gems
from models.analytics.grading import estimate_grades
from models.analytics.ingredients import Evidence, estimate_ingredients
from models.analytics.sampling import ShowProgress
from models.analytics.workload import estimate_workload

YEARS_TESTED = 2
LIGHT_HOURS, WELL_LIKED = 4, 4.5
# In the strongest simple baseline found, tuned on Harvard's back-tests.
HOURS_RANK_WEIGHT = 2


def back_test_gem(data: BackTestData, step: ShowProgress, name: TermName) -> Iterator[Finding]:
    """How well each score picks out the next year's light, well-liked classes."""
    classes = data.offerings.query("term > 0 and not short").dropna(subset=["hours", "recommend"])
    classes["good"] = (classes["hours"] <= LIGHT_HOURS) & (classes["recommend"] >= WELL_LIKED)
    for year in np.unique(classes["year"])[1:][-YEARS_TESTED:]:
        later = classes[classes["year"] == year]
        step(f"Forecasting from {name(later['term'].min())} on")
        known = data.before(later["term"].min())
        gems = _gems(known, step)
        past = known.offerings.groupby("course_id")[["hours", "recommend"]].mean()
        ranks = past.rank(pct=True)
        scores = {
            OURS: gems["gem"],
            "classic": gems["gem_classic"],
            "fewest past hours": -past["hours"],
            "best past recommendation": past["recommend"],
            "both ranks combined": ranks["recommend"] - HOURS_RANK_WEIGHT * ranks["hours"],
        }
        # Every method is judged on the same classes. Some campuses have no classic index at all.
        trial = trial_of(later, "good", scores).dropna(axis=1, how="all").dropna()
        if len(trial) >= MIN_ROWS and trial["actual"].nunique() == 2:
            for method in trial.columns.drop("actual"):
                auc = roc_auc_score(trial["actual"], trial[method])
                yield f"year {year}-{year + 1}", method, "auc", float(auc), len(trial)


def _gems(known: BackTestData, step: ShowProgress) -> pd.DataFrame:
    evidence = Evidence(
        known.offerings,
        known.grades,
        pd.DataFrame(columns=["stars", "raters"], dtype=float),  # They have no term.
        known.polarity(step),
        estimate_workload(known.offerings, known.campus, step).courses,
        estimate_grades(known.grades, known.campus, step).courses.reset_index(),
    )
    estimates = estimate_ingredients(known.campus, evidence)
    return score_gems(estimates, known.offerings, known.scored)[0].set_index("course_id")
