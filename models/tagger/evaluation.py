"""Tagging many texts at once, and scoring the result against people's own tags."""

from collections.abc import Iterable

import pandas as pd

from models.tagger.conversation import Conversation
from models.tagger.tagger import Tagger

ALL_TAGS = "(all)"


def tag_all(tagger: Tagger, texts: Iterable[str], in_order: bool = False) -> pd.DataFrame:
    """A row of `tag`, `confidence` and `applied` for each text. In order, they are one channel's."""
    conversation = Conversation(len(tagger.tags)) if in_order else None
    verdicts = (tagger.judge(text, conversation) for text in texts)
    rows = [(verdict.tag, verdict.confidence, int(verdict.applied)) for verdict in verdicts]
    return pd.DataFrame(rows, columns=["tag", "confidence", "applied"])


def report(truth: Iterable[str], guesses: pd.DataFrame) -> pd.DataFrame:
    """A row for each true tag, then one for all, whose `f1` is the mean of the others.

    `accuracy` and `f1` judge the best guess. `coverage` is the share of posts that were tagged,
    and `precision` the share of those that were tagged rightly.
    """
    posts = guesses.assign(truth=list(truth))
    posts = posts.assign(posts=1, correct=posts.tag == posts.truth)
    posts["hits"] = posts.correct & (posts.applied == 1)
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
