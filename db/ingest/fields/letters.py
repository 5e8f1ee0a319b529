"""A class's grades: a column for each letter, as counts or shares, or else a mean GPA."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import compress
from statistics import fmean, median
from typing import Any, NamedTuple

from db.ingest import cells
from db.ingest.columns import Column, mostly
from db.ingest.fields.counts import read_count, students
from db.ingest.headers import header_words
from db.ingest.tables import SourceTable
from db.schema.scales import OTHER_MARKS, PASSES, POINTS, WITHDRAWALS, is_pass_fail, mean_points


class GradeFields(NamedTuple):
    """The fields of a Report that hold its grades."""

    grades: Mapping[str, float] | None = None
    graded: int | None = None
    gpa: float | None = None
    gpa_count: int | None = None
    withdrawn: int | None = None
    passed: int | None = None
    failed: int | None = None


_IN_WORDS = {
    "W": "withdraw, withdraws, withdrawn, withdrawal, withdrawals, withdrew, dropped, drop, drops",
    "F": "fail, failed",
    "Q": "q drop",
    "P": "pass, passed",
    "S": "satisfactory, sat",
    "NP": "no pass, not passed",
    "U": "unsatisfactory",
    "I": "incomplete, inc",
    "AU": "audit",
    **{f"{letter}+": f"{letter}p" for letter in "ABCD"},
    **{f"{letter}-": f"{letter}m" for letter in "ABCD"},
}
_HIGHEST_GPA = 4.34
_MOST_DISAGREEMENT = 0.3  # Between the letters and a stated mean. Campuses' points differ a little.


def amount(text: str) -> float:
    """Not a number, if the registrar withheld it."""
    if cells.is_suppressed(text):
        return math.nan
    if cells.is_blank(text):
        return 0
    is_count = re.fullmatch(r"[1-9]\d{0,2},\d{3}", text)
    found = cells.count(text) if is_count else cells.number(text.removesuffix("%").strip())
    if found < 0:
        raise ValueError("expected a number of students, or a percentage")
    return found


def _amounts_fit(values: Sequence[str]) -> float:
    """Where a table has both, counts say more than shares."""
    is_whole = all(re.fullmatch(r"[^.%]*(\.0+)?", text) for text in values)
    return mostly(amount)(values) and (1.5 if is_whole else 1)


def _gpa(text: str) -> float | None:
    """ "3.6" or "B+ (3.60)". A mean of exactly nothing is how systems write that there is none."""
    value = cells.number(re.sub(r"^[A-F][+-]? ?\((.*)\)$", r"\1", text))
    if not 0 <= value <= _HIGHEST_GPA:
        raise ValueError("expected a GPA from 0 to 4")
    return value or None


def _column(grade: str) -> Column:
    names = [grade, *filter(None, _IN_WORDS.get(grade, "").split(", "))]
    synonyms = ", ".join([*names, *(f"percent {name}" for name in names)])
    extras = "grade number count total students sum n"
    return Column(grade, synonyms, amount, fits=_amounts_fit, extras=extras)


GPA = Column(
    "gpa",
    "average grade, grade point average, grade points, gpa actual, grade received, average points",
    _gpa,
    fits=mostly(_gpa),
    extras="average course class section actual received final overall",
)
GRADED = Column(
    "graded",
    "graded enrolled, letter grade, letter students, gpa grade, total grade, grade count, total",
    students,
    extras="number count total students n",
)
COLUMNS = (*map(_column, [*POINTS, *WITHDRAWALS, *PASSES, *OTHER_MARKS]), GPA, GRADED)


def has_letters(names: set[str]) -> bool:
    """One column called A, or F for Friday, is not a distribution."""
    return len(names & POINTS.keys()) > 2


def read_grades(table: SourceTable) -> dict[str, Sequence[Any]]:
    has_distribution = has_letters(set(table.cells)) and not _lumps_the_lowest(table)
    fields = _read_letters(table) if has_distribution else _read_means(table)
    for name in table.cells.keys() & (OTHER_MARKS if has_distribution else POINTS.keys()):
        table.leave_out(name, "")
    return fields


def _read_means(table: SourceTable) -> dict[str, Sequence[Any]]:
    marks = (*WITHDRAWALS, *PASSES, *OTHER_MARKS)
    if "gpa" not in table:
        for name in table.cells.keys() & {*marks, "graded"}:
            table.leave_out(name, "")
        return {}
    sizes = read_count(table, "enrolled")

    def got(grades: Sequence[str]) -> list[float | None]:
        amounts = _sums(table, grades)
        if not _are_shares(table, grades):
            return amounts
        whole = 1 if max(amount or 0 for amount in amounts) <= 1 else 100
        pairs = zip(amounts, sizes, strict=True)
        return [None if share is None or n is None else share / whole * n for share, n in pairs]

    def behind(size: int | None, ungraded: float | None, lettered: float | None) -> int | None:
        """Passes and withdrawals are enrolled, but stand behind no GPA."""
        if size is None or ungraded is None:
            return _whole(lettered) or None
        # How many got some mark is withheld, so it may be all but one.
        return 1 if math.isnan(ungraded) else max(round(size - ungraded), 0)

    # Letters that are lumped or too few for a distribution still count their students.
    lettered = got(list(POINTS)) if has_letters(set(table.cells)) else [None] * len(table)
    return {
        "gpa": table.values("gpa"),
        "graded": read_count(table, "graded"),
        "gpa_count": list(map(behind, sizes, got(marks), lettered, strict=True)),
        "withdrawn": list(map(_whole, got(WITHDRAWALS))),
    }


def _read_letters(table: SourceTable) -> dict[str, Sequence[Any]]:
    letters = [name for name in POINTS if name in table]
    amounts = list(zip(*(_amounts(table, name) for name in letters), strict=True))
    grades = [dict(compress(zip(letters, row, strict=True), row)) for row in amounts]
    others = [_sums(table, WITHDRAWALS), _sums(table, PASSES)]
    sums = [sum(own.values()) for own in grades]
    if whole := _whole_of_shares(table, letters, sums):
        table.meanings[letters[0]] = "as shares of the class"
        sums, others = _as_counts(table, sums, others, whole)
    stated = table.values("gpa")
    rows = list(map(summarise, grades, sums, others[0], others[1], stated, strict=True))
    _check_against_means(table, [row.gpa for row in rows], stated)
    return dict(zip(GradeFields._fields, zip(*rows, strict=True), strict=True))


def _lumps_the_lowest(table: SourceTable) -> bool:
    """With a column such as DFW in place of F, the letters alone would give too high a mean."""
    titles = (table.place.titles[index] for index in table.match.unread)
    lumped = [title for title in titles if {"f", "df", "dfw", "dwf"} & {*header_words(title)}]
    if not lumped or not table.cells.keys().isdisjoint(["E", "F", "0.0"]):
        return False
    if "gpa" not in table:
        table.refuse(f"“{lumped[0]}” lumps several grades together, and no column gives a mean")
    table.remarks.append(f"“{lumped[0]}” lumps grades together, so only the stated mean is used.")
    return True


def summarise(
    grades: Mapping[str, float],
    graded: float | None,
    withdrawn: float | None,
    passed: float | None,
    stated: float | None = None,
) -> GradeFields:
    if math.isnan(sum(grades.values())):
        # The other letters would give a wrong mean. One that is withheld has a student at least.
        fewest = sum(1 if math.isnan(count) else count for count in grades.values())
        return GradeFields(gpa=stated, gpa_count=round(fewest))
    if not (grades or withdrawn or passed):
        return GradeFields(gpa=stated)
    apart = GradeFields(withdrawn=_whole(withdrawn), passed=_whole(passed))
    if is_pass_fail(grades, passed) and graded:
        fails = sum(count for grade, count in grades.items() if not POINTS[grade])
        failed = graded * fails / sum(grades.values())
        grades = {grade: count for grade, count in grades.items() if POINTS[grade]}
        apart, graded = apart._replace(failed=_whole(failed)), graded - failed
    gpa = round(mean_points(grades), 6) if grades else None
    return apart._replace(grades=grades or None, graded=_whole(graded), gpa=gpa)


def _whole(number: float | None) -> int | None:
    return None if number is None or math.isnan(number) else round(number)


def _amounts(table: SourceTable, name: str) -> list[float]:
    """A cell that cannot be read marks its row, and counts as nothing until the row is dropped."""
    return [found or 0 for found in table.read(amount, name)]


def _sums(table: SourceTable, grades: Sequence[str]) -> list[float | None]:
    columns = [_amounts(table, grade) for grade in grades if grade in table]
    return list(map(sum, zip(*columns, strict=True))) if columns else [None] * len(table)


def _are_shares(table: SourceTable, grades: Sequence[str]) -> bool:
    return any(
        "percent" in header_words(table.titles[name])
        or any(re.search(r"%|\.\d*[1-9]", text) for text in table.distinct(name))
        for name in grades
        if name in table
    )


def _whole_of_shares(table: SourceTable, letters: list[str], sums: list[float]) -> int:
    """100 or 1 if the letters are shares, and 0 if they are counts."""
    totals = [total for total in sums if total > 0]
    if not totals:
        return 0
    if _are_shares(table, letters):
        return 1 if median(totals) <= 1.05 else 100
    # Rounded percentages have no sign, but no campus has a hundred students in every class.
    return 100 if len(totals) > 2 and median(totals) >= 90 and max(totals) <= 104 else 0


def _as_counts(
    table: SourceTable, sums: list[float], others: list[list[Any]], whole: int
) -> tuple[list[Any], list[list[Any]]]:
    """Shares become counts where the table says how many students there were."""
    sizes = read_count(table, "graded" if "graded" in table else "enrolled")
    has_room = fmean(total for total in sums if total > 0) < 0.995 * whole

    def counts(shares: list[Any]) -> list[Any]:
        pairs = zip(shares, sizes, strict=True)
        return [None if None in (share, n) else share / whole * n for share, n in pairs]

    def is_counted(grades: Sequence[str]) -> bool:
        """Letters that fill the whole leave no share for withdrawals, so those are counts."""
        return not has_room and not _are_shares(table, grades)

    kinds = list(zip(others, (WITHDRAWALS, PASSES), strict=True))
    if "graded" not in table:  # Then the letters are shares of those who are left.
        for own in (own for own, grades in kinds if is_counted(grades)):
            pairs = zip(sizes, own, strict=True)
            sizes = [size and max(size - (_whole(apart) or 0), 1) for size, apart in pairs]
    others = [own if is_counted(grades) else counts(own) for own, grades in kinds]
    if "graded" in table and "graded" in header_words(table.titles["graded"]):
        return sizes, others
    return counts(sums), others


def _check_against_means(table: SourceTable, own: list[Any], stated: list[Any]) -> None:
    gaps = [abs(one - other) for one, other in zip(own, stated, strict=True) if one and other]
    if gaps and median(gaps) > _MOST_DISAGREEMENT:
        title = table.titles["gpa"]
        doubt = f"the letters do not give the means in “{title}”, so one or the other is misread"
        table.ask(doubt, "column", f"{title}=ignore")
