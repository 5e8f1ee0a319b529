"""A request to /ask with its names looked up, and how the answer to an intent is declared."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from db.answers.store import Answers
from db.discovery import import_all
from db.ingest.term_names import SEASON_WORDS
from db.schema.campus import Course, Department
from db.schema.indexes import Person
from db.schema.keys import handle
from db.schema.terms import season_name, season_of, term_name
from handlers.commands.students.comments import from_comments
from handlers.core.context import Context
from handlers.core.options import NAMED_TERM, find_term
from handlers.core.reply import Button, Field, Reply, Table
from handlers.core.request import Call, call
from handlers.language.course_names import heading
from handlers.views.phrases import joined, listed
from handlers.views.reviews import FROM_A_REVIEW, report_button

NO_COMMENT = "I found no comment"


@dataclass(frozen=True)
class Question:
    context: Context
    text: str  # As it was typed.
    rest: str  # Without the names of its courses.
    courses: list[Course]
    people: list[Person]
    department: Department | None

    @property
    def answers(self) -> Answers:
        return self.context.answers

    def says(self, pattern: str) -> str:
        """The last words of it that match, in lower case."""
        found = [match[0] for match in re.finditer(rf"\b(?:{pattern})\b", self.rest.casefold())]
        return found[-1] if found else ""

    @cached_property
    def term(self) -> int | None:
        """One that it names with its year."""
        try:
            return find_term(self.context, named) if (named := self.says(NAMED_TERM)) else None
        except ValueError:
            return None

    @cached_property
    def season(self) -> str:
        if self.term:
            return season_of(self.term)
        return self.says(SEASON_WORDS).replace("autumn", "fall")

    @property
    def period(self) -> str:
        """ "Fall 2024" or "fall". Empty if it names no time."""
        return term_name(self.term) if self.term else self.season and season_name(self.season)

    def is_about(self, term: int) -> bool:
        return term == self.term if self.term else self.season in ("", season_of(term))


Answer = Callable[[Question], Reply | Call]


class Intent(NamedTuple):
    answer: Answer
    label: str  # On its button, when it is one of several readings.
    subjects: tuple[str, ...]  # It needs a name of one of these kinds. With none, it takes no name.
    changes_plan: bool


_DECLARED: dict[str, Intent] = {}


def intent[A: Answer](label: str, *subjects: str, changes_plan: bool = False) -> Callable[[A], A]:
    """Declare the answer to the intent that has this function's name."""

    def declare(answer: A) -> A:
        _DECLARED[answer.__name__] = Intent(answer, label, subjects, changes_plan)
        return answer

    return declare


@cache
def intents() -> dict[str, Intent]:
    import_all("handlers.answering")
    return _DECLARED


class Fact(NamedTuple):
    """About one course. Its first sentence is the answer."""

    text: str
    fields: Sequence[Field] = ()
    table: Table | None = None
    footer: str = ""
    buttons: Sequence[Button] = ()


def about_each(question: Question, find: Callable[[Question, Course], Fact]) -> Reply:
    """The fact in full for one course, and a line of it for each of several."""
    courses = question.courses
    facts = [find(question, course) for course in courses]
    if len(courses) > 1:
        lines = [f"{c.code}: {fact.text}" for c, fact in zip(courses, facts, strict=True)]
        cards = [card_button(course, course.code) for course in courses]
        return Reply(listed([c.code for c in courses]), "\n".join(lines), buttons=cards)
    return reply_of(courses[0], facts[0])


def reply_of(course: Course, fact: Fact) -> Reply:
    quotes_a_review = any(FROM_A_REVIEW in field.text for field in fact.fields)
    return Reply(
        heading(course),
        fact.text,
        [field for field in fact.fields if field.text],
        fact.table,
        footer=fact.footer,
        buttons=[
            card_button(course),
            *fact.buttons,
            *([report_button(course)] if quotes_a_review else []),
        ],
    )


def card_button(course: Course, label: str = "Card") -> Button:
    return Button(label, call("course", course=handle(course.course_id)))


def quoted(question: Question, course: Course, wording: str = "") -> list[Field]:
    """What comments say of it, for where the figures and the catalog are silent."""
    said = from_comments(question.context, course, wording or question.rest).text
    return [] if said.startswith(NO_COMMENT) else [Field("Comments say", said)]


def sentence(*parts: object) -> str:
    text = joined(parts)
    return text and text[0].upper() + text[1:] + ("" if text[-1] in ".!?…" else ".")
