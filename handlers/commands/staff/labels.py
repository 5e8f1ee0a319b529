"""The message menu: Fix tag, and Why this tag?"""

from dataclasses import replace
from zlib import crc32

from db.errors import UserError
from db.state import messages
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import PAGE
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import Role, call
from handlers.tagging import channels, learning
from handlers.tagging.labels import label
from handlers.tagging.messages import Message
from handlers.views.paging import page_of
from models.tagger.tagger import Tagger

PAGE_TAGS = 22
NO_TAG = "none"

# Adapters read this argument, and fetch the message afresh for the request.
MESSAGE = Option("message", "The message's id", hidden=True)
CHOICE = Option("tag", "The chosen tag", required=True, hidden=True)


@command("fix-tag", "Change a message's tag", MESSAGE, PAGE, stores=True, menu="Fix tag")
def fix_tag(context: Context, message: str = "", page: int = 1) -> Reply:
    target = target_of(context, message)
    tags = channels.tagger_here(context).ranked(target.text)
    shown, has_more = page_of(tags, page, PAGE_TAGS)
    buttons = [Button(tag, call("set-tag", message=target.id, tag=_id(tag))) for tag in shown]
    buttons.append(Button("No tag", call("set-tag", message=target.id, tag=NO_TAG)))
    if has_more:
        buttons.append(Button("More tags", call("fix-tag", message=target.id, page=page + 1)))
    return Reply(text="Which tag should this message have?", buttons=buttons, replaces=page > 1)


@command(
    "set-tag", "Give a message a tag", MESSAGE, CHOICE, stores=True, hidden=True, turn="community"
)
def set_tag(context: Context, tag: str, message: str = "") -> Reply:
    target, tagger = target_of(context, message), channels.tagger_here(context)
    choices: dict[str, str | None] = {NO_TAG: None} | {_id(t): t for t in tagger.offered}
    if tag not in choices:
        raise UserError("That tag has been removed. Choose Fix tag again.")
    chosen, by_staff = choices[tag], context.role >= Role.STAFF
    earlier = messages.tagged(context.state, target.key)
    binding = channels.here(context)
    change = label(target, binding, tagger, chosen, earlier.receipt if earlier else "")
    is_question = target.is_a_question(chosen, channels.reading_of(context.campus, target))
    row = replace(target.row, is_due=bool(change), is_question=is_question)
    if not messages.fix(context.state, row, chosen, by_staff):
        raise UserError("Staff chose this message's tag, so only staff can change it.")
    text = f"Tagged {chosen}." if chosen else "This message now has no tag."
    learning.unlearn(context.campus, target.key)
    # A student's choice is never learned: anyone could teach the tagger nonsense.
    if chosen and by_staff and learning.learn(context, target, chosen):
        text += " The tagger will learn from it."
    if binding.dry_run:
        text += " The channel is in a dry run, so nothing is shown."
    return Reply(text=text, replaces=True, label=change)


@command("why-tag", "See what decided a message's tag", MESSAGE, menu="Why this tag?")
def why_tag(context: Context, message: str = "") -> Reply:
    target, tagger = target_of(context, message), channels.tagger_here(context)
    row = messages.tagged(context.state, target.key)
    fix = [Button("Fix tag", call("fix-tag", message=target.id))]
    unshown = "The bot has not been able to show this yet." if row and row.is_due else ""
    if row and row.fixed_by:
        who = "Staff" if row.fixed_by == "staff" else "Its author"
        return Reply(
            title=_heading(row.tag), text=f"{who} chose this. {unshown}".strip(), buttons=fix
        )
    if row and row.tag:
        fields = explanation(tagger, target.text, row.tag, row.confidence or 0)
        note = "The channel is in a dry run, so the tag is not shown."
        text = note if channels.here(context).dry_run and not row.receipt else unshown
        return Reply(title=_heading(row.tag), text=text, fields=fields, buttons=fix)
    verdict = tagger.judge(channels.reading_of(context.campus, target))
    reason = (
        f"The bot kept silent because {verdict.silence.value}."
        if verdict.silence
        else "Alone it would be tagged. It was staff's, went unseen, or came amid another topic."
    )
    return Reply(title=_heading(None), text=f"{reason} Best guess: {verdict.tag}.", buttons=fix)


def explanation(tagger: Tagger, text: str, tag: str, confidence: float) -> list[Field]:
    words = ", ".join(tagger.deciding_words(text, tag))
    return [
        Field("Confidence", f"{min(confidence, 0.99):.0%}"),
        Field("Deciding words", words or "None stands out."),
    ]


def message_of(context: Context, message_id: str = "") -> Message:
    message, asker = context.request.message, context.asker
    if (
        message is None
        or (message.community, message.channel) != (asker.community, asker.channel)
        or message_id not in ("", message.id)
    ):
        raise UserError("That message is gone, or is not in this channel. Use a message's menu.")
    return message


def target_of(context: Context, message_id: str) -> Message:
    """A question that the asker may change."""
    message = message_of(context, message_id)
    if message.author != context.asker.user and context.role < Role.STAFF:
        raise UserError("Only the message's author and this channel's staff can do that.")
    if message.by_bot or message.is_reply:
        raise UserError("Replies and bots' messages get no tag. Use this on the question itself.")
    return message


def _heading(tag: str | None) -> str:
    return f"Tagged {tag}" if tag else "Not tagged"


def _id(tag: str) -> str:
    """A button has too little room for a long name."""
    return f"{crc32(tag.encode()):08x}"
