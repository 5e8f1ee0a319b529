"""Whom the catalogs name for each course, in the terms that are later than every report."""

from collections import defaultdict

from db.merge.tidy import Merged, Tables
from db.schema.campus import Team, TeamMember
from db.schema.meetings import COMPANIONS, EXAMS
from db.schema.records import Listing

Names = tuple[str, ...]


def tables(merged: Merged) -> Tables:
    last_reported = max((found.term for found in merged.classes), default=0)
    by_run: dict[tuple[int, str], list[Listing]] = defaultdict(list)
    for course_id, listing in merged.scheduled:
        if listing.term > last_reported:
            by_run[listing.term, course_id].append(listing)

    made: Tables = {Team: [], TeamMember: []}
    for (term, course_id), listings in sorted(by_run.items()):
        for names in _teams(listings):
            team_id = len(made[Team]) + 1
            made[Team].append(
                Team(team_id, course_id, term, merged.is_short(term), "; ".join(names))
            )
            people = merged.named(course_id, names)
            made[TeamMember] += [TeamMember(team_id, *person) for person in people.items()]
    return made


def _teams(listings: list[Listing]) -> list[Names]:
    """Each different set of instructors. Labs and discussions are often led by assistants."""
    main = [listing for listing in listings if listing.kind not in (*COMPANIONS, *EXAMS)]
    teams = {frozenset(each.instructors): tuple(each.instructors) for each in main or listings}
    return [names for names in teams.values() if names] or [()]
