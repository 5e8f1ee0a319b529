"""Classes' grades, with each GPA put from 0 to 4, and the scales that they were given on.

Three quarters of one scale is not three quarters of another, so scales are never averaged. A course
has the scale of its latest grades, and the campus that of most of its courses.
"""

import json
from collections import Counter, defaultdict
from typing import NamedTuple

from db.merge.classes import ReportedClass, gpa_scale, points_of
from db.merge.tables.offerings import numbered
from db.merge.tidy import Merged, Tables
from db.output import counted
from db.schema.campus import EarlierGrades, GradeLabel, Grades
from db.schema.records import Report
from db.schema.scales import FOUR_POINT, Scale, a_share, gpa_range, stored_gpa


class _Graded(NamedTuple):
    offering_id: int
    course_id: str
    found: ReportedClass
    report: Report
    scale: Scale


def tables(merged: Merged) -> Tables:
    graded = [
        _Graded(offering_id, course_id, found, report, gpa_scale(report))
        for offering_id, course_id, found in numbered(merged)
        if (report := found.grades)
    ]
    of_course = _course_scales(graded)
    of_campus = _campus_scale(merged, of_course)
    current, earlier = list[Grades](), list[Grades]()
    for each in graded:
        latest = of_course.get(each.course_id, each.scale)
        # Passes are passes on any scale.
        scale = latest if each.report.gpa is None else each.scale
        row = _row(each, scale, merged.is_short(each.found.term), scale == of_campus)
        (current if scale == latest else earlier).append(row)
    _note_other_scales(merged, of_campus, of_course, earlier)
    return {Grades: current, EarlierGrades: earlier, GradeLabel: _labels(graded)}


def _course_scales(graded: list[_Graded]) -> dict[str, Scale]:
    """For each course with a GPA: the scale of most classes in its latest term."""
    uses = Counter(
        (each.course_id, each.found.term, each.scale)
        for each in graded
        if each.report.gpa is not None
    )
    latest_last = sorted(uses, key=lambda use: (use[1], uses[use]))
    return {course_id: scale for course_id, _, scale in latest_last}


def _campus_scale(merged: Merged, of_course: dict[str, Scale]) -> Scale:
    """Running courses decide, so that a campus that changes its scale is soon on the new one."""
    every = Counter(of_course.values())
    running = Counter(
        scale for key, scale in of_course.items() if merged.courses.by_id[key].running
    )
    return max(every, key=lambda scale: (running[scale], every[scale]), default=FOUR_POINT)


def _row(each: _Graded, scale: Scale, short: bool, comparable: bool) -> Grades:
    found, report = each.found, each.report
    return Grades(
        each.offering_id,
        each.course_id,
        found.term,
        short,
        # Beside a few letters, their number would tell whether one of them is an F.
        graded=None if {"gpa", "failed"} & {*report.withheld} else report.graded,
        gpa=None if report.gpa is None else stored_gpa(report.gpa, scale),
        letters=json.dumps(found.letters) if report.grades else None,
        a_share=a_share(report.grades, report.points) if report.grades else None,
        withdrawn=report.withdrawn,
        passed=report.passed,
        failed=report.failed,
        weight=found.weight,
        worst=scale.worst,
        best=scale.best,
        comparable=comparable,
    )


def _labels(graded: list[_Graded]) -> list[GradeLabel]:
    points: dict[Scale, dict[str, float]] = defaultdict(dict)
    for each in graded:
        if each.report.grades:
            points[each.scale] |= points_of(each.report)
    return [
        GradeLabel(scale.worst, scale.best, label, own[label])
        for scale, own in points.items()
        for label in sorted(own, key=own.__getitem__, reverse=not scale.is_inverted)
    ]


def _note_other_scales(
    merged: Merged, of_campus: Scale, of_course: dict[str, Scale], earlier: list[Grades]
) -> None:
    courses = merged.courses.by_id
    if others := [key for key, scale in of_course.items() if scale != of_campus]:
        merged.note(
            f"Most grades run from {gpa_range(of_campus)}, but not those of "
            f"{counted(len(others), 'course')}, such as {courses[others[0]].code} "
            f"({gpa_range(of_course[others[0]])}). Each shows its own grades, which are left out "
            "of forecasts, GEM and averages over courses. If a file's scale is wrong, add it "
            "again with --grades."
        )
    if earlier:
        first = earlier[0]
        merged.note(
            f"The grades of {counted(len(earlier), 'class')} are on a scale that the course has "
            f"since left, as in {courses[first.course_id].code} "
            f"({gpa_range(Scale(first.worst, first.best))}). Only `coursebot export offerings` "
            "has them."
        )
