"""Scoring a tagger's guesses against people's own tags."""

from collections.abc import Iterable

import pandas as pd

ALL_TAGS = "(all)"


def report(truth: Iterable[str], guesses: pd.DataFrame) -> pd.DataFrame:
    """A row for each true tag, then one for all, whose `f1` is the mean of the others.

    `accuracy` and `f1` judge the best guess. `coverage` is the share of posts that were tagged,
    and `precision` the share of those that were tagged rightly.
    """
    posts = guesses.assign(truth=list(truth))
    posts = posts.assign(posts=1, correct=posts.tag == posts.truth)
    posts["hits"] = posts.correct & posts.applied
    table = posts.groupby("truth")[["posts", "correct", "applied", "hits"]].sum()
    guessed = posts.tag.value_counts().reindex(table.index, fill_value=0)
    f1 = 2 * table.correct / (table.posts + guessed)
    table.loc[ALL_TAGS] = table.sum()
    table = table.assign(
        accuracy=table.correct / table.posts,
        f1=[*f1, f1.mean()],
        coverage=table.applied / table.posts,
        precision=table.hits / table.applied,
    )
    return table.drop(columns=["applied", "hits"]).rename_axis("tag").reset_index()
