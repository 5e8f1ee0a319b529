"""Which reports are of one class: co-teachers' rows, corrections, and cross-listed copies.

The reports have passed the gate, so what a small group said cannot decide a match.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, permutations

from db.merge.class_index import ClassIndex
from db.merge.classes import ReportedClass, TableId, section_key
from db.merge.identity import Identities
from db.schema.keys import may_share_a_person, surnames
from db.schema.records import Report

_TRUST = {"page": 0, "table": 1, "summary": 2}
_FEWEST_TO_MATCH = 5  # With fewer responses, two classes often agree by chance.
_FEWEST_EQUAL_FIGURES = 4
_FEWEST_EQUAL_LETTERS = 3
_LARGE = 25  # Two classes of this many students seldom have the same figures by chance.

Filed = tuple[TableId, Report]


def merge_reports(
    entries: Sequence[Sequence[Report]], identities: Identities
) -> list[ReportedClass]:
    """`entries` run from oldest to newest. Cross-listings found are recorded in `identities`."""
    filed = [((number, r.table), r) for number, reports in enumerate(entries) for r in reports]
    ranked = _without_totals(filed, identities)
    ranked.reverse()  # Of equally trusted reports, the later comes first.
    ranked.sort(key=lambda pair: _TRUST[pair[1].origin])
    classes: dict[Hashable, ClassIndex] = defaultdict(ClassIndex)  # By course and term.
    sections: dict[Hashable, ClassIndex] = defaultdict(ClassIndex)
    for table, report in ranked:
        course_id, section = identities.of(report), section_key(report.section)
        slot = course_id, report.term
        # Those of other stated sections cannot be it, and a large course has hundreds.
        possible = [sections[slot, section], sections[slot, ""]] if section else [classes[slot]]
        possible = [index for index in possible if index.classes]
        known = _class_of(report, table, possible) if possible else None
        if known is None:
            classes[slot].add(known := ReportedClass())
            sections[slot, section].add(known)
        elif report.origin == "table" and table not in known.tables:
            report = _without_corrected_names(report, known)
        known.add(report, course_id, table)
    return list(_join_copies((c for own in classes.values() for c in own.classes), identities))


def _without_totals(filed: list[Filed], identities: Identities) -> list[Filed]:
    """A row that sums up another table's sections would count them twice, and undo the gate."""
    slots: dict[Hashable, dict[TableId, list[Report]]] = defaultdict(lambda: defaultdict(list))
    for table, report in filed:
        if report.term:
            slot = identities.of(report), report.term, report.session, report.is_evaluation
            slots[slot][table].append(report)
    totals = {
        id(report)
        for tables in slots.values()
        for own, other in permutations(tables.values(), 2)
        for report in own
        if not report.section and _sums_up(report, own, other)
    }
    return [(table, report) for table, report in filed if id(report) not in totals]


def _sums_up(report: Report, own: list[Report], other: list[Report]) -> bool:
    """It is its table's only row for what the other has several of, each of fewer students."""

    def covered(rows: list[Report]) -> list[Report]:
        names = report.instructors
        return [row for row in rows if not names or may_share_a_person(names, row.instructors)]

    def students(row: Report) -> int:
        return row.responded or row.size or 0

    parts = covered(other)
    is_larger = all(0 < students(part) < students(report) for part in parts)
    return len(parts) > 1 and len(covered(own)) == 1 and is_larger


def _counts(report: Report) -> tuple[int | None, ...]:
    return report.responded, report.enrolled


def _scores(report: Report) -> tuple[float | None, ...]:
    return report.hours, report.rating, report.recommend


def _figures(report: Report) -> tuple[float | None, ...]:
    return *_counts(report), *_scores(report)


def _agreement(one: Sequence[float | None], other: Sequence[float | None]) -> list[bool]:
    """For each figure that both give."""
    pairs = zip(one, other, strict=True)
    return [first == second for first, second in pairs if None not in (first, second)]


def _shared_figures(one: Report, other: Report) -> list[bool]:
    return _agreement(_figures(one), _figures(other))


def _class_of(report: Report, table: TableId, known: list[ClassIndex]) -> ReportedClass | None:
    """Which of the known classes of its course and term a report describes, if any."""
    section, teachers = section_key(report.section), surnames(report.instructors)

    def every() -> Iterator[ReportedClass]:
        return chain.from_iterable(index.classes for index in known)

    def is_theirs(other: ReportedClass) -> bool:
        return other.may_be_taught_by(report.instructors) and _may_be(report, table, other)

    if section and report.term:
        same = [c for c in every() if c.section == section and _may_be(report, table, c)]
        if same:
            return max(same, key=lambda other: _likeness(report, other))
    for other in (other for index in known for other in index.agreeing(report)):
        if not _may_be(report, table, other):
            continue
        if not other.may_be_taught_by(report.instructors):
            if _are_co_teachers(report, other.reports[0]):
                return other
            continue
        equal = _equal_figures(report, other.reports[0])
        # One equal figure may be chance, so then no other class may fit.
        if equal >= 2 or (equal >= 0 and not any(is_theirs(c) for c in every() if c is not other)):
            return other
    # Rows of one table that differ are sections. Across tables the later corrects the earlier,
    # unless they state no term: then they may well be two terms.
    if not report.term:
        return None
    earlier = (other for other in every() if table not in other.tables and is_theirs(other))
    # Grades that name no teacher are not put down to whoever was evaluated.
    return next(
        (
            other
            for other in earlier
            if report.is_evaluation == other.is_evaluated or bool(teachers) == bool(other.surnames)
        ),
        None,
    )


