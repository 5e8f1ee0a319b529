"""What the catalogs list: each section's meetings, and who teaches in the terms to come."""

from collections import defaultdict

from db.merge.teaching_weeks import with_weeks_dated
from db.merge.tidy import Merged, Tables
from db.schema.campus import Meeting, Team, TeamMember
from db.schema.meetings import COMPANIONS, EXAMS
from db.schema.records import Listing


def tables(merged: Merged) -> Tables:
    listed = dict.fromkeys(_meeting(merged, *each) for each in merged.scheduled)
    # A cross-listed section is shown under its first code, which should be the course's own.
    meetings = sorted(listed, key=lambda row: row.code != merged.courses.by_id[row.course_id].code)
    return {Meeting: with_weeks_dated(meetings), **_coming_teams(merged)}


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
        class_number=listing.class_number,
        room=listing.room,
        campus=listing.campus,
        status=listing.status,
        capacity=listing.capacity,
        seats=listing.seats,
        as_of=listing.as_of,
        restrictions=listing.restrictions,
        weeks=listing.weeks,
        linked=listing.linked,
    )


def _coming_teams(merged: Merged) -> Tables:
    """In the terms that are later than every report."""
    last_reported = max((found.term for found in merged.classes), default=0)
    by_run: dict[tuple[int, str], list[Listing]] = defaultdict(list)
    for course_id, listing in merged.scheduled:
        if listing.term > last_reported:
            by_run[listing.term, course_id].append(listing)

    teams: list[Team] = []
    members: list[TeamMember] = []
    for (term, course_id), listings in sorted(by_run.items()):
        for names in _staffings(listings):
            team_id = len(teams) + 1
            teams.append(Team(team_id, course_id, term, merged.is_short(term), "; ".join(names)))
            people = merged.named(course_id, names)
            members += [TeamMember(team_id, *person) for person in people.items()]
    return {Team: teams, TeamMember: members}


def _staffings(listings: list[Listing]) -> list[tuple[str, ...]]:
    """Each different set of instructors. Labs and discussions are often led by assistants."""
    main = [listing for listing in listings if listing.kind not in (*COMPANIONS, *EXAMS)]
    teams = {frozenset(each.instructors): tuple(each.instructors) for each in main or listings}
    return [names for names in teams.values() if names] or [()]
