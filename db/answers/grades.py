"""Grades, pooled over classes. Each class counts by its students."""

from db.answers.store import Answers
from db.schema.row import Row


class PooledGrades(Row):
    first_term: int
    last_term: int
    gpa: float | None
    graded: int | None
    withdrawn: int | None
    passed: int | None


class CourseGrades(PooledGrades):
    code: str


_POOLED = """min(g.term) AS first_term, max(g.term) AS last_term,
             sum(weight * gpa) / sum(weight * (gpa IS NOT NULL)) AS gpa,
             sum(graded) AS graded, sum(withdrawn) AS withdrawn, sum(passed) AS passed"""


def by_term(answers: Answers, course_id: str) -> list[PooledGrades]:
    """The latest first."""
    sql = f"SELECT {_POOLED} FROM grades g WHERE course_id = ? GROUP BY term ORDER BY term DESC"
    return answers.query(PooledGrades, sql, course_id)


def overall(answers: Answers, course_id: str) -> PooledGrades:
    sql = f"SELECT {_POOLED} FROM grades g WHERE course_id = ?"
    return answers.query(PooledGrades, sql, course_id)[0]


def by_course(answers: Answers, department: str, year: int | None) -> list[CourseGrades]:
    """In one academic year, by default its latest. The largest first."""
    return answers.query(
        CourseGrades,
        f"""WITH own AS (
                SELECT g.*, a.code, year
                FROM (SELECT course_id, code, max(last_term) FROM aliases
                      WHERE department = ?1 GROUP BY course_id) a
                JOIN grades g USING (course_id) JOIN classes USING (offering_id))
            SELECT code, {_POOLED} FROM own g
            WHERE year = coalesce(?2, (SELECT max(year) FROM own))
            GROUP BY course_id ORDER BY sum(weight) DESC""",
        department,
        year,
    )
