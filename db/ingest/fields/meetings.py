"""The meetings in a row's cells: their kinds, days and times, apart or packed together."""

import re
from functools import cache, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from db.ingest import cells, week
from db.schema.keys import words

CLOCK = r"(?:\d{1,2}(?:[:.]\d\d){0,2}(?:\.0+)?|\d{3,4})[ :]?(?:[ap]\.?m?\b\.?)?|noon"
_SPAN = re.compile(rf"(?<![\d/:-])({CLOCK}) ?(?:-|–|—|to) ?({CLOCK})(?![\d/:]|-\d)", re.I)
_DAYS_AND_START = re.compile(r"(?i)([adefhimnorstuwy /,]+) (\d\d?:\d\d ?(?:[ap]m?)?)(?![\d:])")
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DATE = re.compile(
    r"\d{4}[-/]\d\d[-/]\d\d|\d\d?/\d\d?/\d{2,4}|\d\d?-[A-Za-z]{3}-\d{2,4}"
    rf"|\b\d\d?\.\d\d?\.\d{{4}}|\b(?:{_MONTH} \d\d?,?|\d\d? {_MONTH}) 20\d\d\b"
)
EXAM_DATE = re.compile(rf"{DATE.pattern}|^[45]\d{{4}}$")  # Or a spreadsheet's count of days.
_ROOM = re.compile(r"(?=.*\d)[A-Z][\w .&-]{2,40}")
BETWEEN_MEETINGS = re.compile(r"\s*[|;\n]\s*")
_NO_TIME = re.compile(
    r"(?i)\W*(tb[ad]|arr(anged)?|(by|to be) \w+|appt|online|web|remote|a?sync\w*|n/?a|none"
    r"|does not meet|no meeting\w*.*)\b.*"
)
# The first that a name holds is its kind, so a "Lecture-Discussion" is a lecture.
_KINDS = {
    "final": "final fi",
    "midterm": "midterm mi",
    "exam": "exam examination exm",
    "lecture": "lecture lec le lect lcd",
    "seminar": "seminar sem se",
    "lab": "lab laboratory la lbd",
    "discussion": "discussion dis di disc dsc recitation rec rct quiz qz",
    "tutorial": "tutorial tut tu",
    "studio": "studio stu st",
    "independent study": "independent ind in",
    "practicum": "practicum practice practical pra prc pr",
    "activity": "activity act",
    "clinical": "clinical clin cln",
    "online": "online onl web",
}


@lru_cache(2**12)
def known_kind(text: str) -> str:
    said = words(text)
    # Two letters are a code only when they stand alone: not the "in" of "In person".
    said = said if len(said) == 1 else [word for word in said if len(word) > 2]
    return next((kind for kind, names in _KINDS.items() if {*names.split()} & {*said}), "")


def kind_of(text: str) -> str:
    return known_kind(text) or " ".join(text.casefold().split())


class MeetingTime(NamedTuple):
    kind: str = ""
    days: str = ""
    start: int | None = None
    end: int | None = None
    date: str = ""  # Of one that happens once.
    room: str = ""  # If it follows the time in the same cell.
    span: tuple[str, ...] = ()  # Its first and last day, if they are in that cell too.


def is_unknown(text: str) -> bool:
    is_nothing = cells.is_blank(text) or not text.strip("0.:-– ")
    return is_nothing or bool(_NO_TIME.fullmatch(text) and not _SPAN.search(text))


def has_span(text: str) -> bool:
    return bool(_SPAN.search(DATE.sub("", text)) or _DAYS_AND_START.match(text))


def has_plainly_a_time(text: str) -> bool:
    return any(
        re.search(r"(?i)[:ap]|^[012]\d[0-5][05]\D+[012]\d[0-5][05]$", span[0])
        or _days_in(text[: span.start()])
        for span in _SPAN.finditer(text)
    )


