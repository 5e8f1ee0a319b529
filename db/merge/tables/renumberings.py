"""Courses that look like an earlier one under a new code, where no id says either way."""

from collections import Counter, defaultdict
from string import ascii_uppercase

from db.merge.tidy import Merged, Tables
from db.merge.titles import Use, is_of_topics
from db.schema.campus import Course, Renumbering
from db.schema.keys import split_code, surnames, words
from db.schema.terms import years_between

_LONGEST_GAP_YEARS = 2
_MOST_NAMED = 5


def tables(merged: Merged) -> Tables:
    uses: dict[str, Use] = defaultdict(lambda: Use([]))
    has_id = {sighting.course_id for sighting in merged.sightings if sighting.says("course_id")}
    for sighting in merged.sightings:
        uses[sighting.course_id].terms.add(sighting.term)
        uses[sighting.course_id].surnames |= surnames(sighting.says("instructors") or ())
    by_title = defaultdict(list)
    for course_id, course in merged.courses.by_id.items():
        if course.title and uses[course_id].dated and not is_of_topics(course.title):
            by_title[tuple(words(course.title))].append(course)

    likely = []
    # A title that three courses have, such as "Senior Thesis", says nothing.
    for pair in (own for own in by_title.values() if len(own) == 2):
        old, new = sorted(pair, key=lambda course: min(uses[course.course_id].dated))
        if not {old.course_id, new.course_id} <= has_id and _follows(old, new, uses):
            likely.append((old, new))
    if likely:
        shared = Counter(alias.code for alias in merged.courses.aliases)
        pairs = ", ".join(
            f"[{_mention(old, shared)}, {_mention(new, shared)}]"
            for old, new in likely[:_MOST_NAMED]
        )
        merged.note(
            f"Likely renumberings, {len(likely):,} in all: {pairs}. `coursebot export courses` has "
            "each under probably_was. To join a pair, list it under same_courses in the config."
        )
    return {Renumbering: [Renumbering(new.course_id, old.course_id) for old, new in likely]}


def _mention(course: Course, holders: Counter[str]) -> str:
    """As the config would name it."""
    return course.code if holders[course.code] == 1 else f'"{course.code}: {course.title}"'


def _follows(old: Course, new: Course, uses: dict[str, Use]) -> bool:
    before, after = uses[old.course_id], uses[new.course_id]
    is_next_part = old.code.rstrip(ascii_uppercase) == new.code.rstrip(ascii_uppercase)
    if is_next_part or 0 in before.terms:  # An undated catalog still lists it.
        return False
    gap = years_between(max(before.dated), min(after.dated))
    keeps_number = split_code(old.code)[1] == split_code(new.code)[1] != ""
    return 0 < gap <= _LONGEST_GAP_YEARS and (
        keeps_number or bool(before.surnames & after.surnames)
    )
