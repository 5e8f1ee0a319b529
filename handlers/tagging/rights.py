"""Who may do what to a tagger made in chat. Nothing here rests on who was staff before.

The staff of its home channel own it: they accept other channels, and may delete it. The staff of
its home and of the accepted channels may change it.
"""

from db.schema.state import OwnTagger
from db.state import taggers
from handlers.context import Context
from handlers.request import Role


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
