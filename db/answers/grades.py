"""Grades, pooled over classes. Each class counts by its students."""

from typing import NamedTuple

from db.answers.store import Answers
from db.schema.row import Row
from db.schema.scales import FOUR_POINT, Scale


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
    worst: float | None
    best: float | None

    @property
    def scale(self) -> Scale:
        """The one to show its GPA on."""
        if self.worst is None or self.best is None:
            return FOUR_POINT
        return Scale(self.worst, self.best)


class Selection(NamedTuple):
    """Some of a course's classes."""

    course_id: str
    instructor_id: str | None = None
    term: int | None = None


_WITH_GPA = "FILTER (WHERE gpa NOT NULL)"
# Over `classes c` joined to `grades g`. Classes on different scales have no GPA together.
POOLED = f"""min(c.term) AS first_term, max(c.term) AS last_term, min(c.short) AS short,
            iif(count(DISTINCT worst || ' ' || best) {_WITH_GPA} = 1,
                sum(weight * gpa) / sum(weight * (gpa IS NOT NULL)), NULL) AS gpa,
            coalesce(min(worst) {_WITH_GPA}, min(worst)) AS worst,
            coalesce(min(best) {_WITH_GPA}, min(best)) AS best,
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
    whole, known = sum(counts.values()), points(answers, course_scale(answers, selection.course_id))
    return {grade: counts[grade] / whole for grade in known if grade in counts}


def points(answers: Answers, scale: Scale) -> dict[str, float]:
    """Of each grade on a scale, the best first."""
    sql = "SELECT label, points FROM grade_labels WHERE worst = ? AND best = ? ORDER BY rowid"
    return dict(answers.tuples(sql, *scale))


def campus_scale(answers: Answers) -> Scale:
    """That of forecasts, GEM and every average over courses."""
    return answers.derived(_campus_scale)


def _campus_scale(answers: Answers) -> Scale:
    found = answers.tuples("SELECT worst, best FROM grades WHERE comparable LIMIT 1")
    return Scale(*found[0]) if found else FOUR_POINT


def course_scale(answers: Answers, course_id: str) -> Scale:
    found = answers.tuples("SELECT worst, best FROM grades WHERE course_id = ? LIMIT 1", course_id)
    return Scale(*found[0]) if found else campus_scale(answers)


def courses_on_other_scales(answers: Answers) -> int:
    return answers.derived(_courses_on_other_scales)


def _courses_on_other_scales(answers: Answers) -> int:
    sql = "SELECT count(DISTINCT course_id) FROM grades WHERE NOT comparable AND gpa NOT NULL"
    return answers.column(sql)[0]


def classes_on_earlier_scales(answers: Answers, course_id: str) -> int:
    return answers.column("SELECT count(*) FROM earlier_grades WHERE course_id = ?", course_id)[0]
