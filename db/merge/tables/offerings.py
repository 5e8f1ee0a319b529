"""Classes: their figures, their teachers and their comments."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from db.merge.classes import ReportedClass
from db.merge.people import People, names_in
from db.merge.tidy import Merged, Tables
from db.schema.campus import Class, ClassComment, Course, Instructor, Offering, Teaching
from db.schema.records import Report
from db.schema.row import Row
from db.schema.terms import academic_year


def tables(merged: Merged) -> Tables:
    made: dict[type[Row], list[Row]] = {Class: [], Offering: [], Teaching: []}
    instructors: dict[str, Instructor] = {}
    offering_ids: dict[ReportedClass | None, int] = {}
    comments = Counter(remark.found for remark in merged.remarks)
    for offering_id, course_id, found in numbered(merged):
        course = merged.courses.by_id[course_id]
        offering_ids[found] = offering_id
        short = merged.is_short(found.term)
        described = _described(found, offering_id, course, short)
        described["comments"] = comments[found]
        is_small = merged.gate.is_small(found, comments[found])
        teachers = _teachers(found, merged.people, course, offering_id)
        teaching = [
            _teaching(person, offering_id, None if is_small else rated)
            for person, rated in teachers.items()
        ]
        instructors |= {person.instructor_id: person for person in teachers}
        made[Teaching] += teaching
        made[Class].append(Class(**described, too_small=is_small))
        if (found.is_evaluated or comments[found]) and not is_small:
            made[Offering].append(Offering(**described, **_figures(found, teaching)))

    shown = enumerate(merged.gate.remarks(merged.remarks), 1)
    return {
        **made,
        Instructor: [instructors[key] for key in sorted(instructors)],
        ClassComment: [
            ClassComment(number, each.course_id, offering_ids.get(each.found), each.term, each.text)
            for number, each in shown
        ],
    }


def numbered(merged: Merged) -> Iterator[tuple[int, str, ReportedClass]]:
    """Each class, after its offering_id and course_id. A course's run from its earliest term."""
    classes = ((key, found) for (key, _), own in merged.sections.items() for found in own)
    return ((offering_id, key, found) for offering_id, (key, found) in enumerate(classes, 1))


def _teachers(
    found: ReportedClass, people: People, course: Course, offering_id: int
) -> dict[Instructor, Report | None]:
    """Each teacher, and the most trusted report that rates them."""
    names = [name for report in found.reports for name in names_in(report)]
    teachers: dict[Instructor, Report | None] = {}
    for report in found.reports:
        is_rated = report.instructor_rating is not None or "instructor_rating" in report.withheld
        # One score for a team of teachers is not any one person's.
        is_personal = is_rated and len(report.instructors) == 1
        for name in names_in(report):
            person = people.identify(name, course, offering_id, names)
            teachers[person] = teachers.get(person) or (report if is_personal else None)
    return teachers


def _teaching(person: Instructor, offering_id: int, rated: Report | None) -> Teaching:
    if rated is None or rated.instructor_rating is None:
        return Teaching(person.instructor_id, offering_id, rating=None, responses=None)
    responses = rated.instructor_responses
    if responses is None and rated.origin == "table":
        responses = rated.responded
    return Teaching(person.instructor_id, offering_id, rated.instructor_rating, responses)


def _described(
    found: ReportedClass, offering_id: int, course: Course, short: bool
) -> dict[str, Any]:
    codes = [code for report in found.reports for code in report.codes]
    return {
        "offering_id": offering_id,
        "course_id": course.course_id,
        "code": course.code if course.code in codes else codes[0],
        "title": found["title"] or course.title,
        "term": found.term,
        "short": short,
        "year": academic_year(found.term),
        "section": found.label,
        "department": course.department,
        "division": course.division,
        "enrolled": found["enrolled"],
        "responded": found.responded,
    }


def _figures(found: ReportedClass, teaching: list[Teaching]) -> dict[str, Any]:
    def beside(figure: str, name: str) -> Any:
        """A count or a spread, from the report that the figure is from."""
        rows = [row for row in found.giving(figure) if figure not in row.withheld]
        return getattr(rows[0], name) if rows else None

    own = [teacher.rating for teacher in teaching if teacher.rating is not None]
    team = found.figure("instructor_rating")
    ratings = own or ([] if team is None else [team])
    names = "hours", "rating", "recommend", "summary_polarity", "summary_gem"
    return {
        **{name: found.figure(name) for name in names},
        "hours_count": beside("hours", "hours_count"),
        "hours_sd": beside("hours", "hours_sd"),
        "recommend_sd": beside("recommend", "recommend_sd"),
        "instructor_rating": fmean(ratings) if ratings else None,
        "lowest_instructor_rating": min(ratings, default=None),
    }
