"""Each section's meetings, from the latest catalog that has that course in that part of a term."""

from collections import defaultdict
from collections.abc import Hashable

from db.campus.merged import Merged, Tables
from db.schema.campus import Meeting
from db.schema.meetings import EXAMS
from db.schema.records import Listing


def tables(merged: Merged) -> Tables:
    meetings: dict[Hashable, list[Meeting]] = {}
    for listings in merged.by_entry(Listing):
        own: dict[Hashable, list[Meeting]] = defaultdict(list)
        for listing in listings:
            if listing.term or _is_timed(listing):
                course_id = merged.course_id(listing)
                own[course_id, listing.term, listing.part].append(_meeting(course_id, listing))
        # A later list of mere descriptions does not take the times back.
        has_times = any(map(_is_timed, listings))
        meetings = meetings | own if has_times else {**own, **meetings}
    return {Meeting: dict.fromkeys(meeting for own in meetings.values() for meeting in own)}


def _is_timed(listing: Listing) -> bool:
    return bool(listing.days) or listing.start is not None


def _meeting(course_id: str, listing: Listing) -> Meeting:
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
    )
