"""Who teaches a course in the coming terms, and what their classes are forecast to be like."""

from db.answers.store import Answers
from db.schema.campus import Team


class TeamOutlook(Team):
    """A forecast that rests on none of the course's own classes is left out."""

    hours: float | None
    hours_low: float | None
    hours_high: float | None
    gpa: float | None
    gpa_low: float | None
    gpa_high: float | None


def coming(answers: Answers, course_id: str, instructor_id: str | None = None) -> list[TeamOutlook]:
    """Full terms first, each kind from the nearest on."""
    return answers.query(
        TeamOutlook,
        """SELECT t.*, h.median AS hours, h.low AS hours_low, h.high AS hours_high,
                  g.median AS gpa, g.low AS gpa_low, g.high AS gpa_high
           FROM teams t
           LEFT JOIN team_hours h ON h.team_id = t.team_id AND h.classes
           LEFT JOIN team_gpas g ON g.team_id = t.team_id AND g.classes
           WHERE course_id = ?1 AND (?2 IS NULL OR t.team_id IN (
               SELECT team_id FROM team_members WHERE instructor_id = ?2))
           ORDER BY short, term, t.team_id""",
        course_id,
        instructor_id,
    )


def coming_instructors(answers: Answers, course_id: str) -> list[str]:
    """Their ids, in the order of `coming`."""
    return answers.column(
        """SELECT instructor_id FROM teams JOIN team_members USING (team_id)
           WHERE course_id = ? ORDER BY short, term, team_id""",
        course_id,
    )
