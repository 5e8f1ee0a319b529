"""A header in plain words, so that CATALOG_NBR, catalogNumber and "Catalog #" are the same."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from db.schema.keys import words

_SPELLINGS = {
    "academic": "acad",
    "associated": "assoc",
    "average": "avg ave mean",
    "begin": "beg begins beginning",
    "end": "ends ending",
    "start": "starts starting",
    "building": "bldg",
    "capacity": "cap",
    "catalog": "cat catlg ctlg catalogue",
    "class": "cls classes",
    "code": "cd cde",
    "corequisites": "corequisite coreq coreqs",
    "count": "cnt ct headcount hdcnt counts",
    "course": "crs crse courses",
    "credit": "credits cred",
    "date": "dt",
    "day": "days",
    "department": "dept dep dpt",
    "description": "desc descr descrip",
    "enrolled": "enrollment enrolment enrollments enroll enrol enrl enr",
    "evaluation": "eval",
    "evaluations": "evals",
    "facility": "facil",
    "grade": "grades grd",
    "hours": "hour hrs hr",
    "id": "identifier",
    "instructor": "instructors instr instruc prof professor professors teacher teachers lecturer",
    "location": "loc locations",
    "maximum": "max",
    "meeting": "meetings mtg meet meets",
    "name": "names nm nme",
    "number": "no num nbr nmbr numb",
    "overall": "ovr ovrl",
    "pattern": "patterns",
    "percent": "pct perc percentage prcnt",
    "prerequisites": "prerequisite prereq prereqs",
    "quarter": "qtr",
    "recommend": "rcmnd rec recc recom recommended recommendation",
    "requirements": "requirement req reqs",
    "responses": "response resp resps respondent respondents responded",
    "schedule": "sched schd",
    "section": "sec sect sctn sections",
    "semester": "sem semesters",
    "sequence": "seq",
    "status": "stat",
    "students": "stdnts studs",
    "subject": "subj sbjct sbj subjects",
    "time": "times tm",
    "title": "ttl",
    "total": "tot",
    "available": "avail",
    "values": "value",
    "week": "wk weekly",
    "year": "yr",
}
_PLAIN = {short: word for word, shorts in _SPELLINGS.items() for short in [word, *shorts.split()]}
_LINKS = {"of", "the", "per", "by"}
_PLURALS = {
    "courses",
    "classes",
    "sections",
    "semesters",
    "subjects",
    "ends",
    "starts",
    "begins",
}  # Of "coursesection".
# The words that a header with no breaks, such as "coursetitle", is looked through for.
_GLUED = sorted(
    [
        *(word for word in _PLAIN if word not in _PLURALS),
        *["term", "first", "last", "start", "begin", "end", "type", "rating", "score", "long"],
        *["gpa", "plus", "minus", "user", "student", "item", "primary", "per", "text", "created"],
        *["forms", "returned", "requested", "invited", "in", "room", "date", "seats", "letter"],
        *["at", "is", "private", "public", "post", "review", "would", "size", "star", "work"],
    ],
    key=len,
    reverse=True,
)
_GLUED_WORD = re.compile("|".join(_GLUED))
_QUESTION_NUMBER = re.compile(r"^\W*(?:item|question|q)? ?\d+[a-z]? ?[.:)_ -]+(?=[a-z]{2})", re.I)
_BREAKS = [
    (re.compile(r"^(?!SUBJECT|SURNAME)S[A-Z][BRV][A-Z]{4}_"), ""),  # The name of a Banner table.
    (re.compile(r"\(s\)|\(20\d\d\)|(?<=\b[A-Z])['’]s\b|\.0(?=\.)"), ""),
    (re.compile(r"(?<=^[A-F])([+-]?) *[(<][<=\d .%-]*\d[%)]*$"), r"\1"),  # A (90-100)
    (re.compile(r"(?<![a-z])([a-d]) ?\+", re.I), r"\1 plus "),
    (re.compile(r"(?<![a-z])([a-d])[-−–](?![a-z0-9])", re.I), r"\1 minus "),
    (re.compile(r"\b([A-Da-d])(?=plus|minus|PLUS|MINUS)"), r"\1 "),
    (re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]{2}|[0-9])"), " "),
    (re.compile("#"), " number "),
    (re.compile("%"), " percent "),
]


def distinct_titles(titles: Sequence[str]) -> tuple[str, ...]:
    """So that an admin can name any column: "column 3" has no header, and "F (2)" repeats one."""
    seen: Counter[str] = Counter()
    distinct = []
    for number, title in enumerate(titles, 1):
        seen[title] += 1
        twin = f" ({seen[title]})" if seen[title] > 1 else ""
        distinct.append(title + twin if title else f"column {number}")
    return tuple(distinct)


def untwinned(title: str) -> str:
    return re.sub(r" \([2-9]\)$", "", title)


@lru_cache(4096)
def header_words(title: str) -> tuple[str, ...]:
    title = _QUESTION_NUMBER.sub("", untwinned(title))
    for pattern, replacement in _BREAKS:
        title = pattern.sub(replacement, title)
    pieces = (piece for word in words(title) for piece in _unglued(word))
    return tuple(_PLAIN.get(piece, piece) for piece in pieces if piece not in _LINKS)


def _unglued(word: str) -> list[str]:
    pieces = _GLUED_WORD.findall(word)
    return pieces if word not in _PLAIN and "".join(pieces) == word else [word]
