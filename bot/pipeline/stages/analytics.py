"""The stages of course statistics: comment scores, polarity, workload, ratings and GEM."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.pipeline.stage import Job, Tables, stage
from db.schema.analytics import (
    ClassGem,
    CommentScore,
    Gem,
    InstructorRating,
    InstructorWorkload,
    Polarity,
    PolarityFit,
    ReviewScore,
    Workload,
    WorkloadFit,
)
from db.schema.campus import ClassComment, Course, Offering, Review, Teaching
from db.schema.row import Row

if TYPE_CHECKING:
    from pandas import DataFrame

SCORED = [ClassComment, CommentScore, ReviewScore]


def scored_comments(table: Callable[[type[Row]], DataFrame]) -> DataFrame:
    """Class comments and the reviews in ratings files alike, with their scores."""
    import pandas as pd

    comments = table(ClassComment).drop(columns="text").merge(table(CommentScore))
    return pd.concat([comments, table(ReviewScore).assign(term=0)], ignore_index=True)


@stage(
    "Fitting workload",
    reads=[Course, Offering, Teaching],
    writes=[Workload, InstructorWorkload, WorkloadFit],
    parallel=True,
)
def fit_workload(job: Job) -> Tables:
    from models.analytics.workload import estimate_workload

    courses, instructors, fit = estimate_workload(*map(job.table, [Course, Offering, Teaching]))
    return {Workload: courses, InstructorWorkload: instructors, WorkloadFit: fit}


@stage("Scoring comments", reads=[ClassComment, Course], writes=[CommentScore])
def score_class_comments(job: Job) -> Tables:
    return {CommentScore: _with_scores(job.table(ClassComment), job.table(Course))}


@stage("Scoring reviews", reads=[Review, Course], writes=[ReviewScore])
def score_reviews(job: Job) -> Tables:
    return {ReviewScore: _with_scores(job.table(Review), job.table(Course))}


def _with_scores(comments: DataFrame, courses: DataFrame) -> DataFrame:
    from models.analytics.sentiment import score_comments

    names = (courses["code"] + " " + courses["title"]).set_axis(courses["course_id"])
    return comments.join(score_comments(comments["text"], comments["course_id"].map(names)))


@stage("Fitting polarity", reads=[Course, Offering, *SCORED], writes=[Polarity, PolarityFit])
def fit_polarity(job: Job) -> Tables:
    from models.analytics.polarity import estimate_polarity

    scored = scored_comments(job.table)
    polarity, fit = estimate_polarity(job.table(Course), job.table(Offering), scored)
    return {Polarity: polarity, PolarityFit: fit}


@stage("Pooling instructor ratings", reads=[Offering, Teaching], writes=[InstructorRating])
def pool_instructor_ratings(job: Job) -> Tables:
    from models.analytics.instructors import pool_ratings

    return {InstructorRating: pool_ratings(job.table(Offering), job.table(Teaching))}


@stage(
    "Scoring gems", reads=[Course, Offering, *SCORED, Polarity, Workload], writes=[Gem, ClassGem]
)
def score_courses(job: Job) -> Tables:
    from models.analytics.gem import score_gems

    gems, class_gems = score_gems(
        job.table(Course),
        job.table(Offering),
        scored_comments(job.table),
        job.table(Polarity),
        job.table(Workload),
    )
    return {Gem: gems, ClassGem: class_gems}
