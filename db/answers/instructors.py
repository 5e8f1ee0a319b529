"""What is known of one instructor."""

from db.answers.store import Answers
from db.schema.row import Row


class TaughtCourse(Row):
    """Their classes of one course, each weighted by its responses."""

    course_id: str
    code: str
    classes: int
    responded: int | None
    first_term: int
    last_term: int
    hours: float | None
    rating: float | None
    graded: int | None
    gpa: float | None


class SmallCourse(Row):
    """Their classes of one course that are too small to show."""

    course_id: str
    code: str
    classes: int


def courses(answers: Answers, instructor_id: str) -> list[TaughtCourse]:
    """The latest first."""
    return answers.query(
        TaughtCourse,
        """WITH taught AS (
               SELECT c.course_id, c.term, c.responded, hours, t.rating, graded, gpa,
                      coalesce(t.responses, c.responded, 1) AS weight, g.weight AS students
               FROM teaching t JOIN classes c USING (offering_id)
               LEFT JOIN offerings USING (offering_id) LEFT JOIN grades g USING (offering_id)
               WHERE instructor_id = ? AND NOT too_small)
           SELECT course_id, code, count(*) AS classes, sum(responded) AS responded,
                  min(term) AS first_term, max(term) AS last_term,
                  sum(weight * hours) / sum(weight * (hours IS NOT NULL)) AS hours,
                  sum(weight * rating) / sum(weight * (rating IS NOT NULL)) AS rating,
                  sum(graded) AS graded,
                  sum(students * gpa) / sum(students * (gpa IS NOT NULL)) AS gpa
           FROM taught JOIN courses USING (course_id)
           GROUP BY course_id ORDER BY last_term DESC, responded DESC""",
        instructor_id,
    )


def small_courses(answers: Answers, instructor_id: str) -> list[SmallCourse]:
    """The latest first."""
    return answers.query(
        SmallCourse,
        """SELECT course_id, c.code, count(*) AS classes
           FROM teaching JOIN classes USING (offering_id) JOIN courses c USING (course_id)
           WHERE instructor_id = ? AND too_small GROUP BY course_id ORDER BY max(term) DESC""",
        instructor_id,
    )
