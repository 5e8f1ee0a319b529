"""The ratings that students give in chat. Comments are never stored."""

import json
from collections.abc import Collection

from db.rows import Row
from db.state.store import State

_REMOVE = "DELETE FROM ratings WHERE user = ? AND course_id IN (SELECT value FROM json_each(?))"


def of_user(state: State, user: str) -> list[Row]:
    return state.rows(
        "SELECT course_id, code, stars FROM ratings WHERE user = ? ORDER BY code", user
    )


def everyones(state: State) -> list[Row]:
    """For the build alone: no reply may be made from these."""
    return state.rows("SELECT user, course_id, code, stars FROM ratings ORDER BY user, course_id")


def save(
    state: State,
    community: str,
    user: str,
    course: Row,
    stars: float | None,
    replacing: Collection[str] = (),
) -> None:
    """`replacing` holds the ids that the course had when the user rated it before."""
    with state.transaction() as connection:
        connection.execute(_REMOVE, [user, json.dumps([*replacing, course.course_id])])
        connection.execute(
            "INSERT INTO ratings VALUES (?, ?, ?, ?, ?)",
            [user, course.course_id, course.code, stars, community],
        )


def remove(state: State, user: str, course_ids: Collection[str]) -> None:
    state.write(_REMOVE, user, json.dumps(list(course_ids)))
