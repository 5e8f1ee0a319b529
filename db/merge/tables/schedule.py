"""Each section's meetings."""

from db.merge.tidy import Merged, Tables
from db.schema.campus import Meeting
from db.schema.meetings import EXAMS
from db.schema.records import Listing


def tables(merged: Merged) -> Tables:
    return {Meeting: dict.fromkeys(_meeting(merged, *each) for each in merged.scheduled)}


def _meeting(merged: Merged, course_id: str, listing: Listing) -> Meeting:
    is_one_day = bool(listing.first_day) and listing.first_day == listing.last_day
    return Meeting(
        course_id,
        listing.codes[0],
        listing.term,
        listing.section,
        listing.kind,
        listing.days,
        listing.start,
        listing.end,
        listing.part,
        listing.first_day,
        listing.last_day,
        once=(is_one_day and not listing.days) or listing.kind in EXAMS,
        instructors="; ".join(listing.instructors),
        instructor_ids="\n".join(merged.named(course_id, listing.instructors)),
    )
