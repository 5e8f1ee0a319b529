"""Cross-validates the star models on the campus's own ratings, and fits the winner to them all."""

from collections import defaultdict

import numpy as np
import pandas as pd

from models.recommend.splits import splits
from models.recommend.stars.held_out import for_each_row, rmse
from models.recommend.stars.model import StarModel
from models.recommend.stars.offsets import fit_offsets

OURS = "learned offsets"
_FEWEST = 200
_HELD_OUT = 10_000


def best_star_model(ratings: pd.DataFrame, reported: np.ndarray) -> tuple[StarModel, pd.DataFrame]:
    """The winner, and a table of model, rmse, rows and note: empty if the ratings are few."""
    table = _cross_validated(ratings, reported)
    if table.empty or (winner := table["model"].iloc[0]) == OURS:
        return fit_offsets(ratings, reported), table
    from models.recommend.stars import classic

    fitted = classic.algorithms()[winner].fit(classic.trainset(ratings))
    return classic.servable(fitted, reported), table


def _cross_validated(ratings: pd.DataFrame, reported: np.ndarray) -> pd.DataFrame:
    given = ratings[ratings["stars"].notna() & (ratings["trust"] == 1)]
    if len(given) < _FEWEST:
        return pd.DataFrame({"model": [], "rmse": [], "rows": [], "note": []})

    from models.recommend.stars import classic

    courses = given["course"].nunique()
    notes = {OURS: ""} | {
        name: classic.why_skipped(a, courses) for name, a in classic.algorithms().items()
    }
    guesses, actual = defaultdict(list), []
    for _, held_out in splits(given, _HELD_OUT):
        known = ratings.drop(held_out.index)
        data = classic.trainset(known)
        models = {OURS: fit_offsets(known, reported)} | {
            name: classic.servable(algorithm.fit(data), reported)
            for name, algorithm in classic.algorithms().items()
            if not notes[name]
        }
        actual.append(held_out["stars"])
        for name, model in models.items():
            guesses[name].append(for_each_row(model.predict, known, held_out))

    stars = np.concatenate(actual)
    errors = {name: rmse(np.concatenate(parts), stars) for name, parts in guesses.items()}
    notes[min(errors, key=errors.__getitem__)] = "served"
    rows = [(name, errors.get(name), len(stars), note) for name, note in notes.items()]
    table = pd.DataFrame(rows, columns=["model", "rmse", "rows", "note"])
    return table.sort_values("rmse", kind="stable", ignore_index=True)
