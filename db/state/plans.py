"""Students' saved plans: one for each term."""

from collections.abc import Sequence

from db.schema.state import PlannedCourse
from db.state.store import State


def terms(state: State, user: str) -> list[int]:
    """Those that they have a plan for, the last changed first."""
    sql = "SELECT term FROM planned_courses WHERE user = ? GROUP BY term ORDER BY max(rowid) DESC"
    return state.column(sql, user)


def courses(state: State, user: str, term: int) -> list[PlannedCourse]:
    return state.select(PlannedCourse, "WHERE user = ? AND term = ? ORDER BY rowid", user, term)


def replace(state: State, user: str, term: int, plan: Sequence[PlannedCourse]) -> None:
    with state.transaction():
        state.delete(PlannedCourse, "user = ? AND term = ?", user, term)
        state.put(*plan)
