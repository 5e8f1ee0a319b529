"""Instructors, by name. Figures are shown only for a name that fits one person and no other."""

from db.answers import search
from db.answers.store import Answers
from db.schema.search import Person
from db.schema.spelling import name_parts
from db.schema.text import words
from handlers.command import Choice, Unclear
from handlers.context import Context
from handlers.finding.typos import Speller

_TITLES = {"prof", "professor", "dr", "mr", "ms", "mrs"}
MOST_CHOICES = 24


def find_person(context: Context, text: str) -> Person:
    if person := search.person_by_handle(context.answers, text):
        return person
    typed = _name_words(text)
    matches = search.people_with_words(context.answers, search.exactly(typed))
    if person := _the_only_one(text, typed, matches):
        return person
    if matches:
        more = " Add a first name to narrow it down." if len(matches) > MOST_CHOICES else ""
        raise Unclear(f"Who do you mean by “{text}”?{more}", _choices(matches))
    choices = _choices(_near(context, typed))
    hint = " These names are close, but may be other people." if choices else ""
    raise Unclear(f"No instructor is named “{text}” in the reports.{hint}", choices)


def suggest_people(context: Context, text: str) -> list[Choice]:
    return _choices(search.people_with_words(context.answers, search.unfinished(_name_words(text))))


def _name_words(text: str) -> list[str]:
    """Without a title, or the course that follows a bare surname: "Dr. Chen (STAT 110)"."""
    typed = name_parts(
        text.partition("(")[0] if text.rstrip("# 0123456789").endswith(")") else text
    )
    return typed[1:] if typed and typed[0] in _TITLES else typed


def _the_only_one(text: str, typed: list[str], matches: list[Person]) -> Person | None:
    labelled = [person for person in matches if words(person.label) == words(text)]
    named = [p for p in matches if p.identified and p.words.split() == typed and len(typed) > 1]
    if len(whole := labelled or named) == 1:
        return whole[0]
    if len(matches) > 1 or not matches or ("(" in text):
        return None
    # A first name alone, or names in another order, could well be someone else's.
    return matches[0] if typed[-1] == matches[0].words.split()[-1] else None


def _speller(answers: Answers) -> Speller:
    return Speller(search.name_words(answers))


def _near(context: Context, typed: list[str]) -> list[Person]:
    """Those whose name is spelled much like it, or else whose surname is."""
    speller = context.answers.derived(_speller)
    wanted = [[word, *speller.near(word)] for word in typed[:8] if len(word) > 1]
    whole = search.people_with_words(context.answers, wanted)
    return (whole or search.people_with_words(context.answers, wanted[-1:]))[:5]


def _choices(people: list[Person]) -> list[Choice]:
    return [
        Choice(f"{p.name} ({p.code})" if p.identified else p.label, p.handle)
        for p in people[:MOST_CHOICES]
    ]
