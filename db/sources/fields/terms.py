"""Each row's term: from its cells, the admin, or the name of its sheet or file."""

import re
from collections.abc import Collection, Mapping, Sequence

from db.schema.terms import (
    SEASON_OF,
    term_name,
)
from db.schema.text import words
from db.sources import cells
from db.sources.columns import Column, like, mostly
from db.sources.fields.term_codes import code_parts, decode
from db.sources.fields.term_text import When, in_name, is_term, read_when
from db.sources.tables import Table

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


def read_terms(table: Table, is_planned: bool = False) -> list[When]:
    """`is_planned` lets in the terms to come."""
    year = next((name for name in ("fall_year", "spring_year") if name in table), "year")
    fallback, source = _outside_the_rows(table)
    pairs = set(zip(table.text("term"), table.text(year), strict=True))
    seasons = {code: name for code, name in table.hints.term_codes.items() if not is_term(name)}
    texts = {pair: _with_year(seasons.get(pair[0], pair[0]), pair[1], year) for pair in pairs}
    _ask_which_year(table, pairs)
    unread = {text for text in texts.values() if text and not is_term(text)}
    unread |= table.hints.term_codes.keys() & set(texts.values())  # The admin's word wins.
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


def _ask_which_year(table: Table, pairs: Collection[tuple[str, str]]) -> None:
    title = table.titles.get("year", "")
    is_single = any(year.isdecimal() and season and not is_term(season) for season, year in pairs)
    if is_single and re.match(r"(?i)acad|ay|school", title) and not table.statement("year"):
        doubt = (
            f"“{title}” gives an academic year as one number, which could be that of its fall "
            "(fall_year), of its spring (spring_year) or of the term itself (year)"
        )
        table.ask(doubt, "column", f"{title}=fall_year")


def _outside_the_rows(table: Table) -> tuple[When, str]:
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
    beside_years = {pair[0] for pair, text in texts.items() if text in codes and text != pair[0]}
    if beside_years:
        table.ask(doubt, "term", ", ".join(f"{code}=SEASON" for code in sorted(beside_years)[:6]))
    one_each = {(code_parts(code) or (0, code))[1:]: code for code in sorted(codes)}
    example = ", ".join(f"{code}=SEASON YEAR" for code in list(one_each.values())[:6])
    table.ask(f"{doubt}; one code of each season is enough", "term", example)
