"""/course: the card, which fits one phone screen. Its Details button has the rest."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from db.answers import courses
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.quotes import Highlight
from db.schema.reviews import FromChat
from db.schema.terms import academic_year, is_whole_year, term_name
from handlers.commands.students.quotes import point_label
from handlers.core.command import command
from handlers.core.context import Context
from handlers.core.options import COURSE, TERM
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.language.course_names import heading
from handlers.views.card import Card
from handlers.views.phrases import first_words, joined
from handlers.views.plan_totals import credits_text
from handlers.views.requirements import Wording
from handlers.views.reviews import report_button, review_buttons, reviewed_button
from handlers.views.small_classes import nothing_yet, too_few

# Of the 150 that fit a phone's screen, the buttons take the rest.
MOST_WORDS = 138
POINTS_SHOWN = 3
FEW_RESPONSES = 20
SHORTCUTS = 4  # Beside Details and Share.


class _Budget(NamedTuple):
    description_words: int
    prerequisite_words: int
    quoted_points: int  # The others are summarised.
    points: int


# These are tried in turn, until the card fits.
_BUDGETS = [
    _Budget(25, 12, 3, 3),
    _Budget(12, 8, 3, 3),
    *(_Budget(8, 0, quoted, 3) for quoted in (3, 2, 1, 0)),
    *(_Budget(8, 0, 0, points) for points in (2, 1)),
    _Budget(0, 0, 0, 0),
]


@command("course", "A course at a glance: hours, ratings, grades, who teaches it", COURSE, TERM)
def course(context: Context, course: Course, term: int | None = None) -> Reply:
    card = Card(context, course, term)
    points = _top_points(courses.highlights(context.answers, course.course_id))
    rows, has_quotes = card.rows(), bool(points) and not _are_from_chat(points)
    cautions, others = _cautions(card, rows)
    shortcuts = [*others, *_for_reviews(card, points), *_shortcuts(card, has_quotes)][:SHORTCUTS]
    reply = Reply(
        heading(course),
        buttons=[*shortcuts, Button("Details", call("details", course=handle(course.course_id)))],
        share=call("course", course=handle(course.course_id), term=term_name(term or 0)),
    )
    needs = Wording(card.requirements.progress, most_choices=2)(card.requirements.rule)
    verdict = joined([card.verdict(), credits_text(course)])
    about = _first_sentence(course.description)
    for budget in _BUDGETS:
        shown = [
            _point(point, at < budget.quoted_points)
            for at, point in enumerate(points[: budget.points])
        ]
        fields = rows | {
            "Needs": first_words(needs, budget.prerequisite_words),
            "Reviews here say" if _are_from_chat(points) else "Students say": "\n".join(shown),
        }
        reply = replace(
            reply,
            text=joined([verdict, first_words(about, budget.description_words), *cautions], "\n"),
            fields=[Field(name, text) for name, text in fields.items() if text],
        )
        if _word_count(reply, context.campus.settings.notice) <= MOST_WORDS:
            break
    return reply


def _first_sentence(description: str) -> str:
    """After any registrar's note in brackets."""
    return re.split(r"(?<=[a-z]{2}[.?!])\s", re.sub(r"^[\[(].*?[\])]\W*", "", description))[0]


def _word_count(reply: Reply, notice: str) -> int:
    parts = [reply.title, reply.text, *map(" ".join, reply.fields), reply.footer, notice]
    return len(" ".join(parts).split())


def _top_points(points: Sequence[Highlight]) -> list[Highlight]:
    """The first pro, con and piece of advice, before the second of any."""
    return sorted(points, key=lambda point: (point.position, point.rank))[:POINTS_SHOWN]


def _point(point: Highlight, has_room: bool) -> str:
    is_quoted = point.text == point.quote and (has_room or not point.gist)
    return f"{point_label(point)}: {f'“{point.quote}”' if is_quoted else point.gist}"


def _cautions(card: Card, rows: dict[str, str]) -> tuple[list[str], list[Button]]:
    """What the figures leave out, and the courses that this one could be mistaken for."""
    answers, course, term = card.answers, card.course, card.term
    small = courses.small_classes(answers, course.course_id)
    latest = max(card.known_terms, default=0)
    # Only those that the card would otherwise have shown.
    left_out = [each for each in small if (each.term == term if term else each.term >= latest)]
    years = set(map(academic_year, card.known_terms))
    is_within_year = term and is_whole_year(term) and academic_year(term) in years
    is_missing = term and not left_out and term not in card.known_terms and not is_within_year
    earlier = courses.likely_earlier(answers, course.course_id)[:1]
    later = courses.likely_later(answers, course.course_id)[:1]
    namesakes = courses.namesakes(answers, course.course_id)[:1]
    lines = [
        is_missing and f"There is no report for {term_name(term or 0)}.",
        too_few(card.context, left_out),
        not (card.known_terms or small or {"Ratings", "Reviews"} & {*rows})
        and nothing_yet(card.context),
        not course.running and f"The data has nothing on it since {term_name(course.last_term)}.",
        *(f"It may be {other.code} renumbered, whose figures are kept apart." for other in earlier),
        *(f"It may have been renumbered as {other.code}." for other in later),
        *(f"{other.code} has also meant {other.title or 'another course'}." for other in namesakes),
    ]
    others = {f"The other {other.code}": other.course_id for other in namesakes}
    others |= {other.code: other.course_id for other in [*earlier, *later]}
    buttons = [Button(label, call("course", course=handle(key))) for label, key in others.items()]
    return [str(line) for line in lines if line], buttons


def _are_from_chat(points: Sequence[Highlight]) -> bool:
    return any(isinstance(point, FromChat) for point in points)


def _for_reviews(card: Card, points: Sequence[Highlight]) -> list[Button]:
    """A card with few figures asks for a review. On any other, that is behind Details."""
    responses = sum(row.responded or FEW_RESPONSES for row in card.evaluated)
    has_few = not card.hours_report or responses < FEW_RESPONSES
    return [
        *(review_buttons(card.context, [card.course]) if has_few else []),
        *reviewed_button(card.answers, card.course),
        *([report_button(card.course)] if _are_from_chat(points) else []),
    ]


def _shortcuts(card: Card, has_points: bool) -> list[Button]:
    """The likeliest next steps first."""
    key, can_save = handle(card.course.course_id), card.context.campus.disk_lasts
    has_teachers = card.known_terms and courses.has_teachers(card.answers, card.course.course_id)
    views = {
        "Add to plan": can_save and card.course.running and call("plan", courses=f"add {key}"),
        "Sections": courses.catalog_terms(card.answers, card.course.course_id)
        and call("sections", course=key),
        "Quotes": has_points and call("quotes", course=key),
        "Grades": card.graded and call("grades", course=key),
        "Instructors": has_teachers and call("instructors", course=key),
        "Path": card.has_path and call("path", course=key),
        "Similar": call("recommend", like=key),
        "History": card.known_terms and call("history", course=key),
        "Rate": can_save and call("rate", course=key),
    }
    return [Button(label, target) for label, target in views.items() if target]
