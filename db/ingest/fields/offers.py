"""The terms on which a course is offered: its credits and seats, what it meets, who may enrol."""

import re
from collections import Counter
from functools import partial
from itertools import zip_longest
from typing import Any

from db.ingest import cells
from db.ingest.columns import WORDS, Column, like
from db.ingest.fields.meetings import known_kind
from db.ingest.tables import SourceTable
from db.schema.keys import words
from db.schema.meetings import ALTERNATE_WEEKS

_ALTERNATE = r"alternat\w+ weeks?|every (?:other|second) week|bi-?weekly|fortnightly"
_ARE_COUNTS = like(r"-?\d{1,4}(\.0|[,. ]\d{3})?")
_ARE_CREDITS = like(r"[\d.]{1,6}")
_ARE_CAMPUSES = like(r"\d{1,3}|.*[^\W\d_].*")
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
    *(CREDITS, MEETS, ROOM, BUILDING),
    Column("restrictions", "restriction, open to, eligibility", cells.title, extras="enrolled"),
    Column("corequisites", parse=cells.title, fits=WORDS, extras="course text"),
    Column(
        "antirequisites", "antirequisite, antireq, antireqs, exclusions, exclusion", cells.title
    ),
    Column("least_credits", "credit hours low", fits=_ARE_CREDITS),
    Column(
        "most_credits",
        "max units, max credits, max credit hours, credit hours high",
        fits=_ARE_CREDITS,
    ),
    Column(
        "campus",
        "site, cmp",
        fits=lambda values: _ARE_CAMPUSES(values) and "lecture" not in map(known_kind, values),
        extras="name description code location",
    ),
    Column(
        "capacity",
        "maximum, limit, maximum enrolled, enrolled capacity, enrolled limit, total seats",
        fits=lambda v: _ARE_COUNTS(v) or ("enrolled" in v.words and like(r"\d+ ?/ ?\d+")(v)),
        extras="class section size seats",
    ),
    Column(
        "seats",
        "seats available, available, open seats, remaining, rem, seats remaining, seats left",
        fits=_ARE_COUNTS,
        extras="enrolled",
    ),
    # Banner's own verdict. A section with free seats is closed once its cross-listing is full.
    Column("is_open", "open section, select", fits=like("(?i)true|false|C|NR|SR", least=0.6)),
    Column(
        "weeks",
        "teaching weeks, week pattern, week label, week numbers",
        fits=like(rf"(?i).*(odd|even|{_ALTERNATE}).*|all|(week )?[ab]|.*\d\D+\d.*"),
    ),
    Column(
        "linked",
        "associated class, link identifier, link id, linked section, link",
        fits=like(".{1,24}"),
    ),
    Column("link_connector", "connector", fits=like(".{1,24}")),
)


def read_offers(table: SourceTable) -> dict[str, list[Any]]:
    """The fields that are the same for each of a row's meetings."""
    seats, enrolled = (table.read(_count, name) for name in ("seats", "enrolled"))
    capacity = table.read(partial(_count, is_limit=True), "capacity")
    if "enrolled" not in table:  # It may stand before the capacity, as in "48/50".
        enrolled = table.read(lambda text: _count(text.rpartition("/")[0].strip()), "capacity")
    texts = ("corequisites", "antirequisites", "class_number")
    return {
        **{name: table.values(name, "", cells.title) for name in texts},
        "status": table.read(_status, "status", "is_open"),
        "credits": table.read(_credit_range, "credits", "least_credits", "most_credits"),
        "campus": _spelled_one_way(table.values("campus", "", _campus)),
        "linked": table.read(_links, "linked", "link_connector"),
        "requirements": table.values("meets", ()),
        "restrictions": table.read(_restrictions, "restrictions", "description", "status"),
        "capacity": capacity,
        "seats": list(map(_free, seats, capacity, enrolled, strict=True)),
        "weeks": table.read(_weeks_of, "weeks", "meetings"),
    }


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


def _count(text: str, is_limit: bool = False) -> int | None:
    """Seats are no reason to lose a row."""
    try:
        return (
            0
            if re.match(r"-\d", text)
            else cells.count(text.rpartition("/")[2].strip() if is_limit else text)
        )
    except ValueError:
        return None


def _free(stated: int | None, capacity: int | None, enrolled: int | None) -> int | None:
    if stated is None and capacity and enrolled is not None:
        return max(capacity - enrolled, 0)
    return stated


def _weeks(text: str) -> str:
    """As a Listing has them. Words that are not understood are kept, and mean some weeks."""
    said = cells.line(text).casefold()
    if re.fullmatch(r"all|weekly|(?:all|every|each) weeks?", said):
        return ""
    if letter := re.fullmatch(r"(?:week )?([ab])", said):
        return "odd" if letter[1] == "a" else "even"
    runs = re.findall(r"(\d+)(?: ?(?:-|–|to|through) ?(\d+))?", said)
    parity = re.search(r"\b(?:odd|even)\b", said)
    if runs and parity:
        every = (n for first, last in runs for n in range(int(first), int(last or first) + 1)[:60])
        return ", ".join(str(n) for n in every if n % 2 == (parity[0] == "odd"))
    if parity:
        return parity[0]
    if re.search(_ALTERNATE, said):
        return said if runs else ALTERNATE_WEEKS
    return ", ".join("-".join(filter(None, run)) for run in runs) or said


def _weeks_of(stated: str, meetings: str) -> str:
    """From a column of their own, or else from words beside the days: "Tue (odd weeks)"."""
    beside = re.search(rf"(?i)\b(?:(?:odd|even) weeks|{_ALTERNATE})", meetings)
    return _weeks(beside[0] if beside else "") if cells.is_blank(stated) else _weeks(stated)


def _campus(text: str) -> str:
    name = cells.title(text)
    return f"campus {name}" if name.isdigit() else name


def _spelled_one_way(names: list[str]) -> list[str]:
    """Or "North" and "north" would be two campuses."""
    usual: dict[tuple[str, ...], str] = {}
    spelled = {
        name: usual.setdefault(tuple(words(name or "")), name)
        for name, _ in Counter(names).most_common()
    }
    return list(map(spelled.__getitem__, names))


def _status(stated: str, is_open: str) -> str:
    if not cells.is_blank(stated):
        return cells.title(stated)
    return "Closed" if is_open.casefold() in ("false", "c") else ""


def _links(own: str, others: str) -> str:
    return " ".join(cells.title(text) for text in (own, others) if not cells.is_blank(text))


def _credit_range(own: str, least: str, most: str) -> str:
    """Banner gives the course's range, and beside it a section's own credits if those are fixed."""
    ends = [own, most] if cells.is_blank(least) else [least, most] if cells.is_blank(own) else [own]
    return "-".join(dict.fromkeys(credits(text) for text in ends if not cells.is_blank(text)))


def _restrictions(stated: str, description: str, status: str) -> str:
    if not cells.is_blank(stated):
        return cells.title(stated)
    is_restricted = re.search(r"(?i)(?<!not )(?<!non-)\b(?:restricted|reserved)", status)
    by_status = "Restricted" if is_restricted else ""
    return stated_restriction(description) or by_status
