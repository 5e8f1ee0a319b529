"""The tables of classes: their figures, their teachers and their comments."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from db.campus.classes import Class
from db.campus.identity import Identities
from db.campus.people import Name, People, Person
from db.campus.sightings import Rows
from db.sources.records import Listing
from db.terms import academic_year

FIGURES = [
    "enrolled",
    "responded",
    "hours",
    "hours_count",
    "hours_sd",
    "rating",
    "recommend",
    "recommend_sd",
    "summary_polarity",
    "summary_polarity_sd",
    "summary_gem",
]


def class_tables(
    classes: list[Class],
    listings: Sequence[Listing],
    identities: Identities,
    courses: Mapping[str, Mapping[str, Any]],
) -> dict[str, Rows]:
    def course_of(found: Class) -> str:
        return identities.course(found.ids[0])

    classes = sorted(classes, key=lambda c: (course_of(c), c.term, c["section"] or ""))
    sections = Counter((course_of(found), found.term) for found in classes)
    people = People(
        [
            (course_of(c), name, sections[course_of(c), c.term] > 1)
            for c in classes
            for name in _names(c)
        ]
        + [
            (identities.course(identities.of(listing)), Name(name), False)
            for listing in listings
            for name in listing.instructors
        ]
    )
    tables: dict[str, Rows] = {"offerings": [], "teaching": [], "comments": []}
    everyone: dict[str, Person] = {}
    for offering_id, found in enumerate(classes, 1):
        course = courses[course_of(found)]
        teachers = _teachers(found, people, course["course_id"], offering_id)
        everyone |= {person.instructor_id: person for person in teachers}
        where = {"offering_id": offering_id, "course_id": course["course_id"], "term": found.term}
        tables["offerings"].append(where | _offering(found, course, teachers))
        tables["comments"] += [where | {"text": text} for text in found["comments"] or ()]
        tables["teaching"] += [
            {"instructor_id": person.instructor_id, "offering_id": offering_id, **scores}
            for person, scores in teachers.items()
        ]
    return tables | {"instructors": [everyone[key]._asdict() for key in sorted(everyone)]}


def _names(found: Class) -> list[Name]:
    names = (Name(text, r.surnames_only) for r in found.reports for text in r.instructors)
    return [name for name in names if name.parts]


def _teachers(found: Class, people: People, course_id: str, offering_id: int) -> dict[Person, dict]:
    names = _names(found)
    teachers: dict[Person, dict] = {}
    for report in found.reports:
        for name in _names(Class([report])):
            person = people.identify(name, course_id, offering_id, names)
            scores = teachers.setdefault(person, {"rating": None, "responses": None})
            # One score for a team of teachers is not any one person's.
            if scores["rating"] is None and len(report.instructors) == 1:
                scores.update(
                    rating=report.instructor_rating, responses=report.instructor_responses
                )
    return teachers


def _offering(
    found: Class, course: Mapping[str, Any], teachers: dict[Person, dict]
) -> dict[str, Any]:
    own = [scores["rating"] for scores in teachers.values() if scores["rating"] is not None]
    ratings = own or [r for r in [found["instructor_rating"]] if r is not None]
    codes = [code for report in found.reports for code in report.codes]
    return {
        "code": course["code"] if course["code"] in codes else codes[0],
        "title": found["title"] or course["title"],
        "year": academic_year(found.term),
        "section": found["section"] or "",
        "department": course["department"],
        "division": course["division"],
        "instructor_rating": fmean(ratings) if ratings else None,
        "lowest_instructor_rating": min(ratings, default=None),
        **{name: found[name] for name in FIGURES},
    }
