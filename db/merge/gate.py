"""The one gate between what students said or got, and everything that is shown or fitted.

Each figure is judged by the count of students in its own report, before any merging, so it cannot
borrow the count of another. What is withheld is erased here. Hiding it later would not do, because
a total that included it would give it back to anyone who subtracts the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from db.merge.classes import ReportedClass, gpa_scale
from db.schema.records import COUNT_OF, Report
from db.schema.scales import Scale, fewest_students

# Each figure, and the fields of a report that would give it away.
_FIELDS = {
    "hours": ("hours", "hours_sd"),
    "rating": ("rating",),
    "recommend": ("recommend", "recommend_sd"),
    "instructor_rating": ("instructor_rating",),
    "summary_polarity": ("summary_polarity", "summary_polarity_sd"),
    "summary_gem": ("summary_gem",),
    "gpa": ("gpa", "grades"),
    "passed": ("passed",),
    "failed": ("failed",),
}
_GRADES, _SUMMARIES = ("gpa", "passed", "failed"), ("summary_polarity", "summary_gem")
POOLED_SECTION = "pooled"


class Remark(NamedTuple):
    """A comment, as far as it is known where it comes from."""

    course_id: str
    term: int
    found: ReportedClass | None
    text: str
    students: int  # In the smallest group that its writer may belong to.


@dataclass(frozen=True)
class Gate:
    least: int  # The config's `min_responses`.

    def admits(self, students: int | None) -> bool:
        """A figure that nothing counts is taken as its publisher gave it."""
        return students is None or students >= self.least

    def report(self, report: Report) -> Report:
        given = (name for name in _FIELDS if getattr(report, name) is not None)
        return _without(report, [name for name in given if not self.admits(_behind(report, name))])

    def sections(self, classes: list[ReportedClass]) -> list[ReportedClass]:
        """A course's classes in one term, once their reports have passed and been merged."""
        for found, size in _sizes(classes).items():
            found.reports = [self._in_class(report, found, size) for report in found.reports]
        return classes + (_pool_unanimous(classes) if self.least > 1 else [])

    def is_small(self, found: ReportedClass, comments: int) -> bool:
        """Whether to say that it is withheld. Its responses decide, if they are counted."""
        if found.responded is not None:
            return not self.admits(found.responded)
        if found.is_withheld(*(COUNT_OF if found.is_evaluated else _GRADES)):
            return True
        return not self.admits(found.size if found.is_evaluated else found.size or comments or None)

    def remarks(self, remarks: Iterable[Remark]) -> list[Remark]:
        """Each under the narrowest label that enough share: its class, its term or its course.

        A term's only comment would point to its writer, however many gave scores.
        """
        left = [remark for remark in remarks if self.admits(remark.students)]
        shown: list[Remark] = []
        for wider in ({}, {"found": None}, {"term": 0}):
            left = [remark._replace(**wider) for remark in left]
            sizes = Counter(map(_label, left))
            shown += (remark for remark in left if self.admits(sizes[_label(remark)]))
            left = [remark for remark in left if not self.admits(sizes[_label(remark)])]
        return shown

    def _in_class(self, report: Report, found: ReportedClass, size: int | None) -> Report:
        """A figure with no count of its own rests on no more students than its class has."""
        few: list[str] = []
        if not self.admits(size):
            few += (name for name in _FIELDS if not _is_counted(report, name))
        if not self.admits(max(len(each.comments) for each in found.reports) or None):
            few += _SUMMARIES
        return _without(report, [name for name in few if getattr(report, name) is not None])


def _sizes(classes: list[ReportedClass]) -> dict[ReportedClass, int | None]:
    """With no size of its own, that of the smallest class which another table may mean by it."""
    sizes = {found: found.size for found in classes}
    if None not in sizes.values():
        return sizes
    smallest_first = defaultdict(list)
    for found in sorted(classes, key=lambda each: sizes[each] or 0):
        if sizes[found] is not None:
            smallest_first[found.is_evaluated].append(found)

    @cache
    def smallest(is_evaluated: bool, has_section: bool, names: tuple[str, ...]) -> int | None:
        others = (c for c in smallest_first[not is_evaluated] if not (has_section and c.section))
        return next((other.size for other in others if other.may_be_taught_by(names)), None)

    return sizes | {
        found: smallest(found.is_evaluated, bool(found.section), tuple(found["instructors"] or ()))
        for found, size in sizes.items()
        if size is None
    }


def _label(remark: Remark) -> tuple[str, int, ReportedClass | None]:
    return remark.course_id, remark.term, remark.found


def _without(report: Report, figures: Sequence[str]) -> Report:
    if not figures:
        return report
    erased = dict.fromkeys(field for name in figures for field in _FIELDS[name])
    return report._replace(withheld=(*report.withheld, *figures), **erased)  # type: ignore[arg-type]


def _first_known(*counts: int | None) -> int | None:
    return next((count for count in counts if count is not None), None)


def _is_counted(report: Report, figure: str) -> bool:
    if figure in _GRADES:
        return _first_known(report.graded, report.gpa_count, report.enrolled) is not None
    return _answered(report, figure) is not None


def _answered(report: Report, figure: str) -> int | None:
    """Students skip questions, so each may have its own count."""
    return _first_known(getattr(report, COUNT_OF.get(figure, "responded")), report.responded)


def _behind(report: Report, figure: str) -> int | None:
    """How many students a figure rests on."""
    if figure not in _GRADES:
        return _first_known(_answered(report, figure), report.size)
    if figure != "gpa":
        return getattr(report, figure) or None
    if report.graded is not None:
        return report.graded
    if report.gpa_count is not None:
        return report.gpa_count
    if report.enrolled is not None:
        return report.enrolled - (report.withdrawn or 0) - (report.passed or 0)
    return fewest_students(report.grades) if report.grades else report.responded


def _is_unanimous(report: Report) -> bool:
    if report.grades:
        return sum(map(bool, report.grades.values())) == 1
    scale = gpa_scale(report)
    return report.gpa in (scale.worst, scale.best)


def _pool_unanimous(classes: list[ReportedClass]) -> list[ReportedClass]:
    """Where everyone got the same grade, a class's figures are each student's own.

    To leave such classes out would lower their course's GPA, so they are pooled with a mixed class
    of the same term and scale, which gives up its own figures too. With none, they are withheld.
    """
    by_scale: dict[Scale, dict[ReportedClass, Report]] = defaultdict(dict)
    for found in classes:
        if (own := found.grades) and own.gpa is not None:
            by_scale[gpa_scale(own)][found] = own
    return [pooled for graded in by_scale.values() for pooled in _pool(graded)]


def _pool(graded: dict[ReportedClass, Report]) -> list[ReportedClass]:
    pool = [found for found, report in graded.items() if _is_unanimous(report)]
    if not pool:
        return []
    teachers = {name for found in pool for name in found.surnames}
    partner = min(
        (found for found, report in graded.items() if not _is_unanimous(report)),
        key=lambda found: (found.surnames != teachers, found.weight),
        default=None,
    )
    pooled = []
    if partner:
        pool.append(partner)
        pooled.append(ReportedClass.of_grades(pool, POOLED_SECTION))
    for found in pool:
        found.reports = [_without(report, _GRADES) for report in found.reports]
    return pooled
