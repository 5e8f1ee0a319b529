"""What the taggers made in chat are trained on: uploaded posts, and corrected messages."""

from collections.abc import Sequence

from db import limits
from db.database import IN_LIST, as_list
from db.errors import UserError
from db.schema.state import Example, OwnTagger
from db.state.store import State
from db.state.tagging import MessageKey

Posts = Sequence[tuple[str, str]]  # Tag and content.

_LEARNED_OUTSIDE = f"message IS NOT NULL AND community NOT {IN_LIST}"


def of_tagger(state: State, key: str) -> list[Example]:
    return state.select(Example, "WHERE tagger = ? ORDER BY id", key)


def posts(state: State, key: str) -> Posts:
    return [(example.tag, example.content) for example in of_tagger(state, key)]


def trainable(state: State) -> list[OwnTagger]:
    return state.select(OwnTagger, "WHERE tagger IN (SELECT tagger FROM tagger_examples)")


def check_size(posts: Posts) -> None:
    characters = sum(len(content) for _, content in posts)
    if len(posts) > limits.EXAMPLES or characters > limits.EXAMPLE_CHARACTERS:
        raise UserError(
            f"A tagger trained in chat holds up to {limits.EXAMPLES:,} posts and "
            f"{limits.EXAMPLE_CHARACTERS:,} characters. Send fewer, replace the earlier uploads, "
            "or ask an admin to add the file."
        )


def add_uploads(state: State, tagger: OwnTagger, new: Posts) -> None:
    state.put(*(Example(tagger.community, tagger.tagger, tag, content) for tag, content in new))


def delete_uploads(state: State, key: str) -> int:
    return state.delete(Example, "tagger = ? AND message IS NULL", key)


def learned_messages(state: State) -> list[MessageKey]:
    sql = "SELECT community, channel, message FROM tagger_examples WHERE message IS NOT NULL"
    return [MessageKey(*row) for row in state.tuples(sql)]


def has_learned_in(state: State, community: str, channel: str) -> bool:
    return bool(
        state.select(Example, "WHERE community = ? AND channel = ? LIMIT 1", community, channel)
    )


def has_learned_outside(state: State, communities: Sequence[str]) -> bool:
    return bool(state.select(Example, f"WHERE {_LEARNED_OUTSIDE} LIMIT 1", as_list(communities)))


def erase_learned(state: State, key: MessageKey, unless_text: str | None = None) -> bool:
    """Erase a learned message, or with no message all of a channel's."""
    where = "community = ?1 AND channel = ?2 AND ?3 IN ('', message) AND content IS NOT ?4"
    return _erase(state, where, *key, unless_text)


def erase_learned_outside(state: State, communities: Sequence[str]) -> None:
    _erase(state, _LEARNED_OUTSIDE, as_list(communities))


def _erase(state: State, where: str, *parameters: object) -> bool:
    """Nearly always there is nothing to erase, and then nothing is written."""
    if not state.select(Example, f"WHERE {where} LIMIT 1", *parameters):
        return False
    state.delete(Example, where, *parameters)
    state.clear_log()
    return True
