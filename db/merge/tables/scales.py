"""The scale that each score is shown on: that of the latest class to give it."""

from db.merge.tidy import Merged, Tables
from db.schema.campus import ScoreScale
from db.schema.scales import SCORES, STORED, Scale


def tables(merged: Merged) -> Tables:
    latest: dict[tuple[str, str], Scale] = {}
    for found in sorted(merged.classes, key=lambda each: each.term):
        course_id = merged.identities.course(found.ids[0])
        for report in reversed(found.reports):
            for figure in (name for name in SCORES if getattr(report, name) is not None):
                scale = Scale(*(report.scales or {}).get(figure, STORED))
                latest[course_id, figure] = latest["", figure] = scale
    return {
        ScoreScale: [
            ScoreScale(course_id, figure, *scale)
            for (course_id, figure), scale in latest.items()
            if scale != (latest["", figure] if course_id else STORED)
        ]
    }
