"""Many reports, one class: merging co-teachers' pages, summary rows and cross-listed copies."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any

from db.campus.identity import Identities
from db.schema.records import Report
from db.schema.spelling import surnames
from db.schema.text import fold

_TRUST = {"page": 0, "table": 1, "summary": 2}
_FEWEST_TO_MATCH = 5  # With fewer responses, two classes often agree by chance.
_FEWEST_EQUAL_FIGURES = 4


@dataclass(eq=False)
class Class:
    """The reports of one class, the most trusted first."""

    reports: list[Report] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # Of each report's course.
    entries: list[int] = field(default_factory=list)  # That each report came from.
    surnames: set[str] = field(default_factory=set)

    def __getitem__(self, name: str) -> Any:
        """A field, from the most trusted report that has it."""
        for report in self.reports:
            if (value := getattr(report, name)) not in (None, "", (), []):
                return value
        return None

    def add(self, report: Report, course_id: str, entry: int) -> None:
        self.reports.append(report)
        self.ids.append(course_id)
        self.entries.append(entry)
        self.surnames |= surnames(report.instructors)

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
        return not all(map(_is_only_grades, self.reports))


def merge_reports(entries: Sequence[Sequence[Report]], identities: Identities) -> list[Class]:
    """`entries` run from oldest to newest. Cross-listings found are recorded in `identities`."""
    ranked = [(number, report) for number, reports in enumerate(entries) for report in reports]
    ranked.reverse()  # Of equally trusted reports, the later comes first.
    ranked.sort(key=lambda pair: _TRUST[pair[1].origin])
    classes: dict[Hashable, list[Class]] = defaultdict(list)  # By course and term.
    sections: dict[Hashable, list[Class]] = defaultdict(list)
    for entry, report in ranked:
        course_id, section = identities.of(report), section_key(report.section)
        slot = course_id, report.term
        # Those of other stated sections cannot be it, and a large course has hundreds.
        possible = sections[slot, section] + sections[slot, ""] if section else classes[slot]
        known = _class_of(report, entry, possible) if possible else None
        if known is None:
            classes[slot].append(known := Class())
            sections[slot, section].append(known)
        elif report.origin == "table" and entry not in known.entries:
            report = _without_corrected_names(report, known)
        known.add(report, course_id, entry)
    merged = [found for own in classes.values() for found in own]
    for found in merged:
        _pool_co_teachers(found)
    return list(_join_copies(merged, identities))


def section_key(section: str) -> str:
    """A spreadsheet turns 001 into 1."""
    return fold(section).lstrip("0")


def _figures(report: Report) -> tuple[float | None, ...]:
    return report.responded, report.enrolled, report.hours, report.rating, report.recommend


def _is_only_grades(report: Report) -> bool:
    """Or of a class whose grades are withheld."""
    said = report.responded, report.hours, report.rating, report.recommend, report.instructor_rating
    return report.origin == "table" and said.count(None) == len(said) and not report.comments


def _class_of(report: Report, entry: int, known: list[Class]) -> Class | None:
    """Which of the known classes of its course and term a report describes, if any."""
    section, teachers = section_key(report.section), surnames(report.instructors)
    possible = [other for other in known if _may_be(report, entry, other)]
    if section and report.term:
        same = [other for other in possible if other.section == section]
        if same:
            return max(same, key=lambda other: _likeness(report, other))
    theirs = [o for o in possible if not teachers or not o.surnames or teachers & o.surnames]
    for other in possible:
        # One equal figure may be chance, so then the teachers must fit too.
        shared = _shared_figures(report, other.reports[0])
        if _is_only_grades(report) != _is_only_grades(other.reports[0]):
            continue
        if report.grades and report.grades == other.reports[0].grades and other in theirs:
            return other
        if all(shared) and (len(shared) > 1 or theirs == [other]) and not report.grades:
            return other
    # Rows of one table that differ are sections. Across tables the later corrects the earlier,
    # unless they state no term: then they may well be two terms.
    earlier = (other for other in theirs if report.term and entry not in other.entries)
    # Grades that name no teacher are not put down to whoever was evaluated.
    return next(
        (
            other
            for other in earlier
            if _is_only_grades(report) != other.is_evaluated
            or bool(teachers) == bool(other.surnames)
        ),
        None,
    )


def _likeness(report: Report, other: Class) -> tuple[int, bool]:
    is_same_teacher = bool(surnames(report.instructors) & other.surnames)
    return sum(_shared_figures(report, other.reports[0])), is_same_teacher


def _may_be(report: Report, entry: int, other: Class) -> bool:
    if report.session and other["session"] not in (None, report.session):
        return False
    pairs = zip(other.reports, other.entries, strict=True)
    beside = (each for each, source in pairs if source == entry and each.origin == "table")
    return report.origin != "table" or not any(_count_others(report, each) for each in beside)


def _count_others(row: Report, other: Report) -> bool:
    """Two rows of one table that differ are of other students, unless they are co-teachers'."""
    is_same_teacher = tuple(row.instructors) == tuple(other.instructors)
    return row.grades != other.grades or (is_same_teacher and not all(_shared_figures(row, other)))


