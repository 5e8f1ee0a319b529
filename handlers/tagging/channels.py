"""Which tagger a channel uses, and who may bind or change it."""

from dataclasses import replace

from db.errors import UserError
from db.rows import Row
from db.state import taggers, tagging
from db.state.tagging import Binding
from handlers.context import Campus, Context
from handlers.request import Role
from handlers.tagging.live import shared_names
from models.build.taggers import AUTHOR
from models.tagger.tagger import Tagger

DEFAULT_NAME = "course"


def binding_of(campus: Campus, community: str, channel: str) -> Binding:
    """What staff chose in chat, or failing that the config."""
    if chosen := tagging.binding(campus.state, community, channel):
        return chosen
    if listed := campus.settings.channels.get(channel):
        name = listed.tagger or ""
        return Binding(community, channel, name, bool(name), listed.style, listed.dry_run)
    return Binding(community, channel)


def tagger_of(campus: Campus, key: str) -> Tagger | None:
    return campus.taggers.get(campus.state, campus.settings, key)


def here(context: Context) -> Binding:
    return binding_of(context.campus, context.asker.community, context.asker.channel)


def tagger_here(context: Context) -> Tagger:
    tagger = tagger_of(context.campus, here(context).tagger)
    if not tagger or not tagger.offered:
        add, train, watch = (context.spelled(f"tags {verb}") for verb in ("add", "train", "watch"))
        raise UserError(
            f"This channel has no tags yet. Staff start with {add}, {train} or {watch}."
        )
    return tagger


def name_of(campus: Campus, key: str) -> str:
    own = taggers.own_tagger(campus.state, key)
    return own.name if own else key


def bindable(context: Context) -> dict[str, str]:
    """The key of each tagger that the asker may bring to this channel, by name."""
    campus = context.campus
    shared = shared_names(campus.folder, campus.settings)
    own = taggers.own_taggers(campus.state, context.asker.community)
    kept = {tagger.name: tagger.tagger for tagger in own if _may_keep(context, tagger)}
    return {name: name for name in sorted(shared - {AUTHOR})} | kept


def key_for(context: Context, name: str) -> str:
    """The tagger to bind under this name, which is made if there is none."""
    if key := bindable(context).get(name):
        return key
    state, asker = context.state, context.asker
    if name == AUTHOR:
        raise UserError(f"{AUTHOR} tells instructors from students, and cannot tag a channel.")
    if any(tagger.name == name for tagger in taggers.own_taggers(state, asker.community)):
        raise UserError(
            f"The tagger {name} belongs to another channel's staff. Choose another name. If you "
            f"are staff there too, first type {context.spelled('tags watch')} in that channel."
        )
    return taggers.create(state, asker.community, asker.channel, name)


def own_key(context: Context) -> str:
    """This channel's tagger, ready to be changed: a shared one is first replaced by a copy."""
    binding = here(context)
    if not taggers.own_tagger(context.state, binding.tagger):
        base = binding.tagger
        key = taggers.create(
            context.state, binding.community, binding.channel, base or DEFAULT_NAME, base
        )
        binding = replace(binding, tagger=key)
    bind(context, binding)
    return binding.tagger


def bind(context: Context, binding: Binding) -> None:
    tagging.bind(context.state, binding)
    if taggers.own_tagger(context.state, binding.tagger):
        taggers.add_keeper(context.state, binding.tagger, binding.community, context.asker.user)


def _may_keep(context: Context, tagger: Row) -> bool:
    """A request proves the asker's role in one channel only, so their other roles are on record."""
    asker, listed = context.asker, context.campus.settings.channels
    channels = {tagger.channel, *taggers.channels_of(context.state, tagger.tagger)}
    return (
        context.role is Role.ADMIN
        or asker.channel in channels
        or any(asker.user in listed[channel].staff for channel in channels & listed.keys())
        or taggers.is_keeper(context.state, tagger.tagger, asker.user)
    )
