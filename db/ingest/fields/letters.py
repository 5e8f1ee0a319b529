"""A class's grades: a column for each letter, as counts or shares, or else a mean GPA."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from statistics import fmean, median
from typing import Any, NamedTuple

from db.ingest import cells, levels
from db.ingest.batches import transposed
from db.ingest.columns import Column, Header, Sample, like, likely, mostly
from db.ingest.fields import grading
from db.ingest.fields.counts import read_count, students
from db.ingest.fields.grading import IN_WORDS
from db.ingest.headers import header_words
from db.ingest.tables import SourceTable
from db.schema.scales import OTHER_MARKS, PASSES, POINTS, WITHDRAWALS, Scale, is_pass_fail


class GradeFields(NamedTuple):
    """The fields of a Report that hold its grades."""

    grades: Mapping[str, float] | None = None
    points: Mapping[str, float] | None = None
    graded: int | None = None
    gpa: float | None = None
    gpa_count: int | None = None
    withdrawn: int | None = None
    passed: int | None = None
    failed: int | None = None


LETTERS = "letters"
_IN_LETTERS = re.compile(r"[A-F][+-]?( ?/ ?[A-F][+-]?)?")
# Between the letters and a stated mean, as a share of the scale. Campuses' points differ a little.
_MOST_DISAGREEMENT = 0.07


def amount(text: str) -> float:
    """Not a number, if the registrar withheld it."""
    if cells.is_suppressed(text):
        return math.nan
    if cells.is_blank(text):
        return 0
    is_count = re.fullmatch(r"[1-9]\d{0,2}[,\s']\d{3}", text)
    found = cells.count(text) if is_count else cells.number(text.removesuffix("%").strip())
    if found < 0:
        raise ValueError("expected a number of students, or a percentage")
    return found


def _letter_fit(values: Sample) -> float:
    """A column headed 4 counts a grade beside a 3.5. Otherwise it may count an answer."""
    is_whole_number = grading.label_of(values).isdecimal()
    has_halves = any("3.5" in title for title in values.header.titles)
    return 0 if is_whole_number and not has_halves else _amounts_fit(values)


def _amounts_fit(values: Sequence[str]) -> float:
    """Where a table has both, counts say more than shares."""
    is_whole = all(re.fullmatch(r"[^.%]*(\.0+)?", text) for text in values)
    return mostly(amount)(values) and (1.5 if is_whole else 1)


def _mean(text: str) -> float:
    """ "3.6", "B+", "A-/B+" or "B+ (3.60)"."""
    if _IN_LETTERS.fullmatch(text):
        return fmean(POINTS.get(letter.strip(), 0) for letter in text.split("/"))
    return cells.number(re.sub(r"^[A-F][+-]? ?\((.*)\)$", r"\1", text).removesuffix("%"))


def _gpa(text: str, scale: Scale) -> float | None:
    """A mean of exactly nothing is how systems write that there is none."""
    value = _mean(text)
    if value and not min(scale) <= value <= max(scale):
        raise ValueError(f"expected a GPA from {scale.worst:g} to {int(scale.best)}")
    return value or None


def _column(grade: str) -> Column:
    names = [grade, *filter(None, IN_WORDS.get(grade, "").split(", "))]
    names += [grade.removesuffix(".0")]
    synonyms = ", ".join([*names, *(f"percent {name}" for name in names)])
    extras = "grade number count total students sum n distribution"
    group = LETTERS if grade in POINTS else "marks"
    return Column(grade, synonyms, amount, fits=_letter_fit, extras=extras, group=group)


GPA = Column(
    "gpa",
    "average grade, grade point average, grade points, gpa actual, grade received, average points",
    _mean,
    fits=mostly(_mean),
    looks=likely(like(_IN_LETTERS.pattern, 0.8)),
    keywords="average",
    never="expected",
    extras="average course class section actual received final overall",
)
# Beside letters or marks, an average is theirs and no rating.
_MEAN_MARK = replace(
    GPA, synonyms=f"course average, {GPA.synonyms}, average, average mark, average score"
)
_MEAN_LETTER = replace(
    GPA,
    synonyms=f"course average, {GPA.synonyms}",
    fits=lambda values: (
        GPA.fit(values) and ("gpa" in values.words or mostly(lambda t: _mean(t) < 5)(values))
    ),
)
GRADED = Column(
    "graded",
    "graded enrolled, letter grade, letter students, gpa grade, total grade, grade count, "
    "marks, total",
    students,
    extras="number count total students n",
)
COLUMNS = (*map(_column, [*POINTS, *WITHDRAWALS, *PASSES, *OTHER_MARKS]), GPA, GRADED)


def on_its_scale(columns: Sequence[Column], header: Header) -> Sequence[Column]:
    """With the grades that the admin has given, in place of the American letters."""
    if not header.hints.grades:
        # Counts of the low grades alone would give a mean of those.
        has_the_top = header.match([c for c in columns if c.name in ("A", "4.0")]).positions
        if not has_the_top:
            return [column for column in columns if column.group != LETTERS]
        return [_MEAN_LETTER if column is GPA else column for column in columns]
    found: dict[str, Sample] = {}
    amounts = [values for values in header.samples if not values or _amounts_fit(values)]
    for values in sorted(amounts, key=are_shares):
        if not header.statements[values.position]:
            found.setdefault(grading.label_of(values), values)
    own = [
        Column(label, parse=amount, locate=partial(_at, found[label].position), group=LETTERS)
        for label in grading.points_of(found, header.hints)
    ]
    labels = {column.name for column in own}
    others = (c for c in columns if c.group != LETTERS and c.name not in labels)
    return [*(_MEAN_MARK if column is GPA else column for column in others), *own]


def _at(position: int, _: Header) -> int:
    return position


def read_grades(table: SourceTable) -> dict[str, Sequence[Any]]:
    letters = [name for name, column in table.columns.items() if column.group == LETTERS]
    points = grading.points_of(letters, table.hints)
    has_distribution = LETTERS in table.match.names and not _lumps_the_lowest(table)
    fields = _read_letters(table, points) if has_distribution else _read_means(table, points)
    for name in table.cells.keys() & (
        {*OTHER_MARKS} - points.keys() if has_distribution else letters
    ):
        table.leave_out(name, "")
    return fields | {"scales": [grading.scales(table.hints)] * len(table)} if fields else {}


def _stated_means(table: SourceTable) -> list[float | None]:
    scale = grading.scale_of(table.hints)
    means = [_mean(text) for text in table.distinct("gpa") if mostly(_mean)([text])]
    if means and not table.hints.grades and median(means) > scale.best:
        top = next((top for top in (5, 7, 10, 12, 20) if max(means) <= top), 100)
        doubt = f"“{table.titles['gpa']}” runs up to {max(means):g}, so it is no American GPA"
        table.ask(doubt, "grades", f"0-{top}")
        scale = Scale(0, top)
    return table.values("gpa", parse=partial(_gpa, scale=scale))


def _read_means(table: SourceTable, points: Mapping[str, float]) -> dict[str, Sequence[Any]]:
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
    lettered = got(list(points)) if LETTERS in table.match.names else [None] * len(table)
    return {
        "gpa": _stated_means(table),
        "graded": read_count(table, "graded"),
        "gpa_count": list(map(behind, sizes, got(marks), lettered, strict=True)),
        "withdrawn": list(map(_whole, got(WITHDRAWALS))),
    }


def _read_letters(table: SourceTable, points: Mapping[str, float]) -> dict[str, Sequence[Any]]:
    letters = list(points)
    _ask_about_labels(table, letters)
    amounts = list(zip(*(_amounts(table, name) for name in letters), strict=True))
    grades = (dict(compress(zip(letters, row, strict=True), row)) for row in amounts)
    others = [_sums(table, [m for m in own if m not in points]) for own in (WITHDRAWALS, PASSES)]
    sums = [sum(row) for row in amounts]
    if whole := _whole_of_shares(table, letters, sums):
        table.meanings[letters[0]] = "as shares of the class"
        sums, others = _as_counts(table, sums, others, whole)
    stated = _stated_means(table)
    summary = partial(summarise, points if table.hints.grades else None)
    rows = list(map(summary, grades, sums, others[0], others[1], stated, strict=True))
    _check_against_means(table, [row.gpa for row in rows], stated)
    if levels.banded(letters):  # A band's middle is only near the mean of its marks.
        pairs = zip(rows, stated, strict=True)
        rows = [row._replace(gpa=mean) if row.gpa and mean else row for row, mean in pairs]
    return transposed(rows, GradeFields._fields)


def _lumps_the_lowest(table: SourceTable) -> bool:
    """With a column such as DFW in place of F, the letters alone would give too high a mean."""
    titles = (values.title for values in table.match.unread)
    lumped = [title for title in titles if {"f", "df", "dfw", "dwf"} & {*header_words(title)}]
    if table.hints.grades or not lumped or not table.cells.keys().isdisjoint(["E", "F", "0.0"]):
        return False
    if "gpa" not in table:
        table.refuse(f"“{lumped[0]}” lumps several grades together, and no column gives a mean")
    table.remarks.append(f"“{lumped[0]}” lumps grades together, so only the stated mean is used.")
    return True


def summarise(
    points: Mapping[str, float] | None,
    grades: Mapping[str, float],
    graded: float | None,
    withdrawn: float | None,
    passed: float | None,
    stated: float | None = None,
) -> GradeFields:
    """`points` are None for American letters."""
    if math.isnan(sum(grades.values())):
        # The other letters would give a wrong mean. One that is withheld has a student at least.
        fewest = sum(1 if math.isnan(count) else count for count in grades.values())
        return GradeFields(gpa=stated, gpa_count=round(fewest))
    if not (grades or withdrawn or passed):
        return GradeFields(gpa=stated)
    failed = None
    if passed and graded and not points and is_pass_fail(grades, passed):
        fails = sum(count for grade, count in grades.items() if not POINTS[grade])
        failed = graded * fails / sum(grades.values())
        grades = {grade: count for grade, count in grades.items() if POINTS[grade]}
        graded -= failed
    worth, counts = map((points or POINTS).__getitem__, grades), grades.values()
    gpa = round(math.sumprod(worth, counts) / math.fsum(counts), 6) if grades else None
    apart = _whole(withdrawn), _whole(passed), _whole(failed)
    return GradeFields(grades or None, points, _whole(graded), gpa, None, *apart)


def _whole(number: float | None) -> int | None:
    return None if number is None or math.isnan(number) else round(number)


def _amounts(table: SourceTable, name: str) -> list[float]:
    """A cell that cannot be read marks its row, and counts as nothing until the row is dropped."""
    return table.read(lambda text: amount(text) or 0, name, if_bad=0)


def _sums(table: SourceTable, grades: Sequence[str]) -> list[float | None]:
    columns = [_amounts(table, grade) for grade in grades if grade in table]
    return list(map(sum, zip(*columns, strict=True))) if columns else [None] * len(table)


def _are_shares(table: SourceTable, grades: Sequence[str]) -> bool:
    return any(_is_shared(table.titles[n], set(table.text(n))) for n in grades if n in table)


def are_shares(values: Sample) -> bool:
    return _is_shared(values.title, values)


def _is_shared(title: str, texts: Iterable[str]) -> bool:
    is_marked = "percent" in header_words(title) and not levels.banded([title])
    return is_marked or any(re.search(r"%|\.\d*[1-9]", text) for text in texts)


def _ask_about_labels(table: SourceTable, letters: list[str]) -> None:
    """A column among the letters, such as EX or HD, may be a grade that would be dropped."""
    if table.hints.grades:
        return
    header = table.match.header
    names = {at: column.name for column, at in table.match.positions.items() if column.group}
    unknown = {each.position: grading.label_of(each) for each in table.match.unread}
    names |= {
        at: label
        for at, label in unknown.items()
        if grading.may_be_a_grade(label) and _amounts_fit(header.samples[at])
    }
    top = min(at for at, name in names.items() if name in letters)
    last = max(at for at, name in names.items() if name in letters)
    block = [at for at in sorted(names) if top - 1 <= at <= last]
    columns = [header.samples[at].cells for at in block]
    amounts = {text: amount(text) for text in set().union(*columns) if mostly(amount)([text])}
    tallies = [
        {names[at]: amounts[text] for at, text in zip(block, row, strict=True) if text in amounts}
        for row in zip(*columns, strict=True)
    ]
    grading.ask_if_foreign(table, tallies, is_ordered=True)


def _whole_of_shares(table: SourceTable, letters: list[str], sums: list[float]) -> int:
    """100 or 1 if the letters are shares, and 0 if they are counts."""
    totals = [total for total in sums if total > 0]
    if not totals:
        return 0
    if _are_shares(table, letters):
        return 1 if median(totals) <= 1.05 else 100
    # Rounded percentages have no sign, but no campus has a hundred students in every class.
    sizes = read_count(table, "enrolled")
    outnumber = any(size and size < 0.8 * total for size, total in zip(sizes, sums, strict=True))
    is_telling = len(totals) > 2 or outnumber
    return 100 if is_telling and median(totals) >= 90 and max(totals) <= 104 else 0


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
    scale = grading.scale_of(table.hints)
    if gaps and median(gaps) > _MOST_DISAGREEMENT * abs(scale.best - scale.worst):
        title = table.titles["gpa"]
        doubt = f"the letters do not give the means in “{title}”, so one or the other is misread"
        table.ask(doubt, "column", f"{title}=ignore")
