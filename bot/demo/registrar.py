"""What the fictional registrar publishes: grades, and the coming terms' sections."""

import random
from bisect import bisect
from collections import Counter
from collections.abc import Iterator

from bot.demo.script import COURSES, SCRIPT, Course, Row

_LECTURES = [(days, hour) for days in ("Mon Wed", "Tue Thu") for hour in (9, 11, 14)]
_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri")
_LETTERS = ("F", "D", "C", "C+", "B-", "B", "B+", "A-", "A")
_LOWEST_MARKS = (1.2, 1.7, 2.2, 2.5, 2.85, 3.15, 3.5, 3.8)  # Of each letter above F.


def grades(course: Course, evaluation: Row, chance: random.Random) -> Row:
    """Heavier courses grade lower, and so does each department's most demanding teacher."""
    is_demanding = evaluation["instructors"] == course.people[0]
    mean = 3.9 - 0.04 * course.hours - 0.2 * is_demanding + chance.gauss(0, 0.05)
    withdrawn = sum(chance.random() < course.hours / 250 for _ in range(evaluation["enrolled"]))
    marks = (chance.gauss(mean, 0.6) for _ in range(evaluation["enrolled"] - withdrawn))
    given = Counter(_LETTERS[bisect(_LOWEST_MARKS, mark)] for mark in marks)
    return {
        **{name: evaluation[name] for name in ("course", "term", "instructors")},
        **{letter: given[letter] for letter in reversed(_LETTERS)},
        "W": withdrawn,
    }


def catalog(chance: random.Random) -> Iterator[Row]:
    for term, (first_day, last_day) in SCRIPT["catalog_terms"].items():
        for course in (course for course in COURSES if course.runs_in(term)):
            code = course.first_code
            entry = {
                "course": course.code,
                "title": course.title,
                "term": term,
                "description": course.description,
                "credits": 4,
                "requirements met": "; ".join(
                    name for name, codes in SCRIPT["requirements"].items() if code in codes
                ),
                "restrictions": SCRIPT["catalog"]["restrictions"].get(code, ""),
                "start date": first_day,
                "end date": last_day,
            }
            yield from (entry | section for section in _sections(course, term, chance))


def _sections(course: Course, term: str, chance: random.Random) -> Iterator[Row]:
    def has(feature: str) -> bool:
        return course.first_code in SCRIPT["catalog"][feature]

    own = random.Random(f"{course.code} {term}")
    first = chance.choice(_LECTURES)
    second = own.choice([slot for slot in _LECTURES if slot[0] != first[0]])
    slots = [first, second] if has("two_lectures") else [first]
    teachers = own.sample(course.people, len(slots))
    for number, (days, hour) in enumerate(slots):
        yield _section(f"{number + 1}", "Lecture", days, hour, 75, teachers[number])
    for kind, feature, minutes in (("Lab", "labs", 110), ("Discussion", "discussions", 50)):
        for number, day in enumerate(own.sample(_DAYS, 3) if has(feature) else [], 1):
            hour = own.choice((9, 13, 16)) if day == "Fri" else 16
            yield _section(f"{kind[0]}{number}", kind, day, hour, minutes, "")


def _section(name: str, kind: str, days: str, hour: int, minutes: int, teacher: str) -> Row:
    return {
        "section": name,
        "kind": kind,
        "days": days,
        "start": f"{hour:02}:00",
        "end": f"{hour + minutes // 60:02}:{minutes % 60:02}",
        "instructors": teacher,
    }
