"""The columns that say when a section meets, and what only a whole column shows of them."""

import re
from collections.abc import Collection, Sequence

from db.ingest import cells, week
from db.ingest.columns import CERTAIN, LIKELY, Column, Sample, like, mostly
from db.ingest.fields.meetings import (
    BETWEEN_MEETINGS,
    CLOCK,
    EXAM_DATE,
    MeetingReader,
    MeetingTime,
    has_plainly_a_time,
    has_span,
    is_unknown,
    known_kind,
)
from db.ingest.tables import SourceTable
from db.schema.meetings import DAYS

_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d[T ](\d\d:\d\d)[\d:.]*(?:Z|[+-][\d:]+)?")
# With no colon, only a span or a whole cell tells 1330 from a room or a year.
_AFTERNOON_IN_24_HOURS = re.compile(
    r"(?m)(?<![\d:])(1[3-9]|2[0-3])(:\d\d|\.\d\d\.)|(^|\d{3} ?- ?)(1[3-9]|2[0-3])\.?[0-5]\d$"
)


def _known(values: Sequence[str]) -> list[str]:
    firsts = (BETWEEN_MEETINGS.split(text)[0] for text in values)
    return [text for text in firsts if not is_unknown(text)]


def _is_clocks(values: Sequence[str]) -> float:
    known = _known([_TIMESTAMP.sub(r"\1", text) for text in values])
    return not known or like(rf"(?i){CLOCK}|\d+(\.\d+)?")(known)


def _looks_like_clocks(values: Sample) -> float:
    if like(r"(?i)\d\d?(:\d[05](:00)? ?([ap]\.?m?\.?)?| ?[ap]m)", 0.7)(_known(values)):
        return CERTAIN
    is_timed = "time" in values.words or like(r"\d{3,4}")(values)
    return LIKELY if is_timed and _known(values) and _is_clocks(values) else 0


def _is_spans(values: Sequence[str]) -> float:
    if like(r"(?i).*\d ?h(ou)?rs?")(values):  # Such as "6-12 hours".
        return 0
    return mostly(has_span)(_known(values)) or mostly(has_span)(values)


def _looks_like_spans(values: Sample) -> float:
    """With a colon or a pm, 9-10 is no range of weeks or credits. A description is no meeting."""
    known = [text for text in values if not is_unknown(text)]
    has_times = mostly(has_plainly_a_time, 0.7)
    is_prose = like(r".*(\b[a-z]+ ){4}.*")(known)
    return CERTAIN if has_times(known) and not is_prose else LIKELY * _is_spans(values)


def _is_days(values: Sequence[str]) -> float:
    if _is_spans(values):
        return 0
    known = _known(values)
    return 1.5 if not known or mostly(week.days)(known) or _day_numbers(known) else 0.1


def _looks_like_days(values: Sample) -> float:
    """F, W, S and U are also grades and terms, so a Monday or a Tuesday must be among them."""
    if not mostly(week.days, 0.8)(known := _known(values)):
        return 0
    each = [week.days(text).split() for text in known if mostly(week.days)([text])]
    named = {day for days in each for day in days}
    is_a_week = len(named) > 3 or (len(named) > 1 and any(len(days) > 1 for days in each))
    return CERTAIN if is_a_week and {"Mon", "Tue"} & named else LIKELY


def _day_numbers(texts: Collection[str]) -> bool:
    """From Monday as 1. With a 0, nothing says whether the week begins on Sunday."""
    digits = {digit for text in texts for digit in re.findall(r"\d", text)}
    return like(r"[1-7]([,; ]*[1-7])*", 1)(list(texts)) and {"1", "5"} <= digits


