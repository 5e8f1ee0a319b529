"""Any catalog: a campus's, with sections and their meetings, or a MOOC site's list of titles."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import chain, repeat
from operator import add, mul
from typing import Any

from db import limits
from db.ingest import cells, week
from db.ingest.batches import Batch, transposed
from db.ingest.columns import (
    BY_KEYWORD,
    CERTAIN,
    LIKELY,
    WORDS,
    Column,
    Sample,
    like,
    likely,
)
from db.ingest.fields import (
    codes,
    counts,
    courses,
    dates,
    grading,
    naming,
    offers,
    people,
    scores,
    terms,
    times,
)
from db.ingest.fields.meetings import MeetingTime, kind_of, known_kind
from db.ingest.hints import IGNORE
from db.ingest.preview import quoted
from db.ingest.tables import SourceTable, TableFormat, TooMuch
from db.schema.keys import code_key, fold
from db.schema.meetings import EXAMS
from db.schema.records import Listing
from db.settings import Settings

_EARLIEST_CLASS, _LATEST_CLASS = 6 * week.HOUR, 22 * week.HOUR
_OF_FIGURES = {"rating", "ratings", "responses", "score", "scores", "gpa", "grade", "average"}
_MOST_KINDS = 40
_MOST_MEETINGS = 2 * limits.TABLE_ROWS
_OF_A_COURSE = ("codes", "credits")
_OF_A_MEETING = ("kind", "days", "start", "end", "first_day", "last_day", "room")
_FEWEST_COUNTS_TO_DOUBT = 6


def _is_graduate(career: str) -> bool | None:
    """A campus has careers of its own too, such as Law, and those are no reason to lose a row."""
    if fold(career).startswith(("undergrad", "ug")):
        return False
    return True if re.match(r"grad|postgrad|[tr]?pg", fold(career)) else None


def _kinds_fit(values: Sequence[str]) -> float:
    """Kinds in words are better than their codes, and more kinds than fewer."""
    known = [text for text in values if known_kind(text)]
    variety = len(set(map(known_kind, known)))
    return bool(known) and 1 + any(len(text) > 3 for text in known) + variety / 100


def _looks_like_kinds(values: Sample) -> float:
    """A title may have "Lab" in it too, but it has more besides."""
    if len(values) > _MOST_KINDS:
        return 0
    kinds = [known_kind(text) if len(text.split()) < 4 else "" for text in values.cells if text]
    if "lecture" not in kinds:
        return 0
    return CERTAIN if len(set(kinds)) > 1 and 2 * kinds.count("") < len(kinds) else LIKELY


DESCRIPTION = Column(
    "description",
    "course description, catalog description, summary, about, overview, synopsis, abstract",
    fits=lambda values: 1 + like(".{80,}")(values),
    extras="long full course",
    looks=likely(like(".{80,}")),
    keywords="description",
    never="prerequisites corequisites requisites requirements attribute attributes note notes",
)
COLUMNS = (
    *courses.COLUMNS,
    *terms.COLUMNS,
    *people.COLUMNS,
    *times.COLUMNS,
    *dates.COLUMNS,
    *offers.COLUMNS,
    counts.ENROLLED,
    DESCRIPTION,
    Column("prerequisites", "requirements, requisites", cells.title, extras="course text"),
    Column(
        "cross_listed",
        "cross listings, cross list, crosslist, same as",
        codes.codes_in,
        extras="as with",
    ),
    Column(
        "career",
        "academic career",
        _is_graduate,
        fits=lambda v: any(_is_graduate(t) is not None for t in v),
    ),
    Column(
        "kind",
        "component, type, schedule type, instruction type, activity, activity type, format, "
        "instructional method, instructional format",
        kind_of,
        fits=_kinds_fit,
        extras="course class section meeting main code description ssr",
        looks=_looks_like_kinds,
        keywords="type component activity",
    ),
    Column("part", "part term, session, session code, term part, ptrm", cells.line),
    Column(
        "status",
        "enrolled status, section status, class status",
        fits=lambda v: WORDS(v) * (1 + like(".{4,}")(v)),
    ),
    # Where one column says whether a class is full, a second may say whether it is cancelled.
    Column("other_status", "class status, section status", fits=WORDS),
)


def records(table: SourceTable, settings: Settings) -> Iterable[Listing]:
    _ask_about_figures(table)
    _drop_cancelled(table)
    fields: dict[str, Any] = courses.read_courses(table)
    is_each_rows_own = naming.is_each_rows_own(fields["codes"], table.text("description"))
    if is_each_rows_own and not table.statement("description") and "section" not in table:
        title = table.titles["description"]
        doubt = f"“{title}” differs in each of a course's rows, so it may be students' comments"
        table.ask(doubt, "column", f"{title}=comment", f"{title}=description")
    if "cross_listed" in table:
        spelled = map(add, fields["codes"], table.values("cross_listed", ()), strict=True)
        fields["codes"] = list(map(cache(_distinct), spelled))
    whens = terms.read_terms(table, is_planned=True)
    fields["term"] = [when and when.term for when in whens]
    fields["section"] = courses.sections_told_apart(table, fields)
    parts = zip(table.values("part", ""), whens, strict=True)
    fields |= offers.read_offers(table) | {
        "instructors": people.read_people(table),
        "description": table.read(cells.unescaped, "description"),
        "prerequisites": table.values("prerequisites", ""),
        "graduate": table.values("career"),
        "kind": table.values("kind", ""),
        "part": [part or (when and when.session) for part, when in parts],
    }
    day_first = dates.is_day_first(table, settings.timezone)
    slots, days = (
        times.read_slots(table, day_first),
        dates.read_days(table, fields["term"], day_first),
    )
    _ask_about_times(table, slots)
    columns: list[list[Any]] = [slots, days, offers.read_rooms(table)]
    listings = table.records(Listing, fields)
    listed = {code_key(own[0]) for own in set(fields["codes"]) if own}
    naming_courses = map(listings.column, ("codes", "credits", "description"))
    when_and_where = (map(tuple, table.good(column)) for column in columns)
    return _with_days_joined(
        _one_for_each(
            listings,
            list(map(cache(partial(_courses, listed)), *naming_courses, strict=True)),
            list(map(cache(_meetings), listings.column("kind"), *when_and_where, strict=True)),
        )
    )


def _ask_about_figures(table: SourceTable) -> None:
    """A title or a teacher is in grades and evaluations too, whose figures must not be lost."""
    is_plainly_one = not table.cells.keys().isdisjoint(
        ["days", "start", "meetings", "mon", "prerequisites"]
    )
    is_described = like(".{60,}")(list(table.distinct("description")))
    figures = [each for each in table.match.unread if scores.are_answers(each)]
    if is_plainly_one or is_described or table.statement("title"):
        return
    if question := grading.if_headed_by_grades(table.name, figures):
        table.questions.append(question)
        return
    means = [each for each in figures if like(r".*\d[.,]\d*[1-9].*|.*%", 0.3)(each)]
    named = [each for each in table.match.unread if not each.words.isdisjoint(_OF_FIGURES)]
    named = [] if "description" in table else named  # A MOOC site's catalog has a rating too.
    figures += [each for each in named if each not in figures and like(r".*\d.*")(each)]
    if (
        len(means) >= 2
        or any(each in figures for each in named)
        or len(figures) >= _FEWEST_COUNTS_TO_DOUBT
    ):
        doubt = (
            f"these hold figures, and none is known: {quoted(each.title for each in figures)}. "
            "Name one as hours, rating, recommend, instructor_rating, gpa or a letter; or, for a "
            "mere catalog, name the title"
        )
        likeliest = [each for each in table.match.unread_for(scores.RATING) if each in means]
        title = table.titles.get("title")
        table.ask_which(doubt, scores.RATING, likeliest, f"{title}=title" if title else "")


def _ask_about_times(table: SourceTable, slots: list[list[MeetingTime]]) -> None:
    """No days or no times were read, while a column that may have them is left out."""
    every = [slot for own in slots for slot in own or () if not slot.date]
    has_days, has_times = any(s.days for s in every), any(s.start is not None for s in every)

    def is_hinted(column: Column, values: Sample) -> bool:
        likeness = column.likeness(values)
        return bool(likeness and likeness.level >= BY_KEYWORD and len(values) > 2)

    signs: dict[Column, Callable[[Sample], bool]] = {}
    if has_times and not has_days:
        signs[times.DAYS_COLUMN] = partial(is_hinted, times.DAYS_COLUMN)
    if not has_times:
        signs[times.MEETINGS] = lambda values: (
            bool(times.MEETINGS.likeness(values))
            and (times.HOLD_TIMES(values) or (has_days and is_hinted(times.MEETINGS, values)))
        )
    for column, is_sign in signs.items():
        if among := list(filter(is_sign, table.match.unread)):
            doubt = f"no {column.name} were read, and “{among[0].title}” seems to hold them"
            table.ask_which(doubt, column, among, f"{among[0].title}={IGNORE}")
    starts = [slot.start for slot in every if slot.start is not None]
    at_night = sum(not _EARLIEST_CLASS <= start <= _LATEST_CLASS for start in starts)
    if "start" in table and not table.statement("start") and at_night > max(5, len(starts) / 5):
        doubt = (
            f"many classes in “{table.titles['start']}” begin at night, so it may not be local time"
        )
        table.ask_instead("start", doubt, may_stay=True)


def _drop_cancelled(table: SourceTable) -> None:
    def runs(*statuses: str) -> bool:
        return not any(text.casefold().startswith(("cancel", "x")) for text in statuses)

    wanted = table.read(runs, "status", "other_status")
    if cancelled := wanted.count(False):
        table.keep(wanted)
        table.remarks.append(f"Cancelled sections left out: {cancelled:,}.")


def _one_for_each(
    listings: Batch[Listing], courses: list[list[tuple]], meetings: list[list[tuple]]
) -> Batch[Listing]:
    """From each row's courses and meetings, a listing for each meeting of each course."""
    sizes = list(map(mul, map(len, courses), map(len, meetings), strict=True))
    if sum(sizes) > _MOST_MEETINGS:
        raise TooMuch
    rows = [*chain.from_iterable(map(repeat, range(len(listings)), sizes, strict=True))]
    each_course = [
        course for own, its in zip(courses, meetings, strict=True) for course in own for _ in its
    ]
    each_meeting = [*chain.from_iterable(map(mul, meetings, map(len, courses), strict=True))]
    return listings.take(rows).with_columns(
        **transposed(each_course, _OF_A_COURSE), **transposed(each_meeting, _OF_A_MEETING)
    )


