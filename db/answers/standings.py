"""Rankings and distributions, by scope and period."""

from collections.abc import Sequence
from typing import Literal

from db.answers.store import Answers
from db.database import IN_LIST, as_list
from db.schema.standings import CAMPUS, CourseTotal, Ranking, Scope, ScopeYear, Summary

_RANKED = """SELECT r.*, code, title FROM ranking r JOIN courses USING (course_id)
             WHERE r.level = ? AND name = ? AND year = ? AND season = ?"""


class RankedCourse(Ranking):
    code: str
    title: str


def gems(
    answers: Answers, year: int, season: str = "", max_hours: float | None = None
) -> list[str]:
    """The ids of that period's courses, by the GEM of its classes."""
    return answers.column(
        """SELECT course_id FROM ranking
           WHERE level = ? AND name = ? AND year = ? AND season = ? AND gem IS NOT NULL
           AND (?5 IS NULL OR hours <= ?5) ORDER BY gem DESC""",
        *(*CAMPUS, year, season, max_hours),
    )


def summaries(
    answers: Answers, ids: Sequence[str], year: int | None = None, season: str = ""
) -> dict[str, Summary]:
    """Over all years, unless one is given."""
    found: Sequence[Summary]
    if year is None:
        found = answers.select(CourseTotal, f"WHERE course_id {IN_LIST}", as_list(ids))
    else:
        where = f"WHERE level = ? AND name = ? AND year = ? AND season = ? AND course_id {IN_LIST}"
        found = answers.select(Ranking, where, *CAMPUS, year, season, as_list(ids))
    return {row.course_id: row for row in found}


def heaviest(answers: Answers, scope: Scope, year: int, most: int) -> list[RankedCourse]:
    """The most hours first. Then those whose hours are unknown, the largest first."""
    sql = f"{_RANKED} ORDER BY hours DESC, graded DESC, responded DESC LIMIT ?"
    return answers.query(RankedCourse, sql, *scope, year, "", most)


def years(answers: Answers, scope: Scope) -> list[int]:
    """The academic years that have reports, the latest first. Those with evaluations come before
    those with only grades."""
    sql = """SELECT year FROM scopes WHERE level = ? AND name = ?
             ORDER BY coalesce(hours, rating, recommend, responded) IS NULL, year DESC"""
    return answers.column(sql, *scope)


def summary(answers: Answers, scope: Scope, year: int) -> ScopeYear:
    """`year` must be one of the scope's `years`."""
    (found,) = answers.select(ScopeYear, "WHERE level = ? AND name = ? AND year = ?", *scope, year)
    return found


def divisions(answers: Answers, year: int, most: int) -> list[ScopeYear]:
    """The heaviest first."""
    clauses = "WHERE level = 'division' AND year = ? ORDER BY hours DESC LIMIT ?"
    return answers.select(ScopeYear, clauses, year, most)


def extreme_departments(
    answers: Answers, year: int, by: Literal["hours", "gpa"], most: int, fewest_classes: int
) -> list[ScopeYear]:
    """Up to `most` from each end of that scale, the highest first."""
    highest, lowest = (
        answers.select(
            ScopeYear,
            f"""WHERE level = 'department' AND year = ? AND {by} IS NOT NULL AND classes >= ?
                ORDER BY {by} {order} LIMIT ?""",
            *(year, fewest_classes, most),
        )
        for order in ("DESC", "ASC")
    )
    return list(dict.fromkeys([*highest, *reversed(lowest)]))
