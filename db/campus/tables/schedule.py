"""Each distinct meeting, from the latest catalog that has that course in that term."""

from collections import defaultdict

from db.campus.merged import Merged, Tables
from db.schema.campus import Meeting
from db.schema.records import Listing


def tables(merged: Merged) -> Tables:
    meetings: dict[tuple[str, int], dict[tuple, Meeting]] = {}
    for listings in merged.by_entry(Listing):
        own = defaultdict[tuple[str, int], dict[tuple, Meeting]](dict)
        for listing in listings:
            if listing.term:
                course_id = merged.course_id(listing)
                # A cross-listed course is listed under each of its codes.
                slot = listing.days, listing.start, listing.end, ", ".join(listing.instructors)
                meeting = Meeting(course_id, listing.term, listing.section, *slot)
                own[course_id, listing.term][slot] = meeting
        meetings |= own
    return {Meeting: [meeting for own in meetings.values() for meeting in own.values()]}
