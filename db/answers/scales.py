"""The scales that scores are shown on."""

from db.answers.store import Answers
from db.schema.campus import ScoreScale
from db.schema.scales import SCORES, STORED, Scale


def scales_of(answers: Answers, course_id: str = "") -> dict[str, Scale]:
    """One for each of SCORES: a course's own, or else the campus's."""
    rows = answers.select(ScoreScale, "WHERE course_id IN ('', ?) ORDER BY course_id", course_id)
    return dict.fromkeys(SCORES, STORED) | {row.figure: Scale(row.worst, row.best) for row in rows}
