"""What happens to a message in a watched channel."""

from copy import copy
from dataclasses import replace

from db import limits
from db.schema.state import Binding
from db.state import messages, questions, taggers
from db.state.messages import MessageKey
from db.tagger_files import AUTHOR
from handlers.core.context import Campus
from handlers.tagging import learning, replies
from handlers.tagging.channels import binding_of, is_listed_staff, reading_of, tagger_of
from handlers.tagging.labels import label
from handlers.tagging.messages import Label, Message
from models.tagger.purposes.reading import Reading
from models.tagger.tagger import Silence, Tagger, Verdict


def listens(campus: Campus, community: str, channel: str) -> Binding | None:
    """A channel that is no longer watched still matters while a message learned there is kept."""
    binding = binding_of(campus, community, channel)
    matters = binding.watched or taggers.has_learned_in(campus.state, community, channel)
    return binding if matters else None


def on_message(campus: Campus, message: Message) -> Label | None:
    if not campus.taggers.is_synced:
        learning.sync_weights(campus)
    if message.edited:
        learning.unlearn(campus, message.key, unless_text=message.text)
    binding = binding_of(campus, message.community, message.channel)
    if message.by_bot or message.mentions_bot or not binding.watched:
        return None
    if message.is_reply:
        replies.on_reply(campus, message)
        return None
    earlier = messages.tagged(campus.state, message.key)
    if earlier and (earlier.fixed_by or not message.edited):
        return None
    if len(message.text) > limits.MESSAGE_CHARACTERS or _is_from_staff(campus, message):
        return None

    tagger, before = tagger_of(campus, binding.tagger), earlier.tag if earlier else None
    reading = reading_of(campus, message)
    verdict = _judge(campus, binding, tagger, message, reading, before) if tagger else None
    tag = verdict.tag if verdict and verdict.applied else None
    is_question = message.is_a_question(tag, reading)
    is_chatter = not verdict or verdict.silence in (Silence.SHORT, Silence.OFF_TOPIC)
    if is_chatter and not is_question and not earlier:
        return None  # Chatter leaves no trace.
    confidence = verdict.confidence if verdict else None
    row = replace(message.row, given=tag, tag=tag, confidence=confidence, is_question=is_question)
    receipt = earlier.receipt if earlier else ""
    change = label(message, binding, tagger, tag, receipt) if tagger and tag != before else None
    row = replace(row, is_due=bool(change), is_unencoded=is_question and binding.hints)
    return change if messages.record(campus.state, row) else None


def on_labelled(campus: Campus, label: Label, receipt: str, is_shown: bool = True) -> None:
    """It stays due if it failed, or if the tag has changed again meanwhile."""
    key = label.message.key
    with campus.state.transaction():
        if row := messages.tagged(campus.state, key):
            is_current = row.tag == label.tag or binding_of(campus, *key[:2]).dry_run
            messages.keep_receipt(campus.state, key, receipt, not (is_shown and is_current))


def on_delete(campus: Campus, community: str, channel: str, message_id: str) -> None:
    """With no message, the channel itself is gone."""
    key = MessageKey(community, channel, message_id)
    campus.state.refuse_late_writes("message" if message_id else "channel", message_id or channel)
    learning.unlearn(campus, key)
    questions.erase_vectors(campus.state, key)
    if message_id:
        messages.drop_message(campus.state, key)
    else:
        messages.drop_channel(campus.state, community, channel)


def _is_from_staff(campus: Campus, message: Message) -> bool:
    if is_listed_staff(campus, message):
        return True
    if message.by_staff is not None:
        return message.by_staff
    authors = tagger_of(campus, AUTHOR)
    return authors is not None and authors.judge(message.text).tag == "instructor"


def _judge(
    campus: Campus,
    binding: Binding,
    tagger: Tagger,
    message: Message,
    reading: Reading,
    before: str | None,
) -> Verdict:
    conversation = campus.taggers.conversation(binding, tagger)
    if not message.edited:
        conversation.wait_until(message.sent)
        return tagger.judge(reading, conversation)
    # The channel may have moved on since, so an edit is read by itself first.
    alone = tagger.judge(reading)
    if alone.applied:
        return alone
    verdict = tagger.judge(reading, copy(conversation))
    for each in (alone, verdict):
        if each.tag == before and each.silence is Silence.UNSURE:
            return each._replace(silence=None)  # Fixing a typo must not remove the tag.
    return verdict
