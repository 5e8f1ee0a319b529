"""The stage that finds each course's pros, cons and advice, and the words for its cloud."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from db.folder import Folder
from db.settings import Settings
from models.build.stage import Job, Stage, Tables
from models.errors import ModelError

if TYPE_CHECKING:
    from pandas import DataFrame

    from models.highlights.tables import Highlights


def _run(job: Job) -> Tables:
    import pandas as pd

    from models.highlights.tables import find_highlights

    reviews = job.table("ratings").rename(columns={"comment": "text"}).assign(term=0)
    columns = ["course_id", "term", "text"]
    comments = pd.concat([job.table("comments")[columns], reviews[columns]])
    offerings = job.table("offerings")
    taught = offerings[["offering_id", "course_id"]].merge(job.table("teaching"), on="offering_id")
    names = taught["instructor_id"].map(job.table("instructors").set_index("instructor_id")["name"])
    rosters = {str(course): list(set(own)) for course, own in names.groupby(taught["course_id"])}
    titles = job.table("courses").set_index("course_id")["title"].to_dict()
    found = find_highlights(comments, rosters, titles)
    if job.settings.llm_model:
        found = found._replace(highlights=_reworded(job, found, offerings, comments))
    return found._asdict()


def _reworded(job: Job, found: Highlights, offerings: DataFrame, comments: DataFrame) -> DataFrame:
    from models.highlights.wording import find_model, reword

    job.step("Wording points with the language model")
    courses = found.highlights["course_id"]
    sizes = found.highlights.assign(
        enrolled=courses.map(offerings.groupby("course_id")["enrolled"].max()),
        comments=courses.map(comments["course_id"].value_counts()),
    )
    largest_first = sizes.sort_values(["enrolled", "comments"], ascending=False).index
    points = found.highlights.loc[largest_first]
    try:
        model = find_model(job.settings.llm_model, job.folder.root)
        points, waiting, problem = reword(
            points,
            found.highlight_quotes,
            model,
            job.folder.cache / "wording",
            job.settings.llm_seconds,
        )
    except ModelError as error:
        waiting, problem = len(points), str(error)
    if problem:
        job.note(f"Language model: {problem}. Points are shown with their quotes, unreworded.")
    elif waiting:
        job.note(f"Language model: {waiting:,} points are left for the next build to word.")
    if waiting:
        job.unfinished()
    return points.set_axis(largest_first).sort_index()


def _model_in_use(folder: Folder, settings: Settings) -> object:
    path = folder.root / Path(settings.llm_model).expanduser()
    return settings.llm_model, path.is_file() and path.stat().st_mtime_ns


STAGE = Stage(
    name="Finding pros, cons and advice",
    reads=("comments", "ratings", "courses", "offerings", "teaching", "instructors"),
    run=_run,
    key=_model_in_use,
    aside=("highlights", "highlight_quotes", "cloud_words"),
)
