"""The terms on which a course is offered: its dates and credits, what it meets, who may enrol."""

import re
from typing import Any

from db.ingest import cells
from db.ingest.columns import WORDS, Column, like
from db.ingest.tables import SourceTable

_DATES = like(r"\d{4}-\d\d-\d\d.*|\d\d?[-/. ]\w{1,9}[-/. ]\d{2,4}.*|\w{3,9} \d\d?,? \d{4}")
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
COLUMNS = (
    CREDITS,
    Column("first_day", "start date, begin date, start, from", fits=_DATES, extras="class meeting"),
    Column("last_day", "end date, end, to", fits=_DATES, extras="class meeting"),
    Column(
        "meets",
        "degree attributes, attributes, general education, gen ed, geneds, ge, distribution, "
        "breadth, core, requirements met, satisfies, fulfills",
        requirements,
        fits=lambda values: WORDS(values) and not like(r"(?i)y|n|yes|no|true|false")(values),
        extras="course section requirements",
    ),
    Column("restrictions", "restriction, open to, eligibility", cells.title, extras="enrolled"),
)


def read_offers(table: SourceTable) -> dict[str, list[Any]]:
    written = [cells.day_and_month(t) for n in ("first_day", "last_day") for t in table.distinct(n)]
    day_first = any(pair and pair[0] > 12 for pair in written)

    def dates(*texts: str) -> list[str]:
        first, last = ("" if cells.is_blank(t) else cells.date(t, day_first)[:10] for t in texts)
        if first and last and last < first:
            raise ValueError("expected an end that is after its start")
        return [first, last]

    spans = table.read(dates, "first_day", "last_day")
    return {
        "first_day": [span and span[0] for span in spans],
        "last_day": [span and span[1] for span in spans],
        "credits": table.values("credits", ""),
        "requirements": table.values("meets", ()),
        "restrictions": table.read(_restrictions, "restrictions", "description", "status"),
    }


def _restrictions(stated: str, description: str, status: str) -> str:
    if not cells.is_blank(stated):
        return cells.title(stated)
    is_restricted = re.search(r"(?i)(?<!not )(?<!non-)\brestricted", status)
    by_status = "Restricted" if is_restricted else ""
    return stated_restriction(description) or by_status
