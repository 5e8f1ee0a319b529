"""What happens to a message in a watched channel."""

from copy import copy

from db import limits
from db.schema.state import Binding
from db.state import examples, tagging
from db.state.tagging import MessageKey
from db.taggers import AUTHOR
from handlers.context import Campus
from handlers.request import Asker, Role
from handlers.tagging import learning
from handlers.tagging.channels import binding_of, tagger_of
from handlers.tagging.labels import label
from handlers.tagging.messages import Label, Message
from models.tagger.tagger import Silence, Tagger, Verdict


def listens(campus: Campus, community: str, channel: str) -> bool:
    """A channel that is no longer watched still matters while a message learned there is kept."""
    is_watched = binding_of(campus, community, channel).watched
    return is_watched or examples.has_learned_in(campus.state, community, channel)


def on_message(campus: Campus, message: Message) -> Label | None:
    if not campus.taggers.caught_up:
        learning.catch_up(campus)
    if message.edited:
        learning.unlearn(campus, message.key, unless_text=message.text)
    if message.by_bot or message.is_reply or len(message.text) > limits.MESSAGE_CHARACTERS:
        return None
    earlier = tagging.tagged(campus.state, message.key)
    if earlier and (earlier.fixed_by or not message.edited):
        return None
    binding = binding_of(campus, message.community, message.channel)
    tagger = tagger_of(campus, binding.tagger) if binding.watched else None
    if not tagger or _is_from_staff(campus, message):
        return None

    before = earlier.tag if earlier else None
    verdict = _judge(campus, binding, tagger, message, before)
    if not earlier and verdict.silence in (Silence.SHORT, Silence.OFF_TOPIC):
        return None  # Chatter leaves no trace.
    tag = verdict.tag if verdict.applied else None
    stands = tagging.record(campus.state, message.key, message.sent, tag, verdict.confidence)
    if not stands or tag == before:
        return None
    return label(message, binding, tagger, tag, earlier.receipt if earlier else "")


def on_labelled(campus: Campus, label: Label, receipt: str) -> None:
    tagging.keep_receipt(campus.state, label.message.key, receipt)


def on_delete(campus: Campus, community: str, channel: str, message_id: str) -> None:
    """With no message, the channel itself is gone."""
    key = MessageKey(community, channel, message_id)
    learning.unlearn(campus, key)
    if message_id:
        tagging.drop_message(campus.state, key)
    else:
        tagging.drop_channel(campus.state, community, channel)


def on_found_again(campus: Campus, key: MessageKey, message: Message | None) -> None:
    """For a learned message, which may have been deleted or edited while the bot was down."""
    if message is None:
        on_delete(campus, *key)
    else:
        learning.unlearn(campus, key, unless_text=message.text)


def _is_from_staff(campus: Campus, message: Message) -> bool:
    if campus.role(Asker(message.community, message.channel, message.author)) >= Role.STAFF:
        return True
    if message.by_staff is not None:
        return message.by_staff
    authors = tagger_of(campus, AUTHOR)
    return authors is not None and authors.judge(message.text).tag == "instructor"


def _judge(
    campus: Campus, binding: Binding, tagger: Tagger, message: Message, before: str | None
) -> Verdict:
    conversation = campus.taggers.conversation(binding, tagger)
    if not message.edited:
        conversation.wait_until(message.sent)
        return tagger.judge(message.text, conversation)
    # The channel may have moved on since, so an edit is read by itself first.
    alone = tagger.judge(message.text)
    if alone.applied:
        return alone
    verdict = tagger.judge(message.text, copy(conversation))
    for reading in (alone, verdict):
        if reading.tag == before and reading.silence is Silence.UNSURE:
            return reading._replace(silence=None)  # Mending a typo does not cost a tag.
    return verdict
