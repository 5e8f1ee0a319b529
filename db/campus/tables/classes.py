"""Classes: their figures, their teachers and their comments."""

import json
from statistics import fmean
from typing import Any

from db.campus import anonymity
from db.campus.classes import Class as Reported
from db.campus.merged import Merged, Tables
from db.campus.people import People, names_in
from db.schema.campus import Class, ClassComment, Course, Grades, Instructor, Offering, Teaching
from db.schema.grades import a_share
from db.schema.records import Report
from db.schema.terms import academic_year


def tables(merged: Merged) -> Tables:
    least, sections = merged.settings.min_responses, merged.sections

    made: Tables = {Class: [], Offering: [], Grades: [], Teaching: []}
    instructors: dict[str, Instructor] = {}
    comments: list[tuple[str, int | None, int, str]] = []
    in_order = (
        (merged.courses.by_id[course_id], found)
        for (course_id, _), classes in sections.items()
        for found in classes
    )
    for offering_id, (course, found) in enumerate(in_order, 1):
        course_id, short = course.course_id, merged.is_short(found.term)
        described = _described(found, offering_id, course, short)
        teachers = _teachers(found, merged.people, course, offering_id)
        teaching = [_teaching(found, offering_id, *pair, least) for pair in teachers.items()]
        instructors |= {person.instructor_id: person for person in teachers}
        made[Teaching] += teaching
        is_small = anonymity.is_small(found, least)
        made[Class].append(Class(**described, too_small=is_small))
        if found.is_evaluated and not is_small:
            made[Offering].append(Offering(**described, **_figures(found, teaching, least)))
        if anonymity.has_enough_grades(found, least):
            made[Grades] += _grades(found, offering_id, course_id, short)
        texts = found["comments"] or ()
        if anonymity.may_quote([found], len(texts), least):
            comments += [(course_id, offering_id, found.term, text) for text in texts]

    for (course_id, term), texts in merged.unplaced_comments.items():
        if anonymity.may_quote(sections.get((course_id, term), []), len(texts), least):
            comments += [(course_id, None, term, text) for text in texts]
    return made | {
        Instructor: [instructors[key] for key in sorted(instructors)],
        ClassComment: [ClassComment(number, *each) for number, each in enumerate(comments, 1)],
    }


def _grades(found: Reported, offering_id: int, course_id: str, short: bool) -> list[Grades]:
    """All from one report, since a count from another may be of other students."""
    reports = [report for report in found.reports if report.gpa is not None or report.passed]
    if not reports:
        return []
    own = next((report for report in reports if report.grades), reports[0])
    weight = own.graded or found["enrolled"] or found["responded"] or 1
    letters = share = None
    if own.grades:
        scale = weight / sum(own.grades.values())  # A source may give shares.
        letters = json.dumps({grade: round(n * scale, 3) for grade, n in own.grades.items()})
        share = a_share(own.grades)
    figures = own.graded, own.gpa, letters, share, own.withdrawn, own.passed
    return [Grades(offering_id, course_id, found.term, short, *figures, weight)]


def _teachers(
    found: Reported, people: People, course: Course, offering_id: int
) -> dict[Instructor, Report | None]:
    """Each teacher, and the most trusted report that rates them."""
    names = [name for report in found.reports for name in names_in(report)]
    teachers: dict[Instructor, Report | None] = {}
    for report in found.reports:
        # One score for a team of teachers is not any one person's.
        is_personal = len(report.instructors) == 1 and report.instructor_rating is not None
        for name in names_in(report):
            person = people.identify(name, course, offering_id, names)
            teachers[person] = teachers.get(person) or (report if is_personal else None)
    return teachers


def _teaching(
    found: Reported, offering_id: int, person: Instructor, rated: Report | None, least: int
) -> Teaching:
    responses = rated and rated.instructor_responses
    if rated and responses is None and rated.origin == "table":
        responses = rated.responded
    if (
        rated is None
        or anonymity.is_small(found, least)
        or not anonymity.is_enough(responses, least)
    ):
        return Teaching(person.instructor_id, offering_id, rating=None, responses=None)
    return Teaching(person.instructor_id, offering_id, rated.instructor_rating, responses)


def _described(found: Reported, offering_id: int, course: Course, short: bool) -> dict[str, Any]:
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
        "responded": found["responded"],
        "comments": len(found["comments"] or ()),
    }


def _figures(found: Reported, teaching: list[Teaching], least: int) -> dict[str, Any]:
    hours, rating, recommend, team_rating = (
        anonymity.figure(found, name, least)
        for name in ("hours", "rating", "recommend", "instructor_rating")
    )
    own = [teacher.rating for teacher in teaching if teacher.rating is not None]
    ratings = own or ([] if team_rating is None else [team_rating])
    return {
        "hours": hours,
        "hours_count": found["hours_count"],
        "hours_sd": None if hours is None else found["hours_sd"],
        "rating": rating,
        "recommend": recommend,
        "recommend_sd": None if recommend is None else found["recommend_sd"],
        "instructor_rating": fmean(ratings) if ratings else None,
        "lowest_instructor_rating": min(ratings, default=None),
        "summary_polarity": found["summary_polarity"],
        "summary_gem": found["summary_gem"],
    }
