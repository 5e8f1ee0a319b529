"""/tags faq: questions and answers in staff's own words, which are offered as hints."""

import re
import secrets
from collections.abc import Callable
from time import time

from db.errors import UserError
from db.output import counted
from db.schema.state import Faq
from db.state import questions, taggers
from handlers.commands.staff.editing import edited
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import PAGE
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import Role, call
from handlers.tagging import channels
from handlers.views.paging import page_of
from models.tagger import features

MAX_SAVED = 200
# A hint of three, or a page of four, fits a Discord message.
MAX_QUESTION_CHARACTERS, MAX_ANSWER_CHARACTERS = 200, 1000
PAGE_SAVED = 4


def _text_of(most: int) -> Callable[[Context, str], str]:
    def parse(_: Context, typed: str) -> str:
        if len(typed) > most:
            raise ValueError(f"expected up to {most:,} characters")
        return typed.strip()

    return parse


def _question_then_answer(_: Context, line: str) -> dict[str, str]:
    """A bar parts them, or failing that the first question mark."""
    question, *answer = re.split(r"\s\|\s" if " | " in line else r"\||(?<=\?)\s", line, maxsplit=1)
    return {"question": question.strip(), "answer": "".join(answer).strip()}


QUESTION = Option("question", "As a student would ask it", _text_of(MAX_QUESTION_CHARACTERS))
ANSWER = Option("answer", "In your own words", _text_of(MAX_ANSWER_CHARACTERS))
REMOVE = Option("remove", "A saved answer's id", hidden=True)


@command(
    "tags faq",
    "Save a question and its answer, or list those saved",
    QUESTION,
    ANSWER,
    REMOVE,
    PAGE,
    role=Role.STAFF,
    stores=True,
    split=_question_then_answer,
)
def faq(
    context: Context, question: str = "", answer: str = "", remove: str = "", page: int = 1
) -> Reply:
    if question or answer:
        return _save(context, question, answer)
    if remove:
        questions.erase_faq(context.state, channels.changeable(context).tagger, remove)
    saved = taggers.faqs(context.state, channels.here(context).tagger)
    if not saved:
        return Reply(text=f"No answer is saved. {_how_to(context)}", replaces=bool(remove))
    shown, has_more = page_of(list(enumerate(saved, 1)), page, PAGE_SAVED)
    buttons = [Button(f"Remove {n}", call("tags faq", remove=each.faq)) for n, each in shown]
    return Reply(
        title=counted(len(saved), "saved answer"),
        fields=[Field(f"{number}. {each.question}", each.answer) for number, each in shown],
        footer="Saving a question again replaces its answer.",
        buttons=buttons + ([Button("More", call("tags faq", page=page + 1))] if has_more else []),
        replaces=bool(remove) or page > 1,
    )


def _save(context: Context, question: str, answer: str) -> Reply:
    if not (words := features.words(question)) or not answer:
        raise UserError(f"That needs both a question and its answer. {_how_to(context)}")
    state, before, own = context.state, channels.here(context), channels.changeable(context)
    saved = taggers.faqs(state, own.tagger)
    earlier = next((each for each in saved if features.words(each.question) == words), None)
    if not earlier and len(saved) >= MAX_SAVED:
        raise UserError(f"A tagger holds at most {MAX_SAVED} answers. Remove one first.")
    key = earlier.faq if earlier else f"faq-{secrets.token_hex(6)}"
    with state.transaction():
        channels.adopt(context, own)
        questions.save_faq(state, Faq(own.community, own.tagger, key, question, answer, time()))
    done = f"{'Replaced the' if earlier else 'Saved an'} answer to “{question}”."
    if not before.hints:
        done += f" It is offered once hints are on: {context.spelled('tags hints')}."
    return edited(context, before.tagger, done)


def _how_to(context: Context) -> str:
    return f"To save one: {context.spelled('tags faq')} question:… answer:…"
