"""Many reports, one class: merging co-teachers' pages, summary rows and cross-listed copies."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from db.campus.identity import Identities
from db.schema.records import Report
from db.schema.spelling import name_parts
from db.schema.text import fold

_TRUST = {"page": 0, "table": 1, "summary": 2}
_FEWEST_TO_MATCH = 5  # With fewer responses, two classes often agree by chance.
_FEWEST_EQUAL_FIGURES = 4


@dataclass(eq=False)
class Class:
    """The reports of one class, the most trusted first."""

    reports: list[Report] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # Of each report's course.
    entries: set[int] = field(default_factory=set)

    def __getitem__(self, name: str) -> Any:
        """A field, from the most trusted report that has it."""
        values = (getattr(report, name) for report in self.reports)
        return next((value for value in values if value not in (None, "", (), [])), None)

    @property
    def term(self) -> int:
        return self.reports[0].term

    @cached_property
    def section(self) -> str:
        return section_key(self.reports[0].section)

    @property
    def surnames(self) -> set[str]:
        return {surname for report in self.reports for surname in _surnames(report)}


def merge_reports(entries: Sequence[Sequence[Report]], identities: Identities) -> list[Class]:
    """`entries` run from oldest to newest. Cross-listings found are recorded in `identities`."""
    ranked = [(number, report) for number, reports in enumerate(entries) for report in reports]
    ranked.reverse()  # Of equally trusted reports, the later comes first.
    ranked.sort(key=lambda pair: _TRUST[pair[1].origin])
    slots: dict[Hashable, list[Class]] = defaultdict(list)
    for entry, report in ranked:
        course_id = identities.of(report)
        slot = slots[course_id, report.term]
        known = _class_of(report, entry, slot)
        if known is None:
            slot.append(known := Class())
        elif report.origin == "table" and entry not in known.entries and known["instructors"]:
            report = _without_corrected_names(report, known)
        known.reports.append(report)
        known.ids.append(course_id)
        known.entries.add(entry)
    return list(_join_copies([found for slot in slots.values() for found in slot], identities))


def section_key(section: str) -> str:
    """A spreadsheet turns 001 into 1."""
    return fold(section).lstrip("0")


def _figures(report: Report) -> tuple[float | None, ...]:
    return report.responded, report.enrolled, report.hours, report.rating, report.recommend


def _surnames(report: Report) -> set[str]:
    return {parts[-1] for name in report.instructors if (parts := name_parts(name))}


def _class_of(report: Report, entry: int, known: list[Class]) -> Class | None:
    """Which of the known classes of its course and term a report describes, if any."""
    section, teachers = section_key(report.section), _surnames(report)
    if section and report.term:
        for other in known:
            if other.section == section:
                return other
    possible = [other for other in known if not section or other.section in ("", section)]
    theirs = [o for o in possible if not teachers or not o.surnames or teachers & o.surnames]
    for other in possible:
        # One equal figure may be chance, so then the teachers must fit too.
        shared = _shared_figures(report, other.reports[0])
        if all(shared) and (len(shared) > 1 or theirs == [other]):
            return other
    # Rows of one table that differ are sections. Across tables the later corrects the earlier,
    # unless they state no term: then they may well be two terms.
    return next((other for other in theirs if report.term and entry not in other.entries), None)


def _shared_figures(one: Report, other: Report) -> list[bool]:
    """Whether they agree, for each figure that both give."""
    pairs = zip(_figures(one), _figures(other), strict=True)
    return [first == second for first, second in pairs if None not in (first, second)]


def _without_corrected_names(report: Report, known: Class) -> Report:
    """A later table says who taught the class. An earlier one cannot add to them."""
    return report if _surnames(report) <= known.surnames else report._replace(instructors=())


def _join_copies(classes: Iterable[Class], identities: Identities) -> Iterator[Class]:
    """The same figures, in the same term, from the same teacher, are one report filed twice."""
    alike: dict[Hashable, list[Class]] = defaultdict(list)
    for found in classes:
        candidates = alike[found.term, *_figures(found.reports[0])]
        if original := next((other for other in candidates if _is_copy(other, found)), None):
            identities.join(original.ids[0], found.ids[0])
            original.reports += found.reports
            original.ids += found.ids
        else:
            candidates.append(found)
    for candidates in alike.values():
        for found in candidates:
            pairs = sorted(
                zip(found.reports, found.ids, strict=True), key=lambda p: _TRUST[p[0].origin]
            )
            yield Class([report for report, _ in pairs], [course_id for _, course_id in pairs])


def _is_copy(one: Class, other: Class) -> bool:
    first, second = one.reports[0], other.reports[0]
    if set(first.codes) == set(second.codes) and len(first.codes) > 1:
        return first.origin != "table" or first.section == second.section
    if "table" in (first.origin, second.origin):
        # A spreadsheet has fewer figures to tell a copy from a coincidence, so more must agree.
        known = sum(figure is not None for figure in _figures(first))
        is_other_code = one.ids[0] != other.ids[0]
        agrees = (
            known >= _FEWEST_EQUAL_FIGURES
            and (first.responded or 0) >= _FEWEST_TO_MATCH
            and is_other_code
            and bool(first.title)
            and first.title == second.title
        )
    else:
        agrees = (first.hours_sd, first.recommend_sd) == (second.hours_sd, second.recommend_sd)
    return agrees and bool(one.surnames & other.surnames)
