"""What an admin is shown of a new set of headers, and what they decide, in a terminal or in chat.

All of it is plain data, so that it can pass between the bot and the worker that reads the files.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from db.ingest.hints import IGNORE, Headers, Hints, Option, Question
from db.ingest.readings import Meaning, Reading

TABLE_HEADER = ("Field", "Column", "Samples")

_MOST_SAMPLES = 3
_MOST_LEFT_OUT = 20
_LONGEST_LEFT_OUT = 40
_LONGEST_TITLE = 54  # With its field, it fits a button.
_STUDENTS_OWN = {"comment", "content", "user"}  # These fields never show a sample.
_FIELD_NAME = re.compile(r"[a-z][a-z\d_]*")  # Any other field is a grade, such as A+ or W.


class Skipped(NamedTuple):
    names: Sequence[str]  # Of the tables.
    titles: Sequence[str]  # Of all their columns.


@dataclass(frozen=True)
class Decisions:
    """So far, about the tables of one path."""

    # Every set of headers that was met is here, answered or not.
    answers: Mapping[Headers, Hints] = field(default_factory=dict)
    accepted: frozenset[Headers] = frozenset()
    skipped: Mapping[Headers, Skipped] = field(default_factory=dict)

    def has_answered(self, headers: Headers) -> bool:
        return self.answers.get(headers, Hints()) != Hints()


class Doubt(NamedTuple):
    """A Question, as the tables that share their headers ask it."""

    text: str
    option: Option
    example: str
    choices: Sequence[str]
    tables: Sequence[str]

    @property
    def likeliest(self) -> str:
        return self.choices[0] if self.choices else self.example

    @property
    def is_about_one_file(self) -> bool:
        return self.option == "course" or (self.option == "term" and "=" not in self.likeliest)

    @property
    def wording(self) -> str:
        text = self.text if self.text.endswith(("?", ".")) else f"{self.text}."
        if self.is_about_one_file and len(self.tables) > 1:
            text += (
                f" The answer will hold for all {len(self.tables):,} tables that ask this; if "
                "they differ, add them one at a time."
            )
        return text

    def label(self, choice: str) -> str:
        if self.option != "column":
            return choice
        title, _, meaning = choice.rpartition("=")
        shown = f"“{short_title(title)}”"
        return f"Leave out {shown}" if meaning == IGNORE else f"{shown} is {meaning}"


@dataclass(frozen=True)
class Proposal:
    """How the tables with one set of headers would be read."""

    names: Sequence[str]
    headers: Headers
    kind: str
    meanings: Sequence[Meaning]
    candidates: Mapping[str, Sequence[str]]
    left_out: Sequence[str]
    doubts: Sequence[Doubt]
    decisions: Decisions  # Those that led to it.
    is_all: bool = False  # The path holds nothing else.

    @property
    def heading(self) -> str:
        more = f" (and {len(self.names) - 1:,} more like it)" if len(self.names) > 1 else ""
        return f"{self.names[0]}{more} looks like {self.kind}"

    @property
    def left_out_line(self) -> str:
        named = [f"“{short_title(t, _LONGEST_LEFT_OUT)}”" for t in self.left_out[:_MOST_LEFT_OUT]]
        more = f" and {len(self.left_out) - len(named)} more" if self.left_out[len(named) :] else ""
        return f"Left out: {', '.join(named)}{more}" if named else ""

    @property
    def fields(self) -> list[str]:
        """Those that can be corrected. Numbered ones and grades come last, as they are many."""
        return sorted(
            self.candidates, key=lambda name: (not _FIELD_NAME.fullmatch(name), name[-1].isdigit())
        )

    def columns_of(self, name: str) -> list[str]:
        return [meaning.title for meaning in self.meanings if meaning.field == name]

    def choices_for(self, name: str) -> list[str]:
        return list(dict.fromkeys(filter(None, self.candidates[name])))

    def rows(self, width: int) -> list[tuple[str, str, str]]:
        """Under TABLE_HEADER. `width` is the most that a cell may take."""
        rows, grades = [], []
        for meaning in self.meanings:
            if _FIELD_NAME.fullmatch(meaning.field):
                samples = [] if meaning.field in _STUDENTS_OWN else meaning.samples
                rows.append((meaning.field, meaning.title, " | ".join(samples[:_MOST_SAMPLES])))
            else:
                grades.append(meaning)
        if grades:
            titles = [grade.title for grade in grades]
            span = " ".join(titles)
            if len(span) > width:
                span = f"{titles[0]} … {titles[-1]} ({len(titles)})"
            firsts = (grade.samples[0] if grade.samples else "-" for grade in grades)
            rows.append(("grades", span, " ".join(firsts)))
        return [
            (name, short_title(title, width), shorten(seen, width)) for name, title, seen in rows
        ]

    def correction(self, name: str, title: str | None) -> Hints:
        """That a field is in this column, or in none, and no longer where it was."""
        columns = dict.fromkeys(self.columns_of(name), IGNORE)
        return Hints(columns=columns | ({title: name} if title else {}))

    def answer(self, hints: Hints) -> Decisions:
        answers = dict(self.decisions.answers)
        answers[self.headers] = answers[self.headers].then(hints)
        return replace(self.decisions, answers=answers)

    def accept(self) -> Decisions:
        """As it is shown, which is with the likeliest answer to each question."""
        hints = Hints()
        for doubt in filter(lambda doubt: doubt.choices, self.doubts):
            hints = hints.given(doubt.option, doubt.likeliest)
        return replace(self.answer(hints), accepted=self.decisions.accepted | {self.headers})

    def skip(self) -> Decisions:
        titles = [*self.headers, *self.left_out, *(meaning.title for meaning in self.meanings)]
        skipped = {**self.decisions.skipped, self.headers: Skipped(self.names, titles)}
        return replace(self.decisions, skipped=skipped)


def proposals(
    readings: Sequence[Reading], decisions: Decisions, saved: Collection[Headers], again: bool
) -> list[Proposal]:
    """Those that wait for the admin. With `again`, plain and saved tables do too."""
    alike: dict[Headers, list[Reading]] = {}
    for reading in readings:
        alike.setdefault(reading.headers, []).append(reading)
    answers = dict.fromkeys(alike, Hints()) | dict(decisions.answers)
    decisions = replace(decisions, answers=answers)

    def waits(reading: Reading) -> bool:
        if reading.questions:
            return True
        is_new = not reading.is_plain and reading.headers not in saved
        needs_a_look = is_new or again or decisions.has_answered(reading.headers)
        return needs_a_look and reading.headers not in decisions.accepted

    return [
        _proposal(group, decisions)
        for headers, group in alike.items()
        if headers not in decisions.skipped and any(map(waits, group))
    ]


def titles_of(reading: Reading) -> list[str]:
    """The columns that it was read from. Under a query, they are not the file's own."""
    named = [meaning.title for meaning in reading.meanings]
    named += [title for titles in reading.candidates.values() for title in titles]
    own = () if reading.hints.query else reading.headers
    return list(dict.fromkeys(filter(None, [*own, *named])))


