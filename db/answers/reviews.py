"""What reviews written in chat say of a course."""

from db.answers.store import Answers
from db.schema.keys import name_parts
from db.schema.reviews import ChatSentence, Reviewed


def figures(answers: Answers, course_id: str) -> Reviewed | None:
    return answers.get(Reviewed, course_id, "")


def by_teacher(answers: Answers, course_id: str) -> list[Reviewed]:
    """Only those whom the data still names."""
    clauses = "WHERE course_id = ? AND instructor != '' ORDER BY rating_count DESC, instructor"
    known = [name_parts(name) for name in known_teachers(answers, course_id)]
    rows = answers.select(Reviewed, clauses, course_id)
    return [row for row in rows if name_parts(row.instructor) in known]


def of_teacher(answers: Answers, instructor_id: str) -> list[Reviewed]:
    """In the courses that they are known to teach: elsewhere the name may be someone else's."""
    return answers.select(
        Reviewed,
        """WHERE (course_id, instructor) IN (
               SELECT course_id, name FROM teaching JOIN classes USING (offering_id)
               JOIN instructors USING (instructor_id) WHERE instructor_id = ?1
               UNION SELECT course_id, name FROM team_members JOIN teams USING (team_id)
               WHERE instructor_id = ?1)
           ORDER BY rating_count DESC, course_id""",
        instructor_id,
    )


def sentences(answers: Answers, course_id: str) -> list[ChatSentence]:
    return answers.select(ChatSentence, "WHERE course_id = ? ORDER BY rowid", course_id)


def known_teachers(answers: Answers, course_id: str) -> list[str]:
    """Whom its reports and catalogs name, the latest first."""
    named = answers.column(
        """SELECT name FROM (
               SELECT name, term FROM classes JOIN teaching USING (offering_id)
               JOIN instructors USING (instructor_id) WHERE course_id = ?1
               UNION SELECT instructors, term FROM schedule WHERE course_id = ?1)
           ORDER BY term DESC, name""",
        course_id,
    )
    return list(dict.fromkeys(name for names in named for name in names.split("; ") if name))