def _equal_figures(one: Report, other: Report) -> int:
    """How many both give, or -1 if they differ in any or in kind."""
    shared = _shared_figures(one, other)
    if one.grades:
        shared += [_have_same_letters(one, other)] * max(len(one.grades), 2)
    else:
        shared += _agreement((one.gpa, one.graded), (other.gpa, other.graded))
    return len(shared) if all(shared) and one.is_evaluation == other.is_evaluation else -1


def _have_same_letters(one: Report, other: Report) -> bool:
    """The same bands can hold different marks, which a stated mean then shows."""
    return (one.grades, one.gpa) == (other.grades, other.gpa)


def _are_co_teachers(one: Report, other: Report) -> bool:
    """For different teachers, and no section. Their figures must agree beyond chance."""
    if one.averaged or other.averaged:  # Those are means of each one's own students.
        return False
    equal, is_large = _equal_figures(one, other), (one.responded or one.graded or 0) >= _LARGE
    if not any(_agreement(_scores(one), _scores(other))):
        return bool(one.term) and is_large and len(one.grades or ()) > 2 and equal > 0
    return equal >= (2 if one.term and is_large else 3)


def _likeness(report: Report, other: ReportedClass) -> tuple[int, bool]:
    is_same_teacher = bool(surnames(report.instructors) & other.surnames)
    return sum(_shared_figures(report, other.reports[0])), is_same_teacher


def _may_be(report: Report, table: TableId, other: ReportedClass) -> bool:
    if report.session and other["session"] not in (None, report.session):
        return False
    pairs = zip(other.reports, other.tables, strict=True)
    beside = (each for each, own in pairs if own == table and each.origin == "table")
    return report.origin != "table" or not any(_are_other_students(report, each) for each in beside)


def _are_other_students(row: Report, other: Report) -> bool:
    """For two rows of one table."""
    if row.grades and other.grades and not _have_same_letters(row, other):
        return True
    if tuple(row.instructors) != tuple(other.instructors):
        return bool(row.grades) != bool(other.grades)  # They may be co-teachers'.
    # With no term, equal rows are a teacher's classes in different terms.
    if not row.term or row.graded != other.graded or not all(_shared_figures(row, other)):
        return True
    # Otherwise one repeats the other, unless two sections could well be so alike.
    is_telling = any(_scores(row)) or len(row.grades or ()) >= _FEWEST_EQUAL_LETTERS
    return not (row.section or is_telling)


def _without_corrected_names(report: Report, known: ReportedClass) -> Report:
    """A later table of the same kind says who taught the class. An earlier cannot add to them."""
    is_corrected = known.surnames and report.is_evaluation == known.is_evaluated
    adds_someone = not surnames(report.instructors) <= known.surnames
    return report._replace(instructors=()) if is_corrected and adds_someone else report


def _join_copies(
    classes: Iterable[ReportedClass], identities: Identities
) -> Iterator[ReportedClass]:
    """The same figures, in the same term, from the same teacher, are one report filed twice."""
    alike: dict[Hashable, list[ReportedClass]] = defaultdict(list)
    for found in classes:
        first = found.reports[0]
        # Rows with few figures are very often alike, and are copies only if cross-listed alike.
        is_sparse = first.origin == "table" and _known_figures(first) < _FEWEST_EQUAL_FIGURES
        apart = (
            (frozenset(first.codes), first.session, first.section, first.gpa) if is_sparse else ()
        )
        candidates = alike[found.term, apart, *_figures(first)]
        copied = [] if is_sparse and len(first.codes) == 1 else candidates
        original = next((other for other in copied if _is_copy(other, found)), None)
        if original and identities.join(original.ids[0], found.ids[0]):
            for each in zip(found.reports, found.ids, found.tables, strict=True):
                original.add(*each)
        else:
            candidates.append(found)
    for candidates in alike.values():
        for found in candidates:
            own = zip(found.reports, found.ids, found.tables, strict=True)
            ranked = ReportedClass()
            for each in sorted(own, key=lambda each: _TRUST[each[0].origin]):
                ranked.add(*each)
            yield ranked


def _known_figures(report: Report) -> int:
    return sum(figure is not None for figure in _figures(report))


def _is_copy(one: ReportedClass, other: ReportedClass) -> bool:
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
        spreads = [(each.hours_sd, each.recommend_sd) for each in (first, second)]
        agrees = any(_scores(first)) and spreads[0] == spreads[1]
    return agrees and bool(one.surnames & other.surnames)
