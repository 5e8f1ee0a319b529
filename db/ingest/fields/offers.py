"""The terms on which a course is offered: its dates and credits, what it meets, who may enrol."""

import re
from itertools import zip_longest
from typing import Any

from db.ingest import cells
from db.ingest.columns import CERTAIN, WORDS, Column, like, mostly
from db.ingest.tables import SourceTable

_DATE = re.compile(
    r"\w{3} \d\d [\d:]{8} \w{3,4} \d{4}"  # As Java prints one.
    r"|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ]\w{1,9}[-/. ]\d{2,4}|\w{3,9}\.? \d\d?,? \d{4}"
    r"|^[34]\d{4}(?:\.0)?$|^20\d{6}$"  # A spreadsheet's count of days, and 20270125.
)
_DATES = mostly(lambda text: bool(_DATE.search(text)))
_ARE_RANGES = mostly(lambda text: len(_DATE.findall(text)) > 1)
_ARE_COUNTS = like(r"-?\d{1,4}(\.0|[,. ]\d{3})?")
_RESTRICTION = re.compile(
    r"(?:^|(?<=[.:] ))(?:course )?((?:restricted|limited|open only|only open) to [^.]{3,150}"
    r"|open to [^.]{3,80}? only|[\w -]{3,40} (?:students|majors) only)",
    re.IGNORECASE,
)


def credits(text: str) -> str:
    """ "1 TO 4 hours." is "1 to 4"."""
    plain = re.sub(r"(?i) ?(credit|semester)? ?(hours?|hrs?|units?|credits?)\b\.?", "", text)
    return re.sub(r"(?<=\d)\.0+\b", "", cells.line(plain).casefold())


def requirements(text: str) -> tuple[str, ...]:
    """A comma alone does not part two, since a name may have one."""
    parts = re.split(r"[;|\n]|, and ", cells.unescaped(text).removesuffix(" course."))
    return tuple(dict.fromkeys(filter(None, map(cells.line, parts))))


def stated_restriction(text: str) -> str:
    """Who may enrol, where a description says."""
    found = _RESTRICTION.search(text) if "only" in text.casefold() or "ed to " in text else None
    return cells.line(found[1][0].upper() + found[1][1:]) if found else ""


CREDITS = Column(
    "credits",
    "credit hours, units, section credit hours, hours, min units, ects",
    credits,
    fits=like(r"\D{0,3}\d[^:]{0,30}"),
    extras="course number",
)
FIRST_DAY = Column(
    "first_day",
    "start date, begin date, start, from, dates, date range, date",
    fits=lambda values: _DATES(values) and (values.words != {"date"} or _ARE_RANGES(values)),
    extras="class meeting",
    never="exam",
    looks=lambda values: CERTAIN * (_ARE_RANGES(values) and like(".{,30}")(values)),
)
LAST_DAY = Column(
    "last_day", "end date, end, to", fits=_DATES, extras="class meeting", never="exam"
)
MEETS = Column(
    "meets",
    "degree attributes, attributes, general education, gen ed, geneds, ge, distribution, "
    "breadth, core, requirements met, satisfies, fulfills",
    requirements,
    fits=lambda values: WORDS(values) and not like(r"(?i)y|n|yes|no|true|false")(values),
    extras="course section requirements",
)
ROOM = Column(
    "room",
    "location, classroom, building room, room number, venue, facility, where, place",
    fits=like(".{1,120}"),
    extras="meeting class name id and",
)
BUILDING = Column("building", fits=like(".{1,120}"), extras="meeting code name description")
COLUMNS = (
    *(CREDITS, FIRST_DAY, LAST_DAY, MEETS, ROOM, BUILDING),
    Column("restrictions", "restriction, open to, eligibility", cells.title, extras="enrolled"),
    Column("corequisites", parse=cells.title, fits=WORDS, extras="course text"),
    Column(
        "antirequisites", "antirequisite, antireq, antireqs, exclusions, exclusion", cells.title
    ),
    Column("campus", fits=WORDS, extras="name description code"),
    Column(
        "capacity",
        "maximum, limit, maximum enrolled, enrolled capacity, enrolled limit, total seats",
        fits=_ARE_COUNTS,
        extras="class section size seats",
    ),
    Column(
        "seats",
        "seats available, available, open seats, remaining, rem, seats remaining, seats left",
        fits=_ARE_COUNTS,
        extras="enrolled",
    ),
    Column(
        "weeks",
        "teaching weeks, week pattern, week label, week numbers",
        fits=like(r"(?i)odd.*|even.*|all|.*\d\D+\d.*"),
    ),
    Column(
        "linked",
        "associated class, link identifier, link id, linked section, link",
        fits=like(".{1,24}"),
    ),
)


