"""Terms that are not written plainly: in a name, among other words, or as a campus's code."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from db.ingest import cells
from db.ingest.columns import mostly
from db.ingest.tables import SourceTable
from db.ingest.term_names import SEASON_OF, SEASON_WORDS, parse_term, session_of
from db.schema.terms import season_of, term_of, year_of, years_later

# In a name, January is more often the date of the export than a term.
_SEASON = "|".join(sorted(SEASON_OF.keys() - {"january", "jan", "j"}, key=len, reverse=True))
_YEARS = r"(?:19|20)\d\d(?:[_ -](?:20)?\d\d(?![\d_-]\d))?"
_NUMBERED = r"(?:s|sem|semester|t|term|trimester)[ _]?[1-3]"
_IN_A_NAME = re.compile(
    rf"(?<![a-z0-9])(?:(?:{_SEASON})[ _-]?(?:(?:i+|[1-3ab])[ _-])?{_YEARS}"
    rf"|(?:{SEASON_WORDS})[ _'-]+\d\d|(?:{_SEASON}|s[1-3])\d\d)(?!\d)"
    rf"|(?<![0-9])(?:{_YEARS}[ _-]?|\d\d)(?:{_SEASON})(?![a-z])"
    rf"|(?<![a-z0-9])(?:{_NUMBERED}[ _-]{_YEARS}|{_YEARS}[ _-]?{_NUMBERED})(?![a-z0-9])"
)
_SPELLED_OUT = re.compile(
    rf"(?i)\b(?:(?:{SEASON_WORDS})(?: (?:semester|quarter|term|i+|[1-3ab]))? "
    rf"(?:19|20)\d\d(?:-\d\d)?|(?:19|20)\d\d (?:{SEASON_WORDS}))\b"
)
_IN_A_CODE = re.compile(r"(?:1|2?)((?:19|20)\d\d|\d\d)(\w{1,2})|([A-Za-z]+) ?(\d\d|\d{4})")
_SEASON_STARTING_IN = {1: "spring", 2: "spring", 5: "summer", 6: "summer", 8: "fall", 9: "fall"}


class When(NamedTuple):
    term: int = 0
    session: str = ""


def read_when(text: str) -> When:
    """It may stand among other words, as in "2248 - Fall 2024 (View Only)"."""
    try:
        return When(parse_term(text), session_of(text))
    except ValueError:
        if len(spelled_out := set(_SPELLED_OUT.findall(text))) != 1:
            raise
        return When(parse_term(*spelled_out), session_of(*spelled_out))


def is_term(text: str) -> bool:
    return bool(mostly(read_when)([text]))


def in_name(name: str) -> When | None:
    """The term in a file's name or a caption. One that spans several gives the unknown term."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name).casefold()
    plain = re.sub(
        r"[ _](semester|quarter|term|session)(?![a-z]|[ _]?[1-3]\b|[ _]?[1-3]_)", "", spaced
    )
    found = [read_when(text) for text in _IN_A_NAME.findall(plain) if is_term(text)]
    if not found:
        return None
    years = map(int, re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", plain))
    is_range = len(set(found)) > 1 or any(abs(y - year_of(found[0].term)) > 1 for y in years)
    return When() if is_range else found[0]


def decode(
    table: SourceTable, codes: set[str], everything: set[str], fallback: When
) -> dict[str, When]:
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
                        term=years_later(when.term, parts[0] + shift - year_of(when.term))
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


def _by_first_days(table: SourceTable, codes: Collection[str]) -> dict[str, When]:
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


def among_other_words(texts: Collection[str], is_planned: bool) -> dict[str, When]:
    """A campus's own periods, such as "2024 Hexamester 3", are sessions of their season or year."""
    found = {}
    for text in texts:
        years = re.findall(r"(?<!\d)(?:19|20)\d\d(?![\d/-])", text)
        seasons = re.findall(rf"(?i)\b(?:{SEASON_WORDS})\b", text)
        # A class that is planned for a whole year would meet in each of its terms.
        is_placed = len(seasons) == 1 or not (seasons or is_planned)
        if len(years) == 1 and is_placed and re.search(r"[^\W\d_]{4}|\b[A-Z]+\d\b", text):
            rest = re.sub("|".join([*years, *seasons]), "", text)
            with suppress(ValueError):
                found[text] = When(parse_term(" ".join([*seasons, *years])), cells.line(rest)[:40])
    return found
