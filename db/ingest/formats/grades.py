"""Any campus's grades: a row for each class, for each of its grades, or for each student."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from db.ingest import levels
from db.ingest.columns import CERTAIN, LIKELY, Column, Match, Sample, like
from db.ingest.fields import classes, counts, grading, letters
from db.ingest.tables import SourceTable, TableFormat
from db.schema.records import Report
from db.schema.scales import PASSES, POINTS, WITHDRAWALS
from db.settings import Settings

_MOST_MARKS = 40


def _letters_among(values: Sequence[str]) -> bool:
    """Beside the letters stand many marks of a campus's own, such as I, NR and AU."""
    found = set(map(grading.american, values)) & POINTS.keys()
    return len(found) >= min(3, len(values)) and 3 * len(found) >= min(len(values), 20)


def _grades_fit(values: Sample) -> float:
    if said := values.header.hints.grades:
        return 2 * (len(levels.stated(values, said)) >= min(3, len(values) / 2))
    # Labels of any other scale fit too, so that the admin is asked what they are worth.
    are_labels = len(values) < _MOST_MARKS and like(r".{1,2}|\d\.\d|\D{1,20}", 0.8)(values)
    return 2 * _letters_among(values) or are_labels or like(r"\d{1,3}", 0.8)(values) / 2


def _looks_like_grades(values: Sample) -> float:
    """A status, a section or a part of term may be A or B too."""
    if _grades_fit(values) < 2:
        return 0
    return CERTAIN if {*"ABCF"} <= {*values} and ("E" not in values or "B+" in values) else LIKELY


GRADE = Column(
    "grade",
    "letter grade, grade off, grade code, grade letter, mark, measure name, variable",
    fits=_grades_fit,
    looks=_looks_like_grades,
    keywords="grade",
    never="average median expected minimum basis mode option type level",
    extras="course official final awarded name",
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
    is_wide = letters.LETTERS in table.match.names
    if "grade" in table and not is_wide and not _is_a_mean_beside_its_letter(table):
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
    reports = table.records(Report, fields | {"enrolled": counts.read_count(table, "enrolled")})
    return classes.without_totals(table, reports)


def _is_a_mean_beside_its_letter(table: SourceTable) -> bool:
    """A row for each grade has a count, or else is one of many rows for its course."""
    if "gpa" not in table or "count" in table:
        return False
    return (
        len(set(zip(table.text("grade"), table.text("gpa"), strict=True)))
        > 1.5 * len(table.distinct("grade"))
        or len(table.distinct("grade")) < 3
    )


def _from_rows_of_grades(table: SourceTable) -> list[Report]:
    for name in [name for name, column in table.columns.items() if column.group or name == "gpa"]:
        table.leave_out(name, "")
    fields = classes.read_classes(table)
    keys = list(zip(*fields.values(), strict=True))
    _find_counts(table, keys)
    amounts: list[Any] = (
        table.read(letters.amount, "count") if "count" in table else [1] * len(table)
    )
    tallies: dict[tuple, Counter[str]] = defaultdict(Counter)
    sizes = {}
    points = grading.points_of(table.distinct("grade"), table.hints) if table.hints.grades else None
    labels = table.values("grade", "", lambda t: t if t in (points or ()) else grading.american(t))
    columns = keys, labels, amounts, counts.read_count(table, "enrolled")
    for key, grade, count, enrolled in table.good(zip(*columns, strict=True)):
        tallies[key][grade] += count
        sizes[key] = enrolled
    if not table.hints.grades:
        grading.ask_if_foreign(
            table, ({g: n for g, n in own.items() if g} for own in tallies.values())
        )
    if apart := sorted({*labels} - {*(points or POINTS), *WITHDRAWALS, *PASSES, "", None}):
        table.remarks.append(f"These marks count toward no mean: {', '.join(apart[:_MOST_MARKS])}.")
    scales = grading.scales(table.hints)
    return [
        Report(
            **dict(zip(fields, key, strict=True)),
            enrolled=sizes[key],
            scales=scales,
            **_summary(tally, points),
        )
        for key, tally in tallies.items()
    ]


def _find_counts(table: SourceTable, keys: list[tuple]) -> None:
    """A column of students is the class's size if it is the same in each of the class's rows."""
    if "count" in table and not table.distinct("count"):
        table.leave_out("count", "")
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
    numbers = list(filter(like(r"\d{1,3}"), table.match.unread_for(COUNT)))
    is_one_each = len(set(zip(keys, table.text("grade"), strict=True))) > 0.9 * len(keys)
    if is_one_each:
        doubt = "there is a row for each grade, and no column is known as its count"
        table.ask_which(doubt, COUNT, numbers)
    table.remarks.append("Each row is one student's grade.")


def _summary(tally: Counter[str], points: Mapping[str, float] | None) -> dict[str, Any]:
    given = {grade: n for grade, n in tally.items() if grade in (points or POINTS) and n}
    withdrawn, passed = (
        sum(tally[mark] for mark in own if mark not in given) for own in (WITHDRAWALS, PASSES)
    )
    return letters.summarise(points, given, sum(given.values()), withdrawn, passed)._asdict()


def _are_reviewers_own(match: Match) -> bool:
    """The grades that a few students say they got are no distribution."""
    return match.names.isdisjoint([letters.LETTERS, "count", "gpa"]) and match.header.has(
        classes.COMMENT
    )


FORMAT = TableFormat(
    "grades",
    [*classes.COLUMNS, counts.ENROLLED, GRADE, COUNT, *letters.COLUMNS],
    ["course", "gpa|grade|letters"],
    records,
    rank=2,
    unless=_are_reviewers_own,
    adapt=letters.on_its_scale,
)
