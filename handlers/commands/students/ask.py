"""/ask: any request in plain words, answered by the function of its likeliest intent."""

from dataclasses import replace

from handlers.answering.question import intents, quoted
from handlers.answering.reading import (
    Reading,
    UnclearName,
    looked_up,
    readings,
    to_remember,
    without_courses,
)
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.dispatch import failure, forward
from handlers.core.reply import Button, Reply
from handlers.core.request import Call, call
from handlers.language.names import find_names
from handlers.language.shorthand import spelled_out
from handlers.views.phrases import joined

# Of the likeliest intent's probability. Below the first, the others are offered beside its answer.
# Below the second, they are offered in place of one.
SURE, PLAUSIBLE = 0.6, 0.2
_WORTH_OFFERING, _WORTH_QUOTING, _MOST_READINGS = 0.05, 0.15, 3


def _handles(_: Context, text: str) -> list[str]:
    return text.split(",")


@command(
    "ask",
    "Any question in plain words, such as: does CS124 have a curve?",
    Option("text", "Your question", required=True),
    Option("intent", "What it asks", hidden=True),
    Option("course", "The courses that it is about", _handles, hidden=True),
    Option("person", "The people that it is about", _handles, hidden=True),
    Option("subject", "The department that it is about", hidden=True),
    split=lambda _, text: {"text": text},
)
def ask(
    context: Context,
    text: str,
    intent: str = "",
    course: list[str] | None = None,
    person: list[str] | None = None,
    subject: str = "",
) -> Reply:
    text = spelled_out(text)
    if intent in intents() or course:  # From a button, which says all that was meant.
        intent = intent if intent in intents() else "comments"
        rest = without_courses(find_names(context, text))
        return _answer(context, Reading(intent, text, rest, course or [], person or [], subject))
    ranked = readings(context, text)
    (best, probability), *others = ranked[:_MOST_READINGS]
    chosen = intents()[best.intent]
    if probability >= SURE and not (chosen.changes_plan and best.guesses_course):
        return _answer(context, best)
    offers = [
        _button(reading)
        for reading, own in others
        if own >= _WORTH_OFFERING and not reading.lacks_subject and intents()[reading.intent].label
    ]
    if chosen.label and not best.lacks_subject and (probability < PLAUSIBLE or chosen.changes_plan):
        return Reply(
            text="I'm not sure what you mean. I only know about courses: is it one of these?",
            buttons=[_button(best), *offers],
        )
    may_be_for_comments = any(r.intent == "comments" and p >= _WORTH_QUOTING for r, p in others)
    reply = _answer(context, best, with_quotes=may_be_for_comments)
    if not offers or reply.failed:
        return reply
    note = "If you meant something else, try a button."
    return replace(reply, footer=joined([reply.footer, note]), buttons=[*reply.buttons, *offers])


def _answer(context: Context, reading: Reading, with_quotes: bool = False) -> Reply:
    if reading.lacks_subject:
        example = f"{context.spelled('ask')} does CS124 have a curve?"
        opening = "Which course?"
        if find_names(context, reading.text).unknown and reading.intent != "comments":
            opening = "I only know about courses, and found none named there."
        return failure(f"{opening} Put its code in the question, as in: {example}")
    try:
        question = looked_up(context, reading)
    except UnclearName as unclear:
        retries = [Button(label, _call(retry)) for label, retry in unclear.retries]
        return failure(str(unclear), retries)
    declared = intents()[reading.intent]
    answer = declared.answer(question)
    reply = forward(context, answer) if isinstance(answer, Call) else answer
    if with_quotes and len(question.courses) == 1 and not isinstance(answer, Call):
        quotes = quoted(question, question.courses[0])
        reply = replace(reply, fields=[*{f.name: f for f in [*reply.fields, *quotes]}.values()])
    last = to_remember(reading.intent, question)
    if declared.label:
        context.remember(last)
    if isinstance(answer, Call) or reply.failed or not declared.subjects or declared.changes_plan:
        return reply
    # The reading is spelled out, so that the same is shared whatever has been asked since.
    exact = reading._replace(courses=list(last.courses), people=list(last.people))
    return replace(reply, share=_call(exact))


def _button(reading: Reading) -> Button:
    return Button(intents()[reading.intent].label, _call(reading))


def _call(reading: Reading) -> Call:
    return call(
        "ask",
        text=reading.text,
        intent=reading.intent,
        course=",".join(reading.courses),
        person=",".join(reading.people),
        subject=reading.department,
    )
