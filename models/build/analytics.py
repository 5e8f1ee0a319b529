"""The stages of course statistics: comment scores, polarity, workload, ratings and GEM."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from models.build.stage import Job, Stage, Tables

if TYPE_CHECKING:
    from pandas import DataFrame, Series

WORKLOAD = ("workload", "instructor_workload", "fits_workload")


def scored_comments(table: Callable[[str], DataFrame]) -> DataFrame:
    """Class comments and the reviews in ratings files alike, with their scores."""
    import pandas as pd

    comments = table("comments").drop(columns="text").merge(table("comment_scores"))
    return pd.concat([comments, table("review_scores").assign(term=0)], ignore_index=True)


def _scores(job: Job, texts: Series, course_ids: Series) -> DataFrame:
    from models.analytics.sentiment import score_comments

    courses = job.table("courses").set_index("course_id")
    return score_comments(texts, course_ids.map(courses["code"] + " " + courses["title"]))


def _score_comments(job: Job) -> Tables:
    comments = job.table("comments")
    scores = _scores(job, comments["text"], comments["course_id"])
    return {"comment_scores": comments[["comment_id"]].join(scores)}


def _score_reviews(job: Job) -> Tables:
    reviews = job.table("ratings").query("comment != ''")
    scores = _scores(job, reviews["comment"], reviews["course_id"])
    return {"review_scores": reviews[["course_id"]].join(scores)}


def _fit_polarity(job: Job) -> Tables:
    from models.analytics.polarity import estimate_polarity

    scored = scored_comments(job.table)
    polarity, fit = estimate_polarity(job.table("courses"), job.table("offerings"), scored)
    return {"polarity": polarity, "fits_polarity": fit}


def _fit_workload(job: Job) -> Tables:
    from models.analytics.workload import estimate_workload

    tables = estimate_workload(job.table("courses"), job.table("offerings"), job.table("teaching"))
    return dict(zip(WORKLOAD, tables, strict=True))


def _pool_ratings(job: Job) -> Tables:
    from models.analytics.instructors import pool_ratings

    return {"instructor_ratings": pool_ratings(job.table("offerings"), job.table("teaching"))}


def _score_gems(job: Job) -> Tables:
    from models.analytics.gem import score_gems

    gems, class_gems = score_gems(
        job.table("courses"),
        job.table("offerings"),
        scored_comments(job.table),
        job.table("polarity"),
        job.table("workload"),
    )
    return {"gems": gems, "class_gems": class_gems}


SCORED = ("courses", "offerings", "comments", "comment_scores", "review_scores")
STAGES = [
    Stage("Fitting workload", ("courses", "offerings", "teaching"), _fit_workload, aside=WORKLOAD),
    Stage("Scoring comments", ("comments", "courses"), _score_comments),
    Stage("Scoring reviews", ("ratings", "courses"), _score_reviews),
    Stage("Fitting polarity", SCORED, _fit_polarity),
    Stage("Pooling instructor ratings", ("offerings", "teaching"), _pool_ratings),
    Stage("Scoring gems", (*SCORED, "polarity", "workload"), _score_gems),
]
