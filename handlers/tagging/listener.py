"""What happens to a message in a watched channel."""

from copy import copy

from db import limits
from db.state import tagging
from db.state.tagging import Binding, Place
from handlers.context import Campus
from handlers.request import Asker, Role
from handlers.tagging import learning
from handlers.tagging.channels import binding_of, tagger_of
from handlers.tagging.labels import label
from handlers.tagging.learning import place_of
from handlers.tagging.messages import Label, Message
from models.build.taggers import AUTHOR
from models.tagger.tagger import Silence, Tagger, Verdict


def watches(campus: Campus, community: str, channel: str) -> bool:
    return binding_of(campus, community, channel).watched


def on_message(campus: Campus, message: Message) -> Label | None:
    if not campus.taggers.caught_up:
        learning.catch_up(campus)
    if message.by_bot or message.is_reply or len(message.text) > limits.MESSAGE_CHARACTERS:
        return None
    place = place_of(message)
    earlier = tagging.tagged(campus.state, place)
    if earlier and message.edited:
        learning.unlearn(campus, place, unless_text=message.text)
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
    stands = tagging.record(campus.state, place, message.sent, tag, verdict.confidence)
    if not stands or tag == before:
        return None
    return label(message, binding, tagger, tag, earlier.receipt if earlier else "")


def on_labelled(campus: Campus, label: Label, receipt: str) -> None:
    tagging.keep_receipt(campus.state, place_of(label.message), receipt)


def on_delete(campus: Campus, community: str, channel: str, message_id: str) -> None:
    """With no message, the channel itself is gone."""
    place = Place(community, channel, message_id)
    learning.unlearn(campus, place)
    if message_id:
        tagging.drop_message(campus.state, place)
    else:
        tagging.drop_channel(campus.state, community, channel)


def on_erased(campus: Campus) -> None:
    """Rows of state.db were erased for a user or a community: make the weights follow."""
    learning.catch_up(campus)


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
