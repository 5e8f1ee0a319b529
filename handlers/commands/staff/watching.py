"""/tags watch, unwatch, dry-run and style: whether and how a channel is tagged."""

import re
from collections.abc import Sequence
from dataclasses import replace

from db.errors import UserError
from db.schema.state import Binding, Style
from db.settings import TAGGER_NAME
from db.state import taggers
from db.tagger_files import AUTHOR
from handlers.core.command import Choice, Option, command
from handlers.core.context import Context
from handlers.core.reply import Button, Reply
from handlers.core.request import Role, call
from handlers.tagging import channels
from models.tagger import readiness

MOST_OFFERED = 10


def _name(_: Context, text: str) -> str:
    if not re.fullmatch(TAGGER_NAME, text.casefold()):
        raise ValueError("expected one word of up to 40 letters, digits and dashes, such as cs124")
    return text.casefold()


def _names(context: Context, typed: str) -> Sequence[Choice]:
    return [
        Choice(name, name) for name in channels.known_taggers(context) if typed.casefold() in name
    ]


TAGGER = Option("tagger", "An existing tagger, or a name for a new one", _name, suggest=_names)
SWITCH = Option("mode", "On, unless you say off", choices=("on", "off"))
STYLE = Option("style", "How a tag is shown", required=True, choices=("reaction", "reply"))


@command("tags watch", "Tag new questions in this channel", TAGGER, role=Role.STAFF, stores=True)
def watch(context: Context, tagger: str = "") -> Reply:
    if tagger == AUTHOR:
        raise UserError(f"{AUTHOR} tells instructors from students, and cannot tag a channel.")
    binding = channels.here(context)
    key = channels.known_taggers(context).get(tagger) if tagger else binding.tagger
    if key:
        channels.bind(context.campus, replace(binding, tagger=key))
    elif tagger:
        channels.adopt(context, channels.new_tagger(context, tagger))
    else:
        channels.adopt(context, channels.changeable(context))
    return watching(context)


def watching(context: Context) -> Reply:
    """Start watching with the tagger that this channel has, and say how ready that is."""
    binding = replace(channels.here(context), watched=True)
    channels.bind(context.campus, binding)
    lines = [_status(context, binding)]
    if live := channels.tagger_of(context.campus, binding.tagger):
        return Reply(text="\n".join([*lines, readiness.summary(live), *readiness.needs(live)]))

    add, train = context.spelled("tags add"), context.spelled("tags train")
    lines.append(f"It is new and has no tags yet: give it some with {add} or {train}.")
    name = channels.name_of(context.campus, binding.tagger)
    if others := [other for other in channels.known_taggers(context) if other != name]:
        lines.append(f"Or watch with an existing tagger: {', '.join(others[:MOST_OFFERED])}.")
    namesakes = [
        other
        for other in taggers.own_taggers(context.state, binding.community)
        if other.name == name and other.tagger != binding.tagger
    ]
    if namesakes:
        lines.append(f"Another channel has its own {name}, which is not this one.")
    buttons = [
        Button(
            f"Share that of {context.request.look_up(other.channel).name}",
            call("tags-share", tagger=other.tagger),
        )
        for other in namesakes[:MOST_OFFERED]
    ]
    return Reply(text="\n".join(lines), buttons=buttons)


@command("tags unwatch", "Stop tagging this channel", role=Role.STAFF, stores=True)
def unwatch(context: Context) -> Reply:
    binding = channels.here(context)
    if not binding.watched:
        return Reply(text="This channel is not being watched.")
    channels.bind(context.campus, replace(binding, watched=False, hints=False))
    again = context.spelled("tags watch")
    done = f"Stopped watching this channel. Its tags are kept, and {again} resumes."
    if binding.hints:
        done += " Hints are off, and their vectors erased."
    return Reply(text=done)


@command("tags dry-run", "Count tags without showing them", SWITCH, role=Role.STAFF, stores=True)
def dry_run(context: Context, mode: str = "on") -> Reply:
    return _changed(context, replace(channels.here(context), dry_run=mode == "on"))


@command("tags style", "Show tags as reactions or replies", STYLE, role=Role.STAFF, stores=True)
def style(context: Context, style: Style) -> Reply:
    return _changed(context, replace(channels.here(context), style=style))


def _changed(context: Context, binding: Binding) -> Reply:
    channels.bind(context.campus, binding)
    return Reply(text=_status(context, binding))


def _status(context: Context, binding: Binding) -> str:
    if binding.dry_run:
        how = f"Dry run: no tag is shown, but {context.spelled('tags stats')} counts them."
    else:
        mark = "an emoji reaction" if binding.style == "reaction" else "a thread reply"
        how = f"A tag is shown as {mark}, or on a forum post as its own tag."
    if not binding.watched:
        return f"{how} This channel is not watched yet: {context.spelled('tags watch')} starts."
    name = channels.name_of(context.campus, binding.tagger)
    return f"Watching this channel with the tagger {name}. {how}"
