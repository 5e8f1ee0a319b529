"""What a reply does to its question: an answer from staff closes it, and a follow-up reopens it."""

from db.schema.state import TaggedMessage, ThreadReply
from db.state import messages, questions
from db.state.messages import MessageKey
from handlers.core.context import Campus
from handlers.tagging.channels import binding_of, is_listed_staff, reading_of
from handlers.tagging.messages import Message


def question_of(campus: Campus, reply: Message) -> TaggedMessage | None:
    """On Discord a reply may be to another reply, and so on back to the question."""
    parent = reply.key._replace(message=reply.parent)
    if between := campus.state.get(ThreadReply, *parent):
        parent = parent._replace(message=between.question)
    return messages.tagged(campus.state, parent)


def on_reply(campus: Campus, reply: Message) -> None:
    if not (question := question_of(campus, reply)):
        return
    if not campus.state.get(ThreadReply, *reply.key):
        campus.state.put(ThreadReply(*reply.key, question.message))
    is_open = question.answered is None and reply.sent > question.reopened
    if is_open and _is_from_staff(campus, reply) and reading_of(campus, reply).answers:
        questions.set_answered(campus.state, Message.of(question).key, reply.sent)


def would_reopen(campus: Campus, reply: Message) -> MessageKey | None:
    """The closed question that it follows up, if its author turns out to be the one who asked.

    That is not stored, so the caller asks the platform.
    """
    is_heard = binding_of(campus, reply.community, reply.channel).watched
    if not is_heard or reply.by_bot or reply.mentions_bot or _is_from_staff(campus, reply):
        return None
    question = question_of(campus, reply)
    if not question or question.answered is None or reply.sent <= question.answered:
        return None
    return Message.of(question).key if reading_of(campus, reply).follows_up else None


def on_follow_up(campus: Campus, question: Message, reply: Message) -> None:
    if question.author == reply.author:
        questions.follow_up(campus.state, question.key, reply.sent)


def _is_from_staff(campus: Campus, reply: Message) -> bool:
    return bool(reply.by_staff) or is_listed_staff(campus, reply)