class MeetingReader:
    """For one table, whose whole columns show how its times and kinds are written."""

    def __init__(self, is_24_hour: bool, opens_with_kind: bool, day_first: bool) -> None:
        self.is_24_hour, self.opens_with_kind = is_24_hour, opens_with_kind
        self.day_first = day_first
        self._one = cache(self._read_one)  # A lecture recurs in the cell of each of its labs.

    def slots(self, days: str, start: str, end: str, packed: str) -> list[MeetingTime]:
        starts, ends, parts = (BETWEEN_MEETINGS.split(text) for text in (start, end, packed))
        if not self.opens_with_kind and not all(_SPAN.search(t) or is_unknown(t) for t in parts):
            lines = [line for line in packed.splitlines() if line.strip()]
            # "MW | 9:00-9:50 | Elm Hall" is one meeting, and so is each such line.
            whole = lines if all(map(has_span, lines)) else [packed]
            parts = [BETWEEN_MEETINGS.sub(" ", each) for each in whole]
        timed = [starts, ends, parts]
        # "Mon; Wed" beside one time is one meeting.
        each_days = BETWEEN_MEETINGS.split(days) if max(map(len, timed)) > 1 else [days]
        if len(each_days) == 1:
            each_days *= max(map(len, timed))
        return [
            slot for row in zip_longest(each_days, *timed, fillvalue="") for slot in self._one(*row)
        ]

    def exams(self, when: str, start: str, end: str) -> list[MeetingTime]:
        if not (date := EXAM_DATE.search(when)):
            return []
        if span := _SPAN.search(DATE.sub("", when)) or _SPAN.search(start):
            start, end = span[1], span[2]
        times = (None, None) if is_unknown(start) else week.span(start, end, self.is_24_hour)
        return [MeetingTime("exam", "", *times, cells.date(date[0], self.day_first))]

    def _read_one(self, days: str, start: str, end: str, packed: str) -> list[MeetingTime]:
        days = "" if is_unknown(days) else week.days(days)
        if not is_unknown(start):
            return [
                MeetingTime(
                    "", days, *week.span(start, "" if is_unknown(end) else end, self.is_24_hour)
                )
            ]
        if is_unknown(packed):
            return [MeetingTime("", days)]
        kind = ""
        if self.opens_with_kind:
            kind, packed = [*re.split("[ ,:]+", packed, maxsplit=1), ""][:2]
        dates = [cells.date(each, self.day_first) for each in DATE.findall(packed)]
        date = dates[0] if len(dates) == 1 else ""
        span = tuple(dates) if len(dates) == 2 and dates[0] <= dates[1] else ()
        # Between one span and the next stand its days, and before those perhaps a room.
        *pieces, after = _SPAN.split(DATE.sub("", packed))
        if not pieces and (lone := _DAYS_AND_START.match(after)):
            return [MeetingTime("", week.days(lone[1]), *week.span(lone[2], "", self.is_24_hour))]
        if not pieces:
            if not (_days_in(after) or kind or date) and re.search(r"\d:\d", packed):
                raise ValueError("expected days and times, such as MW 9:00-9:50")
            return [MeetingTime(kind_of(kind), _days_in(after) or days, date=date)]
        slots, room = [], after.strip(" ,|@()-") if len(pieces) == 3 and pieces[0].strip() else ""
        room = room if _ROOM.fullmatch(room) else ""
        for before, first, last in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            own = _days_in(before) or days or (len(pieces) == 3 and not before and _days_in(after))
            slots.append(
                MeetingTime(
                    kind_of(kind),
                    own or "",
                    *week.span(first, last, self.is_24_hour),
                    "" if own else date,
                    room,
                    span if len(pieces) == 3 else (),
                )
            )
        return slots


@lru_cache(2**12)
def _days_in(text: str) -> str:
    """The last run of words that are days."""
    run: list[str] = []
    for word in reversed(re.findall(r"[^\s,:()@]+", text)):
        try:
            run.append(week.days(word))
        except ValueError:
            if any(run):
                break
    return week.days(" ".join(run))
