"""The requests that the comments, the finder or the planner answer, and those that get one line."""

from db.schema.keys import handle
from db.schema.terms import term_name
from handlers.answering.question import NO_COMMENT, Question, intent, reply_of
from handlers.answering.schedule import exam_dates
from handlers.choosing import default_term
from handlers.choosing.plans import saved_plan
from handlers.choosing.recommender import catalog_of
from handlers.commands.students.comments import from_comments
from handlers.core.reply import Button, Reply
from handlers.core.request import Call, call
from handlers.views.phrases import listed
from models.intents.classifier import COURSE

_ONLY_COURSES = "I only know about courses"


@intent("What comments say", COURSE)
def comments(question: Question) -> Reply:
    course = question.courses[0]
    reply = from_comments(question.context, course, question.rest)
    asks_if_held = question.says(r"(?:have|has|there|many) (?:an? |any )?(?:final|midterm|exam)s?")
    dates = asks_if_held and reply.text.startswith(NO_COMMENT) and exam_dates(question, course)
    return reply_of(course, dates) if dates else reply


@intent("Find courses")
def search(question: Question) -> Call:
    return call("recommend", interests=question.text)


@intent("Find gems")
def gems(question: Question) -> Call:
    return call("gems", interests=question.text)


@intent("Similar courses", COURSE)
def similar(question: Question) -> Call:
    return call("recommend", like=handle(question.courses[0].course_id))


@intent("A timetable of these", COURSE)
def timetable(question: Question) -> Call:
    """One course alone is tried beside the saved plan."""
    courses, context = question.courses, question.context
    if len(courses) == 1 and context.is_personal:
        courses = [*saved_plan(context, default_term.coming_term(context)).courses, *courses]
    keys = ",".join(handle(course.course_id) for course in courses)
    return call("timetable", courses=keys, term=_term(question))


@intent("Add to plan", COURSE, changes_plan=True)
def add(question: Question) -> Reply | Call:
    return _change(question, "add", "Add to plan")


@intent("Drop from plan", COURSE, changes_plan=True)
def drop(question: Question) -> Reply | Call:
    return _change(question, "drop", "Drop from plan")


@intent("My plan")
def my_plan(question: Question) -> Reply | Call:
    return _in_private(question, "My plan", call("plan", term=_term(question)))


def _change(question: Question, verb: str, label: str) -> Reply | Call:
    keys = ",".join(handle(course.course_id) for course in question.courses)
    return _in_private(
        question, label, call("plan", courses=f"{verb} {keys}", term=_term(question))
    )


def _in_private(question: Question, label: str, wanted: Call) -> Reply | Call:
    if not question.context.call.shared:
        return wanted
    text = "Plans are private. Press the button, and only you will see yours."
    return Reply(
        listed([course.code for course in question.courses]), text, buttons=[Button(label, wanted)]
    )


def _term(question: Question) -> str:
    """The one that is named, or the likeliest of the season that is."""
    if question.term or not question.season:
        return term_name(question.term or 0)
    known = default_term.by_likelihood(question.context, catalog_of(question.answers).main_terms)
    return term_name(next(filter(question.is_about, known), 0))


@intent("")
def help(question: Question) -> Reply | Call:
    if not question.context.call.shared:  # Its list of commands would show the asker's role.
        return call("coursebot help")
    text = "Ask me about a course or an instructor: how hard it is, who teaches it, when it meets."
    return Reply(text=text, buttons=[Button("All commands", call("coursebot help"))])


@intent("")
def thanks(_: Question) -> Reply:
    return Reply(text="Any time.")


@intent("")
def campus(_: Question) -> Reply:
    lacking = "I don't have the calendar, the rules of majors or other campus matters."
    return Reply(text=f"{_ONLY_COURSES}. {lacking}")


@intent("")
def off_topic(_: Question) -> Reply:
    return Reply(text=f"{_ONLY_COURSES}: their hours, grades, ratings, times and instructors.")