def shorten(text: str, width: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= width else f"{line[: width - 1]}…"


def short_title(title: str, width: int = _LONGEST_TITLE) -> str:
    """Cut in the middle, as a survey's headers often differ only at the end, in "Mean" or "SD"."""
    if len(title) <= width:
        return title
    tail = width // 3
    return f"{title[: width - tail - 1]}…{title[-tail:]}"


def _proposal(group: list[Reading], decisions: Decisions) -> Proposal:
    shown = next((reading for reading in group if reading.questions), group[0])
    read = {meaning.title for meaning in shown.meanings}
    return Proposal(
        [shown.name, *(reading.name for reading in group if reading is not shown)],
        shown.headers,
        shown.kind,
        list(shown.meanings),
        {name: list(titles) for name, titles in shown.candidates.items()},
        [title for title in titles_of(shown) if title not in read],
        _doubts((reading.name, question) for reading in group for question in reading.questions),
        decisions,
    )


def _doubts(questions: Iterable[tuple[str, Question]]) -> list[Doubt]:
    """Each once, however many tables ask it."""
    doubts: dict[object, Doubt] = {}
    for name, question in questions:
        doubt = Doubt(question.doubt, question.option, question.example, question.choices, [])
        # Only columns and term codes can be given more than once.
        is_one_of_many = doubt.option in ("column", "term") and not doubt.is_about_one_file
        key = frozenset(doubt.choices or [doubt.example]) if is_one_of_many else doubt.option
        first = doubts.get(key, doubt)
        doubts[key] = first._replace(tables=list(dict.fromkeys([*first.tables, name])))
    return list(doubts.values())
