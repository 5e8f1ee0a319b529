"""What a snapshot holds: which kinds of figure, how much, and how that differs from the last."""

from dataclasses import dataclass
from typing import NamedTuple

from db.answers.store import Answers
from db.schema.row import TABLES
from db.schema.terms import Calendar, term_name, term_span


class Holdings(NamedTuple):
    evaluations: bool
    hours: bool
    grades: bool
    comments: bool  # Or summaries of them.
    reviews: bool  # Figures from those written in chat, which the others leave out.
    review_comments: bool


def holdings(answers: Answers) -> Holdings:
    return answers.derived(_read)


def _read(answers: Answers) -> Holdings:
    tables = ("offerings", "workload", "grades", "polarity", "chat_figures", "chat_comments")
    return Holdings(*(bool(answers.column(f"SELECT 1 FROM {name} LIMIT 1")) for name in tables))


def calendar_of(answers: Answers) -> Calendar:
    return answers.derived(_calendar)


def _calendar(answers: Answers) -> Calendar:
    return Calendar(set(answers.column("SELECT term FROM classes UNION SELECT term FROM schedule")))


@dataclass(frozen=True)
class Census:
    counts: dict[str, int]
    terms: list[int]

    def __str__(self) -> str:
        held = ", ".join(f"{count:,} {name}" for name, count in self.counts.items() if count)
        span = self.terms and term_span(self.terms[0], self.terms[-1])
        return f"{held or 'no data'}{f' ({span})' if span else ''}"

    def since(self, before: Census | None) -> str:
        if before is None:
            return f"Built {self}."
        changes = [
            f"{count - before.counts[name]:+,} {name}"
            for name, count in self.counts.items()
            if count != before.counts[name]
        ]
        now, then = ([*map(term_name, each.terms)] for each in (self, before))
        changes += [f"{name} added" for name in now if name not in then]
        changes += [f"{name} dropped" for name in then if name not in now]
        return f"Changed: {', '.join(changes) or 'the figures, but no counts'}. Now {self}."


def census(answers: Answers) -> Census:
    counts = {
        row.table.counted_as: answers.column(f"SELECT count(*) FROM {row.table.name}")[0]
        for row in TABLES
        if row.table.counted_as
    }
    small = answers.column("SELECT count(*) FROM classes WHERE too_small")[0]
    counts["classes too small to show"] = small
    terms = answers.column("SELECT DISTINCT term FROM classes WHERE term")
    return Census(counts, sorted(terms))
