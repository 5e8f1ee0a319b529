"""The card's Quotes button: what students wrote, behind each pro, con and piece of advice."""

from collections.abc import Sequence

from db.answers import courses
from db.errors import UserError
from db.schema.campus import Course
from db.schema.highlights import CourseSummary, Highlight, Quote, Sentence
from db.schema.spelling import handle
from db.schema.terms import term_name
from db.schema.text import counted
from handlers.command import command
from handlers.context import Context
from handlers.options import COURSE
from handlers.phrases import joined
from handlers.reply import Field, Reply
from handlers.request import call
from models.meaning.facets import fact_themes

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
    summary = context.answers.get(CourseSummary, course.course_id)
    return Reply(
        f"{course.code}: in students' words",
        f"{summary.text} {MODEL_MARK}" if summary else "",
        fields,
        footer=BY_MODEL if summary else "",
        share=call("quotes", course=handle(course.course_id)),
    )


def point_label(point: Highlight) -> str:
    """ "Con (12 comments)". A fact goes by its subject: "Curve (one comment)"."""
    is_fact = point.kind == "advice" and not point.gist and point.theme in fact_themes()
    support = "one comment alone" if point.support == 1 else counted(point.support, "comment")
    return f"{(point.theme if is_fact else point.kind).capitalize()} ({support})"


def dated(said: Quote | Sentence) -> str:
    text = said.quote if isinstance(said, Quote) else said.text
    return joined([f"“{text}”", said.term and f"({term_name(said.term)})"])


def _lines(quotes: Sequence[Quote]) -> str:
    return "\n".join(map(dated, quotes))
