"""What is known of one instructor."""

from db.answers.store import Answers
from db.rows import Row


def rating(answers: Answers, instructor_id: str) -> Row | None:
    return answers.row(
        "SELECT * FROM instructor_ratings WHERE instructor_id = ? AND rating IS NOT NULL",
        instructor_id,
    )


def workload(answers: Answers, instructor_id: str) -> Row | None:
    return answers.row("SELECT * FROM instructor_workload WHERE instructor_id = ?", instructor_id)


def courses(answers: Answers, instructor_id: str) -> list[Row]:
    """Their classes pooled by course, each weighted by its responses, the latest first."""
    return answers.rows(
        """WITH taught AS (
               SELECT course_id, term, responded, hours, t.rating,
                      coalesce(t.responses, responded, 1) AS weight
               FROM teaching t JOIN offerings USING (offering_id) WHERE instructor_id = ?)
           SELECT course_id, code, count(*) AS classes, sum(responded) AS responded,
                  min(term) AS first_term, max(term) AS last_term,
                  sum(weight * hours) / sum(weight * (hours IS NOT NULL)) AS hours,
                  sum(weight * rating) / sum(weight * (rating IS NOT NULL)) AS rating
           FROM taught JOIN courses USING (course_id)
           GROUP BY course_id ORDER BY last_term DESC, responded DESC""",
        instructor_id,
    )
