"""A header in plain words, so that CATALOG_NBR, catalogNumber and "Catalog #" are the same."""

import re
from functools import lru_cache

from db.schema.keys import words

_SPELLINGS = {
    "academic": "acad",
    "average": "avg ave mean",
    "catalog": "cat catlg ctlg catalogue",
    "class": "cls",
    "code": "cd cde",
    "count": "cnt ct headcount hdcnt counts",
    "course": "crs crse",
    "credit": "credits cred",
    "date": "dt",
    "day": "days",
    "department": "dept dep dpt",
    "description": "desc descr descrip",
    "enrolled": "enrollment enrolment enrollments enroll enrol enrl enr",
    "evaluation": "eval",
    "evaluations": "evals",
    "grade": "grades grd",
    "hours": "hour hrs hr",
    "id": "identifier",
    "instructor": "instructors instr instruc prof professor professors teacher teachers lecturer",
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
    "responses": "response resp resps respondents responded",
    "schedule": "sched schd",
    "section": "sec sect sctn",
    "semester": "sem",
    "sequence": "seq",
    "status": "stat",
    "students": "stdnts studs",
    "subject": "subj sbjct sbj",
    "time": "times tm",
    "title": "ttl",
    "total": "tot",
    "values": "value",
    "week": "wk weekly",
    "year": "yr",
}
_PLAIN = {short: word for word, shorts in _SPELLINGS.items() for short in [word, *shorts.split()]}
_LINKS = {"of", "the", "per", "by"}
# The words that a header with no breaks, such as "coursetitle", is looked through for.
_GLUED = sorted(
    [
        *_PLAIN,
        *["term", "first", "last", "start", "begin", "end", "type", "rating", "score"],
        *["gpa", "plus", "minus", "user", "student", "item", "primary", "per", "text", "created"],
        *["at", "is", "private", "public", "post", "review", "would", "size", "star", "work"],
    ],
    key=len,
    reverse=True,
)
_GLUED_WORD = re.compile("|".join(_GLUED))
_QUESTION_NUMBER = re.compile(r"^\W*(?:item|question|q)? ?\d+[a-z]? ?[.:)_ -]+(?=[a-z]{2})", re.I)
_BREAKS = [
    (re.compile(r"^(?!SUBJECT|SURNAME)S[A-Z][BRV][A-Z]{4}_"), ""),  # The name of a Banner table.
    (re.compile(r"\(s\)|(?<=\b[A-Z])['’]s\b|\.0(?=\.)"), ""),
    (re.compile(r"(?<![a-z])([a-d]) ?\+", re.I), r"\1 plus "),
    (re.compile(r"(?<![a-z])([a-d])[-−–](?![a-z0-9])", re.I), r"\1 minus "),
    (re.compile(r"\b([A-Da-d])(?=plus|minus|PLUS|MINUS)"), r"\1 "),
    (re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]{2}|[0-9])"), " "),
    (re.compile("#"), " number "),
    (re.compile("%"), " percent "),
]


@lru_cache(4096)
def header_words(title: str) -> tuple[str, ...]:
    title = _QUESTION_NUMBER.sub("", title)
    for pattern, replacement in _BREAKS:
        title = pattern.sub(replacement, title)
    pieces = (piece for word in words(title) for piece in _unglued(word))
    return tuple(_PLAIN.get(piece, piece) for piece in pieces if piece not in _LINKS)


def _unglued(word: str) -> list[str]:
    pieces = _GLUED_WORD.findall(word)
    return pieces if word not in _PLAIN and "".join(pieces) == word else [word]
