"""A schedule's dates: when each class begins and ends, and which of day and month comes first."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from db.ingest import cells
from db.ingest.columns import CERTAIN, Column, like, mostly
from db.ingest.fields.meetings import DATE
from db.ingest.tables import SourceTable
from db.schema.terms import year_of

_ANY_DATE = re.compile(
    r"\w{3} \d\d [\d:]{8} \w{3,4} \d{4}"  # As Java prints one.
    r"|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ]\w{1,9}[-/. ]\d{2,4}|\w{3,9}\.? \d\d?,? \d{4}"
    r"|^[34]\d{4}(?:\.0)?$|^20\d{6}$"  # A spreadsheet's count of days, and 20270125.
)
_WITHOUT_YEARS = re.compile(r"(\d\d?/\d\d?) ?[-–] ?(\d\d?/\d\d?)")
_DATES = mostly(lambda text: bool(_ANY_DATE.search(text) or _WITHOUT_YEARS.fullmatch(text)))
_ARE_RANGES = mostly(
    lambda text: len(_ANY_DATE.findall(text)) > 1 or bool(_WITHOUT_YEARS.fullmatch(text))
)
_MONTH_FIRST_ZONES = ("America/", "US/", "Canada/", "Pacific/Honolulu", "Asia/Manila")

FIRST_DAY = Column(
    "first_day",
    "start date, begin date, start, from, dates, date range, date",
    fits=lambda values: _DATES(values) and (values.words != {"date"} or _ARE_RANGES(values)),
    extras="class meeting mm dd",
    never="exam",
    looks=lambda values: CERTAIN * (_ARE_RANGES(values) and like(".{,30}")(values)),
)
LAST_DAY = Column(
    "last_day", "end date, end, to", fits=_DATES, extras="class meeting", never="exam"
)
COLUMNS = (FIRST_DAY, LAST_DAY)


def is_day_first(table: SourceTable, zone: str) -> bool:
    """Any date of the table may show it. Where none does, the campus's time zone decides."""
    patterns = {"first_day": _ANY_DATE, "last_day": _ANY_DATE, "exams": DATE, "meetings": DATE}
    written = [
        date
        for name, pattern in patterns.items()
        for text in table.distinct(name)
        for date in pattern.findall(_WITHOUT_YEARS.sub(r"\1/00 \2/00", text))
    ]
    pairs = {date: pair for date in written if (pair := cells.day_and_month(date))}
    if any(first > 12 for first, _ in pairs.values()):
        return True
    if not pairs or any(second > 12 for _, second in pairs.values()):
        return False
    date = next(iter(pairs))
    day_first = "." in date or bool(zone and not zone.startswith(_MONTH_FIRST_ZONES))
    table.remarks.append(
        f"No date shows whether day or month comes first, so {date} is read as "
        f"{'day' if day_first else 'month'} first. If that is wrong, write them as 2026-09-30."
    )
    return day_first


def read_days(
    table: SourceTable, terms: Sequence[int | None], day_first: bool
) -> list[list[tuple[str, str]]]:
    """Each row's first and last day: once, or once for each of its meetings."""
    if any(map(_WITHOUT_YEARS.fullmatch, table.distinct("first_day"))):
        rows = zip(table.cells["first_day"], terms, strict=True)
        table.cells["first_day"] = [_with_years(text, term, day_first) for text, term in rows]

    def day(text: str) -> str:
        return "" if text.startswith("1900") else cells.date(text, day_first)[:10]  # A placeholder.

    def spans(*texts: str) -> list[tuple[str, str]]:
        firsts, lasts = ([day(each) for each in _ANY_DATE.findall(text)] for text in texts)
        if "last_day" not in table and len(firsts) > 1:
            firsts, lasts = firsts[::2], firsts[1::2]
        found = list(zip_longest(firsts, lasts, fillvalue=""))
        if any("" < last < first for first, last in found):
            raise ValueError("expected an end that is after its start")
        return found

    return table.read(spans, "first_day", "last_day")


def _with_years(text: str, term: int | None, day_first: bool) -> str:
    """Of "08/30-12/10". One that ends in an earlier month runs into the next year."""
    if not (found := _WITHOUT_YEARS.fullmatch(text)):
        return text
    if not term:
        return ""
    opens, closes = (int(each.split("/")[day_first]) for each in found.groups())
    year = year_of(term)
    return f"{found[1]}/{year} to {found[2]}/{year + (closes < opens)}"
