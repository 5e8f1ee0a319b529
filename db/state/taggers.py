"""The taggers made in chat: their channels, their tags' rules, their examples and answers."""

import json
import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from db import limits
from db.database import IN_LIST, as_list
from db.errors import UserError
from db.schema.state import Binding, Example, Faq, OwnTagger, Share, TagRule, TagStatus
from db.state.messages import MessageKey
from db.state.store import State

# No shared tagger's name has a dot, so a key cannot be mistaken for one.
KEY_PREFIX = "chat."


class Rule(NamedTuple):
    keywords: Sequence[str] | None = None  # None keeps those that the tag has.
    status: TagStatus = "automatic"
    emoji: str = ""  # Empty keeps the one that it has.
    renamed_to: str = ""


def new_key() -> str:
    return KEY_PREFIX + secrets.token_hex(8)


def own_tagger(state: State, key: str) -> OwnTagger | None:
    return state.get(OwnTagger, key) if key.startswith(KEY_PREFIX) else None


def own_taggers(state: State, community: str | None = None) -> list[OwnTagger]:
    clauses = "WHERE community = coalesce(?, community) ORDER BY name, rowid"
    return state.select(OwnTagger, clauses, community)


def shares(state: State, key: str) -> list[Share]:
    return state.select(Share, "WHERE tagger = ? ORDER BY rowid", key)


def bindings(state: State, key: str) -> list[Binding]:
    return state.select(Binding, "WHERE tagger = ?", key)


def faqs(state: State, key: str) -> list[Faq]:
    """The latest first."""
    return state.select(Faq, "WHERE tagger = ? ORDER BY saved DESC", key)


def rules(state: State, key: str) -> dict[str, Rule]:
    return {
        row.tag: Rule(json.loads(row.keywords or "null"), row.status, row.emoji, row.renamed_to)
        for row in state.select(TagRule, "WHERE tagger = ? ORDER BY rowid", key)
    }


def set_rules(state: State, tagger: OwnTagger, changed: Mapping[str, Rule]) -> None:
    """All are written afresh, so that they keep their order, on which the tags' emoji depend."""
    with state.transaction():
        merged = rules(state, tagger.tagger)
        for tag, rule in changed.items():
            if rule.keywords is None and tag in merged:
                rule = rule._replace(keywords=merged[tag].keywords)
            merged[tag] = rule._replace(emoji=rule.emoji or merged.get(tag, rule).emoji)
        state.put(*(_row(tagger, tag, rule) for tag, rule in merged.items()))


def _row(tagger: OwnTagger, tag: str, rule: Rule) -> TagRule:
    keywords = None if rule.keywords is None else json.dumps(rule.keywords)
    return TagRule(tagger.community, tagger.tagger, tag, keywords, *rule[1:])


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
