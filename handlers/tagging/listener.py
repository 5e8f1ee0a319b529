"""What happens to a message in a watched channel. (Signatures; the tagger fills them in.)"""

from handlers.context import Campus
from handlers.tagging.messages import Label, Message


def watches(campus: Campus, community: str, channel: str) -> bool:
    raise NotImplementedError


def on_message(campus: Campus, message: Message) -> Label | None:
    raise NotImplementedError


def on_labelled(campus: Campus, label: Label, receipt: str) -> None:
    raise NotImplementedError


def on_delete(campus: Campus, community: str, channel: str, message_id: str) -> None:
    raise NotImplementedError


def on_erased(campus: Campus) -> None:
    """Rows of state.db were erased for a user or a community: make the weights follow."""
    raise NotImplementedError
