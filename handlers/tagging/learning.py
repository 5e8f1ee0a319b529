"""Learning from staff's corrections where a community has opted in, and unlearning them."""

from db import tagger_files as files
from db.errors import UserError
from db.schema.state import Example
from db.state import taggers
from db.state.messages import MessageKey
from handlers.core.context import Campus, Context
from handlers.tagging import channels
from handlers.tagging.messages import Message


def learn(context: Context, message: Message, tag: str) -> bool:
    if message.community not in context.campus.settings.learn_from_corrections:
        return False
    try:
        tagger = channels.changeable(context)
    except UserError:  # The tag still changes, but another channel's tagger learns nothing.
        return False
    origin = message.channel, message.id, message.author
    with context.state.transaction():
        channels.adopt(context, tagger)
        context.state.put(Example(message.community, tagger.tagger, tag, message.text, *origin))
    context.jobs.retrain_soon()
    return True


def unlearn(campus: Campus, key: MessageKey, unless_text: str | None = None) -> None:
    if taggers.erase_learned(campus.state, key, unless_text):
        sync_weights(campus)


def sync_weights(campus: Campus) -> None:
    """Discard and retrain the weights whose examples have changed or been erased."""
    campus.taggers.is_synced = True
    taggers.erase_learned_outside(campus.state, campus.settings.learn_from_corrections)
    if files.discard_outdated(campus.folder, campus.state):
        campus.jobs.retrain_soon()
