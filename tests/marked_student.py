"""A simulated campus with one marked student in a small group, as a registrar's files.

The seed decides the campus, the kind of group, and how the files are shaped, split and packed. The
marked student's answers are given apart from it, so that only they differ between two runs.
"""

import csv
import io
import random
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from openpyxl import Workbook

POINTS = {"A": 4, "B": 3, "C": 2, "D": 1, "F": 0}
TEACHERS = ["Ana Rook", "Li Wen", "Bo Finch"]
COURSES, TERMS = ["ART 101", "ART 102", "MUS 101"], ["Fall 2024", "Fall 2025"]
PRAISE = ["The lectures were clear", "The labs were fun", "The exams were fair"]
GROUPS = ["section", "section", "question", "co-teacher", "letter grades", "early survey", "rater"]


class Student(NamedTuple):
    hours: int | None
    rating: int | None
    grade: str
    comment: str


UNHAPPY = Student(19, 1, "F", "The exams were unfair and far too long.")
HAPPY = Student(2, 5, "A", "The readings were wonderful and the work was light.")


@dataclass
class Section:
    course: str
    term: str
    name: str
    teacher: str
    students: list[Student]
    early: list[Student] = field(default_factory=list)  # Who answered a survey at half-term.
    for_co_teacher: list[Student] = field(default_factory=list)


def write_files(directory, seed, marked):
    """Returns the paths to add, in order."""
    chance = random.Random(seed)
    group = GROUPS[seed % len(GROUPS)]
    sections = _campus(chance, group, marked)
    # A comment can only be told from a co-teacher's if its row names something.
    naming = chance.choice([["section"], ["instructor"], ["section", "instructor"]])
    evaluations = chance.choice([_means, _responses] if group != "co-teacher" else [_means])
    tables = [
        *_split(chance, evaluations(sections)),
        *_split(chance, chance.choice([_letters, _mean_grades, _each_grade])(sections)),
        *_split(chance, _comments(sections, chance.choice([naming, []]))),
        _ratings(marked if group == "rater" else HAPPY),
    ]
    for section in filter(lambda section: section.early, sections):
        recommend = fmean(each.rating for each in section.early)
        tables.append([_row(section) | {"responded": len(section.early), "recommend": recommend}])
    chance.shuffle(tables)
    directory.mkdir(parents=True)
    return chance.choice([_singly, _as_folder, _as_zip, _as_workbook])(directory, tables)


def _campus(chance, group, marked):
    def students(count):
        grades = ["A", "B", *chance.choices("AABBCDFW", k=count)]
        return [
            Student(chance.randint(3, 12), chance.randint(2, 5), grade, f"{praise} in week {n}.")
            for n, (grade, praise) in enumerate(
                zip(grades, chance.choices(PRAISE, k=count), strict=False)
            )
        ]

    sections = [
        Section(course, term, str(number), teacher, students(chance.randint(9, 20)))
        for course in COURSES
        for term in TERMS
        for number, teacher in enumerate(chance.sample(TEACHERS, chance.randint(1, 2)), 1)
    ]
    home, few = chance.choice(sections), students(chance.randint(0, 3))
    if group == "section":
        teacher = chance.choice([*TEACHERS, "Kim Ulm"])
        sections.append(Section(home.course, home.term, "9", teacher, [*few, marked]))
    elif group == "question":
        home.students = [each._replace(hours=None) for each in home.students] + few
        home.students.append(HAPPY._replace(hours=marked.hours))
    elif group == "co-teacher":
        home.for_co_teacher = [*few, marked]
    elif group == "letter grades":
        home.students = [each._replace(grade="P") for each in home.students] + few
        home.students.append(HAPPY._replace(grade=marked.grade))
    elif group == "early survey":
        home.early = [*few, marked]
    chance.shuffle(sections)
    return sections


def _row(section):
    return {
        "course": section.course,
        "term": section.term,
        "section": section.name,
        "instructor": section.teacher,
    }


def _figures(students, names):
    row = {"responded": len(students)}
    for name in names:
        answers = [answer for each in students if (answer := getattr(each, name)) is not None]
        row |= {name: f"{fmean(answers):.2f}", f"{name} n": len(answers)}
    return row


def _means(sections):
    own = [_row(s) | _figures(s.students, ["hours", "rating"]) for s in sections]
    return own + [
        _row(s) | {"instructor": "Pat Quill"} | _figures(s.for_co_teacher, ["hours", "rating"])
        for s in sections
        if s.for_co_teacher
    ]


def _responses(sections):
    return [
        _row(s) | {"hours": each.hours, "rating": each.rating}
        for s in sections
        for each in s.students
    ]


def _letters(sections):
    tallies = [(s, Counter(each.grade for each in s.students)) for s in sections]
    return [_row(s) | {grade: tally[grade] for grade in "ABCDFPW"} for s, tally in tallies]


def _mean_grades(sections):
    rows = []
    for section in sections:
        grades = [each.grade for each in section.students]
        points = [POINTS[grade] for grade in grades if grade in POINTS]
        figures = {"enrolled": len(grades), "gpa": f"{fmean(points):.2f}"}
        rows.append(_row(section) | figures | {mark: grades.count(mark) for mark in "PW"})
    return rows


def _each_grade(sections):
    return [_row(s) | {"grade": each.grade} for s in sections for each in s.students]


def _comments(sections, naming):
    return [
        {name: _row(s)[name] for name in ["course", "term", *naming]} | {"comment": each.comment}
        for s in sections
        for each in s.students
    ]


def _ratings(lone):
    rows = [(f"u{n}", COURSES[0], 2 + n % 4, "") for n in range(8)]
    rows.append(("u0", "LAW 101", lone.rating, lone.comment))
    return [dict(zip(["user", "course", "rating", "comment"], row, strict=True)) for row in rows]


def _split(chance, rows):
    by = chance.choice(["term", "course", None])
    keys = sorted({row.get(by, "") for row in rows})
    return [[row for row in rows if row.get(by, "") == key] for key in keys]


def _text(rows):
    writer = csv.DictWriter(text := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _singly(directory, tables):
    for number, rows in enumerate(tables):
        (directory / f"{number:02}.csv").write_text(_text(rows))
    return sorted(directory.iterdir())


def _as_folder(directory, tables):
    _singly(directory, tables)
    return [directory]


def _as_zip(directory, tables):
    with zipfile.ZipFile(path := directory / "all.zip", "w") as archive:
        for number, rows in enumerate(tables):
            archive.writestr(f"{number:02}.csv", _text(rows))
    return [path]


def _as_workbook(directory, tables):
    book = Workbook(write_only=True)
    for rows in tables:
        sheet = book.create_sheet()
        for row in [list(rows[0]), *(list(row.values()) for row in rows)]:
            sheet.append(row)
    book.save(path := directory / "all.xlsx")
    return [path]
