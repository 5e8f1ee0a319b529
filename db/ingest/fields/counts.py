"""How many students stand behind a row's figures. A count that is missed shows a small class."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from rapidfuzz import fuzz

from db.ingest import cells
from db.ingest.columns import Column, like, mostly
from db.ingest.fields import offers
from db.ingest.headers import header_words
from db.ingest.preview import quoted
from db.ingest.tables import SourceTable
from db.schema.records import COUNT_OF

_WHOLE_NUMBERS = like(r"\d{1,4}(\.0+)?")
_YEARS = like(r"(19|20)\d\d")
_FEWEST_ROW_NUMBERS = 5


def students(text: str) -> int:
    """ "24", or with those who were asked, "24/52" and "24 (46%)"."""
    if cells.is_suppressed(text):
        return 1  # It may be as few.
    return cells.count(re.sub(r" ?(/ ?\d+| of \d+)?( ?\([\d.]+ ?%\))?$", "", text))


def _count_fit(values: Sequence[str]) -> float:
    """Every one but a stray is whole, which the means of a question called RESP are not."""
    is_mean = sum(bool(re.fullmatch(r"\d\.\d?[1-9]\d?", text)) for text in values) > 1
    return not is_mean and mostly(students)(values)


ENROLLED = Column(
    "enrolled",
    "students, invited, class size, class count, size, student count, registered, census, "
    "requested, audience, eligible, possible responses, forms requested",
    students,
    extras="number count total students class course section actual current final census",
)
RESPONDED = Column(
    "responded",
    "n, evaluations, reviews, review count, rating count, ratings, returned, forms returned, "
    "surveys, completed, submitted, answered",
    students,
    fits=_count_fit,
    extras="number count total students made completed submitted received returned",
)
RESPONSE_RATE = Column(
    "response_rate",
    "response ratio, percent responses, return rate",
    lambda text: cells.number(text.removesuffix("%").strip()),
    extras="percent",
)
_QUESTIONS = {
    "hours": "hours, workload",
    "rating": "rating, overall, overall course",
    "recommend": "recommend",
    "instructor_rating": "instructor rating, overall instructor, overall teaching",
}
COLUMNS = (
    ENROLLED,
    RESPONDED,
    RESPONSE_RATE,
    *(
        Column(
            COUNT_OF[figure],
            ", ".join(
                f"{name} {n}" for name in names.split(", ") for n in ("n", "count", "responses")
            ),
            students,
            fits=_count_fit,
        )
        for figure, names in _QUESTIONS.items()
    ),
)


def read_count(table: SourceTable, name: str) -> list[int | None]:
    """Here a star is no blank: it stands for a number that is too small to give."""

    def count(text: str) -> int | None:
        return None if cells.is_blank(text) and not cells.is_suppressed(text) else students(text)

    return table.read(count, name) if name in table else [None] * len(table)


def read_counts(table: SourceTable) -> dict[str, list[Any]]:
    """The fields enrolled and responded, and each question's own count where there is one."""
    own = {name: read_count(table, name) for name in COUNT_OF.values() if name in table}
    enrolled, responded = read_count(table, "enrolled"), read_count(table, "responded")
    if "response_rate" in table and (None not in responded or "enrolled" not in table):
        table.leave_out("response_rate", "")
    rates = table.values("response_rate")
    is_percent = any("%" in text for text in table.distinct("response_rate"))
    whole = 100 if is_percent or max(filter(None, rates), default=0) > 1 else 1

    def answered(
        stated: int | None, size: int | None, rate: float | None, *each: int | None
    ) -> int | None:
        if stated is not None:
            return stated
        if size is not None and rate is not None:
            return round(rate / whole * size)
        return max((count for count in each if count is not None), default=None)

    responded = list(map(answered, responded, enrolled, rates, *own.values(), strict=True))
    return {"enrolled": enrolled, "responded": responded, **own}


def ask_about_unread(table: SourceTable, column: Column, meaning: str) -> None:
    """For a table that lacks this count. A column that was left out may be it."""
    header = table.match.header
    credits = [header.titles[at] for at in header.match([offers.CREDITS]).positions.values()]
    if not (titles := [t for t in table.match.unread_like(_may_be_counts) if t not in credits]):
        return

    def likeness(title: str) -> float:
        said = " ".join(header_words(title))
        return max(fuzz.token_set_ratio(said, " ".join(sorted(each))) for each in column.spellings)

    doubt = (
        f"no column is known as {meaning}, so a class that is too small to show could be missed. "
        f"These hold whole numbers, and each that is no such count needs =ignore: {quoted(titles)}"
    )
    table.ask(doubt, "column", f"{max(titles, key=likeness)}={column.name}")


def _may_be_counts(values: Sequence[str]) -> float:
    numbers = [int(text) for text in values if text.isdecimal()]
    are_row_numbers = len(numbers) >= _FEWEST_ROW_NUMBERS and all(
        later == earlier + 1 for earlier, later in pairwise(numbers)
    )
    return _WHOLE_NUMBERS(values) and not _YEARS(values) and not are_row_numbers
