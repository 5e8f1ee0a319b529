"""Grades, pooled over classes. Each class counts by its students."""

from typing import NamedTuple

from db.answers.store import Answers
from db.schema.row import Row
from db.schema.scales import POINTS


class PooledGrades(Row):
    first_term: int
    last_term: int
    short: bool  # All of them are of short terms.
    gpa: float | None
    a_share: float | None
    withdrawn_share: float | None  # Of those who enrolled, in the classes that report it.
    graded: int | None
    withdrawn: int | None
    passed: int | None
    failed: int | None


class Selection(NamedTuple):
    """Some of a course's classes."""

    course_id: str
    instructor_id: str | None = None
    term: int | None = None


# Over `classes c` joined to `grades g`.
POOLED = """min(c.term) AS first_term, max(c.term) AS last_term, min(c.short) AS short,
            sum(weight * gpa) / sum(weight * (gpa IS NOT NULL)) AS gpa,
            sum(weight * a_share) / sum(weight * (a_share IS NOT NULL)) AS a_share,
            total(withdrawn) FILTER (WHERE graded NOT NULL)
                / sum(withdrawn + graded + coalesce(passed, 0) + coalesce(failed, 0))
                AS withdrawn_share,
            sum(graded) AS graded, sum(withdrawn) AS withdrawn, sum(passed) AS passed,
            sum(failed) AS failed"""

_SELECTED = """g.course_id = ?1 AND g.term = coalesce(?3, g.term) AND (?2 IS NULL OR
               g.offering_id IN (SELECT offering_id FROM teaching WHERE instructor_id = ?2))"""
_POOLED_SELECTION = (
    f"SELECT {POOLED} FROM grades g JOIN classes c USING (offering_id) WHERE {_SELECTED}"
)


def by_term(answers: Answers, selection: Selection) -> list[PooledGrades]:
    """The latest first."""
    sql = f"{_POOLED_SELECTION} GROUP BY c.term ORDER BY c.term DESC"
    return answers.query(PooledGrades, sql, *selection)


def overall(answers: Answers, selection: Selection) -> PooledGrades:
    """Of a selection that has grades."""
    return answers.query(PooledGrades, _POOLED_SELECTION, *selection)[0]


def distribution(answers: Answers, selection: Selection) -> dict[str, float]:
    """Each letter's share, the best first. Empty where only means are known."""
    sql = f"""SELECT key, sum(value) FROM grades g, json_each(letters)
              WHERE {_SELECTED} GROUP BY key"""
    counts = dict(answers.tuples(sql, *selection))
    letters = sorted((grade for grade in POINTS if grade in counts), key=lambda g: -POINTS[g])
    return {grade: counts[grade] / sum(counts.values()) for grade in letters}
