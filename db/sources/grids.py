"""A CSV, TSV or workbook as grids of text, before anything is known of what the cells mean."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from db import limits
from db.errors import SourceError
from db.sources.files import File

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_LAST_CELL = re.compile(rb'<dimension ref="[A-Z0-9]+:([A-Z]{1,3})([0-9]{1,7})"')
_DELIMITERS = ",;\t|"

Rows = Iterator[list[str]]

csv.field_size_limit(limits.CELL_CHARACTERS)


@dataclass(frozen=True)
class Grid:
    name: str
    rows: Callable[[], Rows]  # From the top, each time.
    lines: int  # No fewer than its rows.
    sheet_name: str = ""


def sheets(file: File) -> list[list[Grid]]:
    """For each sheet, the ways to read it. The header will show which delimiter is right."""
    if file.suffix in _WORKBOOKS or file.data.startswith(b"PK\x03\x04"):
        return [[grid] for grid in _workbook(file)]
    lines = max(file.data.count(b"\n"), file.data.count(b"\r")) + 1
    return [[Grid(file.name, partial(_delimited, file, mark), lines) for mark in _DELIMITERS]]


def _delimited(file: File, delimiter: str) -> Rows:
    number = 1
    try:
        for row in csv.reader(
            _lines(file), delimiter=delimiter, strict=True, skipinitialspace=True
        ):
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


def _lines(file: File) -> Iterator[str]:
    text = io.TextIOWrapper(io.BytesIO(file.decoded.utf8), "utf-8", newline="")
    while line := text.readline(limits.LINE_CHARACTERS):
        if len(line) == limits.LINE_CHARACTERS:
            most = f"{limits.LINE_CHARACTERS:,} characters"
            raise SourceError(f"{file.name}: a line is over the limit of {most}")
        yield line


def _workbook(file: File) -> list[Grid]:
    try:
        if zipfile.is_zipfile(stream := io.BytesIO(file.data)):
            _check_parts(file, zipfile.ZipFile(stream))
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        filled, count, can_merge = {}, 0, file.suffix != ".ods"
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=can_merge)
            count += (sheet.end[0] + 1) * (sheet.end[1] + 1) if sheet.end else 0
            _check_cells(file, count)
            if rows := _cells(sheet, can_merge):
                filled[name] = rows
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ValueError) as error:
        raise SourceError(f"{file.name}: not a workbook that can be opened ({error})") from None
    if not filled:
        raise SourceError(f"{file.name}: the workbook is empty")
    return [
        Grid(
            f"{file.name} sheet {name}" if len(filled) > 1 else file.name,
            partial(_texts, rows),
            len(rows),
            name,
        )
        for name, rows in filled.items()
    ]


def _check_parts(file: File, archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
        most = limits.size(limits.FILE_BYTES)
        raise SourceError(f"{file.name}: unpacks to over the limit of {most} a file")
    # Opening a sheet takes memory for every cell up to its last, so one stray cell far away can
    # take gigabytes. An xlsx sheet states its last cell at its start.
    for name in archive.namelist():
        with archive.open(name) as part:
            if last := _LAST_CELL.search(part.read(2000)):
                width = reduce(
                    lambda so_far, letter: 26 * so_far + letter - ord("A") + 1, last[1], 0
                )
                _check_cells(file, width * int(last[2]))


def _check_cells(file: File, count: int) -> None:
    if count > limits.WORKBOOK_CELLS:
        raise SourceError(
            f"{file.name}: over the limit of {limits.WORKBOOK_CELLS:,} cells a workbook, counting "
            "empty ones; delete any stray cell far below the table, or save it as CSV"
        )


def _cells(sheet: CalamineSheet, can_merge: bool) -> list[list]:
    """A cell merged down a column, such as one term for several classes, belongs to each row."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if can_merge else ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _texts(rows: list[list]) -> Rows:
    for row in rows:
        yield [str(cell).removesuffix(".0") if type(cell) is float else str(cell) for cell in row]
