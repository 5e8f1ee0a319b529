"""Days and hours in a student's words, and the minutes of the week that a list of them covers.

Morning ends at noon, and "no early classes" means from 10. Evenings start at 5pm, though "no
evenings" allows a class until 6. "No 9ams" rules out earlier classes too.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from db.errors import UserError
from db.ingest import week
from db.ingest.week import FIRST_START, HOUR, NOON, WEEKDAYS, WEEKEND
from db.schema.meetings import DAYS, MINUTES_A_DAY
from handlers.language.tokens import CLASS, Kind, Rule, Token, rule
from models.timetable.window import Span, Week, minutes_of

_FIRST_END = 9 * HOUR + 1  # With no am or pm, "before 9" is in the evening.
_MIDNIGHT = MINUTES_A_DAY

# Mistyped, these would be taken for a topic.
KEYWORDS = "monday tuesday wednesday thursday friday morning afternoon evening semester".split()  # noqa: SIM905


class Hours(NamedTuple):
    """A start and an end for one who asks for it, and for one who does not. None is unreadable."""

    # A deadline is a bound such as "done by 3", which says nothing against other days.
    shape: Literal["part", "span", "bound", "deadline", "point"]
    wanted: tuple[int, int] | None = None
    avoided: tuple[int, int] | None = None


class UnreadableError(ValueError):
    """The words name a time, but not one that a timetable can be held to."""


def earliest_start(text: str) -> int:
    return _minutes(text, FIRST_START)


def latest_end(text: str) -> int:
    return _minutes(text, _FIRST_END)


def _minutes(text: str, earliest: int) -> int:
    if text.casefold() == "midnight":
        return _MIDNIGHT
    try:
        return week.time_of_day(_plain(text), earliest)
    except ValueError:
        raise UserError(f"“{text}” is not a time. Write one such as 11am or 13:30.") from None


_SPELLED = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def _plain(clock: str) -> str:
    """ "seven in the evening" becomes "7pm"."""
    clock = re.sub(r" ?o'?clock|-?ish|^12 (?=noon)", "", clock.casefold()).replace("midday", "noon")
    clock = re.sub("|".join(_SPELLED), lambda found: str(_SPELLED.index(found[0]) + 1), clock)
    half = "" if re.search(r"\d ?[ap](?!t)", clock) else "am" if "morning" in clock else "pm"
    return re.sub(r" (?:in the \w+|at night)", half, clock).replace("midnight", "12am")


_CLOCK = (
    r"((?:12 )?noon|midday|midnight"
    r"|(?:(?:2[0-3]|1\d|0?\d)(?:[:.]?[0-5]\d(?= ?[ap]\.?m)|[:.][0-5]\d)?"
    rf"|(?:{'|'.join(_SPELLED)})\b)(?: ?[ap]\.?m\b\.?|[ap]\b)?(?: ?o'?clock|-?ish)?"
    r"(?: in the (?:morning|afternoon|evening)| at night)?)"
    r"(?![\w:]|[./]\d| ?(?:h|hrs?|hours?|credits?|units?|years?|students?|days?|weeks?)\b)"
)
_ABOUT = r"(?:like |about |around )?"
_BEFORE = rf"(?:before|b4|by|until|'?till?|earlier than|prior to|pre)[ -]{_ABOUT}"
_AFTER = rf"(?:after|from|past|later than|beyond)[ -]{_ABOUT}"
_STARTS = r"(?:start(?:s|ing)?|begin(?:s|ning)?) "
_ENDS = r"(?:done|out|over|home|finish\w*|end(?:s|ing)?|leave(?: campus)?)(?: for the day)? "
_TO = r" ?(?:-|–|—|to|through|thru|until|'?till?) ?"

_NAMES = "|".join(n for day in WEEKDAYS for n in week.SPELLINGS[day] if len(n) > 2)
_DAY = rf"(?:{_NAMES}|saturday|sunday|weekend|weekday)'?s?"
_SHORT_DAY = r"(?:sat|sun|tu|th|m|t|w|f)"  # These are other words too.
_ANY_DAY = rf"(?:{_DAY}|{_SHORT_DAY}|r)\b"
# Two days or more, as in "MWF" and "TuTh".
_LETTERS = r"(?=\w\w)(?!(?:mo|tu|we|th|fr|mr|wr)\b)(?:mo?)?(?:tu?)?(?:we?)?(?:th|r)?(?:fr?)?"
_EVERY_DAY = r"(?:every ?day|daily)"
# After "early", "late" or "night", any other word makes a topic, such as "early film".
_ALONE = (
    rf"(?! (?!(?:{CLASS}|starts?|or|and|no|not|only|on|please|is|are|off|free|but|except|{_DAY})\b)"
    r"\w)"
)


def _days(found: re.Match[str]) -> tuple[str, ...]:
    days: list[str] = []
    for piece in found[0].casefold().replace("'", "").split("/"):
        ends = re.findall(rf"\b{_ANY_DAY}", piece)
        if piece.startswith("week"):
            days += WEEKEND if piece.startswith("weekend") else WEEKDAYS
        elif len(ends) == 2 and not re.fullmatch(r"t\w*-(?:th\w*|r)|m-w", piece):
            days += week.days_from(*ends)
        else:  # A dash parts two days in "Tue-Thu", which is a usual pair, and in "M-W-F".
            days += [week.days_from(end, end)[0] for end in ends] or week.days(piece).split()
    return tuple(days)


def _span(found: re.Match[str]) -> Hours:
    first, last = filter(None, found.groups())
    try:
        start, end = week.span(_plain(first), _plain(last), is_24_hour=first.startswith("0"))
    except ValueError:
        start, end = earliest_start(first), latest_end(last)
        end += NOON if end <= start < end + NOON else 0  # As in "9-9".
    if start is None or end is None or end <= start:
        return Hours("span")
    return Hours("span", (start, end), (start, end))


def _before(found: re.Match[str]) -> Hours:
    """Limits hold for the whole of a class, so "starts before 10" can only be avoided."""
    starts, ends, clock = found.groups()
    wanted = None if starts else (0, latest_end(clock))
    avoided = None if ends else (0, earliest_start(clock))
    return Hours("deadline" if ends else "bound", wanted, avoided)


def _after(found: re.Match[str]) -> Hours:
    starts, ends, clock = found.groups()
    wanted = None if ends else (earliest_start(clock), _MIDNIGHT)
    avoided = None if starts else (latest_end(clock), _MIDNIGHT)
    return Hours("deadline" if starts else "bound", wanted, avoided)


def _part(pattern: str, wanted: tuple[int, int], avoided: tuple[int, int]) -> Rule:
    (start, end), (first, last) = wanted, avoided
    hours = Hours("part", (start * HOUR, end * HOUR), (first * HOUR, last * HOUR))
    return rule(Kind.HOURS, rf"(?:{pattern})(?: person| times?)?", hours)


# Words of time that no filter follows from.
_VAGUE = (
    rf"(?:at|around|about|@) ?{_CLOCK}|\d+(?::\d\d ?(?:[ap]m)?| ?[ap]m)'?s?|noon|midday|midnight",
    rf"{_STARTS}(?:no|not) later than {_CLOCK}|(?:early|mid)[ -](?:afternoon|evening)s?",
    r"(?:late|mid)[ -](?:morning|afternoon)s?|mid[ -]?week|today|tomorrow|tonight|daytime",
    r"(?:(?:during|over|after|before|around) )?(?:lunch|dinner|breakfast)(?: ?time| break| hour)?"
    rf"{_ALONE}|sleep(?:ing)? (?:in|late)|night owl|early (?:bird|riser)|(?:middle|end) of the day",
    r"back[ -]to[ -]back|(?:long |big )?(?:gaps|breaks)(?: between \w+)?",
    r"(?:once|twice) (?:a|per) week",
    r"(?:\d|an?|one|two|three|four|five|few(?:er|est)?)[ -](?:free )?days?(?!s? weekend)"
    r"(?: (?:a|per) week| week| off| free)?|days? off|every ?day|daily",
    r"(?:late|later) starts?|start(?:s|ing)? later?",
    r"(?:done|out|end|finish) (?:early|earlier|late)",
)

TIMES = [
    rule(Kind.OFF, r"(?:long|(?:3|three)[ -]day)(?= weekends?\b)"),
    rule(Kind.DAYS, r"(?:(?<=long )|(?<=[ -]day ))weekends?", ("Fri", *WEEKEND)),
    rule(Kind.DAYS, rf"{_ANY_DAY}(?:(?:{_TO}|/){_ANY_DAY})+|{_DAY}|{_LETTERS}(?<=\w)", _days),
    rule(
        Kind.DAYS,
        rf"(?:(?<=\d )|(?<=[ap]m )|(?<=noon )){_EVERY_DAY}"
        rf"|{_EVERY_DAY}(?= {_BEFORE}| {_AFTER}| \d)",
        DAYS,
    ),
    rule(Kind.DAYS, _SHORT_DAY, _days, is_weak=True),
    rule(
        Kind.HOURS,
        rf"between {_CLOCK}(?: and | & |{_TO}){_CLOCK}|(?:from )?{_CLOCK}{_TO}{_CLOCK}",
        _span,
    ),
    rule(Kind.HOURS, rf"(?:({_STARTS})|({_ENDS}))?{_BEFORE}{_CLOCK}", _before),
    rule(Kind.HOURS, rf"()({_ENDS})at {_CLOCK}", _before),
    rule(
        Kind.HOURS,
        rf"(?:by )?()(){_CLOCK} (?:(?:or|and) (?:earlier|before(?! \d))|at the latest)",
        _before,
    ),
    rule(Kind.HOURS, rf"(?:({_STARTS})|({_ENDS}))?{_AFTER}{_CLOCK}(?: on(?:wards?|$))?", _after),
    rule(
        Kind.HOURS,
        rf"(?:{_STARTS})?(?:at )?()(){_CLOCK} "
        r"(?:(?:or|and) (?:later|after(?! \d))|onwards?|at the earliest)",
        _after,
    ),
    # One who wants no 9ams wants no 8ams either.
    rule(
        Kind.HOURS,
        r"(?:at )?([6-9]|10)(?:(?::?[0-5]\d)? ?a\.?m\.?'?s?|:[0-5]\d'?s|'?s)",
        lambda found: Hours("point", avoided=(0, (int(found[1]) + 1) * HOUR)),
    ),
    _part(rf"early mornings?|early{_ALONE}|early in the (?:morning|day)", (0, 11), (0, 10)),
    _part(r"mornings?", (0, 12), (0, 12)),
    _part(r"afternoons?", (12, 18), (12, 17)),
    _part(rf"evenings?|(?:late )?nights?{_ALONE}|late{_ALONE}|late in the day", (17, 24), (18, 24)),
    *(rule(Kind.HOURS, pattern, Hours("point")) for pattern in _VAGUE),
    # Whatever someone has on a Tuesday, they are busy with it.
    rule(
        Kind.BUSY,
        r"(?:i(?: also)?(?: have|'?ve got| got| have got)|got)"
        r"(?! (?:to|no|nothing|time|room|space|a gap)\b)"
        rf"(?: (?!free|off|open|{_DAY})[a-z'-]+){{1,4}}?"
        rf"(?= (?:{_DAY}|{_LETTERS}(?<=\w)\b|(?:morning|afternoon|evening)s?\b"
        rf"|(?:from |between )?\d|{_BEFORE}|{_AFTER}))",
    ),
]


@dataclass
class Stretch:
    """Some days, some hours, or some hours of some days."""

    first: Kind
    days: list[str] = field(default_factory=list)
    hours: list[Hours] = field(default_factory=list)
    ranges: list[tuple[int, int]] = field(default_factory=list)

    @property
    def minutes(self) -> Week:
        days = tuple(self.days) or DAYS
        return minutes_of(Span(days, *each) for each in self.ranges or [(0, _MIDNIGHT)])


class Item(NamedTuple):
    """A member of a list, with the AND, OR or COMMA before it if there is one."""

    joiner: Kind | None
    token: Token


def stretches(items: Sequence[Item], is_wanted: bool) -> list[Stretch]:
    """ "Tue or Thu afternoons" is one, and "mornings or Fridays" is two."""
    found: list[Stretch] = []
    for at, (joiner, token) in enumerate(items):
        if not found or _starts_another(found[-1], items, at):
            found.append(Stretch(token.kind))
        stretch = found[-1]
        if token.kind == Kind.DAYS:
            stretch.days += token.value
        else:
            _add_hours(stretch, token.value, joiner, is_wanted)
    return found


def _starts_another(stretch: Stretch, items: Sequence[Item], at: int) -> bool:
    previous, (joiner, token) = items[at - 1].token, items[at]
    is_paired_with_next = any(
        not each.joiner and each.token.kind != token.kind for each in items[at + 1 : at + 2]
    )
    if token.kind != previous.kind:
        return bool(joiner) or token.kind == stretch.first
    if token.kind == Kind.DAYS:  # In "no Mondays or Friday mornings", Monday goes whole.
        is_unlike = is_plural(previous) and not is_plural(token)
        return is_paired_with_next and (is_unlike or bool(stretch.hours))
    return bool(joiner and stretch.days) and token.value.shape != previous.value.shape


def is_plural(days: Token) -> bool:
    return days.text.casefold().endswith("days")


def _add_hours(stretch: Stretch, hours: Hours, joiner: Kind | None, is_wanted: bool) -> None:
    own = hours.wanted if is_wanted else hours.avoided
    if own is None:
        raise UnreadableError
    shapes = {hours.shape, *(each.shape for each in stretch.hours[-1:])}
    are_bounds = shapes <= {"bound", "deadline"}
    narrows = (not joiner and len(shapes) > 1) or (are_bounds and joiner != Kind.OR)
    stretch.hours.append(hours)
    if narrows and stretch.ranges:
        start, end = stretch.ranges[-1]
        shared = max(start, own[0]), min(end, own[1])
        if shared[0] < shared[1]:
            stretch.ranges[-1] = shared
            return
        if not are_bounds:
            raise UnreadableError
    stretch.ranges.append(own)
