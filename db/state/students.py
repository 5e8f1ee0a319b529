"""What students save: a plan for each term, and ratings. Comments are never stored."""

from collections.abc import Collection, Sequence

from db.database import IN_LIST, as_list
from db.schema.state import ChatRating, PlannedCourse, PlanTimes
from db.state.store import State


def planned_terms(state: State, user: str) -> list[int]:
    """The terms that they have a plan for, the last changed first."""
    sql = "SELECT term FROM planned_courses WHERE user = ? GROUP BY term ORDER BY max(rowid) DESC"
    return state.column(sql, user)


def planned_courses(state: State, user: str, term: int) -> list[PlannedCourse]:
    return state.select(PlannedCourse, "WHERE user = ? AND term = ? ORDER BY rowid", user, term)


def replace_plan(
    state: State, user: str, term: int, plan: Sequence[PlannedCourse], times: Sequence[PlanTimes]
) -> None:
    with state.transaction():
        state.delete(PlannedCourse, "user = ? AND term = ?", user, term)
        state.delete(PlanTimes, "user = ? AND term = ?", user, term)
        state.put(*plan)
        state.put(*times)


def ratings_of(state: State, user: str) -> list[ChatRating]:
    return state.select(ChatRating, "WHERE user = ? ORDER BY code", user)


def all_ratings(state: State) -> list[ChatRating]:
    """For the build alone. A review's stars are left out, as they reach others only in batches."""
    return state.select(ChatRating, "WHERE NOT is_from_review ORDER BY user, course_id")


def save_rating(state: State, rating: ChatRating, replacing: Collection[str] = ()) -> None:
    """`replacing` holds the ids that the course had when the user rated it before."""
    with state.transaction():
        _delete_ratings(state, rating.user, replacing)
        state.put(rating)


def remove_ratings(state: State, user: str, course_ids: Collection[str]) -> None:
    _delete_ratings(state, user, course_ids)
    state.clear_log()


def _delete_ratings(state: State, user: str, course_ids: Collection[str]) -> None:
    state.delete(ChatRating, f"user = ? AND course_id {IN_LIST}", user, as_list(course_ids))
