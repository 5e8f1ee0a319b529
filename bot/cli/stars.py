"""`stars`, `eval ratings` and `export recommendations`. They use the models as chat does."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np

from bot.cli.output import progress, say, write_csv
from bot.config import load_settings
from bot.runtime.service import Service
from db.answers import recommendations as stored
from db.answers.store import Answers
from db.errors import UserError
from db.folder import Folder
from db.ingest.columns import Column
from db.ingest.fields.classes import COMMENT
from db.ingest.formats.ratings import COURSE, USER
from db.ingest.recognition import read_columns
from db.schema.keys import code_key
from handlers.choosing.recommender import (
    catalog_of,
    course_ids,
    fitted_models,
    star_predictor,
    top_ten,
)
from handlers.choosing.search import similarity_to
from handlers.core.context import Context
from handlers.core.request import TERMINAL, Asker, Request
from handlers.language.course_names import exact_course
from models.recommend.ratings import HISTORY, NO_HISTORY
from models.recommend.star_model import UNKNOWN


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_obj
def stars(folder: Folder, file: Path) -> None:
    """Predict each row's stars: from its user and course, or else from its comment."""
    columns = [Column(c.name, c.synonyms) for c in (USER, COURSE, COMMENT)]
    rows = read_columns(file, columns, load_settings(folder))
    answers = Answers(folder.answers)
    predicted = _from_ratings(answers, rows)
    predictor = star_predictor(answers)
    for number, row in enumerate(rows):
        if row.get("comment") and not (row.get("user") and row.get("course")):
            (predicted[number],) = predictor.stars([row["comment"]])
    write_csv(["stars"], ([round(value, 3)] for value in predicted))


def _from_ratings(answers: Answers, rows: list[dict[str, Any]]) -> list[float]:
    models, histories = fitted_models(answers), stored.added_histories(answers)
    spelled = stored.spellings(answers)
    coded = stored.ids_by_code(answers)
    names = [row.get("course", "") for row in rows]
    ids = [spelled.get(name) or coded.get(code_key(name), name) for name in names]
    positions = course_ids(answers).positions
    courses = np.array([positions.get(course_id, UNKNOWN) for course_id in ids], int)

    by_history = defaultdict(list)
    for number, row in enumerate(rows):
        by_history[histories.get(row.get("user", ""), b"")].append(number)
    predicted = np.empty(len(rows))
    for history, numbers in by_history.items():
        predicted[numbers] = models.stars.predict(np.frombuffer(history, HISTORY), courses[numbers])
    return predicted.tolist()


def export_recommendations(folder: Folder) -> None:
    answers = Answers(folder.answers)
    ids = course_ids(answers).by_position
    spelled = {id: course.code for id, course in stored.courses_by_id(answers, ids).items()}
    spelled |= {course_id: name for name, course_id in stored.spellings(answers).items()}
    rows = (
        (user, rank, spelled[ids[course]])
        for user, history in stored.added_histories(answers).items()
        for rank, course in enumerate(top_ten(answers, history).tolist(), 1)
    )
    write_csv(["user", "rank", "course"], rows)


@click.command("ratings")
@click.pass_obj
def eval_ratings(folder: Folder) -> None:
    """Back-test recommendations, predicted stars and reading stars from comments."""
    from db.answers.draft import read_table
    from models.recommend.backtests import back_test

    context = Context(Service(folder).campus, Request(Asker(TERMINAL, TERMINAL, TERMINAL), ""), say)
    answers = context.answers
    ranker, offered = fitted_models(answers).ranker, catalog_of(answers).open_to_all

    def similar(course: int) -> list[int]:
        return ranker.top(NO_HISTORY, offered, relevance=similarity_to(context, course)).tolist()

    def find(code: str) -> int | None:
        course = exact_course(context, code)
        return course_ids(answers).positions[course.course_id] if course else None

    with progress() as step:
        findings = list(back_test(partial(read_table, answers), similar, find, step))
    if not findings:
        raise UserError("There is too little to test on. Add a ratings file, then build.")
    write_csv(["test", "method", "measure", "value", "rows"], findings)
