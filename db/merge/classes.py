"""One class, and what its reports say of it together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import Any, Self

from db.schema.keys import fold, may_share_a_person, surnames
from db.schema.records import COUNT_OF, Report
from db.schema.scales import FOUR_POINT, POINTS, Scale

TableId = tuple[int, int]  # Its entry, and its place among that entry's tables.
NO_TABLE = (-1, 0)
_SAME_GPA = 0.05 / 4  # Of the scale's width. Campuses' points differ a little.


@dataclass(eq=False)
class ReportedClass:
    """The reports of one class, the most trusted first."""

    reports: list[Report] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # Of each report's course.
    tables: list[TableId] = field(default_factory=list)  # That each report came from.
    surnames: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, report: Report, course_id: str) -> Self:
        """One that no source reports as such."""
        found = cls()
        found.add(report, course_id, NO_TABLE)
        return found

    @classmethod
    def of_grades(cls, classes: Sequence[ReportedClass], section: str) -> Self:
        """Several classes' grades on one scale, as one. It has a teacher if all have the same."""
        first, reports = classes[0], [found.grades for found in classes if found.grades]
        scale = gpa_scale(reports[0])
        letters: Counter[str] = Counter()
        for found in classes:
            letters.update(found.letters)
        points: dict[str, float] = {}
        if any(report.points for report in reports):
            for report in reports:
                points |= points_of(report)
        is_one_team = all(found["instructors"] == first["instructors"] for found in classes)

        def total(name: str) -> int | None:
            counts = [getattr(report, name) for report in reports]
            return None if None in counts else sum(counts)

        pooled = Report(
            "table",
            first["codes"],
            term=first.term,
            section=section,
            instructors=(is_one_team and first["instructors"]) or (),
            grades=letters if all(report.grades for report in reports) else None,
            points=dict(sorted(points.items(), key=lambda pair: abs(pair[1] - scale.best))) or None,
            scales={"gpa": scale},
            gpa=fmean([r.gpa or 0 for r in reports], [found.weight for found in classes]),
            gpa_count=sum(found.weight for found in classes),
            graded=total("graded"),
            withdrawn=total("withdrawn"),
            passed=total("passed"),
        )
        return cls.of(pooled, first.ids[0])

    def __getitem__(self, name: str) -> Any:
        """A field, from the most trusted report that has it. Figures go through `figure`."""
        for report in self.reports:
            if (value := getattr(report, name)) not in (None, "", (), []):
                return value
        return None

    def add(self, report: Report, course_id: str, table: TableId) -> None:
        self.reports.append(report)
        self.ids.append(course_id)
        self.tables.append(table)
        self.surnames |= surnames(report.instructors)

    def may_be_taught_by(self, names: Sequence[str]) -> bool:
        """True also where either names nobody."""
        if not (self.surnames and (own := surnames(names))):
            return True
        known = (name for report in self.reports for name in report.instructors)
        return not own.isdisjoint(self.surnames) and may_share_a_person(names, known)

    @property
    def term(self) -> int:
        return self.reports[0].term

    @cached_property
    def section(self) -> str:
        return section_key(self.reports[0].section)

    @property
    def label(self) -> str:
        return f"{self['session'] or ''} {self['section'] or ''}".strip()

    @property
    def is_evaluated(self) -> bool:
        return any(report.is_evaluation for report in self.reports)

    @property
    def is_split(self) -> bool:
        """Whether several tables of one entry each have some of its students' rows."""
        pairs = zip(self.reports, self.tables, strict=True)
        parts = {(table, report.responded) for report, table in pairs if report.averaged}
        return any(
            one[0] == other[0] and one != other and rows != other_rows
            for (one, rows), (other, other_rows) in combinations(parts, 2)
        )

    def is_withheld(self, *figures: str) -> bool:
        return any(name in report.withheld for report in self.reports for name in figures)

    def giving(self, name: str) -> list[Report]:
        """The reports that a field is taken from: one, or in a table, one for each co-teacher.

        A figure that is withheld is not filled in from a report that is trusted less.
        """
        rows: dict[tuple[str, ...], Report] = {}
        leading = None
        for report, table in zip(self.reports, self.tables, strict=True):
            if getattr(report, name) in (None, (), []) and name not in report.withheld:
                continue
            if leading is None or (table == leading and report.origin == "table"):
                rows.setdefault(tuple(report.instructors), report)
                leading = table
        return list(rows.values())

    def figure(self, name: str) -> float | None:
        """Where each co-teacher has a survey of their own, each counts by its responses."""
        rows = [row for row in self.giving(name) if name not in row.withheld]
        values = [getattr(row, name) for row in rows]
        if len(set(values)) > 1:
            return fmean(values, [row.responded or 1 for row in rows])
        return values[0] if values else None

    @property
    def responded(self) -> int | None:
        """No more than stand behind any figure that is shown, as tables may differ.

        The same students answer for each co-teacher, so those counts do not add up.
        """
        if len(self.reports) == 1:
            return self.reports[0].responded

        def most(name: str) -> int | None:
            rows = (row for row in self.giving(name) if name not in row.withheld)
            return max((row.responded for row in rows if row.responded is not None), default=None)

        behind_figures = [count for count in map(most, COUNT_OF) if count is not None]
        return min(behind_figures) if behind_figures else most("responded")

    @property
    def size(self) -> int | None:
        """The fewest students that any report gives it, or that answered."""
        counts = (count for report in self.reports for count in (report.size, report.responded))
        return min((count for count in counts if count is not None), default=None)

    @property
    def grades(self) -> Report | None:
        """One report has them all, since a count from another may be of other students."""
        given = [r for r in self.reports if r.gpa is not None or r.passed or "gpa" in r.withheld]
        if not given:
            return None
        best = given[0]
        if best.gpa is None:
            return best if best.passed else None
        if best.graded is None and self.is_withheld("gpa"):
            return None  # It may be the very mean that another report shows to rest on too few.
        if best.grades:
            return best
        # Letters say more than a mean, unless that corrects them.
        scale = gpa_scale(best)
        lettered = (r for r in given if r.grades and gpa_scale(r) == scale)
        agreeing = (r for r in lettered if abs((r.gpa or 0) - best.gpa) <= _SAME_GPA * scale.width)
        return next(agreeing, best)

    @property
    def weight(self) -> int:
        """The nearest that is known to the number of students behind its GPA."""
        own = self.grades
        if own is None or own.gpa is None:
            return 1
        return own.graded or own.gpa_count or self["enrolled"] or self["responded"] or 1

    @property
    def letters(self) -> dict[str, float]:
        """How many of `weight` got each letter. A source may give shares."""
        given = (self.grades and self.grades.grades) or {}
        scale = self.weight / (sum(given.values()) or 1)
        return {grade: round(amount * scale, 3) for grade, amount in given.items() if amount}


def gpa_scale(report: Report) -> Scale:
    own = report.scales and report.scales.get("gpa")
    return Scale(*own) if own else FOUR_POINT


def points_of(report: Report) -> Mapping[str, float]:
    return report.points or POINTS


def section_key(section: str) -> str:
    """A spreadsheet turns 001 into 1."""
    return fold(section).lstrip("0")
