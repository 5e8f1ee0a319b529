"""A question's first words, which are fetched to be shown to staff and are never stored."""

import re
import textwrap
from collections.abc import Sequence

from db.state.messages import MessageKey
from handlers.core.context import Context
from handlers.tagging.messages import Message

MOST_CHARACTERS = 70

_MARKUP = re.compile(r"<(?:[@#!]|a?:|t:)[^<>\s]*>|```\w*\n|`")
# Discord does not make a link of words that hold an address.
_ADDRESS = re.compile(r"<?https?://\S*")


def first_words(context: Context, keys: Sequence[MessageKey]) -> dict[MessageKey, str]:
    """Of those that the platform hands over in time."""
    return {key: _excerpt(message) for key, message in context.request.fetch(keys).items()}


def _excerpt(message: Message | None) -> str:
    if message is None:
        return "Deleted"
    text = " ".join(_ADDRESS.sub("(link)", _MARKUP.sub(" ", message.text)).split())
    if not text:
        return "An attachment" if message.has_file else "No words"
    opening = textwrap.wrap(text[: 2 * MOST_CHARACTERS], MOST_CHARACTERS)[0]
    return f"“{opening}”" if opening == text else f"“{opening}…”"
