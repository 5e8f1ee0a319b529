"""/tags staff and /tags delete: which channels share a tagger, and getting rid of it."""

from dataclasses import replace

from db.errors import UserError
from db.output import counted
from db.schema.state import Binding, Example, OwnTagger, Share
from db.state import questions, taggers
from handlers.commands.staff.watching import watching
from handlers.core.command import Choice, Option, Unclear, command
from handlers.core.context import Context
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import Role, call
from handlers.tagging import channels, learning
from handlers.views.phrases import joined

MOST_CHANNELS_SHOWN = 20
_ACCEPTED = "Accepted. Its staff may change the tagger."


def _find_tagger(context: Context, text: str) -> OwnTagger:
    """By the key in a button, or by its name among those that the asker owns."""
    own = taggers.own_taggers(context.state, context.asker.community)
    matches = [tagger for tagger in own if tagger.tagger == text] or [
        tagger
        for tagger in own
        if tagger.name == text.casefold() and channels.owns(context, tagger)
    ]
    if len(matches) == 1:
        return matches[0]
    if not matches:
        raise UserError("No tagger of yours has that name. It may have been deleted.")
    choices = [Choice(f"Of {_name(context, t.channel)}", t.tagger) for t in matches]
    raise Unclear(f"Several taggers are called {text}. Which one?", choices)


TAGGER = Option("tagger", "One of yours; this channel's unless you say", _find_tagger)
ACCEPT = Option("accept", "A channel that asked for it", hidden=True)
REMOVE = Option("remove", "A channel that is to lose it", hidden=True)
WHAT = Option("what", "What to delete", choices=("uploads", "tagger"), hidden=True)


@command(
    "tags staff",
    "See and choose which channels' staff may change a tagger",
    TAGGER,
    ACCEPT,
    REMOVE,
    role=Role.STAFF,
    stores=True,
)
def staff(
    context: Context, tagger: OwnTagger | None = None, accept: str = "", remove: str = ""
) -> Reply:
    tagger = tagger or _this_channels(context)
    if accept or remove or channels.here(context).tagger != tagger.tagger:
        _require_owner(context, tagger)
    if accept:
        _accept(context, tagger, accept)
    if remove:
        _remove(context, tagger, remove)

    is_owner = channels.owns(context, tagger)
    fields, buttons = [Field(_name(context, tagger.channel), "Its home. Its staff own it.")], []
    others = _other_channels(context, tagger)
    for channel, standing in list(others.items())[:MOST_CHANNELS_SHOWN]:
        name = _name(context, channel)
        fields.append(Field(name, standing))
        if standing != _ACCEPTED:
            buttons.append(
                Button(f"Accept {name}", call("tags staff", tagger=tagger.tagger, accept=channel))
            )
        buttons.append(
            Button(f"Remove {name}", call("tags staff", tagger=tagger.tagger, remove=channel))
        )
    return Reply(
        f"Staff of {tagger.name}",
        "Whoever is staff now in its home, or in a channel that was accepted, may change it.",
        fields,
        footer=f"Another channel asks for it with {context.spelled('tags watch')} {tagger.name}.",
        buttons=buttons if is_owner else (),
        replaces=bool(accept or remove),
    )


@command(
    "tags-share",
    "Use another channel's tagger here, or ask to",
    replace(TAGGER, required=True),
    role=Role.STAFF,
    stores=True,
    hidden=True,
)
def share(context: Context, tagger: OwnTagger) -> Reply:
    if channels.may_change(context, tagger):
        channels.adopt(context, tagger)
        return watching(context)
    context.state.put(Share(tagger.community, tagger.tagger, context.asker.channel, accepted=False))
    return Reply(
        text=f"Asked. This channel will use {tagger.name} once the staff of "
        f"{_name(context, tagger.channel)} accept it with {context.spelled('tags staff')}."
    )


