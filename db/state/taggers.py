"""The taggers made in chat: who keeps them, their tags' rules, and their examples."""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from db.rows import Row
from db.state.store import State
from db.state.tagging import Place

# No shared tagger's name has a dot, so a key cannot be mistaken for one.
KEY_PREFIX = "chat."
_LEARNED_OUTSIDE = "message IS NOT NULL AND community NOT IN (SELECT value FROM json_each(?))"

Status = Literal["automatic", "manual", "removed"]


class Rule(NamedTuple):
    keywords: Sequence[str] | None = None  # None keeps those of the base.
    status: Status = "automatic"


def own_tagger(state: State, key: str) -> Row | None:
    if not key.startswith(KEY_PREFIX):
        return None
    return state.row("SELECT * FROM own_taggers WHERE tagger = ?", key)


def own_taggers(state: State, community: str | None = None) -> list[Row]:
    return state.rows(
        "SELECT * FROM own_taggers WHERE community = coalesce(?, community) ORDER BY name, tagger",
        community,
    )


def create(state: State, community: str, channel: str, name: str, base: str = "") -> str:
    """Returns the new tagger's key. A name that is taken gets a number after it."""
    key = KEY_PREFIX + secrets.token_hex(8)
    with state.transaction() as connection:
        taken = {tagger.name for tagger in own_taggers(state, community)} | {base}
        names = [name, *(f"{name[:35]}-{number}" for number in range(2, len(taken) + 2))]
        free = next(name for name in names if name not in taken)
        connection.execute(
            "INSERT INTO own_taggers VALUES (?, ?, ?, ?, ?)", [key, community, free, base, channel]
        )
    return key


def add_keeper(state: State, key: str, community: str, user: str) -> None:
    state.write("INSERT OR IGNORE INTO tagger_keepers VALUES (?, ?, ?)", key, user, community)


def is_keeper(state: State, key: str, user: str) -> bool:
    return bool(state.row("SELECT 1 FROM tagger_keepers WHERE tagger = ? AND user = ?", key, user))


def channels_of(state: State, key: str) -> list[str]:
    return [row.channel for row in state.rows("SELECT channel FROM channels WHERE tagger = ?", key)]


def rules(state: State, key: str) -> dict[str, Rule]:
    rows = state.rows("SELECT * FROM tag_rules WHERE tagger = ? ORDER BY rowid", key)
    return {row.tag: Rule(row.keywords and json.loads(row.keywords), row.status) for row in rows}


def set_rules(state: State, key: str, community: str, changed: Mapping[str, Rule]) -> None:
    with state.transaction() as connection:
        connection.executemany(
            """INSERT INTO tag_rules VALUES (?, ?, ?, nullif(?, 'null'), ?)
               ON CONFLICT DO UPDATE
               SET keywords = coalesce(excluded.keywords, keywords), status = excluded.status""",
            [(key, tag, community, json.dumps(r.keywords), r.status) for tag, r in changed.items()],
        )


def examples(state: State, key: str) -> list[Row]:
    """`message` is None for the rows of an uploaded file."""
    return state.rows(
        "SELECT id, tag, content, message FROM tagger_examples WHERE tagger = ? ORDER BY id", key
    )


def example_versions(state: State) -> list[Row]:
    """Each tagger that has examples. Ids are never reused, so `version` changes with them."""
    return state.rows(
        """SELECT tagger, base, count(*) || ':' || max(id) AS version
           FROM tagger_examples JOIN own_taggers USING (tagger) GROUP BY tagger"""
    )


def add_upload(
    state: State, key: str, community: str, posts: Iterable[tuple[str, str]], replace: bool
) -> None:
    with state.transaction() as connection:
        if replace:
            connection.execute(
                "DELETE FROM tagger_examples WHERE tagger = ? AND message IS NULL", [key]
            )
        connection.executemany(
            "INSERT INTO tagger_examples (tagger, community, tag, content) VALUES (?, ?, ?, ?)",
            [(key, community, tag, content) for tag, content in posts],
        )


def add_correction(state: State, key: str, place: Place, user: str, tag: str, text: str) -> None:
    state.write(
        """REPLACE INTO tagger_examples (tagger, community, channel, message, user, tag, content)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        *(key, *place, user, tag, text),
    )


def erase_correction(state: State, place: Place, unless_text: str | None = None) -> set[str]:
    """Erase a learned message, or with no message all of a channel's. Returns their taggers."""
    where = "community = ? AND channel = ?" + " AND message = ?" * bool(place.message)
    return _erase(state, f"{where} AND content IS NOT ?", *filter(None, place), unless_text)


def has_corrections_outside(state: State, communities: Sequence[str]) -> bool:
    query = f"SELECT 1 FROM tagger_examples WHERE {_LEARNED_OUTSIDE} LIMIT 1"
    return bool(state.row(query, json.dumps(communities)))


def erase_corrections_outside(state: State, communities: Sequence[str]) -> None:
    _erase(state, _LEARNED_OUTSIDE, json.dumps(communities))


def _erase(state: State, where: str, *parameters: object) -> set[str]:
    found = state.rows(f"SELECT DISTINCT tagger FROM tagger_examples WHERE {where}", *parameters)
    if found:
        state.write(f"DELETE FROM tagger_examples WHERE {where}", *parameters)
        state.rows("PRAGMA wal_checkpoint(TRUNCATE)")  # The log file holds the text too.
    return {row.tagger for row in found}
