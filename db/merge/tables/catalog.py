"""Courses, with their codes, ids, departments, earlier numbers and scales."""

from collections import Counter, defaultdict
from string import ascii_uppercase

from db.merge.tidy import Merged, Tables
from db.merge.titles import Use, is_of_topics
from db.schema.campus import Alias, Course, CourseId, Department, Renumbering, ScoreScale
from db.schema.keys import split_code, surnames, words
from db.schema.scales import SCORES, STORED, Scale
from db.schema.terms import years_between

_LONGEST_GAP_YEARS = 2
_MOST_NAMED = 5


def tables(merged: Merged) -> Tables:
    courses = merged.courses
    return {
        Course: courses.by_id.values(),
        Alias: courses.aliases,
        CourseId: courses.ids,
        Department: courses.departments,
        Renumbering: _renumberings(merged),
        ScoreScale: _scales(merged),
    }


def _renumberings(merged: Merged) -> list[Renumbering]:
    """Courses that look like an earlier one under a new code, where no id says either way."""
    uses: dict[str, Use] = defaultdict(lambda: Use([]))
    has_id = {record.course_id for record in merged.course_records if record.says("course_id")}
    for record in merged.course_records:
        uses[record.course_id].terms.add(record.term)
        uses[record.course_id].surnames |= surnames(record.says("instructors") or ())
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
    return [Renumbering(new.course_id, old.course_id) for old, new in likely]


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


def _scales(merged: Merged) -> list[ScoreScale]:
    """A score is shown on the scale of the latest class to give it."""
    latest: dict[tuple[str, str], Scale] = {}
    for found in sorted(merged.classes, key=lambda each: each.term):
        course_id = merged.identities.course(found.ids[0])
        for report in reversed(found.reports):
            for figure in (name for name in SCORES if getattr(report, name) is not None):
                scale = Scale(*(report.scales or {}).get(figure, STORED))
                latest[course_id, figure] = latest["", figure] = scale
    return [
        ScoreScale(course_id, figure, *scale)
        for (course_id, figure), scale in latest.items()
        if scale != (latest["", figure] if course_id else STORED)
    ]
