"""What is known of one course."""

from db.answers.store import Answers
from db.rows import Row


def codes(answers: Answers, course_id: str) -> list[Row]:
    return answers.rows(
        "SELECT code, last_term FROM aliases WHERE course_id = ? ORDER BY last_term DESC, code",
        course_id,
    )


def namesakes(answers: Answers, course_id: str) -> list[Row]:
    """Other courses that have had one of its codes."""
    return answers.rows(
        """SELECT other.code, other.last_term, c.course_id, title
           FROM aliases own JOIN aliases other USING (key)
           JOIN courses c ON c.course_id = other.course_id
           WHERE own.course_id = ?1 AND other.course_id != ?1
           ORDER BY other.last_term DESC LIMIT 3""",
        course_id,
    )


def terms(answers: Answers, course_id: str) -> list[Row]:
    """Its figures for each term, sections pooled, the latest first."""
    return answers.rows(
        "SELECT * FROM course_terms WHERE course_id = ? ORDER BY term DESC", course_id
    )


def classes(answers: Answers, course_id: str, term: int) -> list[Row]:
    return answers.rows(
        """SELECT *, (SELECT group_concat(name, ', ')
                      FROM teaching JOIN instructors USING (instructor_id)
                      WHERE offering_id = o.offering_id) AS teachers
           FROM offerings o WHERE course_id = ? AND term = ? ORDER BY section""",
        course_id,
        term,
    )


def teachers(answers: Answers, course_id: str, term: int) -> list[Row]:
    return answers.rows(
        """SELECT name, avg(t.rating) AS rating FROM offerings o
           JOIN teaching t USING (offering_id) JOIN instructors USING (instructor_id)
           WHERE course_id = ? AND term = ? GROUP BY instructor_id ORDER BY name""",
        course_id,
        term,
    )


def schedule(answers: Answers, course_id: str) -> list[Row]:
    return answers.rows("SELECT * FROM schedule WHERE course_id = ? ORDER BY term", course_id)


def gem(answers: Answers, course_id: str) -> Row | None:
    return answers.row("SELECT * FROM gems WHERE course_id = ? AND gem IS NOT NULL", course_id)


def ranked_courses(answers: Answers) -> int:
    return answers.tuples("SELECT count(gem) FROM gems")[0][0]


def workload(answers: Answers, course_id: str) -> Row | None:
    return answers.row("SELECT * FROM workload WHERE course_id = ? AND responses > 0", course_id)


def peers(answers: Answers, course_id: str) -> Row | None:
    return answers.row("SELECT * FROM peers WHERE course_id = ?", course_id)


def stars(answers: Answers, course_id: str) -> Row | None:
    return answers.row("SELECT * FROM course_stars WHERE course_id = ?", course_id)


def polarity(answers: Answers, level: str, key: str) -> Row | None:
    return answers.row("SELECT * FROM polarity WHERE key = ? AND level = ?", key, level)


def highlights(answers: Answers, course_id: str) -> list[Row]:
    return answers.rows("SELECT * FROM highlights WHERE course_id = ? ORDER BY position", course_id)


def further_quotes(answers: Answers, course_id: str) -> list[Row]:
    return answers.rows("SELECT * FROM highlight_quotes WHERE course_id = ?", course_id)


def cloud(answers: Answers, course_id: str) -> Row | None:
    return answers.row("SELECT * FROM cloud_words WHERE course_id = ? AND words != '{}'", course_id)


def campus_polarity(answers: Answers) -> Row | None:
    return answers.derived(_campus_polarity)


def _campus_polarity(answers: Answers) -> Row | None:
    return answers.row("SELECT * FROM polarity WHERE level = 'campus'")
