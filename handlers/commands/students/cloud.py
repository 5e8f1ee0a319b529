"""The card's Word cloud button."""

import json

from db.errors import UserError
from db.schema.campus import Course
from db.schema.highlights import WordCloud
from db.schema.spelling import handle
from handlers.charts.specs import Chart, Cloud
from handlers.command import command
from handlers.context import Context
from handlers.options import COURSE
from handlers.reply import Reply
from handlers.request import call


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
