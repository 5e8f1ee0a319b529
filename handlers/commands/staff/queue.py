"""/tags open and /tags hints, and marking a question answered."""

import time
from dataclasses import replace

from db.encoder_files import NONE
from db.errors import UserError
from db.output import counted
from db.schema.state import TaggedMessage
from db.state import messages, questions
from db.state.messages import MessageKey
from handlers.commands.staff.labels import MESSAGE, target_of
from handlers.commands.staff.watching import SWITCH
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import PAGE
from handlers.core.reply import Button, Links, Reply
from handlers.core.request import Role, call
from handlers.core.vectors import campus_encoder
from handlers.tagging import channels, hints
from handlers.tagging.messages import Link, Message, day_of
from handlers.views.paging import page_of
from handlers.views.phrases import duration

PAGE_QUESTIONS = 20
UNTAGGED = "Untagged"

ONE_TAG = Option("tag", "Only this tag's questions, or: untagged")
QUESTION = Option("question", "The message that has the hint", required=True, hidden=True)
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
    groups = [
        Links(f"{name} ({len(by_tag[name]):,})", [_link(row) for own, row in shown if own == name])
        for name in dict(shown)
    ]
    return Reply(
        title=counted(len(listed), "open question"),
        links=groups,
        footer=unwatched or "A reply from staff closes one. So does Mark answered, in its menu.",
        buttons=[Button("More", call("tags open", tag=tag, page=page + 1))] if has_more else [],
        replaces=page > 1,
    )


@command("mark-answered", "Close a question", MESSAGE, REOPEN, stores=True, menu="Mark answered")
def mark_answered(context: Context, message: str = "", reopen: str = "") -> Reply:
    target = target_of(context, message)
    if not messages.tagged(context.state, target.key):
        raise UserError("The bot did not take that message for a question, so it was never open.")
    if reopen:
        questions.reopen(context.state, target.key, time.time())
        return Reply(text="This question is open again.", replaces=True)
    questions.set_answered(context.state, target.key, time.time())
    undo = Button("Open it again", call("mark-answered", message=target.id, reopen="yes"))
    return Reply(text="Marked as answered.", buttons=[undo])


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


def _link(row: TaggedMessage) -> Link:
    label = f"Asked {day_of(row.sent)}, {duration(time.time() - row.sent)} ago"
    return Link(label, Message.of(row).key, row.in_forum)
