"""/ask: any question in plain words, answered from comments or by the command that can."""

from dataclasses import replace

from db.schema.campus import Course
from handlers.commands.students.comments import from_comments
from handlers.core.command import Option, Unclear, command
from handlers.core.context import Context
from handlers.core.dispatch import failure
from handlers.core.options import COURSE
from handlers.core.reply import Button, Reply
from handlers.core.request import Call, call
from handlers.language import intents
from handlers.language.course_names import find_course


@command(
    "ask",
    "Any question in plain words, such as: does CS124 have a curve?",
    Option("text", "Your question", required=True),
    replace(COURSE, required=False, hidden=True),
    split=lambda _, text: {"text": text},
)
def ask(context: Context, text: str, course: Course | None = None) -> Reply | Call:
    if course is None:
        named = intents.split_at_courses(context, text)
        if not named.courses:
            return intents.about_none(context, text)
        if several := intents.about_several(named):
            return several
        name, text = intents.subject_of(named)
        try:
            course = find_course(context, name)
        except Unclear as unclear:
            retries = [
                Button(c.label, call("ask", text=text, course=c.value)) for c in unclear.choices
            ]
            return failure(str(unclear), retries)
    return intents.about_one(context, course, text) or from_comments(context, course, text)
