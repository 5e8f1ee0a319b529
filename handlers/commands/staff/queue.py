"""/tags open and /tags hints, and marking a question answered."""

import time
from dataclasses import replace

from db.encoder_files import NONE
from db.errors import UserError
from db.output import counted
from db.schema.state import TaggedMessage
from db.state import messages, questions
from db.state.messages import MessageKey
from handlers.commands.staff.labels import MESSAGE, message_of, target_of
from handlers.commands.staff.watching import SWITCH
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import PAGE
from handlers.core.reply import Button, Links, Reply
from handlers.core.request import Role, call
from handlers.core.vectors import campus_encoder
from handlers.tagging import channels, hints, replies
from handlers.tagging.excerpts import first_words
from handlers.tagging.messages import Link, Message, day_of
from handlers.views.paging import page_of
from handlers.views.phrases import duration

PAGE_QUESTIONS = 20
UNTAGGED = "Untagged"
_WHAT_CLOSES = "An answer from staff closes one. So do Mark answered and Accept answer, in menus."

ONE_TAG = Option("tag", "Only this tag's questions, or: untagged")
QUESTION = Option("question", "The question's id", required=True, hidden=True)
EARLIER = Option("earlier", "The message that it links to", required=True, hidden=True)
REOPEN = Option("reopen", "Set to open it again", hidden=True)


@command("tags open", "Unanswered questions by tag, oldest first", ONE_TAG, PAGE, role=Role.STAFF)
def list_open(context: Context, tag: str = "", page: int = 1) -> Reply:
    binding = channels.here(context)
    by_tag: dict[str, list[TaggedMessage]] = {}  # The tag that has waited longest comes first.
    for row in questions.unanswered(context.state, binding):
        if tag.casefold() in ("", (row.tag or UNTAGGED).casefold()):
            by_tag.setdefault(row.tag or UNTAGGED, []).append(row)
    unwatched = "" if binding.watched else "This channel is not being watched."
    if not by_tag:
        text = f"No question tagged {tag} is open." if tag else "No question is open."
        return Reply(text=text, footer=unwatched)
    listed = [(name, row) for name, rows in by_tag.items() for row in rows]
    shown, has_more = page_of(listed, page, PAGE_QUESTIONS)
    words = first_words(context, [Message.of(row).key for _, row in shown])
    links = [(name, _link(row, words.get(Message.of(row).key))) for name, row in shown]
    groups = [
        Links(f"{name} ({len(by_tag[name]):,})", [link for own, link in links if own == name])
        for name in dict(shown)
    ]
    return Reply(
        title=counted(len(listed), "open question"),
        links=groups,
        footer=unwatched or _WHAT_CLOSES,
        buttons=[Button("More", call("tags open", tag=tag, page=page + 1))] if has_more else [],
        replaces=page > 1,
    )


@command("mark-answered", "Close a question", MESSAGE, REOPEN, stores=True, menu="Mark answered")
def mark_answered(context: Context, message: str = "", reopen: str = "") -> Reply:
    target = target_of(context, message)
    if not messages.tagged(context.state, target.key):
        raise UserError("The bot did not take that message for a question, so it was never open.")
    if reopen:
        return reopen_question(context, target.id)
    questions.set_answered(context.state, target.key, time.time())
    undo = Button("Open it again", call("mark-answered", message=target.id, reopen="yes"))
    return Reply(text="Marked as answered.", buttons=[undo])


@command(
    "accept-answer",
    "Close a question with this reply",
    role=Role.STAFF,
    stores=True,
    menu="Accept answer",
)
def accept_answer(context: Context) -> Reply:
    reply = message_of(context)
    if not reply.is_reply or reply.by_bot:
        raise UserError("Use this on a person's reply. On the question, use Mark answered.")
    if not (question := replies.question_of(context.campus, reply)):
        raise UserError("That does not reply to a question that the bot has listed.")
    questions.accept(context.state, Message.of(question).key, reply.sent, time.time())
    undo = Button("Open it again", call("reopen-question", question=question.message))
    return Reply(text="Accepted. Its question is marked as answered.", buttons=[undo])


@command("reopen-question", "Open it again", QUESTION, role=Role.STAFF, stores=True, hidden=True)
def reopen_question(context: Context, question: str) -> Reply:
    """By its id alone: from inside its thread, Discord does not hand the question over."""
    key = MessageKey(context.asker.community, context.asker.channel, question)
    questions.reopen(context.state, key, time.time())
    return Reply(text="This question is open again.", replaces=True)


@command(
    "tags hints", "Link repeated questions to their answers", SWITCH, role=Role.STAFF, stores=True
)
def switch_hints(context: Context, mode: str = "on") -> Reply:
    binding, is_wanted = channels.here(context), mode == "on"
    if is_wanted and not binding.watched:
        raise UserError(
            f"Hints need a watched channel. Start with {context.spelled('tags watch')}."
        )
    if is_wanted and context.campus.settings.encoder == NONE:
        raise UserError("Hints need the sentence encoder, which an admin has turned off.")
    if is_wanted and not campus_encoder(context.campus):
        raise UserError(
            "Hints need the sentence encoder, which is not here yet. Try again in a minute. If it "
            "is still missing, `coursebot doctor` tells an admin why."
        )
    if binding.hints == is_wanted:
        return Reply(text=f"Hints are {mode} here already.")
    channels.bind(context.campus, replace(binding, hints=is_wanted))
    if not is_wanted:
        return Reply(text="Hints are off, and all that was kept for them is erased.", private=False)
    notice = (
        "From now on, a question here that repeats an answered one gets links to it. For that the "
        "bot keeps each new question's id, its author's id and a list of numbers that stands for "
        "its meaning, but not its text. Deleting your message erases those, and so does "
        f"{context.spelled('coursebot forget')}."
    )
    return Reply("Hints are on", notice, private=False)


@command(
    "strike-hint", "Drop a wrong link", QUESTION, EARLIER, role=Role.STAFF, stores=True, hidden=True
)
def strike_hint(context: Context, question: str, earlier: str) -> Reply:
    key = MessageKey(context.asker.community, context.asker.channel, question)
    hint = hints.strike(context.campus, key, earlier)
    return Reply(text="Struck. That link will not come back.", hint=hint)


def _link(row: TaggedMessage, words: str | None) -> Link:
    waited = time.time() - (row.reopened if row.first_answer else row.sent)
    when = f"{duration(waited)} ago" if waited >= 60 else "just now"
    if row.first_answer:
        when = f"followed up {when}"
    opening = words or f"Asked {day_of(row.sent)}"
    return Link(f"{opening}, {when}", Message.of(row).key, row.in_forum)
