"""Polarity, on hidden comments and in later terms."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from models.analytics.backtests.trials import (
    MIN_ROWS,
    OURS,
    BackTestData,
    Finding,
    TermName,
    errors,
    returning,
    shrunk_mean,
    trial_of,
    with_total,
)
from models.analytics.classic import classic_polarity
from models.analytics.collapsed import Z_90
from models.analytics.sampling import ShowProgress

# The strongest simple baseline found, tuned on Harvard's back-tests, counts a department's mean
# as this many comments.
PSEUDO_COMMENTS = 20


def back_test_polarity(data: BackTestData, step: ShowProgress, name: TermName) -> Iterator[Finding]:
    yield from _half_hidden(data, step)
    trials = {}
    for term, later in returning(data.classes_with_polarity()):
        step(f"Forecasting {name(term)}")
        known = data.before(term)
        past = known.classes_with_polarity()
        estimates = known.polarity(step).query("level == 'course'").set_index("key")
        weighted = (past, "course_id", past["polarity"], past["sample_size"])
        forecasts = {
            OURS: estimates["mean"],
            "classic": classic_polarity(past).groupby(past["course_id"]).mean(),
            "raw past mean": shrunk_mean(*weighted, pseudo_count=0),
            "shrunk past mean": shrunk_mean(*weighted, PSEUDO_COMMENTS),
        }
        trials[name(term)] = trial_of(later, "polarity", forecasts)
    for test, trial in with_total(trials):
        yield from errors(test, trial, "rmse")


def _half_hidden(data: BackTestData, step: ShowProgress) -> Iterator[Finding]:
    """Predict the mean of half of each class's comments from the other half."""
    shuffled = data.scored.dropna(subset="offering_id").sample(frac=1, random_state=0)
    is_hidden = shuffled.groupby("offering_id").cumcount() % 2 == 1
    hidden = shuffled[is_hidden].groupby("offering_id")["polarity"].agg(["mean", "size"])
    if len(hidden) < MIN_ROWS:
        return
    step("Hiding half of the comments")
    known = replace(data, scored=shuffled[~is_hidden])
    seen = known.classes_with_polarity().set_index("offering_id", drop=False).rename_axis(None)
    ours = known.polarity(step).query("level == 'class'")
    ours = ours.set_axis(ours["key"].astype(int))

    # The interval is for the hidden half's mean, so it includes that mean's sampling error.
    degrees_of_freedom = max((seen["comments"] - 1).clip(lower=0).sum(), 1)
    within_variance = seen["sum_of_squares"].sum() / degrees_of_freedom
    margin = Z_90 * np.sqrt(ours["sd"] ** 2 + within_variance / hidden["size"])
    forecasts = {
        OURS: ours["mean"],
        "classic": classic_polarity(seen),
        "raw mean": seen["polarity"],
        "shrunk mean": shrunk_mean(
            seen, "offering_id", seen["polarity"], seen["sample_size"], PSEUDO_COMMENTS
        ),
        "low": ours["mean"] - margin,
        "high": ours["mean"] + margin,
    }
    trial = pd.DataFrame({"actual": hidden["mean"]}).assign(**forecasts)
    yield from errors("half the comments hidden", trial, "rmse")
