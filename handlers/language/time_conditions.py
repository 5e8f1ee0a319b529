"""Days and times in a student's words: "nothing before 11, no fridays", "tue/thu afternoons"."""

import re

from db.errors import UserError
from db.ingest import week
from db.ingest.week import FIRST_START, HOUR, NOON, WEEKDAYS, WEEKEND
from db.schema.meetings import DAYS
from handlers.language.conditions import CLASS, FILLER, NOT, Reading

_FIRST_END = 9 * HOUR + 1  # With no am or pm, "before 9" is in the evening.

_CLOCK = (
    r"(noon|(?:2[0-3]|1\d|0?\d)(?:[:.]?[0-5]\d(?= ?[ap]\.?m)|[:.][0-5]\d)?"
    r"(?: ?[ap]\.?m\b\.?|[ap]\b)?)"
    r"(?: o['’]?clock)?(?![\w/:]|\.\d| ?(?:h|hrs?|hours?|credits?|units?|years?|students?)\b)"
)
_SPANS = (
    rf"\b(?:between|from) {_CLOCK} ?(?:and|to|until|till|-|–) ?{_CLOCK}",
    rf"(?<![\w:.-]){_CLOCK} ?(?:to|-|–) ?{_CLOCK}",
)
# In a sentence, "we", "sat" and "sun" are other words.
_NAMES = [name for day in WEEKDAYS for name in week.SPELLINGS[day] if len(name) > 2]
_DAY = rf"\b(?:{'|'.join(_NAMES)}|saturday|sunday|weekend|weekday)s?\b"
_LETTERS = r"\b(?:m/?w(?:/?f)?|w/?f|tu?/?(?:th|r)|mtw(?:r|th)f?|m-(?:th|f))\b"
_DAYS = rf"(?:{_DAY}(?: ?(?:-|–|to|through|thru) ?{_DAY})?|{_LETTERS})"
# Each part of the day: its hours, and the hours of someone who would avoid it.
_PARTS = {
    r"early(?: mornings?)?(?! (?!class|course|lecture|section|start|or |and |no )\w)": (
        (None, 11 * HOUR),
        (10 * HOUR, None),
    ),
    r"mornings?": ((None, NOON), (NOON, None)),
    r"afternoons?": ((NOON, 18 * HOUR), (None, NOON)),
    rf"evenings?|nights?(?! (?!{CLASS}|or |and |only)\w)|late(?= {CLASS})": (
        (17 * HOUR, None),
        (None, 18 * HOUR),
    ),
}
_PART = rf"\b(?:{'|'.join(_PARTS)})\b"


_BUSY = (
    r"\b(?:any(?:thing| ?day| ?time) (?:but|other than|except)|other than|besides"
    r"|(?:i['’]?m |i am )?(?:busy|unavailable|away)|i (?:work|volunteer|commute)"
    r"|i(?: have|['’]ve got) (?:an? )?(?:practice|work|job|shifts?|rehearsals?|class(?:es)?|labs?))"
)
# Mistyped, these would be taken for a topic.
KEYWORDS = "monday tuesday wednesday thursday friday morning afternoon evening semester".split()  # noqa: SIM905


def earliest_start(text: str) -> int:
    return _minutes(text, FIRST_START)


def latest_end(text: str) -> int:
    return _minutes(text, _FIRST_END)


def read_times(reading: Reading) -> None:
    """Fills in `days`, `after` and `before`."""
    limit = rf"{_DAYS}|{_PART}|(?:before|after|until|till|from|between) {_CLOCK}"
    reading.rest = re.sub(rf"(?i)(?:{_BUSY})(?={FILLER} (?:{limit}))", "no", reading.rest)
    reading.repeat_negation(_DAYS, ", ?| ")
    reading.repeat_negation(f"{_DAYS}|{_PART}", r",? (?:or|nor|and|&) | ?/ ?")
    # Time limits apply to every day, so a Query cannot express "no Friday mornings".
    for found in reading.take(rf"{NOT}{FILLER} {_DAYS} {_PART}(?! only)"):
        reading.add("unapplied", found[0])
    _read_clocks(reading)
    for part, (_, avoiding) in _PARTS.items():
        if reading.take(rf"{NOT}{FILLER} (?:{part})\b|\b(?:{part}) (?:off|free)\b"):
            _narrow(reading, *avoiding)
    wanted = [hours for part, (hours, _) in _PARTS.items() if reading.take(rf"\b(?:{part})\b")]
    if wanted:
        (after, _), (_, before) = wanted[0], wanted[-1]
        _narrow(reading, after, before)
    _read_days(reading)
    # A Query cannot express any other mention of a time.
    other = rf"(?:{NOT}{FILLER} )?(?:\b(?:at|around) {_CLOCK}|\b\d\d?(?::\d\d| ?[ap]m\b)\w*)"
    reading.add("unapplied", *(found[0] for found in reading.take(other)))


