"""The ratings that students give in chat. Comments are never stored."""

from collections.abc import Collection

from db.database import IN_LIST, as_list
from db.schema.state import ChatRating
from db.state.store import State


def of_user(state: State, user: str) -> list[ChatRating]:
    return state.select(ChatRating, "WHERE user = ? ORDER BY code", user)


def everyones(state: State) -> list[ChatRating]:
    """For the build alone: no reply may be made from these."""
    return state.select(ChatRating, "ORDER BY user, course_id")


def save(state: State, rating: ChatRating, replacing: Collection[str] = ()) -> None:
    """`replacing` holds the ids that the course had when the user rated it before."""
    with state.transaction():
        _delete(state, rating.user, replacing)
        state.put(rating)


def remove(state: State, user: str, course_ids: Collection[str]) -> None:
    _delete(state, user, course_ids)
    state.clear_log()


def _delete(state: State, user: str, course_ids: Collection[str]) -> None:
    state.delete(ChatRating, f"user = ? AND course_id {IN_LIST}", user, as_list(course_ids))