def _pool_co_teachers(found: Class) -> None:
    """Where each teacher has a survey of their own, the class's figures rest on them all."""
    first = found.reports[0]
    if len(found.reports) == 1 or first.origin != "table":
        return
    pairs = zip(found.reports, found.entries, strict=True)
    rows = [report for report, entry in pairs if entry == found.entries[0]]
    latest = {tuple(report.instructors): report for report in reversed(rows)}.values()
    pooled: dict[str, Any] = {}
    for name in ("hours", "rating", "recommend"):
        given = [
            (getattr(r, name), r.responded or 1) for r in latest if getattr(r, name) is not None
        ]
        if len({value for value, _ in given}) > 1:
            pooled[name] = fmean(*zip(*given, strict=True))
    # The same students answer for each teacher, so their counts do not add up.
    responded = max((r.responded for r in latest if r.responded is not None), default=None)
    own = first.responded if first.instructor_responses is None else first.instructor_responses
    found.reports[0] = first._replace(responded=responded, instructor_responses=own, **pooled)


def _shared_figures(one: Report, other: Report) -> list[bool]:
    """Whether they agree, for each figure that both give."""
    pairs = zip(_figures(one), _figures(other), strict=True)
    return [first == second for first, second in pairs if None not in (first, second)]


def _without_corrected_names(report: Report, known: Class) -> Report:
    """A later table of the same kind says who taught the class. An earlier cannot add to them."""
    is_corrected = known.surnames and _is_only_grades(report) != known.is_evaluated
    adds_someone = not surnames(report.instructors) <= known.surnames
    return report._replace(instructors=()) if is_corrected and adds_someone else report


def _join_copies(classes: Iterable[Class], identities: Identities) -> Iterator[Class]:
    """The same figures, in the same term, from the same teacher, are one report filed twice."""
    alike: dict[Hashable, list[Class]] = defaultdict(list)
    for found in classes:
        first = found.reports[0]
        # Rows with few figures are very often alike, and are copies only under the same codes.
        is_sparse = first.origin == "table" and _known_figures(first) < _FEWEST_EQUAL_FIGURES
        apart = (
            (frozenset(first.codes), first.session, first.section, first.gpa) if is_sparse else ()
        )
        candidates = alike[found.term, apart, *_figures(first)]
        original = next((other for other in candidates if _is_copy(other, found)), None)
        if original and identities.join(original.ids[0], found.ids[0]):
            for each in zip(found.reports, found.ids, found.entries, strict=True):
                original.add(*each)
        else:
            candidates.append(found)
    for candidates in alike.values():
        for found in candidates:
            own = zip(found.reports, found.ids, found.entries, strict=True)
            ranked = Class()
            for each in sorted(own, key=lambda each: _TRUST[each[0].origin]):
                ranked.add(*each)
            yield ranked


def _known_figures(report: Report) -> int:
    return sum(figure is not None for figure in _figures(report))


def _is_copy(one: Class, other: Class) -> bool:
    first, second = one.reports[0], other.reports[0]
    if set(first.codes) == set(second.codes) and len(first.codes) > 1:
        is_same = (first.section, first.grades) == (second.section, second.grades)
        return first.origin != "table" or (is_same and one.ids[0] != other.ids[0])
    if "table" in (first.origin, second.origin):
        # A spreadsheet has fewer figures to tell a copy from a coincidence, so more must agree.
        is_other_code = one.ids[0] != other.ids[0]
        agrees = (
            _known_figures(first) >= _FEWEST_EQUAL_FIGURES
            and (first.responded or 0) >= _FEWEST_TO_MATCH
            and is_other_code
            and bool(first.title)
            and first.title == second.title
        )
    else:
        agrees = (first.hours_sd, first.recommend_sd) == (second.hours_sd, second.recommend_sd)
    return agrees and bool(one.surnames & other.surnames)