def _read_clocks(reading: Reading) -> None:
    reading.rest = re.sub(
        rf"(?i)({NOT}{FILLER} (?:before|after) {_CLOCK}) (?:or|nor) ", r"\1, not ", reading.rest
    )
    for span in _SPANS:
        for found in reading.take(rf"{NOT}{FILLER} {span}"):
            reading.add("unapplied", found[0])
        for found in reading.take(span):
            _narrow(reading, earliest_start(found[1]), latest_end(found[2]))
    for found in reading.take(rf"{NOT}{FILLER} (?:before|earlier than|until|till) {_CLOCK}"):
        _narrow(reading, after=earliest_start(found[1]))
    for found in reading.take(rf"{NOT}{FILLER} (?:after|later than|past) {_CLOCK}"):
        _narrow(reading, before=latest_end(found[1]))
    for found in reading.take(rf"{NOT}{FILLER} ([789]|1[01])(?::\d\d)? ?a\.?m\.?s?\b"):
        _narrow(reading, after=(int(found[1]) + 1) * HOUR)
    starts = r"\b(?:start(?:s|ing)? )?(?:after|from|later than)"
    for found in reading.take(
        rf"{starts} {_CLOCK}|(?<![\w:]){_CLOCK} (?:or|and) (?:later|after)\b"
    ):
        _narrow(reading, after=earliest_start(found[1] or found[2]))
    ends = r"\b(?:(?:done|out|over|finish\w*|end(?:s|ing)?) )?(?:before|by|until|till|earlier than)"
    for found in reading.take(rf"{ends} {_CLOCK}"):
        _narrow(reading, before=latest_end(found[1]))


def _read_days(reading: Reading) -> None:
    listed = rf"{_DAYS}(?:(?:,? (?:and|or|&) |[, /]+){_DAYS})*"
    free = reading.take(rf"{NOT}{FILLER} ({_DAYS})|(?:\bkeep )?({listed}) (?:off|free)\b")
    avoided = {day for found in free for day in _days(found[1] or found[2])}
    if reading.take(r"\b(?:long|(?:3|three)[ -]day) weekends?\b"):
        avoided |= {"Fri", *WEEKEND}
    wanted = {day for found in reading.take(_DAYS) for day in _days(found[0])}
    if wanted or avoided:
        reading.add(
            "days", *(day for day in DAYS if day in (wanted or DAYS) and day not in avoided)
        )
        if not reading.fields["days"]:
            raise UserError("That leaves no day of the week. Allow at least one.")


def _days(text: str) -> list[str]:
    days: list[str] = []
    for piece in re.findall(_DAYS, text.casefold()):
        if re.fullmatch(_LETTERS, piece):
            days += week.days(piece).split()
        elif piece.startswith("week"):
            days += WEEKEND if piece.startswith("weekend") else WEEKDAYS
        else:
            ends = [name for name in re.findall(_DAY, piece) if not name.startswith("week")]
            days += week.days_from(ends[0], ends[-1])
    return days


def _narrow(reading: Reading, after: int | None = None, before: int | None = None) -> None:
    if after is not None:
        reading.fields["after"] = max(after, reading.fields.get("after", after))
    if before is not None:
        reading.fields["before"] = min(before, reading.fields.get("before", before))


def _minutes(text: str, earliest: int) -> int:
    try:
        return week.time_of_day(text, earliest)
    except ValueError:
        raise UserError(f"“{text}” is not a time. Write one such as 11am or 13:30.") from None
