"""Each row's term: from its cells or its code, the admin, or the name of its sheet or file."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from db.ingest import cells
from db.ingest.columns import Column, like, mostly
from db.ingest.tables import SourceTable
from db.ingest.term_names import SEASON_OF, SEASON_WORDS, parse_term, session_of
from db.schema.keys import words
from db.schema.terms import season_of, term_name, term_of, year_of, years_later

# In a name, January is more often the date of the export than a term.
_SEASON = "|".join(sorted(SEASON_OF.keys() - {"january", "jan", "j"}, key=len, reverse=True))
_YEARS = r"(?:19|20)\d\d(?:[_ -](?:20)?\d\d(?![\d_-]\d))?"
_IN_A_NAME = re.compile(
    rf"(?<![a-z0-9])(?:(?:{_SEASON})[ _-]?(?:(?:i+|[1-3ab])[ _-])?{_YEARS}"
    rf"|(?:{SEASON_WORDS})[ _'-]+\d\d|(?:{_SEASON}|s[1-3])\d\d)(?!\d)"
    rf"|(?<![0-9])(?:{_YEARS}[ _-]?|\d\d)(?:{_SEASON})(?![a-z])"
)
_SPELLED_OUT = re.compile(
    rf"(?i)\b(?:(?:{SEASON_WORDS})(?: (?:semester|quarter|term|i+|[1-3ab]))? "
    rf"(?:19|20)\d\d(?:-\d\d)?|(?:19|20)\d\d (?:{SEASON_WORDS}))\b"
)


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
    plain = re.sub(r"[ _](semester|quarter|term|session)(?![a-z])", "", spaced)
    found = [read_when(text) for text in _IN_A_NAME.findall(plain) if is_term(text)]
    if not found:
        return None
    years = map(int, re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", plain))
    is_range = len(set(found)) > 1 or any(abs(y - year_of(found[0].term)) > 1 for y in years)
    return When() if is_range else found[0]


_IN_A_CODE = re.compile(r"(?:1|2?)((?:19|20)\d\d|\d\d)(\w{1,2})|([A-Za-z]+) ?(\d\d|\d{4})")
_SEASON_STARTING_IN = {1: "spring", 2: "spring", 5: "summer", 6: "summer", 8: "fall", 9: "fall"}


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


_MOST_UNREAD = 0.1
_FEWEST_TO_ASK = 10


def _term_fit(values: Sequence[str]) -> float:
    """A whole term is better than a season, which is better than a code."""
    if mostly(read_when)(values):
        return 3
    return 2 if mostly(lambda text: not SEASON_OF.keys().isdisjoint(words(text)))(values) else 0.5


TERM = Column(
    "term",
    "semester, quarter, year term, year semester, year quarter, academic period, season, period, "
    "session, strm, trimester, teaching period",
    fits=_term_fit,
    extras="name description code id academic enrolled course class offered taught and long short",
    last_resort=(r"^(project|survey|report|evaluation)\b", mostly(read_when)),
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


def read_terms(table: SourceTable, is_planned: bool = False) -> list[When]:
    """`is_planned` lets in the terms to come."""
    year = next((name for name in ("fall_year", "spring_year") if name in table), "year")
    fallback, source = _outside_the_rows(table)
    pairs = set(zip(table.text("term"), table.text(year), strict=True))
    seasons = {code: name for code, name in table.hints.term_codes.items() if not is_term(name)}
    texts = {pair: _with_year(seasons.get(pair[0], pair[0]), pair[1], year) for pair in pairs}
    _ask_which_year(table, pairs)
    unread = {text for text in texts.values() if text and not is_term(text)}
    unread |= table.hints.term_codes.keys() & set(texts.values())  # What the admin stated wins.
    decoded = decode(table, unread, set(texts.values()) - {""}, fallback) if unread else {}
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
        when = decoded.get(text) or read_when(text) if text else fallback
        if when.term:
            cells.check_term(when.term, is_planned)
        return when

    if "term" not in table:
        try:
            return [parse(*pair) for pair in list(pairs)[:1]] * len(table)
        except ValueError as error:
            table.refuse(f"the term is taken from {source}; {error}")
    return table.read(parse, "term", year)


def _with_year(season: str, year: str, kind: str) -> str:
    if cells.is_blank(season) or re.search(r"\d\d(?![ -]?[Ww])", season) or not year:
        return "" if cells.is_blank(season) else season
    year = year.removesuffix(".0")
    if kind != "year" and year.isdecimal():
        first = int(year) - (kind == "spring_year")
        year = f"{first}-{first + 1}"
    return f"{season} {year}"


def _ask_which_year(table: SourceTable, pairs: Collection[tuple[str, str]]) -> None:
    title = table.titles.get("year", "")
    is_single = any(year.isdecimal() and season and not is_term(season) for season, year in pairs)
    if is_single and re.match(r"(?i)acad|ay|school", title) and not table.statement("year"):
        doubt = (
            f"“{title}” gives an academic year as one number, which could be that of its fall "
            "(fall_year), of its spring (spring_year) or of the term itself (year)"
        )
        table.ask(doubt, "column", f"{title}=fall_year")


def _outside_the_rows(table: SourceTable) -> tuple[When, str]:
    if table.hints.term:
        return read_when(table.hints.term), "--term"
    grid = table.place.grid
    *folders, file = grid.name.removesuffix(f" sheet {grid.sheet_name}").split("/")
    names = {
        "the line above the header": table.place.caption,
        "the sheet's name": grid.sheet_name,
        "the file's name": file,
        "the folder's name": "".join(folders[-1:]),
    }
    for source, name in names.items():
        if (when := in_name(name)) is not None:
            return when, source
    return When(), ""


def _ask_about_codes(
    table: SourceTable, codes: set[str], year: str, texts: Mapping[tuple[str, str], str]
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
    beside_years = {pair[0] for pair, text in texts.items() if text in codes and text != pair[0]}
    if beside_years:
        table.ask(doubt, "term", ", ".join(f"{code}=SEASON" for code in sorted(beside_years)[:6]))
    one_each = {(code_parts(code) or (0, code))[1:]: code for code in sorted(codes)}
    example = ", ".join(f"{code}=SEASON YEAR" for code in list(one_each.values())[:6])
    table.ask(f"{doubt}; one code of each season is enough", "term", example)
