"""The stages of course statistics: comment scores, polarity, workload, grades, ratings and GEM."""

from collections.abc import Callable

import pandas as pd

from bot.pipeline.cache import Kind, memoized
from bot.pipeline.stage import Job, Tables, stage
from db.schema.analytics import (
    ClassGem,
    CommentScore,
    CourseGpa,
    Gem,
    GradesFit,
    InstructorRating,
    InstructorWorkload,
    Polarity,
    PolarityFit,
    ReviewScore,
    TeamGpa,
    TeamHours,
    Workload,
    WorkloadFit,
)
from db.schema.campus import (
    AddedRating,
    ClassComment,
    Course,
    Grades,
    Offering,
    Review,
    Teaching,
    Team,
    TeamMember,
)
from db.schema.row import Row
from models.analytics.forecasts import CourseTables, estimate_grades, estimate_workload
from models.analytics.gem import GemInputs, estimate_ingredients, score_gems
from models.analytics.polarity import estimate_polarity
from models.analytics.pooling import pool_ratings
from models.analytics.sampling import convergence_warnings
from models.analytics.sentiment import compound, with_scores

SCORED = [ClassComment, CommentScore, ReviewScore]
WHO_TEACHES = [Course, Teaching, Team, TeamMember]


def scored_comments(table: Callable[[type[Row]], pd.DataFrame]) -> pd.DataFrame:
    """Class comments and the reviews in ratings files alike, with their scores."""
    comments = table(ClassComment).drop(columns="text").merge(table(CommentScore))
    return pd.concat([comments, table(ReviewScore).assign(term=0)], ignore_index=True)


def course_tables(table: Callable[[type[Row]], pd.DataFrame]) -> CourseTables:
    return CourseTables(*map(table, WHO_TEACHES))


@stage(
    "Fitting workload",
    reads=[Offering, *WHO_TEACHES],
    writes=[Workload, TeamHours, InstructorWorkload, WorkloadFit],
    slow_with=[Offering],
)
def fit_workload(job: Job) -> Tables:
    campus = course_tables(job.table)
    courses, teams, instructors, fit = estimate_workload(job.table(Offering), campus, job.step)
    job.notes += convergence_warnings(fit)
    return {Workload: courses, TeamHours: teams, InstructorWorkload: instructors, WorkloadFit: fit}


@stage(
    "Fitting grades",
    reads=[Grades, *WHO_TEACHES],
    writes=[CourseGpa, TeamGpa, GradesFit],
    slow_with=[Grades],
)
def fit_grades(job: Job) -> Tables:
    teams, courses, _, fit = estimate_grades(job.table(Grades), course_tables(job.table), job.step)
    job.notes += convergence_warnings(fit)
    return {CourseGpa: courses.reset_index(), TeamGpa: teams.reset_index(), GradesFit: fit}


@stage(
    "Scoring comments",
    reads=[ClassComment, Course],
    writes=[CommentScore],
    slow_with=[ClassComment],
)
def score_class_comments(job: Job) -> Tables:
    return {CommentScore: _with_kept_scores(job, ClassComment, "comment scores")}


@stage("Scoring reviews", reads=[Review, Course], writes=[ReviewScore])
def score_reviews(job: Job) -> Tables:
    return {ReviewScore: _with_kept_scores(job, Review, "review scores")}


def _with_kept_scores(job: Job, row: type[Row], kind: Kind) -> pd.DataFrame:
    comments = job.table(row)
    with memoized(job.build.folder, kind, compound, float, comments["text"]) as polarity:
        return with_scores(comments, job.table(Course), polarity)


@stage("Fitting polarity", reads=[Course, Offering, *SCORED], writes=[Polarity, PolarityFit])
def fit_polarity(job: Job) -> Tables:
    scored = scored_comments(job.table)
    polarity, fit = estimate_polarity(job.table(Course), job.table(Offering), scored, job.step)
    job.notes += convergence_warnings(fit)
    return {Polarity: polarity, PolarityFit: fit}


@stage("Pooling instructor ratings", reads=[Course, Offering, Teaching], writes=[InstructorRating])
def pool_instructor_ratings(job: Job) -> Tables:
    lectured = job.table(Course).query("not individual")[["course_id"]]
    classes = job.table(Offering).merge(lectured)
    return {InstructorRating: pool_ratings(classes, job.table(Teaching))}


@stage(
    "Scoring gems",
    reads=[Offering, Grades, AddedRating, *WHO_TEACHES, *SCORED, Polarity, Workload, CourseGpa],
    writes=[Gem, ClassGem],
    key=lambda build: build.settings.min_responses,
)
def score_courses(job: Job) -> Tables:
    stars = job.table(AddedRating).groupby("course_id")["rating"].agg(stars="mean", raters="count")
    inputs = GemInputs(
        job.table(Offering),
        job.table(Grades),
        stars[stars["raters"] >= job.build.settings.min_responses],
        job.table(Polarity),
        job.table(Workload),
        job.table(CourseGpa),
    )
    estimates = estimate_ingredients(course_tables(job.table), inputs)
    gems, class_gems = score_gems(estimates, job.table(Offering), scored_comments(job.table))
    return {Gem: gems, ClassGem: class_gems}
