"""Writes the fictional campus as the spreadsheets that a real one would add."""

import csv
import random
import tempfile
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import yaml

from bot.config import load_settings
from bot.demo import registrar
from bot.demo.script import COURSES, SCRIPT, Course, Row
from db.folder import Folder
from db.settings import Settings
from db.sources.addition import AddOptions, read_addition
from db.sources.inventory import source_paths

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
        "catalog": list(registrar.catalog(chance)),
        "ratings": list(_ratings(chance)),
        "posts": [_post(tag, chance) for _ in range(40) for tag in SCRIPT["posts"]["topics"]],
        "grades": [registrar.grades(*each, chance) for each in evaluated],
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


def _evaluation(course: Course, term: str, chance: random.Random) -> Row:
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


def _comments(course: Course, term: str, chance: random.Random) -> Iterator[Row]:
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
