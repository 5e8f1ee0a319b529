"""The card's Quotes button: what students wrote, behind each pro, con and piece of advice."""

from collections.abc import Sequence

from db.answers import courses
from db.errors import UserError
from db.schema.campus import Course
from db.schema.highlights import Highlight, Quote
from db.schema.spelling import handle
from db.schema.terms import term_name
from db.schema.text import counted
from handlers.command import command
from handlers.context import Context
from handlers.options import COURSE
from handlers.phrases import joined
from handlers.reply import Field, Reply
from handlers.request import call

KINDS = ("pro", "con", "advice")
BY_MODEL = "✎ marks wording by a language model."


@command("quotes", "What students wrote about a course", COURSE, hidden=True)
def quotes(context: Context, course: Course) -> Reply:
    further = courses.further_quotes(context.answers, course.course_id)
    points = courses.highlights(context.answers, course.course_id)
    fields = [
        Field(
            f"{kind.title()}: {statement(point)} ({counted(point.support, 'comment')})",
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
    return Reply(
        f"{course.code}: in students' words",
        fields=fields,
        footer=BY_MODEL if any(point.by_model for point in points) else "",
        share=call("quotes", course=handle(course.course_id)),
    )


def statement(point: Highlight) -> str:
    if point.text == point.quote:
        return point.theme.capitalize()
    return f"{point.text} ✎" if point.by_model else point.text


def _lines(quotes: Sequence[Quote]) -> str:
    return "\n".join(
        joined([f"“{row.quote}”", row.term and f"({term_name(row.term)})"]) for row in quotes
    )
