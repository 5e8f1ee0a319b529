"""The stage that finds each course's pros, cons and advice, and the words for its cloud."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from bot.pipeline.stage import Build, Job, Tables, stage
from db.schema.campus import (
    Class,
    ClassComment,
    Course,
    Instructor,
    Review,
    Teaching,
)
from db.schema.highlights import FurtherQuote, Highlight, WordCloud

if TYPE_CHECKING:
    from pandas import DataFrame


def _model_in_use(build: Build) -> object:
    path = build.folder.root / Path(build.settings.llm_model).expanduser()
    return build.settings.llm_model, path.is_file() and path.stat().st_mtime_ns


@stage(
    "Finding pros, cons and advice",
    reads=[ClassComment, Review, Course, Class, Teaching, Instructor],
    writes=[Highlight, FurtherQuote, WordCloud],
    key=_model_in_use,
    parallel=True,
)
def find_points(job: Job) -> Tables:
    import pandas as pd

    from models.highlights.tables import find_highlights

    reviews = job.table(Review).assign(term=0)
    comments = pd.concat([job.table(ClassComment)[reviews.columns], reviews])
    classes = job.table(Class)[["offering_id", "course_id"]]
    taught = classes.merge(job.table(Teaching)).merge(job.table(Instructor))
    rosters = {str(course): sorted(set(own)) for course, own in taught.groupby("course_id")["name"]}
    titles = job.table(Course).set_index("course_id")["title"].to_dict()

    points, quotes, clouds = find_highlights(comments, rosters, titles)
    if job.build.settings.llm_model:
        points = _reworded(job, points, quotes, comments)
    else:  # Nothing would drop the wordings of comments that leave the sources.
        shutil.rmtree(job.build.folder.wordings, ignore_errors=True)
    return {Highlight: points, FurtherQuote: quotes, WordCloud: clouds}


def _reworded(job: Job, points: DataFrame, quotes: DataFrame, comments: DataFrame) -> DataFrame:
    from bot.pipeline.language_model import answer_all
    from models.highlights.wording import prompts, reworded

    job.step("Wording points with the language model")
    sizes = points.assign(
        enrolled=points["course_id"].map(job.table(Class).groupby("course_id")["enrolled"].max()),
        comments=points["course_id"].map(comments["course_id"].value_counts()),
    )
    points = points.loc[sizes.sort_values(["enrolled", "comments"], ascending=False).index]
    answers, problem = answer_all(prompts(points, quotes), job.build.folder, job.build.settings)
    waiting = answers.count(None)
    if problem:
        job.notes.append(
            f"Language model: {problem}. Points are shown with their quotes, unreworded."
        )
    elif waiting:
        job.notes.append(f"Language model: {waiting:,} points are left for the next build to word.")
    job.is_finished = not waiting
    return reworded(points, quotes, answers).sort_index()
