"""/tags list and test: what a channel's tagger is doing."""

import time
from copy import copy

from handlers.commands.staff.labels import explanation
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import PAGE
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import Role, call
from handlers.tagging import channels
from handlers.tagging.labels import emoji_of, style_of
from handlers.views.paging import page_of
from handlers.views.phrases import joined
from models.tagger import readiness
from models.tagger.tagger import Tagger

PAGE_TAGS = 20
KEYWORDS_SHOWN = 8


TEXT = Option("text", "A question as a student might ask it", required=True)


@command("tags list", "This channel's tags, and the emoji of each", PAGE)
def list_tags(context: Context, page: int = 1) -> Reply:
    binding, tagger = channels.here(context), channels.tagger_here(context)
    tags, is_staff = sorted(tagger.offered, key=str.casefold), context.role >= Role.STAFF
    emoji = emoji_of(tagger) if style_of(binding, tagger) == "reaction" else {}
    shown, has_more = page_of(tags, page, PAGE_TAGS)
    lines = [f"{emoji[tag].character} {tag}" if emoji else tag for tag in shown]
    if is_staff:
        lines = [
            joined([line, _basis(tagger, tag)], ": ")
            for line, tag in zip(lines, shown, strict=True)
        ]
        lines += readiness.needs(tagger)
    more = [Button("More tags", call("tags list", page=page + 1))]
    return Reply(
        title=f"Tags of {channels.name_of(context.campus, binding.tagger)}",
        text="\n".join(lines),
        footer="" if binding.watched else "This channel is not being watched.",
        buttons=more if has_more else (),
        replaces=page > 1,
    )


@command("tags test", "See how a sentence would be tagged here", TEXT, role=Role.STAFF)
def try_sentence(context: Context, text: str) -> Reply:
    tagger = channels.tagger_here(context)
    conversation = copy(context.campus.taggers.conversation(channels.here(context), tagger))
    conversation.wait_until(time.time())
    verdict = tagger.judge(text, conversation)
    fields = explanation(tagger, text, verdict.tag, verdict.confidence)
    if verdict.silence is None:
        return Reply(title=f"Would be tagged {verdict.tag}", fields=fields)
    reason = f"The bot would keep silent because {verdict.silence.value}."
    return Reply("Would not be tagged", reason, [Field("Best guess", verdict.tag), *fields])


def _basis(tagger: Tagger, tag: str) -> str:
    examples, keywords = tagger.examples.get(tag), tagger.keywords.get(tag, ())
    parts = [
        tag in tagger.manual and "manual",
        examples and f"{examples:,} examples",
        ", ".join(keywords[:KEYWORDS_SHOWN]) + ("…" if keywords[KEYWORDS_SHOWN:] else ""),
    ]
    return joined(parts, "; ")
