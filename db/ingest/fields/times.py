"""When a section meets: days and times in their own columns, or packed in one cell."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from db.ingest import cells, week
from db.ingest.columns import Column, mostly
from db.ingest.tables import SourceTable
from db.schema.keys import words
from db.schema.meetings import DAYS

_CLOCK = r"(?:\d{1,2}(?:[:.]\d\d){0,2}(?:\.0+)?|\d{3,4}) ?(?:[ap]\.?m?\b\.?)?|noon"
_SPAN = re.compile(rf"(?<![\d/:-])({_CLOCK}) ?(?:-|–|—|to) ?({_CLOCK})(?![\d/:]|-\d)", re.I)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}")
# With no colon, only a span or a whole cell tells 1330 from a room or a year.
_AFTERNOON_IN_24_HOURS = re.compile(
    r"(?m)(?<![\d:])(1[3-9]|2[0-3])(:\d\d|\.\d\d\.)|(^|\d{3} ?- ?)(1[3-9]|2[0-3])\.?[0-5]\d$"
)
_BETWEEN_MEETINGS = re.compile(r"\s*[|;\n]\s*")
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
    "practicum": "practicum practice pra prc pr",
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


def _unknown(text: str) -> bool:
    return cells.is_blank(text) or bool(_NO_TIME.fullmatch(text) and not _SPAN.search(text))


def _known(values: Sequence[str]) -> list[str]:
    return [_BETWEEN_MEETINGS.split(text)[0] for text in values if not _unknown(text)]


def _is_clocks(values: Sequence[str]) -> float:
    return mostly(lambda text: bool(re.fullmatch(_CLOCK, text, re.I)))(_known(values))


def _is_spans(values: Sequence[str]) -> float:
    return mostly(lambda text: _unknown(text) or bool(_SPAN.search(text)))(values) and any(
        map(_SPAN.search, values)
    )


def _is_days(values: Sequence[str]) -> float:
    if _is_spans(values):
        return 0
    return 0.1 if not mostly(week.days)(_known(values)) else 1.5


DAYS_COLUMN = Column(
    "days",
    "weekdays, day week, meeting day, meeting pattern, pattern",
    fits=_is_days,
    extras="class 1",
)
START = Column(
    "start", "start time, begin time, begin, from, time", fits=_is_clocks, extras="meeting class 1"
)
MEETINGS = Column(
    "meetings",
    "time, meeting time, day time, schedule, day, meeting pattern, when, hours, meeting info, "
    "meeting information, timeslot",
    fits=_is_spans,
    extras="and class section location room 1",
)
COLUMNS = (
    DAYS_COLUMN,
    START,
    Column(
        "end",
        "end time, finish, finish time, stop time, to",
        fits=_is_clocks,
        extras="meeting class 1",
    ),
    MEETINGS,
    Column(
        "exams",
        "exam, final, final exam, exam date, exam time",
        fits=mostly(lambda t: bool(_DATE.search(t))),
    ),
    *(
        Column(
            day.lower(),
            ", ".join(names),
            fits=lambda values: len(values) < 3,
            extras="ind day meeting time",
        )
        for day, names in week.SPELLINGS.items()
    ),
)


def read_slots(table: SourceTable) -> list[list[MeetingTime]]:
    """Each row's meetings. A row that gives none has one, of which nothing is known."""
    _gather_ticked_days(table)
    times = "\n".join(
        text for name in ("start", "end", "meetings") for text in table.distinct(name)
    )
    opening = {re.split("[ ,:]", text, maxsplit=1)[0] for text in table.distinct("meetings")}
    kinds = [word for word in opening if known_kind(word) and not mostly(week.days)([word])]
    reader = MeetingReader(bool(_AFTERNOON_IN_24_HOURS.search(times)), opens_with_kind=bool(kinds))
    names = ("days", "start", "end", "meetings", "exams")
    if not any(name in table for name in names):
        return [[MeetingTime()]] * len(table)
    return table.read(reader.slots, *names)


def _gather_ticked_days(table: SourceTable) -> None:
    ticked = [day for day in DAYS if day.lower() in table]
    if len(ticked) > 3 and "days" not in table:
        days = table.read(
            lambda *marks: " ".join(
                day for day, mark in zip(ticked, marks, strict=True) if not cells.is_no(mark)
            ),
            *map(str.lower, ticked),
        )
        table.combine(list(map(str.lower, ticked)), DAYS_COLUMN, days)
    else:
        for day in ticked:
            table.leave_out(day.lower(), "")


class MeetingReader:
    """For one table, whose whole columns show how its times and kinds are written."""

    def __init__(self, is_24_hour: bool, opens_with_kind: bool) -> None:
        self.is_24_hour, self.opens_with_kind = is_24_hour, opens_with_kind
        self._one = cache(self._read_one)  # A lecture recurs in the cell of each of its labs.

    def slots(self, days: str, start: str, end: str, packed: str, exams: str) -> list[MeetingTime]:
        starts, ends, parts = (_BETWEEN_MEETINGS.split(text) for text in (start, end, packed))
        if not self.opens_with_kind and not all(_SPAN.search(t) or _unknown(t) for t in parts):
            parts = [" ".join(parts)]  # "MW | 9:00-9:50 | Elm Hall" is one meeting.
        timed = [starts, ends, parts]
        # "Mon; Wed" beside one time is one meeting.
        each_days = _BETWEEN_MEETINGS.split(days) if max(map(len, timed)) > 1 else [days]
        if len(each_days) == 1:
            each_days *= max(map(len, timed))
        found = [
            slot for row in zip_longest(each_days, *timed, fillvalue="") for slot in self._one(*row)
        ]
        if date := _DATE.search(exams):
            span = _SPAN.search(_DATE.sub("", exams))
            times = week.span(span[1], span[2], self.is_24_hour) if span else (None, None)
            found.append(MeetingTime("exam", "", *times, cells.date(date[0], day_first=False)))
        return list(dict.fromkeys(found))

    def _read_one(self, days: str, start: str, end: str, packed: str) -> list[MeetingTime]:
        days = "" if _unknown(days) else week.days(days)
        if not _unknown(start):
            return [
                MeetingTime(
                    "", days, *week.span(start, "" if _unknown(end) else end, self.is_24_hour)
                )
            ]
        if _unknown(packed):
            return [MeetingTime("", days)]
        kind = ""
        if self.opens_with_kind:
            kind, packed = [*re.split("[ ,:]+", packed, maxsplit=1), ""][:2]
        dates = _DATE.findall(packed)
        date = cells.date(dates[0], day_first=False) if len(dates) == 1 else ""
        # Between one span and the next stand its days, and before those perhaps a room.
        *pieces, after = _SPAN.split(_DATE.sub("", packed))
        if not pieces:
            if not (_days_in(after) or kind or date):
                raise ValueError("expected days and times, such as MW 9:00-9:50")
            return [MeetingTime(kind_of(kind), _days_in(after) or days, date=date)]
        slots = []
        for before, first, last in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            own = _days_in(before) or days or (len(pieces) == 3 and not before and _days_in(after))
            slots.append(
                MeetingTime(
                    kind_of(kind),
                    own or "",
                    *week.span(first, last, self.is_24_hour),
                    "" if own else date,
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