def read_offers(table: SourceTable) -> dict[str, list[Any]]:
    """The fields that are the same for each of a row's meetings."""
    capacity, seats, enrolled = (table.read(_count, n) for n in ("capacity", "seats", "enrolled"))
    texts = ("corequisites", "antirequisites", "campus", "status", "linked", "class_number")
    return {
        **{name: table.values(name, "", cells.title) for name in texts},
        "credits": table.values("credits", ""),
        "requirements": table.values("meets", ()),
        "restrictions": table.read(_restrictions, "restrictions", "description", "status"),
        "capacity": capacity,
        "seats": list(map(_free, seats, capacity, enrolled, strict=True)),
        "weeks": table.values("weeks", "", _weeks),
    }


def read_days(table: SourceTable) -> list[list[tuple[str, str]]]:
    """Each row's first and last day: once, or once for each of its meetings."""
    written = [
        d for n in ("first_day", "last_day") for t in table.distinct(n) for d in _DATE.findall(t)
    ]
    day_first = any(pair and pair[0] > 12 for pair in map(cells.day_and_month, written))

    def day(text: str) -> str:
        return "" if text.startswith("1900") else cells.date(text, day_first)[:10]  # A placeholder.

    def spans(*texts: str) -> list[tuple[str, str]]:
        firsts, lasts = ([day(each) for each in _DATE.findall(text)] for text in texts)
        if "last_day" not in table and len(firsts) > 1:
            firsts, lasts = firsts[::2], firsts[1::2]
        found = list(zip_longest(firsts, lasts, fillvalue=""))
        if any("" < last < first for first, last in found):
            raise ValueError("expected an end that is after its start")
        return found

    return table.read(spans, "first_day", "last_day")


def read_rooms(table: SourceTable) -> list[list[str]]:
    """Each row's room, with its building: once, or once for each of its meetings."""

    def rooms(*texts: str) -> list[str]:
        parts = zip_longest(*(re.split("[;|\n]", text) for text in texts), fillvalue="")
        known = ([cells.title(t) for t in pair if not cells.is_blank(t.strip())] for pair in parts)
        return [
            " ".join(pair[1:] if pair[0] in pair[-1] else pair) or pair[0] if pair else ""
            for pair in known
        ]

    return table.read(rooms, "building", "room")


def _count(text: str) -> int | None:
    """Seats are no reason to lose a row."""
    try:
        return 0 if re.match(r"-\d", text) else cells.count(text)
    except ValueError:
        return None


def _free(stated: int | None, capacity: int | None, enrolled: int | None) -> int | None:
    if stated is None and capacity and enrolled is not None:
        return max(capacity - enrolled, 0)
    return stated


def _weeks(text: str) -> str:
    said = cells.line(text).casefold()
    parity = re.match("odd|even", said)
    return (
        parity[0]
        if parity
        else ", ".join(re.findall(r"\d+(?:-\d+)?", re.sub(" ?[-–] ?", "-", said)))
    )


def _restrictions(stated: str, description: str, status: str) -> str:
    if not cells.is_blank(stated):
        return cells.title(stated)
    is_restricted = re.search(r"(?i)(?<!not )(?<!non-)\brestricted", status)
    by_status = "Restricted" if is_restricted else ""
    return stated_restriction(description) or by_status
