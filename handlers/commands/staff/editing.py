"""/tags add, remove and manual: what a channel's tagger knows."""

import re
from collections.abc import Mapping, Sequence

from db.errors import UserError
from db.schema.state import TagStatus
from db.state import taggers
from db.state.taggers import Rule
from handlers.commands.staff.watching import SWITCH
from handlers.core.command import Choice, Option, Unclear, command
from handlers.core.context import Context
from handlers.core.reply import Button, Reply
from handlers.core.request import Role, call
from handlers.tagging import channels
from models.tagger import features
from models.tagger import keywords as keyword_text
from models.tagger.tagger import Tagger
from models.tagger.weights import MAX_TAGS

MAX_TAG_CHARACTERS = 50
MAX_KEYWORDS = 100


def _offered(context: Context) -> list[str]:
    tagger = channels.tagger_of(context.campus, channels.here(context).tagger)
    return tagger.offered if tagger else []


def longest_first(context: Context) -> list[str]:
    """This channel's tags, in the order to try them at the start of a typed line."""
    return sorted(_offered(context), key=len, reverse=True)


def _tags(context: Context, typed: str = "") -> Sequence[Choice]:
    return [Choice(tag, tag) for tag in _offered(context) if typed.casefold() in tag.casefold()]


def _known_tag(context: Context, typed: str) -> str:
    offered = channels.tagger_here(context).offered
    if tag := spelled_as(typed, offered):
        return tag
    raise Unclear(
        f"This channel has no tag “{typed}”.", (_tags(context, typed) or _tags(context))[:10]
    )


def _new_tag(_: Context, typed: str) -> str:
    if len(typed) > MAX_TAG_CHARACTERS or not features.words(typed):
        raise ValueError(f"expected a name of up to {MAX_TAG_CHARACTERS} characters")
    return " ".join(typed.split())


def _keywords(_: Context, typed: str) -> list[str]:
    if not (found := keyword_text.split(typed)):
        raise ValueError("expected words or phrases between commas")
    return found


def _tag_then_keywords(context: Context, line: str) -> dict[str, str]:
    """`euchre trump, left bower`. A new name of several words is quoted, or ends in a colon."""
    if re.search(r"\skeywords[:=]", str(context.request.call), re.IGNORECASE):
        return {"tag": line.strip('"“”')}
    for tag in (tag for tag in longest_first(context) if " " in tag):
        if found := re.match(rf"{re.escape(tag)}(?:[:, ]+|$)", line, re.IGNORECASE):
            return {"tag": tag, "keywords": line[found.end() :]}
    parts = re.match(r'["“](.+?)["”]|([^,]+?):(?=\s|$)|([^\s,]+)', line)
    if not parts:
        return {"tag": line}
    quoted, before_colon, first_word = parts.groups()
    return {
        "tag": quoted or before_colon or first_word,
        "keywords": line[parts.end() :].lstrip(":, "),
    }


NEW_TAG = Option("tag", "The tag's name", _new_tag, required=True, suggest=_tags)
TAG = Option("tag", "One of this channel's tags", _known_tag, required=True, suggest=_tags)
KEYWORDS = Option("keywords", "Words or phrases that point to it, between commas", _keywords)
DROPPED = Option("keywords", "Remove only these keywords, and keep the tag", _keywords)


@command(
    "tags add",
    "Add a tag, or keywords to a tag",
    NEW_TAG,
    KEYWORDS,
    role=Role.STAFF,
    stores=True,
    split=_tag_then_keywords,
)
def add(context: Context, tag: str, keywords: Sequence[str] = ()) -> Reply:
    tagger = channels.tagger_of(context.campus, channels.here(context).tagger)
    known = known_as(tagger, tag)
    if tagger and not known and len(tagger.tags) >= MAX_TAGS:
        raise UserError(f"A tagger can have at most {MAX_TAGS} tags.")
    tag = known or tag
    earlier = tagger.keywords.get(tag, ()) if tagger else ()
    merged = list(dict.fromkeys([*earlier, *keywords])) or [tag]
    if len(merged) > MAX_KEYWORDS:
        raise UserError(f"A tag can have at most {MAX_KEYWORDS} keywords.")
    status = status_of(tagger, tag)
    if tagger and tag in tagger.learned and not earlier and not keywords:
        return set_rules(context, {tag: Rule(status=status)}, f"The tag {tag} is in use.")
    return set_rules(
        context, {tag: Rule(merged, status)}, f"The tag {tag} has: {', '.join(merged)}."
    )


@command("tags remove", "Remove a tag or its keywords", TAG, DROPPED, role=Role.STAFF, stores=True)
def remove(context: Context, tag: str, keywords: Sequence[str] = ()) -> Reply:
    tagger = channels.tagger_here(context)
    if not keywords:
        status: TagStatus = "manual, removed" if tag in tagger.manual else "removed"
        done = f"Removed the tag {tag}. {context.spelled('tags add')} brings it back."
        return set_rules(context, {tag: Rule(status=status)}, done)
    earlier = tagger.keywords.get(tag, ())
    if unknown := [word for word in keywords if not spelled_as(word, earlier)]:
        raise UserError(f"The tag {tag} has no keyword “{unknown[0]}”.")
    kept = [word for word in earlier if not spelled_as(word, keywords)]
    rule = Rule(kept, status_of(tagger, tag))
    return set_rules(
        context, {tag: rule}, f"The tag {tag} has: {', '.join(kept) or 'no keywords'}."
    )


@command("tags manual", "Let only people give a tag", TAG, SWITCH, role=Role.STAFF, stores=True)
def manual(context: Context, tag: str, mode: str = "on") -> Reply:
    if mode == "off":
        return set_rules(context, {tag: Rule()}, f"The bot may give the tag {tag} again.")
    return set_rules(
        context, {tag: Rule(status="manual")}, f"Only people can give the tag {tag} now."
    )


def set_rules(context: Context, rules: Mapping[str, Rule], done: str) -> Reply:
    before, own = channels.here(context).tagger, channels.changeable(context)
    with context.state.transaction():
        channels.adopt(context, own)
        taggers.set_rules(context.state, own, rules)
    return edited(context, before, done)


def edited(context: Context, before: str, report: str) -> Reply:
    """`before` is the tagger that this channel had until the change."""
    binding = channels.here(context)
    if before and binding.tagger != before:
        copy = channels.name_of(context.campus, binding.tagger)
        report += f"\n{before} is shared, so this channel now uses its own copy, {copy}."
    if binding.watched:
        return Reply(text=report)
    start = Button("Watch this channel", call("tags watch"))
    return Reply(text=f"{report}\nThis channel is not watched yet.", buttons=[start])


def status_of(tagger: Tagger | None, tag: str) -> TagStatus:
    return "manual" if tagger and tag in tagger.manual else "automatic"


def known_as(tagger: Tagger | None, typed: str) -> str | None:
    """The tag that has, or once had, this name."""
    name = tagger and spelled_as(typed, [*tagger.tags, *tagger.renamed])
    return tagger.now_called(name) if tagger and name else None


def spelled_as(typed: str, names: Sequence[str]) -> str | None:
    if typed in names:
        return typed
    wanted = typed.casefold().split()
    return next((name for name in names if name.casefold().split() == wanted), None)
