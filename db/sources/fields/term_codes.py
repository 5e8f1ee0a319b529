"""Term codes, such as Banner's and PeopleSoft's."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress

from db.schema.terms import SEASON_OF, season_of, term_of, year_of
from db.sources import cells
from db.sources.fields.term_text import When, is_term, read_when
from db.sources.tables import Table

_IN_A_CODE = re.compile(r"(?:1|2?)((?:19|20)\d\d|\d\d)(\w{1,2})|([A-Za-z]+) ?(\d\d|\d{4})")
_SEASON_STARTING_IN = {1: "spring", 2: "spring", 5: "summer", 6: "summer", 8: "fall", 9: "fall"}


def decode(table: Table, codes: set[str], everything: set[str], fallback: When) -> dict[str, When]:
    """Codes such as 202410 and 2248 differ by campus, so something must confirm each ending."""
    known = {
        code: read_when(term) for code, term in table.hints.term_codes.items() if is_term(term)
    }
    if len(everything) == 1 and fallback.term:
        (code,) = codes
        is_season = season_of(fallback.term) == SEASON_OF.get(code.casefold())
        if table.hints.term or is_season or _years_off(code, fallback.term) is not None:
            known.setdefault(code, fallback)
    known = _by_first_days(table, codes) | _by_months(codes) | _lone_s(codes, everything) | known
    decoded = {code: known[code] for code in codes & known.keys()}
    for example, when in known.items():
        if (shift := _years_off(example, when.term)) is not None:
            for code in codes - decoded.keys():
                if (parts := code_parts(code)) and parts[1:] == (code_parts(example) or ())[1:]:
                    decoded[code] = when._replace(
                        term=term_of(parts[0] + shift, season_of(when.term))
                    )
    return decoded


def code_parts(code: str) -> tuple[int, int, str] | None:
    """A code's year, its length, and the ending or the letters that say its season."""
    if not (match := _IN_A_CODE.fullmatch(code)):
        return None
    leading_year, ending, letters, trailing_year = match.groups()
    year = int(leading_year or trailing_year)
    if year < 100:
        year += 2000
    return year, len(code), (ending or letters).casefold()


def _years_off(code: str, term: int) -> int | None:
    """Some campuses number a fall by the year that follows."""
    parts = code_parts(code)
    return year_of(term) - parts[0] if parts and abs(year_of(term) - parts[0]) <= 1 else None


def _by_months(codes: Collection[str]) -> dict[str, When]:
    """202401, 202405 and 202408 confirm each other: they are the months in which terms start."""
    months = {code: int(code[4:]) for code in codes if re.fullmatch(r"(19|20)\d\d-?\d\d", code)}
    seasons = {code: _SEASON_STARTING_IN.get(abs(month), "") for code, month in months.items()}
    if (
        len(months) < len(codes)
        or "" in seasons.values()
        or not {"spring", "fall"} <= {*seasons.values()}
    ):
        return {}
    return {code: When(term_of(int(code[:4]), season)) for code, season in seasons.items()}


def _by_first_days(table: Table, codes: Collection[str]) -> dict[str, When]:
    days: dict[str, Counter[str]] = defaultdict(Counter)
    for code, day in zip(table.text("term"), table.text("first_day"), strict=True):
        if code in codes and day:
            days[code][day] += 1
    found = {}
    for code, own in days.items():
        with suppress(ValueError, KeyError):
            usual = cells.date(own.most_common(1)[0][0], day_first=False)
            term = term_of(int(usual[:4]), _SEASON_STARTING_IN[int(usual[5:7])])
            if _years_off(code, term) is not None:
                found[code] = When(term)
    return found


def _lone_s(codes: Collection[str], everything: Collection[str]) -> dict[str, When]:
    """S26 is whichever of spring and summer the column has no other name for."""
    named = {season_of(read_when(text).term) for text in everything if is_term(text)}
    if ("summer" in named and "spring" not in named) or named == {"fall"}:
        spelled = {code: re.sub(r"(?i)(?<![a-z])s(?![a-z])", " spring ", code) for code in codes}
        return {code: read_when(text) for code, text in spelled.items() if is_term(text)}
    return {}