# However they are written, but not the timestamp of an export.
HOLD_TIMES = like(
    r"(?i)(?!\d{4}-\d\d-\d\d\S*( \S+)?$|\d+/\d+/\d+ \S+( \S+)?$).*\b\d\d?(:\d[05]| ?[ap]m\b).*", 0.4
)
_NO_MEETING = "exam final finals midterm office registration"
DAYS_COLUMN = Column(
    "days",
    "weekdays, weekday, day week, meeting day, meeting pattern, pattern",
    fits=_is_days,
    extras="class 1",
    looks=_looks_like_days,
    keywords="day weekday pattern",
    never=_NO_MEETING,
    labels=True,
)
START = Column(
    "start",
    "start time, begin time, begin, from, time",
    fits=_is_clocks,
    extras="meeting class 1",
    looks=_looks_like_clocks,
    keywords="start begin from",
    never=f"{_NO_MEETING} end finish stop duration length date",
)
END = Column(
    "end",
    "end time, finish, finish time, stop time, to",
    fits=_is_clocks,
    extras="meeting class 1",
    looks=_looks_like_clocks,
    keywords="end finish stop to",
    never=f"{_NO_MEETING} start begin duration length date",
)
MEETINGS = Column(
    "meetings",
    "time, meeting time, day time, schedule, day, meeting pattern, when, hours, meeting info, "
    "meeting information, timeslot",
    fits=_is_spans,
    extras="and class section location room 1",
    looks=_looks_like_spans,
    keywords="time meeting schedule",
    never=f"{_NO_MEETING} comment comments note notes",
    labels=True,
)
COLUMNS = (
    *(DAYS_COLUMN, START, END, MEETINGS),
    Column("duration", "minutes, duration minutes, length", fits=like(r"\d{2,3}")),
    Column(
        "exams",
        "exam, final, final exam, exam date, final date, exam time",
        fits=mostly(lambda text: bool(EXAM_DATE.search(text))),
        extras="final",
    ),
    Column(
        "exam_start",
        "exam start time, exam time, exam begin",
        fits=lambda values: _is_clocks(values) or _is_spans(values),
        extras="final",
    ),
    Column("exam_end", "exam end time", fits=_is_clocks, extras="final"),
    *(
        Column(
            day.lower(),
            ", ".join(names),
            fits=lambda values: len(values) < 3,
            extras="ind day meeting time is",
            group="ticks",
        )
        for day, names in week.SPELLINGS.items()
    ),
)


def read_slots(table: SourceTable, day_first: bool) -> list[list[MeetingTime]]:
    """Each row's meetings. A row that gives none has one, of which nothing is known."""
    _gather_ticked_days(table)
    _spell_days(table)
    _spell_clocks(table)
    times = "\n".join(
        text for name in ("start", "end", "meetings") for text in table.distinct(name)
    )
    opening = {
        re.split("[ ,:]", text, maxsplit=1)[0]
        for text in table.distinct("meetings")
        if has_span(text)
    }
    kinds = [word for word in opening if known_kind(word) and not mostly(week.days)([word])]
    reader = MeetingReader(bool(_AFTERNOON_IN_24_HOURS.search(times)), bool(kinds), day_first)
    names = ("days", "start", "end", "meetings")
    slots = [[MeetingTime()]] * len(table)
    if any(name in table for name in names):
        slots = table.read(reader.slots, *names)
    if "duration" in table and "end" not in table:
        slots = list(map(_lasting, slots, table.values("duration", parse=cells.count), strict=True))
    if "exams" in table:
        exams = table.read(reader.exams, "exams", "exam_start", "exam_end")
        slots = [own and own + (exam or []) for own, exam in zip(slots, exams, strict=True)]
    return slots


def _lasting(slots: list[MeetingTime], minutes: int | None) -> list[MeetingTime]:
    return slots and [
        slot._replace(end=slot.start + minutes) if slot.start and minutes and not slot.end else slot
        for slot in slots
    ]


def _spell_days(table: SourceTable) -> None:
    """Only the whole column shows that 135 is three days, or that TH is two."""
    texts = _known(list(table.distinct("days")))
    if _day_numbers(texts):
        table.meanings["days"] = "where 1 is Monday"
        spelled = str.maketrans({str(number): f"{day} " for number, day in enumerate(DAYS, 1)})
    elif any(re.fullmatch("[MW]*H[FS]*", text) for text in texts):
        spelled = str.maketrans({"H": "R"})
    else:
        return
    table.cells["days"] = [text.translate(spelled) for text in table.cells["days"]]


def _spell_clocks(table: SourceTable) -> None:
    """Programs store a time as a timestamp, or as a number of some unit since midnight."""
    names = [name for name in ("start", "end") if name in table]
    texts = _known([text for name in names for text in table.distinct(name)])
    unit = week.minutes_a_unit(list(map(float, texts))) if like(r"\d+(\.\d+)?", 1)(texts) else None

    def spell(text: str) -> str:
        if unit and not is_unknown(text):
            return "{:02}:{:02}".format(*divmod(round(float(text) * unit), week.HOUR))
        return _TIMESTAMP.sub(r"\1", text.removesuffix(".0"))

    for name in names:
        table.cells[name] = table.read(spell, name)


def _gather_ticked_days(table: SourceTable) -> None:
    ticked = [day for day in DAYS if day.lower() in table]
    if len(ticked) > 3 and "days" not in table:
        if "F" in table.distinct("fri") and "T" not in table.distinct("fri"):  # Friday, not false.
            table.cells["fri"] = ["Y" if text == "F" else text for text in table.cells["fri"]]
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
