"""The taggers made in chat: their channels, and their tags' rules."""

import json
import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from db.schema.state import Binding, OwnTagger, Share, TagRule, TagStatus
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
