"""Every back-test that a campus's data allows. Chat ratings take no part."""

from collections.abc import Callable, Iterator

import pandas as pd

from db.schema.campus import AddedRating, ClassComment
from db.schema.recommender import StarContestant
from db.schema.row import Row
from models.recommend.inputs import Inputs
from models.recommend.ranking_backtests import Finding, ranking_findings, similarity_findings
from models.recommend.splits import FOLDS, numbered, published_folds
from models.recommend.stars.star_backtests import class_findings, comment_findings, star_findings

_FEWEST = 50
_POOLED_BELOW = 20_000  # One fold of fewer ratings than this is too noisy a test.


def back_test(
    table: Callable[[type[Row]], pd.DataFrame],
    similar: Callable[[int], list[int]],
    find: Callable[[str], int | None],
    step: Callable[[str], None],
) -> Iterator[Finding]:
    """Courses are positions. `similar` gives those like one, and `find` a code's, if any."""
    inputs = Inputs(table)
    for model, rmse, rows, note in table(StarContestant).itertuples(index=False):
        yield (
            "star models, cross-validated",
            f"{model} ({note})" if note else model,
            "RMSE",
            rmse,
            rows,
        )

    added = table(AddedRating)
    ratings = numbered(added, inputs.ids)
    if len(ratings) >= _FEWEST:
        folds = published_folds(added)[ratings.index]
        tested = range(FOLDS if len(ratings) < _POOLED_BELOW else 1)
        splits = [(ratings[folds != fold], ratings[folds == fold]) for fold in tested]
        step("Testing recommendations")
        yield from ranking_findings(splits, inputs.text_links(), inputs.quality)
        step("Testing predicted stars")
        yield from star_findings(splits, inputs.reported)
        step("Testing stars read from comments")
        yield from comment_findings(splits[0], inputs.reported)

    step("Testing on class comments")
    comments = table(ClassComment)
    comments["course"] = inputs.ids.get_indexer(comments["course_id"])
    yield from similarity_findings(similar, comments, find)
    yield from class_findings(inputs.class_comments())
