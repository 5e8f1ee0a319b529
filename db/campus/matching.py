"""Which reports are of one class: co-teachers' rows, corrections, and cross-listed copies.

The reports have passed the gate, so what a small group said cannot decide a match.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from db.campus.classes import Class, TableId, section_key
from db.campus.identity import Identities
from db.schema.records import Report
from db.schema.spelling import surnames

_TRUST = {"page": 0, "table": 1, "summary": 2}
_FEWEST_TO_MATCH = 5  # With fewer responses, two classes often agree by chance.
_FEWEST_EQUAL_FIGURES = 4
_FEWEST_EQUAL_LETTERS = 3


def merge_reports(entries: Sequence[Sequence[Report]], identities: Identities) -> list[Class]:
    """`entries` run from oldest to newest. Cross-listings found are recorded in `identities`."""
    ranked = [((number, r.table), r) for number, reports in enumerate(entries) for r in reports]
    ranked.reverse()  # Of equally trusted reports, the later comes first.
    ranked.sort(key=lambda pair: _TRUST[pair[1].origin])
    classes: dict[Hashable, list[Class]] = defaultdict(list)  # By course and term.
    sections: dict[Hashable, list[Class]] = defaultdict(list)
    for table, report in ranked:
        course_id, section = identities.of(report), section_key(report.section)
        slot = course_id, report.term
        # Those of other stated sections cannot be it, and a large course has hundreds.
        possible = sections[slot, section] + sections[slot, ""] if section else classes[slot]
        known = _class_of(report, table, possible) if possible else None
        if known is None:
            classes[slot].append(known := Class())
            sections[slot, section].append(known)
        elif report.origin == "table" and table not in known.tables:
            report = _without_corrected_names(report, known)
        known.add(report, course_id, table)
    return list(_join_copies((found for own in classes.values() for found in own), identities))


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


def _class_of(report: Report, table: TableId, known: list[Class]) -> Class | None:
    """Which of the known classes of its course and term a report describes, if any."""
    section, teachers = section_key(report.section), surnames(report.instructors)
    possible = [other for other in known if _may_be(report, table, other)]
    if section and report.term:
        same = [other for other in possible if other.section == section]
        if same:
            return max(same, key=lambda other: _likeness(report, other))
    theirs = [o for o in possible if not teachers or not o.surnames or teachers & o.surnames]
    for other in possible:
        if _has_same_figures(report, other.reports[0], other in theirs, theirs == [other]):
            return other
    # Rows of one table that differ are sections. Across tables the later corrects the earlier,
    # unless they state no term: then they may well be two terms.
    earlier = (other for other in theirs if report.term and table not in other.tables)
    # Grades that name no teacher are not put down to whoever was evaluated.
    return next(
        (
            other
            for other in earlier
            if report.is_evaluation == other.is_evaluated or bool(teachers) == bool(other.surnames)
        ),
        None,
    )


def _has_same_figures(one: Report, other: Report, teachers_fit: bool, is_only_fit: bool) -> bool:
    """The fewer figures that agree, the better the teachers must fit."""
    shared = _shared_figures(one, other)
    if one.is_evaluation != other.is_evaluation:
        return False
    if one.grades:
        return teachers_fit and one.grades == other.grades
    if not all(shared) or not all(_agreement((one.gpa, one.graded), (other.gpa, other.graded))):
        return False
    if teachers_fit:
        return len(shared) > 1 or is_only_fit
    # Then they would be co-teachers. Means of each teacher's own students agree only by chance.
    are_of_a_class = not (one.averaged or other.averaged)
    has_scores = bool(_agreement(_scores(one), _scores(other)))
    return are_of_a_class and has_scores and len(shared) > (1 if one.term else 2)


def _likeness(report: Report, other: Class) -> tuple[int, bool]:
    is_same_teacher = bool(surnames(report.instructors) & other.surnames)
    return sum(_shared_figures(report, other.reports[0])), is_same_teacher


def _may_be(report: Report, table: TableId, other: Class) -> bool:
    if report.session and other["session"] not in (None, report.session):
        return False
    pairs = zip(other.reports, other.tables, strict=True)
    beside = (each for each, own in pairs if own == table and each.origin == "table")
    return report.origin != "table" or not any(_count_others(report, each) for each in beside)


def _count_others(row: Report, other: Report) -> bool:
    """Whether two rows of one table are of different students."""
    if row.grades and other.grades and row.grades != other.grades:
        return True
    if tuple(row.instructors) != tuple(other.instructors):
        return bool(row.grades) != bool(other.grades)  # They may be co-teachers'.
    # With no term, equal rows are a teacher's classes in different terms.
    if not row.term or row.graded != other.graded or not all(_shared_figures(row, other)):
        return True
    # Otherwise one repeats the other, unless two sections could well be so alike.
    is_telling = any(_scores(row)) or len(row.grades or ()) >= _FEWEST_EQUAL_LETTERS
    return not (row.section or is_telling)


def _without_corrected_names(report: Report, known: Class) -> Report:
    """A later table of the same kind says who taught the class. An earlier cannot add to them."""
    is_corrected = known.surnames and report.is_evaluation == known.is_evaluated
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
            for each in zip(found.reports, found.ids, found.tables, strict=True):
                original.add(*each)
        else:
            candidates.append(found)
    for candidates in alike.values():
        for found in candidates:
            own = zip(found.reports, found.ids, found.tables, strict=True)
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
        spreads = [(each.hours_sd, each.recommend_sd) for each in (first, second)]
        agrees = any(_scores(first)) and spreads[0] == spreads[1]
    return agrees and bool(one.surnames & other.surnames)
