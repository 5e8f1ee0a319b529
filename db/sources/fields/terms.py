"""Each row's term: from its cells, the admin, or the name of its sheet or file."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from db.schema.terms import (
    SEASON_OF,
    SEASON_WORDS,
    parse_term,
    season_of,
    session_of,
    term_name,
    term_of,
    year_of,
)
from db.schema.text import words
from db.sources import cells
from db.sources.columns import Column, like, mostly
from db.sources.tables import Table

_SEASON = "|".join(sorted(SEASON_OF, key=len, reverse=True))
_YEARS = r"(?:(?:19|20)\d\d(?:[_ -](?:20)?\d\d(?![\d_-]\d))?|\d\d)"
_IN_A_NAME = re.compile(
    rf"(?<![a-z0-9])(?:(?:{_SEASON})[ _-]?(?:(?:i+|[1-3ab])[ _-])?{_YEARS}|s[1-3]\d\d)(?!\d)"
    rf"|(?<![0-9]){_YEARS}[ _-]?(?:{_SEASON})(?![a-z])"
)
_SPELLED_OUT = re.compile(
    rf"(?i)\b(?:(?:{SEASON_WORDS})(?: (?:semester|quarter|term|i+|[1-3ab]))? "
    rf"(?:19|20)\d\d(?:-\d\d)?|(?:19|20)\d\d (?:{SEASON_WORDS}))\b"
)
_IN_A_CODE = re.compile(r"(1|2?)((?:19|20)\d\d|\d\d)(\w{1,2})|([A-Za-z]+) ?(\d\d|\d{4})()")
_SEASON_STARTING_IN = {1: "spring", 2: "spring", 5: "summer", 6: "summer", 8: "fall", 9: "fall"}
_MOST_UNREAD = 0.1
_FEWEST_TO_ASK = 10


class When(NamedTuple):
    term: int = 0
    session: str = ""


def _when(text: str) -> When:
    """It may stand among other words, as in "2248 - Fall 2024 (View Only)"."""
    try:
        return When(parse_term(text), session_of(text))
    except ValueError:
        if len(spelled_out := set(_SPELLED_OUT.findall(text))) != 1:
            raise
        return When(parse_term(*spelled_out), session_of(*spelled_out))


def _term_fit(values: Sequence[str]) -> float:
    """A whole term is better than a season, which is better than a code."""
    if mostly(_when)(values):
        return 3
    return 2 if mostly(lambda text: not SEASON_OF.keys().isdisjoint(words(text)))(values) else 0.5


TERM = Column(
    "term",
    "semester, quarter, year term, year semester, year quarter, academic period, season, period, "
    "session, strm, trimester, teaching period",
    fits=_term_fit,
    extras="name description code id academic enrolled course class offered taught and long short",
    last_resort=(r"^(project|survey|report|evaluation)\b", mostly(_when)),
    labels=True,
)
_YEAR = like(r"(?i)(AY ?)?'?\d\d(\d\d)?( ?[-–/] ?\d\d(\d\d)?)?(\.0)?")
COLUMNS = (
    TERM,
    Column("year", "calendar year, term year, academic year, school year, ay", fits=_YEAR),
    # For an academic year that is written as one number.
    Column("fall_year", fits=_YEAR),
    Column("spring_year", fits=_YEAR),
)


def read_terms(table: Table, is_planned: bool = False) -> list[When]:
    """`is_planned` lets in the terms to come."""
    year = next((name for name in ("fall_year", "spring_year") if name in table), "year")
    fallback, source = _outside_the_rows(table)
    pairs = set(zip(table.text("term"), table.text(year), strict=True))
    texts = {pair: _with_year(*pair, year) for pair in pairs}
    _ask_which_year(table, pairs)
    unread = {text for text in texts.values() if text and not _is_term(text)}
    unread |= table.hints.term_codes.keys() & set(texts.values())  # The admin's word wins.
    decoded = _decode(table, unread, set(texts.values()) - {""}, fallback) if unread else {}
    if decoded:
        first = min(decoded)
        table.meanings["term"] = f"where {first} is {term_name(decoded[first].term)}"
    elif fallback.term and "" in texts.values():
        table.remarks.append(f"The term is {term_name(fallback.term)}, from {source}.")
    elif not any(texts.values()):
        table.remarks.append("It names no term. If its rows are all of one, give --term.")
    _ask_about_codes(table, unread - decoded.keys(), year, texts)

    def parse(*pair: str) -> When:
        text = texts[pair[0], pair[1]]
        when = decoded.get(text) or _when(text) if text else fallback
        if when.term:
            cells.check_term(when.term, is_planned)
        return when

    if "term" not in table:
        try:
            return [parse(*pair) for pair in list(pairs)[:1]] * len(table)
        except ValueError as error:
            table.refuse(f"the term is taken from {source}; {error}")
    return table.read(parse, "term", year)


def _is_term(text: str) -> bool:
    return bool(mostly(_when)([text]))


def _with_year(season: str, year: str, kind: str) -> str:
    if cells.is_blank(season) or re.search(r"\d\d(?![ -]?[Ww])", season) or not year:
        return "" if cells.is_blank(season) else season
    year = year.removesuffix(".0")
    if kind != "year" and year.isdecimal():
        first = int(year) - (kind == "spring_year")
        year = f"{first}-{first + 1}"
    return f"{season} {year}"


def _ask_which_year(table: Table, pairs: Collection[tuple[str, str]]) -> None:
    title = table.titles.get("year", "")
    is_single = any(year.isdecimal() and season and not _is_term(season) for season, year in pairs)
    if is_single and re.match(r"(?i)acad|ay|school", title) and not table.statement("year"):
        doubt = (
            f"“{title}” gives an academic year as one number, which could be that of its fall "
            "(fall_year), of its spring (spring_year) or of the term itself (year)"
        )
        table.ask(doubt, "column", f"{title}=fall_year")


def _outside_the_rows(table: Table) -> tuple[When, str]:
    if table.hints.term:
        return _when(table.hints.term), "--term"
    grid = table.place.grid
    *folders, file = grid.name.removesuffix(f" sheet {grid.sheet_name}").split("/")
    names = {
        "the line above the header": table.place.caption,
        "the sheet's name": grid.sheet_name,
        "the file's name": file,
        "the folder's name": "".join(folders[-1:]),
    }
    for source, name in names.items():
        spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name).casefold()
        plain = re.sub(r"[ _](semester|quarter|term|session)(?![a-z])", "", spaced)
        found = {_when(text) for text in _IN_A_NAME.findall(plain) if _is_term(text)}
        if found:  # A name with two terms is a range.
            return (found.pop() if len(found) == 1 else When()), source
    return When(), ""


def _decode(table: Table, codes: set[str], everything: set[str], fallback: When) -> dict[str, When]:
    """Codes such as 202410 and 2248 differ by campus, so something must confirm each ending."""
    known = {code: _when(term) for code, term in table.hints.term_codes.items()}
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
                if (parts := _parts(code)) and parts[1:] == (_parts(example) or ())[1:]:
                    decoded[code] = when._replace(
                        term=term_of(parts[0] + shift, season_of(when.term))
                    )
    return decoded


def _parts(code: str) -> tuple[int, int, str] | None:
    """A code's year, its length, and the ending or the letters that say its season."""
    if not (match := _IN_A_CODE.fullmatch(code)):
        return None
    year = int(match[2] or match[5])
    return year + 2000 * (year < 100), len(code), (match[3] or match[4]).casefold()


