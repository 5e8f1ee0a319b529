"""How a table was understood, for an admin to accept or correct."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from db.ingest.hints import Headers, Hints, Question


class Meaning(NamedTuple):
    field: str
    title: str  # Of the column that it is read from.
    samples: Sequence[str]  # Never a student's words or id.


class Reading(NamedTuple):
    name: str  # Of the file or the sheet.
    headers: Headers  # As the file has them, which is how a later file is known to be like it.
    kind: str  # Such as "grades".
    hints: Hints  # All that the admin has said of it.
    meanings: Sequence[Meaning]  # As they would be with the likeliest answer to each question.
    # For each field that such a table can have, the columns that could be it, the likeliest first.
    candidates: Mapping[str, Sequence[str]]
    questions: Sequence[Question]  # While there are any, the table gives no records.
    is_plain: bool  # Every header is a field's own name, so there is nothing to confirm.