def _courses(
    listed: set[str], spelled: tuple[str, ...], credits: str, description: str
) -> list[tuple]:
    if len(members := codes.sequence(spelled[0])) > 1:
        parts = re.split("[-–]", credits)  # "4-4-2"
        each = parts if len(parts) == len(members) else [credits] * len(members)
        pairs = zip(members, each, strict=True)
        # One that is listed has a row of its own, which says more.
        return [((code,), own) for code, own in pairs if code_key(code) not in listed]
    others = codes.also_listed_as(description)
    return [(_distinct(spelled + others) if others else spelled, credits)]


def _distinct(spelled: Sequence[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for code in spelled:
        first.setdefault(code_key(code), code)
    return tuple(first.values())


def _meetings(
    kind: str, slots: Sequence[MeetingTime], spans: Sequence[tuple[str, str]], rooms: Sequence[str]
) -> list[tuple]:
    """Dates and rooms are a row's, unless it has as many of them as it has meetings."""
    weekly = sum(slot.kind not in EXAMS for slot in slots)
    if len(spans) != weekly:
        firsts, lasts = zip(*spans or [("", "")], strict=True)
        spans = [(min(firsts), max(lasts))] * weekly
    if len(rooms) != weekly:
        rooms = ["; ".join(filter(None, dict.fromkeys(rooms)))] * weekly
    meetings = []
    for slot, span, room in zip(
        slots, chain(spans, repeat(("", ""))), chain(rooms, repeat("")), strict=False
    ):
        first, last = (slot.date, slot.date) if slot.date else slot.span or span
        meetings.append(
            (slot.kind or kind, slot.days, slot.start, slot.end, first, last, room or slot.room)
        )
    return meetings


def _with_days_joined(listings: Batch[Listing]) -> Batch[Listing]:
    """Some systems give a section's Monday and its Wednesday a row each."""
    sections = listings.rows("codes", "term", "section", "class_number")
    rest = listings.rows("codes", *listings.columns.keys() - {"codes", "days"})
    days, kept = list(listings.column("days")), []
    latest, firsts = None, dict[tuple, int]()
    for index, (section, others) in enumerate(zip(sections, rest, strict=True)):
        if section != latest:
            latest, firsts = section, {}
        is_one_of_several = days[index] and any(section[2:])  # It has a section or a class number.
        first = firsts.setdefault((others, "*" if is_one_of_several else days[index]), index)
        kept.append(first == index)
        if first != index:
            days[first] = week.days(f"{days[first]} {days[index]}")
    return listings.with_columns(days=days).where(kept)


FORMAT = TableFormat(
    "a catalog",
    COLUMNS,
    ["course", "title|description|prerequisites|days|instructors|meetings|start|last_name|ticks"],
    records,
)
