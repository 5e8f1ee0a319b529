"""Days of the week and times of day, as registrars write them and as students type them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from db.schema.keys import fold
from db.schema.meetings import DAYS, MINUTES_A_DAY

HOUR = 60
NOON, EVENING = 12 * HOUR, 18 * HOUR
FIRST_START = 7 * HOUR  # With no am or pm, an earlier hour is in the afternoon.
WEEKDAYS, WEEKEND = DAYS[:5], DAYS[5:]

SPELLINGS = {
    "Mon": ["monday", "mon", "mo", "m"],
    "Tue": ["tuesday", "tues", "tue", "tu", "t"],
    "Wed": ["wednesday", "wed", "we", "w"],
    "Thu": ["thursday", "thurs", "thur", "thu", "th", "r"],
    "Fri": ["friday", "fri", "fr", "f"],
    "Sat": ["saturday", "sat", "sa", "s"],
    "Sun": ["sunday", "sun", "su", "u"],
}
_DAY_OF = {spelling: day for day, spellings in SPELLINGS.items() for spelling in spellings}
_DAY = re.compile("|".join(sorted(_DAY_OF, key=len, reverse=True)))
_BETWEEN_DAYS = re.compile(r"and|[\s,/;&.-]")
_WEEK = re.compile(r"m(?:on(?:day)?)? ?[-–] ?(f(?:ri(?:day)?)?|r|th\w*)")


@lru_cache(2**12)
def days(text: str) -> str:
    """ "MWF", "TR" and "Tuesday, Thursday" all become "Tue Thu" and the like."""
    folded = fold(text)
    # Any other dash, as in T-R or M-W-F, parts two days.
    if week := _WEEK.fullmatch(folded):
        return " ".join(days_from("m", week[1]))
    if _BETWEEN_DAYS.sub("", _DAY.sub("", folded)):
        raise ValueError("expected days of the week, such as Mon Wed or TR")
    found = {_DAY_OF[spelling] for spelling in _DAY.findall(folded)}
    return " ".join(day for day in DAYS if day in found)


def days_from(first: str, last: str) -> tuple[str, ...]:
    """Both included, by how each begins. The range may run over the weekend."""
    start, end = (DAYS.index(_DAY_OF[_DAY.findall(fold(name))[0]]) for name in (first, last))
    return DAYS[start : end + 1] or DAYS[start:] + DAYS[: end + 1]


@lru_cache(2**12)
def clock_face(text: str) -> tuple[int, str]:
    """Minutes after midnight, and the "a" or "p" that said so. Without one, as it is written."""
    plain = fold(text).replace("noon", "12pm").strip()
    match = re.fullmatch(
        r"([0-9]{1,2})(?:[:.]?([0-5][0-9])(?:[:.]00(?:\.0+)?)?)?[ :]?(?:([ap])\.?m?\.?)?", plain
    )
    if not match or int(match[1]) > (12 if match[3] else 23):
        raise ValueError("expected a time, such as 1:30pm or 13:30")
    hour = int(match[1])
    if match[3]:
        hour = hour % 12 + (12 if match[3] == "p" else 0)
    return hour * HOUR + int(match[2] or 0), match[3] or ""


def minutes_a_unit(times: Sequence[float]) -> float | None:
    """For a column of bare numbers since midnight. None if they are clock faces, such as 1330."""
    latest = max(times)
    if latest <= 1:  # A spreadsheet's fraction of a day.
        return MINUTES_A_DAY
    if latest <= 24:
        return HOUR if any(round(time % 1 * 100) >= HOUR for time in times) else None
    if latest <= 2400:
        return 1 if sum(time % 100 >= HOUR for time in times) > len(times) / 10 else None
    return 1 / 60 if latest <= MINUTES_A_DAY * 60 else 1 / 60_000


def time_of_day(text: str, earliest: int = FIRST_START) -> int:
    """With no am, pm or leading zero, a time before `earliest` is in the afternoon."""
    minutes, half = clock_face(text)
    is_afternoon = not half and not text.startswith("0") and minutes < earliest
    return minutes + NOON if is_afternoon else minutes


def span(first: str, last: str, is_24_hour: bool) -> tuple[int | None, int | None]:
    """A meeting's start and end. A time without am or pm takes it from the other."""
    start, start_half = clock_face(first)
    end, end_half = clock_face(last) if last else (None, "")
    if not (start or end) or (start, start_half) == (end, end_half):  # Placeholders for no time.
        return None, None
    if end is not None and not end_half and not is_24_hour:
        is_pm = end < FIRST_START or (end < NOON and start_half == "p")
        if is_pm:
            end += NOON
    if not start_half and start < NOON:
        if end is not None and end_half == "p":  # "8:00-9:50pm", but "11:00-12:15pm".
            if start + NOON < end:
                start += NOON
        elif not is_24_hour and not end_half:
            start = time_of_day(re.sub("^0(?=[1-6])", "", first))  # 02:35, on a 12-hour clock.
            if end is not None and start >= NOON > end:
                end += NOON
    if end is not None and end < FIRST_START and start >= EVENING:
        end += MINUTES_A_DAY  # It runs into the next day.
    if end is not None and end <= start:
        raise ValueError("expected an end that is after its start")
    return start, end