def _years_off(code: str, term: int) -> int | None:
    """Some campuses number a fall by the year that follows."""
    parts = _parts(code)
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
    days: dict[str, list[str]] = {}
    for code, day in zip(table.text("term"), table.text("first_day"), strict=True):
        if code in codes and day:
            days.setdefault(code, []).append(day)
    found = {}
    for code, own in days.items():
        with suppress(ValueError, KeyError):
            usual = cells.date(max(set(own), key=own.count), day_first=False)
            term = term_of(int(usual[:4]), _SEASON_STARTING_IN[int(usual[5:7])])
            if _years_off(code, term) is not None:
                found[code] = When(term)
    return found


def _lone_s(codes: Collection[str], everything: Collection[str]) -> dict[str, When]:
    """S26 is whichever of spring and summer the column has no other name for."""
    named = {season_of(_when(text).term) for text in everything if _is_term(text)}
    if ("summer" in named and "spring" not in named) or named == {"fall"}:
        spelled = {code: re.sub(r"(?i)(?<![a-z])s(?![a-z])", " spring ", code) for code in codes}
        return {code: _when(text) for code, text in spelled.items() if _is_term(text)}
    return {}


def _ask_about_codes(
    table: Table, codes: set[str], year: str, texts: Mapping[tuple[str, str], str]
) -> None:
    """A stray cell is a bad row. Many are a way of writing terms, and would be whole terms lost."""
    if not codes:
        return
    rows = sum(
        texts[pair] in codes for pair in zip(table.text("term"), table.text(year), strict=True)
    )
    if 2 * rows <= len(table) and rows < max(_FEWEST_TO_ASK, _MOST_UNREAD * len(table)):
        return
    title, shown = table.titles["term"], ", ".join(sorted(codes)[:8])
    doubt = f"nothing says which term is meant by {shown} in “{title}”"
    if len(set(texts.values())) == 1:
        table.ask(doubt, "term", "Fall 2024")
    one_each = {(_parts(code) or (0, code))[1:]: code for code in sorted(codes)}
    example = ", ".join(f"{code}=SEASON YEAR" for code in list(one_each.values())[:6])
    table.ask(f"{doubt}; one code of each season is enough", "term", example)
