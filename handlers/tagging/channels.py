"""Which tagger a channel uses, how it comes by its own, and who may change that.

The staff of a tagger's home channel own it: they accept other channels, and may delete it. The
staff of its home and of the accepted channels may change it. Only present staff count.
"""

import time
from dataclasses import replace
from functools import partial
from itertools import count

from cachetools.func import ttl_cache

from db.errors import UserError
from db.schema.state import Binding, CaughtUp, Editor, OwnTagger, Share
from db.state import questions, taggers
from db.state.messages import MessageKey
from db.tagger_files import AUTHOR
from handlers.core.context import Campus, Context
from handlers.core.encoder import local_encoder
from handlers.core.request import Asker, Role
from handlers.tagging.live import shared_names
from handlers.tagging.messages import Message
from models.tagger.purposes.reading import Reading
from models.tagger.tagger import Tagger

DEFAULT_NAME = "course"
_LONGEST_STEM = 35  # Leaves room in a tagger's name for a number.
# Looking at the encoder's files for every message would take a tenth of the listener's time.
_recent_encoder = ttl_cache(maxsize=1, ttl=1)(local_encoder)


def owns(context: Context, tagger: OwnTagger) -> bool:
    return _is_staff_of(context, tagger.channel)


def may_change(context: Context, tagger: OwnTagger) -> bool:
    channels = trusted_channels(context, tagger)
    # Any other channel costs a call to the platform.
    channels.sort(key=lambda channel: channel != context.asker.channel)
    return any(_is_staff_of(context, channel) for channel in channels)


def trusted_channels(context: Context, tagger: OwnTagger) -> list[str]:
    shares = taggers.shares(context.state, tagger.tagger)
    return [tagger.channel, *(share.channel for share in shares if share.accepted)]


def _is_staff_of(context: Context, channel: str) -> bool:
    if context.role is Role.ADMIN or channel == context.asker.channel:
        return context.role >= Role.STAFF
    is_listed = context.campus.lists(context.asker.user, channel)
    return is_listed or context.request.look_up(channel).is_staff


def binding_of(campus: Campus, community: str, channel: str) -> Binding:
    """What staff chose in chat, or failing that the config."""
    if chosen := campus.state.get(Binding, community, channel):
        return chosen
    if listed := campus.settings.channels.get(channel):
        name = listed.tagger or ""
        return Binding(community, channel, name, bool(name), listed.style, listed.dry_run)
    return Binding(community, channel)


def tagger_of(campus: Campus, key: str) -> Tagger | None:
    return campus.taggers.get(campus.state, campus.settings, key)


def reading_of(campus: Campus, message: Message) -> Reading:
    get_encoder = partial(_recent_encoder, campus.folder, campus.settings.encoder)
    return Reading(message.text, get_encoder, message.has_file)


def is_listed_staff(campus: Campus, message: Message) -> bool:
    """Whether the config makes its author staff here."""
    return campus.role(Asker(message.community, message.channel, message.author)) >= Role.STAFF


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


def known_taggers(context: Context) -> dict[str, str]:
    """By name, the key of each tagger that the asker may refer to by name.

    Anyone can make a channel and give its tagger a course's name. So another channel's tagger
    counts only for someone who has worked on it, or whom the config lists as its staff.
    """
    campus, asker = context.campus, context.asker
    own = taggers.own_taggers(campus.state, asker.community)
    worked_on = [
        tagger
        for tagger in own
        if campus.state.get(Editor, tagger.tagger, asker.user)
        or campus.lists(asker.user, tagger.channel)
    ]
    least_likely_first = [
        *(tagger for tagger in worked_on if may_change(context, tagger)),
        *(tagger for tagger in own if asker.channel in trusted_channels(context, tagger)),
        *filter(None, [taggers.own_tagger(campus.state, here(context).tagger)]),
    ]
    shared = sorted(shared_names(campus.folder, campus.settings) - {AUTHOR})
    return {name: name for name in shared} | {t.name: t.tagger for t in least_likely_first}


def new_tagger(context: Context, name: str, base: str = "") -> OwnTagger:
    """One whose home is this channel. It is not stored until it is adopted."""
    return OwnTagger(context.asker.community, taggers.new_key(), name, base, context.asker.channel)


def changeable(context: Context) -> OwnTagger:
    """This channel's tagger, if the asker may change it. For a shared one, that is a new copy."""
    key = here(context).tagger
    if not (own := taggers.own_tagger(context.state, key)):
        return new_tagger(context, _free_name(context, key), base=key)
    if not may_change(context, own):
        raise UserError(
            f"The tagger {own.name} belongs to another channel's staff. They can let this channel "
            f"change it with {context.spelled('tags staff')}."
        )
    return own


def adopt(context: Context, tagger: OwnTagger) -> None:
    """Make this channel use a tagger that the asker may change."""
    with context.state.transaction():
        if not taggers.own_tagger(context.state, tagger.tagger):
            context.state.put(tagger)
        context.state.put(Editor(tagger.community, tagger.tagger, context.asker.user))
        bind(context.campus, replace(here(context), tagger=tagger.tagger))


def bind(campus: Campus, binding: Binding) -> None:
    state = campus.state
    with state.transaction():
        earlier = binding_of(campus, binding.community, binding.channel)
        before = earlier.tagger
        state.put(binding)
        if binding.watched and not earlier.watched:
            state.put(CaughtUp(binding.community, binding.channel, time.time()))
        if binding.tagger != before:
            # A channel that has chosen a tagger is no longer asking for another.
            where = "community = ? AND channel = ? AND tagger != ? AND NOT accepted"
            state.delete(Share, where, binding.community, binding.channel, binding.tagger)
            if _is_abandoned(campus, before):
                state.erase("tagger", before)
    if not binding.hints:
        questions.erase_vectors(state, MessageKey(binding.community, binding.channel, ""))


def _is_abandoned(campus: Campus, key: str) -> bool:
    """Whether it was made in chat, was never given anything, and has no channel left."""
    state = campus.state
    holds = (taggers.bindings, taggers.shares, taggers.rules, taggers.of_tagger, taggers.faqs)
    return bool(taggers.own_tagger(state, key)) and not any(held(state, key) for held in holds)


def _free_name(context: Context, base: str) -> str:
    """For a tagger that nobody named: course, course-2, or for a copy of cs124, cs124-2."""
    taken = {tagger.name for tagger in taggers.own_taggers(context.state, context.asker.community)}
    if not base and DEFAULT_NAME not in taken:
        return DEFAULT_NAME
    numbered = (f"{(base or DEFAULT_NAME)[:_LONGEST_STEM]}-{number}" for number in count(2))
    return next(name for name in numbered if name not in taken)
