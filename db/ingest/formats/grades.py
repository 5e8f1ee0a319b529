"""Any campus's grades: a row for each class, for each of its grades, or for each student."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from db.ingest.columns import Column, Match, like
from db.ingest.fields import classes, counts, letters
from db.ingest.preview import quoted
from db.ingest.tables import SourceTable, TableFormat
from db.schema.records import Report
from db.schema.scales import OTHER_MARKS, PASSES, POINTS, WITHDRAWALS
from db.settings import Settings

_SPELLED_OUT = {"PASS": "P", "SATISFACTORY": "S", "CREDIT": "CR", "FAIL": "F", "DROP": "W"}


def _grade(text: str) -> str:
    plain = re.sub(r"\s", "", text.upper()).replace("−", "-").replace("–", "-")
    plain = f"{plain}.0" if plain.isdecimal() else plain
    return "W" if plain.startswith("WITHDR") else _SPELLED_OUT.get(plain, plain)


def are_grades(values: Sequence[str]) -> float:
    """Beside the letters stand many marks of a campus's own, such as I, NR and AU."""
    letters = {_grade(text) for text in values} & POINTS.keys()
    return len(letters) >= min(3, len(values)) and 3 * len(letters) >= min(len(values), 20)


GRADE = Column(
    "grade",
    "letter grade, grade off, grade code, grade letter, mark, measure name, variable",
    _grade,
    fits=are_grades,
    extras="course official final awarded",
    labels=True,
)
COUNT = Column(
    "count",
    "grade count, count letter grade, number grade, student count, number students, frequency, n, "
    "grade total, measure values, values",
    letters.amount,
    extras="number count total students",
)


def records(table: SourceTable, _: Settings) -> Iterable[Report]:
    is_wide = letters.has_letters(set(table.cells))
    if "grade" in table and not is_wide and ("count" in table or "gpa" not in table):
        return _from_rows_of_grades(table)
    # Beside the letters, a column called N may be one more mark.
    if (
        "count" in table
        and "enrolled" not in table
        and not (is_wide and table.titles["count"] == "N")
    ):
        table.rename("count", counts.ENROLLED)
    for name in table.cells.keys() & {"grade", "count"}:
        table.leave_out(name, "")
    fields = {**classes.read_classes(table), **letters.read_grades(table)}
    if "enrolled" not in table and not any(fields["graded"]) and not any(fields["gpa_count"]):
        counts.ask_about_unread(table, counts.ENROLLED, "how many students a class had")
    return table.records(Report, fields | {"enrolled": counts.read_count(table, "enrolled")})


def _from_rows_of_grades(table: SourceTable) -> list[Report]:
    for name in table.cells.keys() & {*POINTS, *WITHDRAWALS, *PASSES, *OTHER_MARKS, "gpa"}:
        table.leave_out(name, "")
    fields = classes.read_classes(table)
    keys = list(zip(*fields.values(), strict=True))
    _find_counts(table, keys)
    amounts: list[Any] = (
        table.read(letters.amount, "count") if "count" in table else [1] * len(table)
    )
    tallies: dict[tuple, Counter[str]] = defaultdict(Counter)
    sizes = {}
    columns = keys, table.values("grade", ""), amounts, counts.read_count(table, "enrolled")
    for key, grade, count, enrolled in table.good(zip(*columns, strict=True)):
        tallies[key][grade] += count
        sizes[key] = enrolled
    return [
        Report(**dict(zip(fields, key, strict=True)), enrolled=sizes[key], **_summary(tally))
        for key, tally in tallies.items()
    ]


def _find_counts(table: SourceTable, keys: list[tuple]) -> None:
    """A column of students is the class's size if it is the same in each of the class's rows."""
    for name in ("graded", "enrolled"):
        varies = name in table and len(set(zip(keys, table.text(name), strict=True))) > 1.2 * len(
            set(keys)
        )
        if varies and "count" not in table:
            table.rename(name, COUNT)
    if "graded" in table:
        table.leave_out("graded", "")
    if "count" in table:
        if any(not math.isnan(n) and n % 1 for n in table.values("count", 0) if n):
            table.refuse(f"“{table.titles['count']}” is not whole numbers of students")
        return
    numbers = table.match.unread_like(like(r"\d{1,3}"))
    is_one_each = len(set(zip(keys, table.text("grade"), strict=True))) > 0.9 * len(keys)
    if is_one_each:
        found = f" These hold numbers: {quoted(numbers)}" if numbers else ""
        doubt = f"there is a row for each grade, and no column is known as its count.{found}"
        table.ask(doubt.rstrip("."), "column", f"{numbers[-1] if numbers else 'HEADER'}=count")
    table.remarks.append("Each row is one student's grade.")


def _summary(tally: Counter[str]) -> dict[str, Any]:
    given = {grade: count for grade, count in tally.items() if grade in POINTS and count}
    withdrawn, passed = (sum(tally[grade] for grade in own) for own in (WITHDRAWALS, PASSES))
    return letters.summarise(given, sum(given.values()), withdrawn, passed)._asdict()


def _has_no_grades(match: Match) -> bool:
    return not letters.has_letters(match.names) and match.names.isdisjoint(["grade", "gpa"])


FORMAT = TableFormat(
    "grades",
    [*classes.COLUMNS, counts.ENROLLED, GRADE, COUNT, *letters.COLUMNS],
    ["course", "gpa|grade|A|B|3.0"],
    records,
    rank=2,
    unless=_has_no_grades,
)
