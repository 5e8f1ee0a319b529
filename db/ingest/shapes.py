"""The shapes that campuses have, each turned into a plain table with a row for each class."""

import re
from collections import defaultdict
from itertools import chain
from pathlib import PurePosixPath

from db.errors import SourceError
from db.ingest import cells, week
from db.ingest.columns import Header, like, mostly
from db.ingest.fields import dates, naming, offers, people, term_clues, times
from db.ingest.formats import posts, ratings
from db.ingest.headers import header_words
from db.ingest.hints import Hints
from db.ingest.layout import Place
from db.ingest.query import run_query
from db.ingest.surveys import with_a_column_for_each_question, with_answers_averaged

# Not "DATA 2024" or "AY2324".
_CODE_IN_A_NAME = re.compile(r"\b(?!AY|FY)[A-Z]{2,8}[ -]?(?!19\d\d|20\d\d)\d{3,5}[A-Z]?\b")
_FEWEST_WEEKDAYS = 4
_INDEXED = re.compile(r"(.+?)((?:\[\d{1,3}\])+)")
_NUMBERED = re.compile(r"(.*?[^\W\d_])[ _.#(]*(\d)\)?")  # A repeated header is numbered too.
# Of these, "Days 1" and "Days 2" are a list. "Q1" and "Q2" are not.
_LISTED = (
    *(times.DAYS_COLUMN, times.START, times.END, times.MEETINGS, people.INSTRUCTORS),
    *(offers.ROOM, offers.BUILDING, *dates.COLUMNS, offers.MEETS),
)


def reshaped(place: Place, hints: Hints) -> tuple[Place, Header]:
    header = place.header(hints)
    try:
        for step in (
            _with_objects_flattened,
            _with_lists_gathered,
            _with_weekdays_gathered,
            _queried,
            _with_a_course,
            with_answers_averaged,
            with_a_column_for_each_question,
        ):
            if changed := step(place, header):
                place, header = changed, changed.header(hints)
    except SourceError as error:
        if str(error).startswith(place.grid.name):
            raise
        raise SourceError(f"{place.grid.name}: {error}") from None
    return place, header


def _with_objects_flattened(place: Place, header: Header) -> Place | None:
    """A script that saves nested data as CSV prints it into the cells."""

    def holds_an_object(text: str) -> bool:
        value = cells.literal(text)
        return isinstance(value, dict) or (
            isinstance(value, list) and any(map(cells.is_container, value))
        )

    nested = [
        values.title
        for values in header.samples
        if like(r"[\[{].*", 0.8)(values)
        and mostly(holds_an_object)([t for t in values.cells if t][:20])
    ]
    if not nested or header.is_nested:
        return None
    from db.ingest.nested import flattened  # pandas is slow to import, and few files need it.

    rows = [row | {t: cells.literal(row.get(t, "")) for t in nested} for row in place.records()]
    return place.holding(flattened(rows), is_nested=True)


def _with_lists_gathered(place: Place, header: Header) -> Place | None:
    """ "days[0]" and "days[1]" become one cell of "days", as a list in JSON would."""
    members = _indexed(header) | _numbered(header)
    if not members:
        return None
    titles = list(dict.fromkeys(members.get(title, (title,))[0] for title in place.titles))

    def gathered(row: dict[str, str]) -> list[str]:
        items: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        for title, text in row.items():
            if text.strip():
                stem, index = members.get(title, (title, 0))
                items[stem][index].append(text)
        # An item that is missing keeps its place, so that the lists stay in step.
        return [
            "; ".join(" & ".join(own[i]) for i in range(max(own, default=-1) + 1))
            for own in map(items.__getitem__, titles)
        ]

    return place.holding(chain([titles], map(gathered, place.records())))


def _indexed(header: Header) -> dict[str, tuple[str, int]]:
    matches = filter(None, map(_INDEXED.fullmatch, header.titles))
    return {match[0]: (match[1], int(re.findall(r"\d+", match[2])[0])) for match in matches}


def _numbered(header: Header) -> dict[str, tuple[str, int]]:
    groups: dict[str, dict[str, int]] = defaultdict(dict)
    for title, statement in zip(header.titles, header.statements, strict=True):
        is_headed = not statement and not title.startswith("column ")
        if is_headed and (match := _NUMBERED.fullmatch(title)):
            groups[match[1]][title] = int(match[2])
    members: dict[str, tuple[str, int]] = {}
    for stem, numbers in groups.items():
        numbers |= {stem: min(numbers.values()) - 1} if stem in header.titles else {}
        first = header.samples[header.titles.index(min(numbers, key=numbers.__getitem__))]
        if len(numbers) > 1 and Header([stem], [[text] for text in first.cells], Hints()).has(
            *_LISTED
        ):
            members |= {t: (stem, n - min(numbers.values())) for t, n in numbers.items()}
    return members


def _with_weekdays_gathered(place: Place, header: Header) -> Place | None:
    """Times under "Monday", or under "mon_start" and "mon_end", become one cell of meetings."""
    by_day: dict[str, list[str]] = defaultdict(list)
    for values in header.samples:
        days = [day for day, names in week.SPELLINGS.items() if values.words & {*names[:-1]}]
        if len(days) == 1 and like(r".*\d[:.]?\d\d.*|.*\d ?[ap]m.*")(values):
            by_day[days[0]].append(values.title)
    if len(by_day) < _FEWEST_WEEKDAYS or max(map(len, by_day.values())) > 2:
        return None
    kept = [title for title in place.titles if not any(title in own for own in by_day.values())]

    def meetings(row: dict[str, str]) -> str:
        days = defaultdict(list)
        for day, titles in by_day.items():
            ordered = sorted(titles, key=lambda title: "end" in header_words(title))
            texts = [cells.text(row.get(title, "")) for title in ordered]
            days[" - ".join(text for text in texts if not cells.is_blank(text))].append(day)
        return "; ".join(f"{' '.join(own)} {span}" for span, own in days.items() if span)

    rows = ([*(row.get(title, "") for title in kept), meetings(row)] for row in place.records())
    return place.holding(chain([[*kept, "meetings"]], rows))


def _queried(place: Place, header: Header) -> Place | None:
    if not header.hints.query:
        return None
    rows = ([row.get(title, "") for title in place.titles] for row in place.records())
    return place.holding(run_query(place.titles, rows, header.hints.query))


def _with_a_course(place: Place, header: Header) -> Place | None:
    """A file of one class may name its course only in its own name, or above its header."""
    stated = header.hints.course
    if stated and not re.search(r"\d", stated):
        title = "subject"
    elif header.has(naming.COURSE, ratings.COURSE, posts.TAG) or not place.row:
        return None
    else:
        title, stated = "course", stated or _course_in_name(place)
    if not stated or title in place.titles:
        return None
    rows = ([row.get(t, "") for t in place.titles] for row in place.records())
    named = ([stated, *row] if any(row) else [] for row in rows)
    return place.holding(chain([[title, *place.titles]], named))


def _course_in_name(place: Place) -> str:
    name = PurePosixPath(place.grid.name).stem.replace("_", " ")
    for text in (place.caption, place.grid.sheet_name, name):
        found = [code for code in _CODE_IN_A_NAME.findall(text) if not term_clues.in_name(code)]
        if len(found) == 1:
            return found[0]
    return ""
