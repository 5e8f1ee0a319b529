"""/tags rename, merge and emoji: what a tag is called, and how it looks."""

import re
from collections.abc import Callable
from dataclasses import replace

from db.errors import UserError
from db.state import messages, taggers
from db.state.taggers import Rule
from handlers.commands.staff.editing import (
    NEW_TAG,
    TAG,
    longest_first,
    set_rules,
    spelled_as,
    status_of,
)
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.reply import Reply
from handlers.core.request import Role
from handlers.tagging import channels
from handlers.tagging.labels import emoji_named, emoji_of
from handlers.tagging.messages import Emoji


def _emoji(context: Context, typed: str) -> Emoji:
    found = emoji_named(typed)
    allows_custom = context.campus.host.has_custom_emoji(context.asker.community)
    if not found or (found.character.startswith(":") and not allows_custom):
        raise ValueError("expected one standard emoji, such as 📝")
    return found


def tag_then(second: str) -> Callable[[Context, str], dict[str, str]]:
    def split(context: Context, line: str) -> dict[str, str]:
        """`hw homework`, `"problem sets" to psets` or `problem sets psets`."""
        first = "|".join([*map(re.escape, longest_first(context)), r"\S+?"])
        parts = re.fullmatch(
            rf'(?:["“](.+?)["”]|({first}))[,:]?\s+(?:(?:to|into|->|→)\s+)?["“]?(.+?)["”]?',
            line,
            re.IGNORECASE | re.DOTALL,
        )
        if not parts:
            return {"tag": line}
        quoted, bare, rest = parts.groups()
        return {"tag": quoted or bare, second: rest}

    return split


NAME = replace(NEW_TAG, name="name", description="Its new name", suggest=None)
INTO = replace(TAG, name="into", description="The tag that takes it in")
EMOJI = Option("emoji", "The reaction that stands for it", _emoji, required=True)


@command(
    "tags rename", "Rename a tag", TAG, NAME, role=Role.STAFF, stores=True, split=tag_then("name")
)
def rename(context: Context, tag: str, name: str) -> Reply:
    tagger = channels.tagger_here(context)
    taken = spelled_as(name, [*tagger.tags, *tagger.renamed])
    if name == tag:
        raise UserError(f"It is called {tag} already.")
    if taken and tagger.now_called(taken) != tag:
        raise UserError(
            f"That name belongs to the tag {tagger.now_called(taken)}. "
            f"{context.spelled('tags merge')} makes one tag of two."
        )
    return _move(context, tag, name, f"The tag {tag} is now called {name}.")


@command(
    "tags merge",
    "Make one tag part of another",
    TAG,
    INTO,
    role=Role.STAFF,
    stores=True,
    split=tag_then("into"),
)
def merge(context: Context, tag: str, into: str) -> Reply:
    if tag == into:
        raise UserError("Name two different tags.")
    return _move(context, tag, into, f"{into} now has the examples, keywords and posts of {tag}.")


@command(
    "tags emoji",
    "Choose a tag's emoji",
    TAG,
    EMOJI,
    role=Role.STAFF,
    stores=True,
    split=tag_then("emoji"),
)
def choose_emoji(context: Context, tag: str, emoji: Emoji) -> Reply:
    tagger = channels.tagger_here(context)
    for other, own in emoji_of(tagger).items():
        if own.character == emoji.character and other != tag and other in tagger.offered:
            raise UserError(f"{emoji.character} stands for {other}. Choose another.")
    rule = Rule(status=status_of(tagger, tag), emoji=emoji.typed)
    return set_rules(context, {tag: rule}, f"{emoji.character} now stands for {tag}.")


def _move(context: Context, tag: str, name: str, done: str) -> Reply:
    """The old name stays as an alias, so its examples and later files follow with no training."""
    tagger = channels.tagger_here(context)
    heir = name if name in tagger.tags else tag
    keywords = [*tagger.keywords.get(name, ()), *tagger.keywords.get(tag, ())]
    if tagger.keywords.get(tag):
        keywords.append(tag)  # The old name was a keyword too.
    aliases = [tag, *(old for old, now in tagger.renamed.items() if now == tag)]
    rules = {old: Rule(renamed_to=name) for old in aliases} | {
        name: Rule(
            list(dict.fromkeys(keywords)), status_of(tagger, heir), emoji_of(tagger)[heir].typed
        )
    }
    with context.state.transaction():
        reply = set_rules(context, rules, done)
        for binding in taggers.bindings(context.state, channels.here(context).tagger):
            messages.rename(context.state, binding, tag, name)
    return reply
