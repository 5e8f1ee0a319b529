"""Hints: links from a new question to earlier ones in its own channel, and saved answers."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from db.schema.state import Faq, HintLink, QuestionVector, TaggedMessage
from db.state import messages, questions, taggers
from db.state.messages import MessageKey
from db.state.questions import Earlier
from handlers.core.context import Campus
from handlers.core.reply import Button, Field, Links, Reply
from handlers.core.request import call
from handlers.core.vectors import campus_encoder
from handlers.tagging.channels import binding_of
from handlers.tagging.messages import Hint, Link, Message, day_of
from models.tagger import features, repeats, specifics
from models.text.encoder import Encoder

OPENING = "This may have been answered before."
# With fewer words, questions are alike whatever they are about: "help please", or "what is wrong
# with this" above a screenshot.
MIN_WORDS, MIN_WORDS_WITH_FILE = 3, 8


def on_question(campus: Campus, message: Message) -> Hint | None:
    """After the listener has seen the message. Returns the change to make in its thread, if any."""
    state, key = campus.state, message.key
    if message.is_reply or not (binding := binding_of(campus, *key[:2])).hints:
        return None
    row = messages.tagged(state, key)
    least = MIN_WORDS_WITH_FILE if message.has_file else MIN_WORDS
    if not row or not row.is_question or features.length(features.words(message.text)) < least:
        questions.erase_vectors(state, key)  # An edit may have left no question.
        return _hint(campus, row) if row and row.hint else None
    # A message can be heard twice, and a vector that its author erased must not come back.
    if not row.is_unencoded and not (message.edited and state.get(QuestionVector, *key)):
        return None
    questions.mark_encoded(state, key)
    if not (encoder := campus_encoder(campus)):
        return None
    asked = _encoded(encoder, message)
    earlier = questions.earlier(state, key, message.sent, encoder.identity)
    saved = [_as_earlier(encoder, faq) for faq in taggers.faqs(state, binding.tagger)]
    before = questions.linked(state, key)
    found = _answered_before(campus, key, asked, [*earlier, *saved], len(saved))
    with state.transaction():
        if not binding_of(campus, *key[:2]).hints:  # Turned off meanwhile.
            return None
        state.put(asked)
        if found == before or binding.dry_run:
            return None
        questions.set_links(state, key, found)
        questions.mark_hint_due(state, key)
    return _hint(campus, row)


def encode_again(campus: Campus, message: Message) -> None:
    """It may have been edited unheard, or the encoder may have changed."""
    kept = campus.state.get(QuestionVector, *message.key)
    if kept and (encoder := campus_encoder(campus)):
        asked = _encoded(encoder, message)
        with campus.state.transaction():
            if asked != kept and campus.state.get(QuestionVector, *message.key):
                campus.state.put(asked)


def current(campus: Campus, key: MessageKey) -> Hint | None:
    row = messages.tagged(campus.state, key)
    return _hint(campus, row) if row else None


def strike(campus: Campus, key: MessageKey, earlier: str) -> Hint | None:
    with campus.state.transaction():
        if campus.state.get(HintLink, *key, earlier):
            campus.state.put(HintLink(*key, earlier, is_struck=True))
        questions.mark_hint_due(campus.state, key)
    return current(campus, key)


def on_shown(campus: Campus, hint: Hint, receipt: str) -> None:
    """It stays due if its links have changed meanwhile."""
    key = hint.message.key
    with campus.state.transaction():
        now = current(campus, key)
        is_stale = now is not None and (now.links, now.saved) != (hint.links, hint.saved)
        questions.keep_hint_receipt(campus.state, key, receipt, is_stale)


def reply_of(hint: Hint) -> Reply | None:
    """What the thread shows. None takes the hint away."""
    if not hint.links and not hint.saved:
        return None
    offered = [*(faq.faq for faq in hint.saved), *(link.key.message for link in hint.links)]
    strikes = [
        Button(
            f"Strike {number} (staff)", call("strike-hint", question=hint.message.id, earlier=to)
        )
        for number, to in enumerate(offered, 1)
    ]
    return Reply(
        text=OPENING,
        fields=[
            Field(f"{number}. From staff: {faq.question}", faq.answer)
            for number, faq in enumerate(hint.saved, 1)
        ],
        links=[Links("", hint.links)] if hint.links else (),
        buttons=strikes,
    )


@lru_cache(maxsize=5000)
def _as_earlier(encoder: Encoder, faq: Faq) -> Earlier:
    vector = repeats.quantized_vector(encoder, faq.question)
    return Earlier(faq.faq, vector, specifics.checksums(faq.question, faq.saved), is_answered=True)


def _encoded(encoder: Encoder, message: Message) -> QuestionVector:
    vector = repeats.quantized_vector(encoder, message.text)
    named = specifics.checksums(message.text, message.sent)
    return QuestionVector(*message.key, message.author, encoder.identity, vector, named)


def _answered_before(
    campus: Campus, key: MessageKey, asked: QuestionVector, earlier: Sequence[Earlier], saved: int
) -> list[str]:
    if not earlier:
        return []
    (own,) = repeats.dequantize([asked.vector])
    vectors = repeats.dequantize([e.vector for e in earlier])
    linkable = np.array([each.is_answered for each in earlier], bool)
    linkable &= repeats.without_conflict(
        asked.specifics or b"", [each.specifics for each in earlier]
    )
    at = {each.message: index for index, each in enumerate(earlier)}
    for link in questions.struck(campus.state, *key[:2]):
        if link.earlier in at:
            # A link that staff struck is also withheld from questions like the one it was on.
            struck_on = vectors[at[link.message]] if link.message in at else None
            is_similar = (
                struck_on is not None and own @ struck_on >= own @ vectors[at[link.earlier]]
            )
            linkable[at[link.earlier]] &= not (link.message == key.message or is_similar)
    found = repeats.repeats(own, vectors, linkable, saved)
    return [earlier[each.earlier].message for each in found if each.is_sure]


def _hint(campus: Campus, row: TaggedMessage) -> Hint:
    message = Message.of(row)
    linked = questions.linked(campus.state, message.key)
    saved = [faq for each in linked if (faq := campus.state.get(Faq, each))]
    keys = (message.key._replace(message=each) for each in linked)
    rows = filter(None, (messages.tagged(campus.state, key) for key in keys))
    links = [
        Link(f"Question {number}, from {day_of(each.sent)}", Message.of(each).key, each.in_forum)
        for number, each in enumerate(rows, len(saved) + 1)
    ]
    return Hint(message, links, row.hint, saved)
