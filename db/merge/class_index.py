"""Finding the classes whose figures a report may repeat, without comparing it with each.

A file with no terms puts thousands of classes under one course.
"""

from collections import defaultdict
from collections.abc import Hashable
from itertools import compress

from db.merge.classes import ReportedClass
from db.schema.records import Report

type Figures = tuple[Hashable, ...]  # None for each that is not given.
type Mask = tuple[bool, ...]


class ClassIndex:
    """Classes in the order added, looked up by the figures of each one's first report."""

    def __init__(self) -> None:
        self.classes: list[ReportedClass] = []
        self._groups: dict[Mask, _Group] = {}

    def add(self, found: ReportedClass) -> None:
        self.classes.append(found)

    def agreeing(self, report: Report) -> list[ReportedClass]:
        """Those that differ from it in no figure that both give, and have its letters if any."""
        grouped = sum(len(group.rows) for group in self._groups.values())
        for position in range(grouped, len(self.classes)):
            first = self.classes[position].reports[0]
            figures = _figures(first, _letters(first))
            self._groups.setdefault(_given(figures), _Group()).rows.append((position, figures))
        # Letters are compared in place of their count, which two files may reckon differently.
        letters = _letters(report)
        wanted = _figures(report._replace(graded=None) if letters else report, letters or None)
        asked = _given(wanted)
        positions = (
            position
            for given, group in self._groups.items()
            for position in group.equal_to(wanted, tuple(map(min, given, asked, strict=True)))
        )
        return [self.classes[position] for position in sorted(positions)]


class _Group:
    """Classes that give the same figures, hashed by each subset of them that is asked about."""

    def __init__(self) -> None:
        self.rows: list[tuple[int, Figures]] = []
        self._positions: dict[Mask, dict[Figures, list[int]]] = defaultdict(dict)
        self._hashed: dict[Mask, int] = defaultdict(int)

    def equal_to(self, wanted: Figures, compared: Mask) -> list[int]:
        positions = self._positions[compared]
        for position, figures in self.rows[self._hashed[compared] :]:
            positions.setdefault(tuple(compress(figures, compared)), []).append(position)
        self._hashed[compared] = len(self.rows)
        return positions.get(tuple(compress(wanted, compared)), [])


def _letters(report: Report) -> frozenset[tuple[str, float]]:
    return frozenset((report.grades or {}).items())


def _figures(report: Report, letters: Hashable) -> Figures:
    scores = report.hours, report.rating, report.recommend
    return report.responded, report.enrolled, *scores, letters, report.gpa, report.graded


def _given(figures: Figures) -> Mask:
    return tuple(figure is not None for figure in figures)
