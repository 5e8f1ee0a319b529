"""A CSV, TSV, JSON file or workbook as grids of text, whose meaning is not yet known."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import batched, chain

from db import limits
from db.errors import SourceError
from db.ingest.files import File
from db.ingest.workbooks import sheets_as_csv

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_DELIMITERS = ",;\t|"
_LINES_AT_ONCE = 50

Rows = Iterator[list[str]]

csv.field_size_limit(limits.CELL_CHARACTERS)


@dataclass(frozen=True)
class Grid:
    name: str
    rows: Callable[[], Rows]  # From the top, each time.
    lines: int  # No fewer than its rows.
    sheet_name: str = ""
    is_nested: bool = False  # Its first row is the header, and holds paths.


def sheets(file: File) -> list[list[Grid]]:
    """For each sheet, the ways to read it. The header will show which delimiter is right."""
    if file.suffix in _WORKBOOKS or file.data.startswith(b"PK\x03\x04"):
        return [[grid] for grid in _workbook(file)]
    if (document := file.json) is not None:
        return [[_flattened(file, document)]]
    lines = max(file.data.count(b"\n"), file.data.count(b"\r")) + 1
    return [[Grid(file.name, partial(_delimited, file, mark), lines) for mark in _DELIMITERS]]


def _delimited(file: File, delimiter: str) -> Rows:
    lines = chain.from_iterable(_lines(file))
    number = 1
    try:
        rows = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
        for row in rows:
            yield row
            number += 1
    except csv.Error as error:
        cause = (
            f"a cell is over the limit of {limits.CELL_CHARACTERS:,} characters, or its quotation "
            "mark is never closed"
            if "limit" in str(error)
            else 'a quotation mark is out of place; inside a quoted cell, write it twice ("")'
        )
        raise SourceError(f"{file.name} row {number}: {cause}") from None


def _lines(file: File) -> Iterator[tuple[str, ...]]:
    text = io.TextIOWrapper(io.BytesIO(file.decoded.utf8), "utf-8", newline="")
    for lines in batched(
        iter(partial(text.readline, limits.LINE_CHARACTERS), ""), _LINES_AT_ONCE, strict=False
    ):
        if max(map(len, lines)) == limits.LINE_CHARACTERS:
            most = f"{limits.LINE_CHARACTERS:,} characters"
            raise SourceError(f"{file.name}: a line is over the limit of {most}")
        yield lines


def _flattened(file: File, document: object) -> Grid:
    from db.ingest.nested import flattened  # pandas is slow to import, and few files need it.

    try:
        rows = list(flattened(document))
    except SourceError as error:
        raise SourceError(f"{file.name}: {error}") from None
    if not rows[0]:
        raise SourceError(f"{file.name}: the JSON holds no data")
    return Grid(file.name, partial(iter, rows), len(rows), is_nested=True)


def _workbook(file: File) -> list[Grid]:
    try:
        filled = sheets_as_csv(file.data)
    except SourceError as error:
        raise SourceError(f"{file.name}: {error}") from None
    if not filled:
        raise SourceError(f"{file.name}: the workbook is empty")
    grids = []
    for name, text in filled.items():
        shown = f"{file.name} sheet {name}" if len(filled) > 1 else file.name
        rows = partial(_delimited, File(shown, text, stated_encoding="utf-8"), ",")
        grids.append(Grid(shown, rows, text.count(b"\n"), name))
    return grids
