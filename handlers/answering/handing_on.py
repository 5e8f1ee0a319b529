"""The requests that the comments, the finder or the planner answer, and those that get one line."""

import re
from dataclasses import replace

from db.schema.campus import Course
from db.schema.keys import given_name_first, handle, words
from db.schema.terms import term_name
from handlers.answering.question import NO_COMMENT, Question, intent, reply_of
from handlers.answering.schedule import exam_dates
from handlers.choosing import default_term
from handlers.choosing.recommender import catalog_of
from handlers.choosing.saved_plans import saved_plan
from handlers.commands.students.comments import from_comments
from handlers.core.dispatch import forward
from handlers.core.reply import Button, Reply
from handlers.core.request import Call, call
from handlers.language.conditions import normalized, read_conditions, tokens_of, window_of
from handlers.language.intents import asking_words
from handlers.language.requests import read_words, with_keywords_corrected
from handlers.language.story import without_workplaces
from handlers.language.subjects import department_or_subject
from handlers.language.tokens import Kind
from handlers.language.vocabulary import requirement_tokens
from handlers.views.meeting_times import describe_window
from handlers.views.phrases import joined, listed, not_applied
from models.intents.classifier import COURSE
from models.timetable.window import TimeWindow

_OF_THE_LOAD = r"too (?:much|heavy|hard)|hours|workload|courseload|doable|handle|manageable"
# Every timetable is without clashes, so that is no condition.
_NO_CLASHES = re.compile(r"(?i)\b(?:not?|without|[dw]on'?t)(?: any)? (?:conflict|clash|overlap)s?")
_NOT_WITH = r"not (?:with|taught)|without|avoid\w*|anyone but|except"
_OPENING = re.compile(
    r"(?i)^\W*(?:(?:what['’]?s|what|which|are|is|there|some|any|show|find|give|me|list|yo|hey"
    r"|(?:can|could) (?:you|u)|recommend|suggest|good|the|an?)\b(?!-)\W*)+"
)
_ONLY_COURSES = "I only know about courses"


@intent("What comments say", COURSE)
def comments(question: Question) -> Reply:
    course = question.courses[0]
    reply = from_comments(question.context, course, question.rest)
    asks_if_held = question.says(r"(?:have|has|there|many) (?:an? |any )?(?:final|midterm|exam)s?")
    dates = asks_if_held and reply.text.startswith(NO_COMMENT) and exam_dates(question, course)
    return reply_of(course, dates) if dates else reply


@intent("Find courses")
def search(question: Question) -> Reply | Call:
    """Beside a department and times, stray words that match nothing are set aside and named."""
    context, wishes = question.context, _OPENING.sub("", question.text).strip(" ?")
    asked = read_words(context, wishes, prefer_names=False)
    is_timed = asked.keys() & set(TimeWindow._fields)
    if not (asked["topic"] and is_timed and asked.get("departments")):
        return call("recommend", interests=wishes)
    if (found := forward(context, call("recommend", interests=wishes))).fields:
        return found
    stray = asked["topic"].split()
    kept = " ".join(word for word in wishes.split() if word.strip(",.?!") not in stray)
    found = forward(context, call("recommend", interests=kept))
    note = f"I found none on “{asked['topic']}”, so that was not applied."
    return replace(found, text=joined([note, found.text]))


@intent("Find gems")
def gems(question: Question) -> Call:
    return call("gems", interests=_OPENING.sub("", question.text).strip(" ?"))


@intent("Similar courses", COURSE)
def similar(question: Question) -> Call:
    key = handle(question.courses[0].course_id)
    return call("recommend", like=key, interests=_conditions_only(question))


def _conditions_only(question: Question) -> str:
    """Without words such as "alternatives", which ask for the search and are no topic of it."""
    context, asking = question.context, question.answers.derived(asking_words)
    text = normalized(question.rest)
    tokens = tokens_of(text, list(requirement_tokens(context, text)))
    for before, token in reversed(list(zip([None, *tokens], tokens, strict=False))):
        is_negated = before is not None and before.kind in (Kind.NOT, Kind.EXCEPT)
        only_asks = token.kind == Kind.WORD and "".join(words(token.text)) in asking
        if only_asks and not is_negated and not department_or_subject(context, token.text):
            text = text[: token.start] + text[token.end :]
    return " ".join(text.split())


@intent("A timetable of these", COURSE)
def timetable(question: Question) -> Reply:
    """One course alone is tried beside the saved plan."""
    courses, context = question.courses, question.context
    if len(courses) == 1 and context.is_personal:
        courses = [*saved_plan(context, default_term.coming_term(context)).courses, *courses]
    reply = _planned(question, call("timetable", courses=_handles(courses)))
    if not question.says(_OF_THE_LOAD):
        return reply
    lines = sorted(reply.text.split("\n"), key=lambda line: "outside class" not in line)
    return replace(reply, text="\n".join(lines))


def _planned(question: Question, wanted: Call) -> Reply:
    """With the request's term and its teachers, days and times. Any others are named."""
    text = with_keywords_corrected(question.context, _NO_CLASHES.sub("", question.rest))
    fields = read_conditions(text, list(without_workplaces(tokens_of(text)))).fields
    more = call("", term=_term(question), times=describe_window(window_of(fields)))
    how = "not with" if question.says(_NOT_WITH) else "with"
    line = joined(
        [
            wanted.arguments["courses"],
            *(f"{how} {given_name_first(p.name)}" for p in question.people),
        ],
        ", ",
    )
    arguments = {**wanted.arguments, **more.arguments, "courses": line}
    reply = forward(question.context, Call(wanted.command, arguments))
    unapplied = [
        *fields.get("unapplied", ()),
        *(f"no {words}" for words in (*fields.get("unwanted", ()), *fields.get("without", ()))),
    ]
    return replace(reply, text=joined([reply.text, not_applied(unapplied)], "\n"))


def _handles(courses: list[Course]) -> str:
    return ",".join(handle(course.course_id) for course in courses)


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
    wanted = call("plan", courses=f"{verb} {_handles(question.courses)}", term=_term(question))
    is_public = question.context.call.shared
    return _in_private(question, label, wanted) if is_public else _planned(question, wanted)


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
def my_data(question: Question) -> Reply:
    """Erasing cannot be undone, so a guess at what was meant only points the way."""
    targets = {
        "What is kept": "coursebot privacy",
        "My reviews": "reviews",
        "My ratings": "ratings",
    }
    forget = question.context.spelled("coursebot forget")
    return Reply(
        text=f"{forget} erases all that the bot keeps about you. Or remove one review or rating.",
        buttons=[Button(label, call(name)) for label, name in targets.items()],
    )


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
