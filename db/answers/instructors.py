"""How people's classes have gone. Theses, independent study and small classes do not count."""

from collections.abc import Iterable

from db.answers.grades import POOLED, PooledGrades
from db.answers.store import Answers
from db.database import IN_LIST, as_list
from db.schema.row import Row


class Record(PooledGrades):
    """Some of one person's classes, each weighted by its students."""

    instructor_id: str
    name: str
    course_id: str  # Any one of them.
    code: str
    courses: int
    classes: int
    responded: int | None
    hours: float | None  # In full terms.
    instructor_rating: float | None
    rating: float | None
    recommend: float | None


class SmallCourse(Row):
    """Their classes of one course that are too small to show."""

    course_id: str
    code: str
    classes: int


class ComingCourse(Row):
    code: str
    term: int


def _mean(figure: str, weight: str = "c.responded", where: str = "1") -> str:
    counts = f"max(coalesce({weight}, 1), 1) * ({figure} IS NOT NULL AND {where})"
    return f"sum({figure} * {counts}) / sum({counts})"


def _records(answers: Answers, where: str, by: str, *values: object) -> list[Record]:
    """The latest first."""
    return answers.query(
        Record,
        f"""SELECT instructor_id, name, c.course_id, k.code, {POOLED},
                   count(DISTINCT c.course_id) AS courses, count(*) AS classes,
                   sum(o.responded) AS responded,
                   {_mean("hours", where="NOT c.short")} AS hours,
                   {_mean("t.rating", "t.responses, c.responded")} AS instructor_rating,
                   {_mean("o.rating")} AS rating, {_mean("recommend")} AS recommend
            FROM teaching t JOIN classes c USING (offering_id)
            JOIN instructors USING (instructor_id) JOIN courses k ON k.course_id = c.course_id
            LEFT JOIN offerings o USING (offering_id) LEFT JOIN grades g USING (offering_id)
            WHERE {where} AND NOT individual AND coalesce(o.offering_id, g.offering_id)
            GROUP BY {by} ORDER BY last_term DESC, classes DESC, name, k.code""",
        *values,
    )


def overall(answers: Answers, instructor_id: str) -> Record | None:
    return next(iter(_records(answers, "instructor_id = ?", "instructor_id", instructor_id)), None)


def by_course(answers: Answers, instructor_id: str) -> list[Record]:
    return _records(answers, "instructor_id = ?", "c.course_id", instructor_id)


def of_course(answers: Answers, course_id: str, term: int | None = None) -> list[Record]:
    where = "c.course_id = ? AND c.term = coalesce(?, c.term)"
    return _records(answers, where, "instructor_id", course_id, term)


def of_department(answers: Answers, department: str) -> list[Record]:
    """Or of the courses whose codes start with that subject."""
    where = """c.course_id IN (SELECT course_id FROM aliases
                              WHERE department = ?1 OR code LIKE ?1 || ' %')"""
    return _records(answers, where, "instructor_id", department)


def small_courses(answers: Answers, instructor_id: str) -> list[SmallCourse]:
    """The latest first."""
    return answers.query(
        SmallCourse,
        """SELECT k.course_id, k.code, count(*) AS classes
           FROM teaching JOIN classes c USING (offering_id) JOIN courses k USING (course_id)
           LEFT JOIN grades g USING (offering_id)
           WHERE instructor_id = ? AND too_small AND g.offering_id IS NULL AND NOT individual
           GROUP BY k.course_id ORDER BY max(c.term) DESC""",
        instructor_id,
    )


def coming_courses(answers: Answers, instructor_id: str) -> list[ComingCourse]:
    return answers.query(
        ComingCourse,
        """SELECT DISTINCT code, term
           FROM team_members JOIN teams USING (team_id) JOIN courses USING (course_id)
           WHERE instructor_id = ? AND NOT individual ORDER BY term, code""",
        instructor_id,
    )


def ratings(answers: Answers, ids: Iterable[str]) -> dict[str, tuple[float, int]]:
    """Each one's rating, or else their classes', and the responses behind it."""
    records = _records(answers, f"instructor_id {IN_LIST}", "instructor_id", as_list(ids))
    return {
        each.instructor_id: (rating, each.responded or each.classes)
        for each in records
        if (rating := each.instructor_rating or each.rating or each.recommend)
    }