@command(
    "tags delete",
    "Delete a tagger, or the posts uploaded to it",
    TAGGER,
    WHAT,
    role=Role.STAFF,
    stores=True,
)
def delete(context: Context, tagger: OwnTagger | None = None, what: str = "") -> Reply:
    tagger = tagger or _this_channels(context)
    _require_owner(context, tagger)
    state, key = context.state, tagger.tagger
    if not what:
        return _offer_deletion(context, tagger)

    if what == "uploads":
        done = f"Deleted {counted(taggers.delete_uploads(state, key), 'uploaded post')}."
    else:
        with state.transaction():
            state.put(*(_without(binding, tagger) for binding in taggers.bindings(state, key)))
            state.erase("tagger", key)
            questions.erase_loose_links(state)
        done = joined(
            [
                f"Deleted the tagger {tagger.name}, with its tags and examples.",
                tagger.base and f"Its channels use the shared {tagger.base} again.",
            ]
        )
    state.clear_log()
    learning.sync_weights(context.campus)
    return Reply(text=done, replaces=True)


def _offer_deletion(context: Context, tagger: OwnTagger) -> Reply:
    stored = taggers.of_tagger(context.state, tagger.tagger)
    uploads = counted(count := sum(not example.message for example in stored), "uploaded post")
    used = counted(len(taggers.bindings(context.state, tagger.tagger)), "channel")
    saved = len(taggers.faqs(context.state, tagger.tagger))
    holds = f"{uploads} and {counted(saved, 'saved answer')}," if saved else uploads
    choices = {"tagger": f"Yes, delete {tagger.name}"}
    if count:
        choices["uploads"] = f"Delete only its {uploads}"
    return Reply(
        text=f"Delete {tagger.name}? It holds {holds} and is used in {used}. There is no undo.",
        buttons=[
            Button(label, call("tags delete", tagger=tagger.tagger, what=what))
            for what, label in choices.items()
        ],
    )


def _other_channels(context: Context, tagger: OwnTagger) -> dict[str, str]:
    """Each one's standing in words. Those that use it come first, so that requests hide none."""
    standings = {
        binding.channel: "Uses it. Its staff may not change it."
        for binding in taggers.bindings(context.state, tagger.tagger)
    }
    shares = taggers.shares(context.state, tagger.tagger)
    standings |= {share.channel: _ACCEPTED for share in shares if share.accepted}
    for share in shares:
        standings.setdefault(share.channel, "Asks to use and change it.")
    standings.pop(tagger.channel, None)
    return standings


def _accept(context: Context, tagger: OwnTagger, channel: str) -> None:
    with context.state.transaction():
        if channel not in _other_channels(context, tagger):
            raise UserError("That channel no longer asks for this tagger.")
        share = context.state.get(Share, tagger.tagger, channel)
        context.state.put(Share(tagger.community, tagger.tagger, channel, accepted=True))
        if share and not share.accepted:
            binding = channels.binding_of(context.campus, tagger.community, channel)
            channels.bind(context.campus, replace(binding, tagger=tagger.tagger, watched=True))


def _remove(context: Context, tagger: OwnTagger, channel: str) -> None:
    """The messages that the tagger learned there leave with it."""
    state = context.state
    with state.transaction():
        binding = channels.binding_of(context.campus, tagger.community, channel)
        if binding.tagger == tagger.tagger:
            state.put(_without(binding, tagger))
        for row in (Share, Example):
            state.delete(row, "tagger = ? AND channel = ?", tagger.tagger, channel)
    state.clear_log()
    learning.sync_weights(context.campus)


def _without(binding: Binding, tagger: OwnTagger) -> Binding:
    """A copy gives way to the shared tagger that it was made from."""
    return replace(binding, tagger=tagger.base, watched=binding.watched and bool(tagger.base))


def _this_channels(context: Context) -> OwnTagger:
    key = channels.here(context).tagger
    if own := taggers.own_tagger(context.state, key):
        return own
    if key:
        raise UserError(f"{key} is a shared tagger. Only an admin can change or remove it.")
    raise UserError("This channel has no tagger.")


def _require_owner(context: Context, tagger: OwnTagger) -> None:
    if not channels.owns(context, tagger):
        raise UserError(f"Only the staff of the channel that made {tagger.name} can do that.")


def _name(context: Context, channel: str) -> str:
    return context.request.look_up(channel).name
