"""Each row's term: from its cells or its code, the admin, or the name of its sheet or file."""

import re
from collections.abc import Collection, Mapping, Sequence

from db.ingest import cells
from db.ingest.columns import CERTAIN, LIKELY, Column, Sample, like, likely, mostly
from db.ingest.fields.term_clues import (
    When,
    among_other_words,
    code_parts,
    decode,
    in_name,
    is_term,
    read_when,
)
from db.ingest.headers import header_words
from db.ingest.tables import SourceTable
from db.ingest.term_names import SEASON_OF, SEASON_WORDS, season_named
from db.schema.keys import words
from db.schema.terms import term_name

_MOST_UNREAD = 0.1
_FEWEST_TO_ASK = 10


_SEASONS = mostly(lambda text: not SEASON_OF.keys().isdisjoint(words(text)))
_YEAR = like(r"(?i)(AY ?)?'?\d\d(\d\d)?( ?[-–/] ?\d\d(\d\d)?)?(\.0)?")


def are_terms(values: Sequence[str]) -> bool:
    """Beyond doubt: F01 may be a section, and 2024 a course's number."""
    return mostly(lambda t: bool(re.match(r"(?i)(?=.*[a-z]{2}).{4,150}$", t)) and is_term(t), 0.9)(
        values
    )


def _term_fit(values: Sample) -> float:
    """A whole term is better than a season, which is better than a code."""
    if mostly(values.header.hints.term_codes.__contains__, 0.1)(values):
        return 4
    if mostly(read_when)(values) and not _YEAR(values):
        return 3
    return 2 if _SEASONS(values) else 0.5


def _looks_like_terms(values: Sample) -> float:
    if values.filled < 0.5:
        return 0
    is_stated = mostly(values.header.hints.term_codes.__contains__)(values)
    if is_stated or are_terms(values) or like(f"(?i){SEASON_WORDS}", 1)(values):
        return CERTAIN
    return LIKELY if like(r"\d{4,6}|[A-Z]{1,2}\d{2,4}|\d{2,4}[A-Z]{1,2}", 0.9)(values) else 0


TERM = Column(
    "term",
    "semester, quarter, year term, year semester, year quarter, academic period, season, period, "
    "session, strm, trimester, teaching period",
    fits=_term_fit,
    extras="name description code id academic enrolled course class offered taught and long short",
    looks=_looks_like_terms,
    keywords="term semester quarter",
    never="first last effective admit graduation start end next typically usually part",
    labels=True,
)
COLUMNS = (
    TERM,
    Column(
        "year",
        "calendar year, term year, academic year, school year, ay",
        fits=_YEAR,
        extras="course semester",
        looks=likely(like(r"(19|20)\d\d([-–/]\d{2,4})?", 0.9)),
        keywords="year",
        never="first last effective admit graduation",
    ),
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
    seasons = _numbered_by_its_header(table) | seasons
    only_year = "" if year in table else _year_outside_the_rows(table)
    texts = {
        (part, own): _with_year(seasons.get(part, part), own or only_year, year)
        for part, own in pairs
    }
    if "term" not in table and not fallback.term:  # Then a year is all that tells classes apart.
        texts = {
            pair: text if is_term(text := pair[1].removesuffix(".0")) else "" for pair in pairs
        }
    _ask_which_year(table, pairs)
    unread = {text for text in texts.values() if text and not is_term(text)}
    unread |= table.hints.term_codes.keys() & set(texts.values())  # What the admin stated wins.
    decoded = decode(table, unread, set(texts.values()) - {""}, fallback) if unread else {}
    decoded = among_other_words(unread, is_planned) | decoded
    if decoded:
        first = min(decoded)
        table.meanings["term"] = f"where {first} is {term_name(decoded[first].term)}"
    elif fallback.term and "" in texts.values():
        table.remarks.append(f"The term is {term_name(fallback.term)}, from {source}.")
    elif not any(texts.values()) and "date" not in table:
        table.remarks.append("It names no term. If its rows are all of one, give --term.")
    if _asks_about_codes(table, unread - decoded.keys(), year, texts):
        return [When()] * len(table)

    def parse(*pair: str) -> When:
        text = texts[pair[0], pair[1]]
        when = decoded.get(text) or read_when(text) if text else fallback
        if when.term:
            cells.check_term(when.term, is_planned)
        return when

    if "term" not in table and not any(texts.values()):
        try:
            return [parse(*pair) for pair in list(pairs)[:1]] * len(table)
        except ValueError as error:
            table.refuse(f"the term is taken from {source}; {error}")
    return table.read(parse, "term", year)


def _numbered_by_its_header(table: SourceTable) -> dict[str, str]:
    """A 1 under "Semester" is Semester 1, as the campus calls it. Under "Term" it is a code."""
    said, numbers = header_words(table.titles.get("term", "")), table.distinct("term").keys()
    for kind in ("semester", "trimester"):
        if kind in said and numbers <= {"1", "2", "3"}:
            return {number: f"{kind} {number}" for number in numbers}
    return {}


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
        table.ask(
            doubt, "column", *(f"{title}={name}" for name in ("fall_year", "spring_year", "year"))
        )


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


def _year_outside_the_rows(table: SourceTable) -> str:
    """For a column of seasons or semesters alone."""
    if not mostly(lambda text: bool(season_named(text)))(list(table.distinct("term"))):
        return ""
    name = table.hints.term or table.place.grid.name.rpartition("/")[2]
    years = re.findall(r"(?<!\d)(?:19|20)\d\d(?:[-_/](?:20)?\d\d)?(?![\d-]?\d)", name)
    return years[0].replace("_", "-") if len(years) == 1 else ""


def _asks_about_codes(
    table: SourceTable, codes: set[str], year: str, texts: Mapping[tuple[str, str], str]
) -> bool:
    """A stray cell is a bad row. Many are a way of writing terms, and would be whole terms lost."""
    if not codes:
        return False
    rows = sum(
        texts[pair] in codes for pair in zip(table.text("term"), table.text(year), strict=True)
    )
    if 2 * rows <= len(table) and rows < max(_FEWEST_TO_ASK, _MOST_UNREAD * len(table)):
        return False
    title, shown = table.titles["term"], ", ".join(sorted(codes)[:8])
    doubt = f"nothing says which term is meant by {shown} in “{title}”"
    beside_years = {pair[0] for pair, text in texts.items() if text in codes and text != pair[0]}
    if len(set(texts.values())) == 1:
        example = "SEASON YEAR"
    elif beside_years:
        example = ", ".join(f"{code}=SEASON" for code in sorted(beside_years)[:6])
    else:
        one_each = {(code_parts(code) or (0, code))[1:]: code for code in sorted(codes)}
        example = ", ".join(f"{code}=SEASON YEAR" for code in list(one_each.values())[:6])
        doubt += "; one code of each season is enough"
    table.ask(doubt, "term", example=example)
    return True
