"""The fictional campus of campus.toml, written as the spreadsheets that a real one would add."""

import csv
import random
import tempfile
import tomllib
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

import yaml

from bot.config import load_settings
from db.folder import Folder
from db.ingest.addition import addition_from
from db.ingest.inspection import AddOptions, inspect_path
from db.ingest.inventory import source_paths
from db.settings import Settings

SCRIPT = tomllib.loads(Path(__file__).with_name("campus.toml").read_text(encoding="utf-8"))
TAGGER = "cs124"
_LECTURES = [(days, hour) for days in ("Mon Wed", "Tue Thu") for hour in (9, 11, 14)]
_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri")
_LETTERS = ("F", "D", "C", "C+", "B-", "B", "B+", "A-", "A")
_LOWEST_MARKS = (1.2, 1.7, 2.2, 2.5, 2.85, 3.15, 3.5, 3.8)  # Of each letter above F.

CsvRow = dict[str, Any]


@dataclass(frozen=True)
class DemoCourse:
    department: str
    number: str
    title: str
    seasons: str
    hours: float
    liked: float
    description: str

    @property
    def code(self) -> str:
        return f"{self.department} {self.number}"

    @property
    def first_code(self) -> str:
        return self.code.partition(" /")[0]

    @property
    def people(self) -> list[str]:
        return SCRIPT["departments"][self.department]["people"]

    def runs_in(self, term: str) -> bool:
        if self.seasons == "retired":
            return term == SCRIPT["terms"][0]
        return term.split()[0].lower() in self.seasons


COURSES = [
    DemoCourse(name, *course)
    for name, department in SCRIPT["departments"].items()
    for course in department["courses"]
]


def grades(course: DemoCourse, evaluation: CsvRow, rng: random.Random) -> CsvRow:
    """Heavier courses grade lower, and so does each department's most demanding teacher."""
    is_demanding = evaluation["instructors"] == course.people[0]
    mean = 3.9 - 0.04 * course.hours - 0.2 * is_demanding + rng.gauss(0, 0.05)
    withdrawn = sum(rng.random() < course.hours / 250 for _ in range(evaluation["enrolled"]))
    marks = (rng.gauss(mean, 0.6) for _ in range(evaluation["enrolled"] - withdrawn))
    given = Counter(_LETTERS[bisect(_LOWEST_MARKS, mark)] for mark in marks)
    return {
        **{name: evaluation[name] for name in ("course", "term", "instructors")},
        **{letter: given[letter] for letter in reversed(_LETTERS)},
        "W": withdrawn,
    }


def catalog(rng: random.Random) -> Iterator[CsvRow]:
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
            yield from (entry | section for section in _sections(course, term, rng))


def _sections(course: DemoCourse, term: str, rng: random.Random) -> Iterator[CsvRow]:
    def has(feature: str) -> bool:
        return course.first_code in SCRIPT["catalog"][feature]

    own = random.Random(f"{course.code} {term}")
    first = rng.choice(_LECTURES)
    second = own.choice([slot for slot in _LECTURES if slot[0] != first[0]])
    slots = [first, second] if has("two_lectures") else [first]
    teachers = own.sample(course.people, len(slots))
    for number, (days, hour) in enumerate(slots):
        yield _section(f"{number + 1}", "Lecture", days, hour, 75, teachers[number])
    for kind, feature, minutes in (("Lab", "labs", 110), ("Discussion", "discussions", 50)):
        for number, day in enumerate(own.sample(_DAYS, 3) if has(feature) else [], 1):
            hour = own.choice((9, 13, 16)) if day == "Fri" else 16
            yield _section(f"{kind[0]}{number}", kind, day, hour, minutes, "")


def _section(name: str, kind: str, days: str, hour: int, minutes: int, teacher: str) -> CsvRow:
    return {
        "section": name,
        "kind": kind,
        "days": days,
        "start": f"{hour:02}:00",
        "end": f"{hour + minutes // 60:02}:{minutes % 60:02}",
        "instructors": teacher,
    }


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
            inspection = inspect_path(folder, Settings(), path, options, _quietly)
            addition = addition_from(inspection, _quietly)
            assert addition
            addition.keep()


def _quietly(_: str) -> None:
    pass


def write_spreadsheets(directory: Path) -> Iterator[Path]:
    rng = random.Random(124)
    classes = [(c, term) for term in SCRIPT["terms"] for c in COURSES if c.runs_in(term)]
    evaluated = [(course, _evaluation(course, term, rng)) for course, term in classes]
    tables = {
        "evaluations": [evaluation for _, evaluation in evaluated],
        "comments": [
            *(row for course, term in classes for row in _comments(course, term, rng)),
            *_particulars(),
        ],
        "catalog": list(catalog(rng)),
        "ratings": list(_ratings(rng)),
        "posts": [_post(tag, rng) for _ in range(40) for tag in SCRIPT["posts"]["topics"]],
        "grades": [grades(*each, rng) for each in evaluated],
    }
    for name, rows in tables.items():
        path = directory / f"{name}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        yield path


def _score(mean: float, spread: float, rng: random.Random) -> float:
    return round(min(5, max(1, rng.gauss(mean, spread))), 2)


def _evaluation(course: DemoCourse, term: str, rng: random.Random) -> CsvRow:
    department = SCRIPT["departments"][course.department]
    teacher = rng.choice(course.people)
    demands = 1.3 if teacher == course.people[0] else 1
    enrolled = rng.randint(25, 140)
    return {
        "course": course.code,
        "title": course.title,
        "term": term,
        "division": department["division"],
        "instructors": teacher,
        "enrolled": enrolled,
        "responded": round(enrolled * rng.uniform(0.6, 0.9)),
        "hours": round(course.hours * demands * rng.lognormvariate(0, 0.06), 2),
        "rating": _score(course.liked, 0.12, rng),
        "recommend": _score(course.liked, 0.15, rng),
        "instructor_rating": _score(course.liked + 0.2, 0.15, rng),
    }


def _comments(course: DemoCourse, term: str, rng: random.Random) -> Iterator[CsvRow]:
    phrases = SCRIPT["comments"]
    for _ in range(rng.randint(8, 16)):
        feeling = "liked" if rng.random() < (course.liked - 2.8) / 2 else "disliked"
        said = rng.sample(phrases[feeling], rng.randint(1, 2))
        said.append(rng.choice(phrases["heavy" if course.hours > 6 else "light"]))
        yield {"course": course.code, "term": term, "comment": " ".join(said)}


def _particulars() -> Iterator[CsvRow]:
    for course in COURSES:
        latest_first = [term for term in reversed(SCRIPT["terms"]) if course.runs_in(term)]
        for comment, term in zip(SCRIPT["particulars"].get(course.code, ()), cycle(latest_first)):
            yield {"course": course.code, "term": term, "comment": comment}


def _ratings(rng: random.Random) -> Iterator[CsvRow]:
    for student in range(120):
        home = rng.choice(list(SCRIPT["departments"]))
        weights = [6 if course.department == home else 1 for course in COURSES]
        for course in dict.fromkeys(rng.choices(COURSES, weights, k=7)):
            stars = round(2 * _score(course.liked, 0.6, rng)) / 2
            yield {"user": f"student{student}", "course": course.first_code, "rating": stars}


def _post(tag: str, rng: random.Random) -> CsvRow:
    posts = SCRIPT["posts"]
    parts = posts["openings"], posts["topics"][tag], posts["endings"]
    return {"tag": tag, "content": "".join(map(rng.choice, parts))}
