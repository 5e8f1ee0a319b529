"""Writes the fictional campus as the spreadsheets that a real one would add."""

import csv
import random
import tempfile
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import yaml

from bot.config import load_settings
from bot.demo.script import COURSES, SCRIPT, DemoCourse, Row
from db.folder import Folder
from db.ingest.addition import AddOptions, read_addition
from db.ingest.inventory import source_paths
from db.settings import Settings

_LECTURES = [(days, hour) for days in ("Mon Wed", "Tue Thu") for hour in (9, 11, 14)]
_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri")
_LETTERS = ("F", "D", "C", "C+", "B-", "B", "B+", "A-", "A")
_LOWEST_MARKS = (1.2, 1.7, 2.2, 2.5, 2.85, 3.15, 3.5, 3.8)  # Of each letter above F.


def grades(course: DemoCourse, evaluation: Row, chance: random.Random) -> Row:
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


def _sections(course: DemoCourse, term: str, chance: random.Random) -> Iterator[Row]:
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


TAGGER = "cs124"


def holds_other_data(folder: Folder) -> bool:
    used = folder.config.exists() or folder.state.exists() or bool(source_paths(folder))
    return used and load_settings(folder).notice != SCRIPT["notice"]


def write_demo(folder: Folder) -> None:
    folder.root.mkdir(parents=True, exist_ok=True)
    if not folder.config.exists():
        config = {"notice": SCRIPT["notice"], "channels": {"terminal": {"tagger": TAGGER}}}
        folder.config.write_text(yaml.safe_dump(config), encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        for path in write_spreadsheets(Path(scratch)):
            options = AddOptions(tagger=TAGGER if path.stem == "posts" else "")
            addition = read_addition(folder, Settings(), path, options, _quietly, _quietly)
            assert addition
            addition.keep()


def _quietly(_: str) -> None:
    pass


def write_spreadsheets(directory: Path) -> Iterator[Path]:
    chance = random.Random(124)
    classes = [(c, term) for term in SCRIPT["terms"] for c in COURSES if c.runs_in(term)]
    evaluated = [(course, _evaluation(course, term, chance)) for course, term in classes]
    tables = {
        "evaluations": [evaluation for _, evaluation in evaluated],
        "comments": [
            *(row for course, term in classes for row in _comments(course, term, chance)),
            *_particulars(),
        ],
        "catalog": list(catalog(chance)),
        "ratings": list(_ratings(chance)),
        "posts": [_post(tag, chance) for _ in range(40) for tag in SCRIPT["posts"]["topics"]],
        "grades": [grades(*each, chance) for each in evaluated],
    }
    for name, rows in tables.items():
        path = directory / f"{name}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        yield path


def _score(mean: float, spread: float, chance: random.Random) -> float:
    return round(min(5, max(1, chance.gauss(mean, spread))), 2)


def _evaluation(course: DemoCourse, term: str, chance: random.Random) -> Row:
    department = SCRIPT["departments"][course.department]
    teacher = chance.choice(course.people)
    demands = 1.3 if teacher == course.people[0] else 1
    enrolled = chance.randint(25, 140)
    return {
        "course": course.code,
        "title": course.title,
        "term": term,
        "division": department["division"],
        "instructors": teacher,
        "enrolled": enrolled,
        "responded": round(enrolled * chance.uniform(0.6, 0.9)),
        "hours": round(course.hours * demands * chance.lognormvariate(0, 0.06), 2),
        "rating": _score(course.liked, 0.12, chance),
        "recommend": _score(course.liked, 0.15, chance),
        "instructor_rating": _score(course.liked + 0.2, 0.15, chance),
    }


def _comments(course: DemoCourse, term: str, chance: random.Random) -> Iterator[Row]:
    phrases = SCRIPT["comments"]
    for _ in range(chance.randint(8, 16)):
        feeling = "liked" if chance.random() < (course.liked - 2.8) / 2 else "disliked"
        said = chance.sample(phrases[feeling], chance.randint(1, 2))
        said.append(chance.choice(phrases["heavy" if course.hours > 6 else "light"]))
        yield {"course": course.code, "term": term, "comment": " ".join(said)}


def _particulars() -> Iterator[Row]:
    for course in COURSES:
        latest_first = [term for term in reversed(SCRIPT["terms"]) if course.runs_in(term)]
        for comment, term in zip(SCRIPT["particulars"].get(course.code, ()), cycle(latest_first)):
            yield {"course": course.code, "term": term, "comment": comment}


def _ratings(chance: random.Random) -> Iterator[Row]:
    for student in range(120):
        home = chance.choice(list(SCRIPT["departments"]))
        weights = [6 if course.department == home else 1 for course in COURSES]
        for course in dict.fromkeys(chance.choices(COURSES, weights, k=7)):
            stars = round(2 * _score(course.liked, 0.6, chance)) / 2
            yield {"user": f"student{student}", "course": course.first_code, "rating": stars}


def _post(tag: str, chance: random.Random) -> Row:
    posts = SCRIPT["posts"]
    parts = posts["openings"], posts["topics"][tag], posts["endings"]
    return {"tag": tag, "content": "".join(map(chance.choice, parts))}
