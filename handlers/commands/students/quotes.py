"""The card's Quotes and Word cloud buttons: what students wrote."""

import json
from collections.abc import Sequence

from db.answers import courses
from db.errors import UserError
from db.output import counted
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.quotes import CourseSummary, Highlight, Quote, Sentence, WordCloud
from db.schema.reviews import ChatSentence, FromChat
from db.schema.terms import term_name
from handlers.core.command import command
from handlers.core.context import Context
from handlers.core.options import COURSE
from handlers.core.reply import Field, Reply
from handlers.core.request import call
from handlers.views.charts.specs import Chart, Cloud
from handlers.views.phrases import joined
from handlers.views.reviews import FROM_A_REVIEW, report_button, reviewed_button
from models.comments.facets import fact_themes

KINDS = ("pro", "con", "advice")
MODEL_MARK = "✎"
BY_MODEL = f"{MODEL_MARK} marks a language model's summing up of the quotes."


@command("quotes", "What students wrote about a course", COURSE, hidden=True)
def quotes(context: Context, course: Course) -> Reply:
    further = courses.further_quotes(context.answers, course.course_id)
    points = courses.highlights(context.answers, course.course_id)
    fields = [
        Field(
            f"{point_label(point)}: {point.gist}" if point.gist else point_label(point),
            _lines(
                [point, *(q for q in further if (q.kind, q.position) == (kind, point.position))]
            ),
        )
        for kind in KINDS
        for point in points
        if point.kind == kind
    ]
    if prior := [quote for quote in further if quote.kind == "prior"]:
        fields.append(Field("Prior knowledge", _lines(prior)))
    if not fields:
        raise UserError(f"{course.code} has too few comments to quote.")
    is_from_chat = any(isinstance(point, FromChat) for point in points)
    summary = context.answers.get(CourseSummary, course.course_id)
    return Reply(
        f"{course.code}: in {'reviews here' if is_from_chat else "students' words"}",
        f"{summary.text} {MODEL_MARK}" if summary else "",
        fields,
        footer=BY_MODEL if summary else "",
        buttons=[
            *reviewed_button(context.answers, course),
            *([report_button(course)] if is_from_chat else []),
        ],
        share=call("quotes", course=handle(course.course_id)),
    )


def point_label(point: Highlight) -> str:
    """ "Con (12 comments)". A fact goes by its subject: "Curve (one comment)"."""
    is_fact = point.kind == "advice" and not point.gist and point.theme in fact_themes()
    support = "one comment alone" if point.support == 1 else counted(point.support, "comment")
    return f"{(point.theme if is_fact else point.kind).capitalize()} ({support})"


def dated(said: Quote | Sentence) -> str:
    text = said.quote if isinstance(said, Quote) else said.text
    if isinstance(said, ChatSentence):
        return f"“{text}” {FROM_A_REVIEW}"
    return joined([f"“{text}”", said.term and f"({term_name(said.term)})"])


def _lines(quotes: Sequence[Quote]) -> str:
    return "\n".join(map(dated, quotes))


@command("cloud", "The words that stand out in a course's comments", COURSE, hidden=True)
def cloud(context: Context, course: Course) -> Reply:
    stored = context.answers.get(WordCloud, course.course_id)
    if not stored:
        raise UserError(f"{course.code} has too few comments for a word cloud.")
    weights = sorted(json.loads(stored.words).items(), key=lambda pair: -pair[1])
    text = f"The words that stand out most: {', '.join(word for word, _ in weights[:12])}."
    title = f"{course.code} in its comments"
    return Reply(
        title,
        text,
        chart=Chart(f"A word cloud. {text}", (Cloud(title, tuple(weights)),)),
        share=call("cloud", course=handle(course.course_id)),
    )
