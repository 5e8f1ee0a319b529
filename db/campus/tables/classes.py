"""Classes: their figures, their teachers and their comments."""

from collections import defaultdict
from statistics import fmean
from typing import Any

from db.campus import anonymity
from db.campus.classes import Class
from db.campus.merged import Merged, Tables
from db.campus.people import Name, People
from db.schema.campus import ClassComment, Course, Instructor, Offering, SmallClass, Teaching
from db.schema.records import Report
from db.schema.terms import academic_year


def tables(merged: Merged) -> Tables:
    least = merged.settings.min_responses
    sections: dict[tuple[str, int], list[Class]] = defaultdict(list)
    for found in merged.classes:
        sections[merged.identities.course(found.ids[0]), found.term].append(found)
    people = _people(merged, sections)

    made: Tables = {Offering: [], SmallClass: [], Teaching: []}
    instructors: set[Instructor] = set()
    comments: list[tuple[str, int | None, int, str]] = []
    in_order = (
        (course_id, found)
        for course_id, term in sorted(sections)
        for found in sorted(sections[course_id, term], key=lambda c: c["section"] or "")
    )
    for offering_id, (course_id, found) in enumerate(in_order, 1):
        described = _described(found, offering_id, merged.courses.by_id[course_id])
        teachers = _teachers(found, people, course_id, offering_id)
        teaching = [_teaching(found, offering_id, *pair, least) for pair in teachers.items()]
        instructors.update(teachers)
        made[Teaching] += teaching
        if anonymity.is_small(found, least):
            made[SmallClass].append(SmallClass(**described))
        else:
            made[Offering].append(Offering(**described, **_figures(found, teaching, least)))
        texts = found["comments"] or ()
        if anonymity.may_quote([found], len(texts), least):
            comments += [(course_id, offering_id, found.term, text) for text in texts]

    for (course_id, term), texts in merged.unplaced_comments.items():
        if anonymity.may_quote(sections[course_id, term], len(texts), least):
            comments += [(course_id, None, term, text) for text in texts]
    return made | {
        Instructor: sorted(instructors, key=lambda person: person.instructor_id),
        ClassComment: [ClassComment(number, *each) for number, each in enumerate(comments, 1)],
    }


def _people(merged: Merged, sections: dict[tuple[str, int], list[Class]]) -> People:
    reported = [
        (course_id, name, len(classes) > 1)
        for (course_id, _), classes in sorted(sections.items())
        for found in sorted(classes, key=lambda c: c["section"] or "")
        for report in found.reports
        for name in _names(report)
    ]
    listed = [
        (merged.course_id(listing), Name(name), False)
        for listing in merged.listings
        for name in listing.instructors
    ]
    return People([*reported, *listed])


def _names(report: Report) -> list[Name]:
    names = (Name(text, report.surnames_only) for text in report.instructors)
    return [name for name in names if name.parts]


def _teachers(
    found: Class, people: People, course_id: str, offering_id: int
) -> dict[Instructor, Report | None]:
    """Each teacher, and the most trusted report that rates them."""
    names = [name for report in found.reports for name in _names(report)]
    teachers: dict[Instructor, Report | None] = {}
    for report in found.reports:
        # One score for a team of teachers is not any one person's.
        is_personal = len(report.instructors) == 1 and report.instructor_rating is not None
        for name in _names(report):
            person = people.identify(name, course_id, offering_id, names)
            teachers[person] = teachers.get(person) or (report if is_personal else None)
    return teachers


def _teaching(
    found: Class, offering_id: int, person: Instructor, rated: Report | None, least: int
) -> Teaching:
    if (
        rated is None
        or anonymity.is_small(found, least)
        or not anonymity.is_enough(rated.instructor_responses, least)
    ):
        return Teaching(person.instructor_id, offering_id, rating=None, responses=None)
    return Teaching(
        person.instructor_id, offering_id, rated.instructor_rating, rated.instructor_responses
    )


def _described(found: Class, offering_id: int, course: Course) -> dict[str, Any]:
    codes = [code for report in found.reports for code in report.codes]
    return {
        "offering_id": offering_id,
        "course_id": course.course_id,
        "code": course.code if course.code in codes else codes[0],
        "title": found["title"] or course.title,
        "term": found.term,
        "year": academic_year(found.term),
        "section": found["section"] or "",
        "department": course.department,
        "division": course.division,
        "enrolled": found["enrolled"],
        "responded": found["responded"],
        "comments": len(found["comments"] or ()),
    }


def _figures(found: Class, teaching: list[Teaching], least: int) -> dict[str, Any]:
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
        "summary_polarity_sd": found["summary_polarity_sd"],
        "summary_gem": found["summary_gem"],
    }
