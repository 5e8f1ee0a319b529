"""Instructors, by name. Figures are shown only for a name that fits one person and no other."""

import re
from collections.abc import Sequence
from itertools import compress

from db.answers import lookup
from db.answers.instructors import Record
from db.answers.store import Answers
from db.schema.indexes import Person
from db.schema.keys import handle, name_parts, words
from handlers.core.command import Choice, Unclear, find_each
from handlers.core.context import Context
from handlers.language.typos import Speller

HONORIFICS = {"prof", "professor", "dr", "mr", "ms", "mrs"}
MOST_CHOICES = 24
# The start of one surname stands for it only if it is no near miss, as Peters is of Petersen.
_SHORTEST_START, _FEWEST_LEFT_OFF = 4, 4
_MOST_IN_A_LIST = 6
# A comma may be inside a name, as in "Rook, Ana", so the other marks are tried first.
_BETWEEN_NAMES = (
    r"\s*;\s*|\s+(?:vs\.?|versus|and|or|&)\s+",
    r"\s*,\s*(?:and\s+)?|\s+and\s+",
    r"\s+",
)


def find_person(context: Context, text: str) -> Person:
    if person := lookup.person_by_handle(context.answers, text):
        return person
    typed = name_words(text)
    matches = lookup.people_with_words(context.answers, lookup.exactly(typed))
    if person := _the_only_one(text, typed, matches):
        return person
    if matches:
        more = " Add a first name to narrow it down." if len(matches) > MOST_CHOICES else ""
        raise Unclear(f"Who do you mean by “{text}”?{more}", _choices(matches))
    begun = surnames_starting(context, typed)
    if len(begun) == 1 and len(_surname(begun[0])) - len(typed[-1]) >= _FEWEST_LEFT_OFF:
        return begun[0]
    if not context.answers.select(Person, "LIMIT 1"):
        raise Unclear("This campus's data has no evaluations or grades by instructor.", [])
    choices = _choices(begun or near_names(context, typed))
    hint = " These names are close, but may be other people." if choices else ""
    raise Unclear(f"No instructor is named “{text}” in the reports.{hint}", choices)


def suggest_people(context: Context, text: str) -> list[Choice]:
    return _choices(lookup.people_with_words(context.answers, lookup.unfinished(name_words(text))))


def name_words(text: str) -> list[str]:
    """Without a title, or the course that follows a bare surname: "Dr. Chen (STAT 110)"."""
    typed = name_parts(
        text.partition("(")[0] if text.rstrip("# 0123456789").endswith(")") else text
    )
    return typed[1:] if typed and typed[0] in HONORIFICS else typed


def _the_only_one(text: str, typed: list[str], matches: list[Person]) -> Person | None:
    labelled = [person for person in matches if words(person.label) == words(text)]
    named = [p for p in matches if p.identified and p.words.split() == typed and len(typed) > 1]
    if len(whole := labelled or named) == 1:
        return whole[0]
    if len(matches) > 1 or not matches or ("(" in text):
        return None
    # Names in another order could well be someone else's. Initials may follow: "Rook A".
    spelled_out = [word for word in typed if len(word) > 1] or typed
    surname = _surname(matches[0])
    return matches[0] if len(typed) == 1 or surname in (typed[-1], spelled_out[-1]) else None


def surnames_starting(context: Context, typed: list[str]) -> list[Person]:
    """Those whose surname starts with the last word, as "blitz" starts Blitzstein."""
    if not typed or len(typed[-1]) < _SHORTEST_START:
        return []
    found = lookup.people_with_words(context.answers, lookup.unfinished(typed))
    return [person for person in found if _surname(person).startswith(typed[-1])]


def _surname(person: Person) -> str:
    return person.words.split()[-1]


def _speller(answers: Answers) -> Speller:
    return Speller(lookup.name_words(answers))


def near_names(context: Context, typed: list[str]) -> list[Person]:
    """Those whose name is spelled much like it, or else whose surname is."""
    speller = context.answers.derived(_speller)
    wanted = [[word, *speller.near(word)] for word in typed[:8] if len(word) > 1]
    whole = lookup.people_with_words(context.answers, wanted)
    return (whole or lookup.people_with_words(context.answers, wanted[-1:]))[:5]


def _choices(people: list[Person]) -> list[Choice]:
    return [
        Choice(f"{p.name} ({p.code})" if p.identified else p.label, p.handle)
        for p in people[:MOST_CHOICES]
    ]


def named_among(text: str, records: Sequence[Record]) -> list[Record]:
    """The records that match by handle or whole name, or else by all the words typed."""
    typed = name_words(text)
    same = [r for r in records if handle(r.instructor_id) == text or name_parts(r.name) == typed]
    return same or [r for r in records if typed and {*typed} <= {*name_parts(r.name)}]


def find_people(context: Context, text: str) -> list[Person]:
    """Several, each once. Empty unless every part of the text is somebody's name."""
    readings = [re.split(rf"(?i){between}", text.strip()) for between in _BETWEEN_NAMES]
    is_listed = (
        1 < len(r) <= _MOST_IN_A_LIST and all(is_name(context, n) for n in r) for r in readings
    )
    names = next(compress(readings, is_listed), [])
    return list(dict.fromkeys(find_each(context, names, find_person, ";")))


def is_name(context: Context, text: str) -> bool:
    """It takes a surname, as a first name is often a word of some title too."""
    typed = name_words(text)
    matches = lookup.people_with_words(context.answers, lookup.exactly(typed))
    is_surname = any(_surname(person) in typed for person in matches)
    return bool(lookup.person_by_handle(context.answers, text.strip())) or (
        is_surname and not any(map(str.isdigit, text.partition("(")[0]))
    )
