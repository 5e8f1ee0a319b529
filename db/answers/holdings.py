"""Which kinds of figure a campus has at all, so that no reply speaks of one that it lacks."""

from typing import NamedTuple

from db.answers.store import Answers


class Holdings(NamedTuple):
    evaluations: bool
    hours: bool
    grades: bool
    comments: bool  # Or summaries of them.


def holdings(answers: Answers) -> Holdings:
    return answers.derived(_read)


def _read(answers: Answers) -> Holdings:
    tables = ("offerings", "workload", "grades", "polarity")
    return Holdings(*(bool(answers.column(f"SELECT 1 FROM {name} LIMIT 1")) for name in tables))
