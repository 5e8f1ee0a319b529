"""Recognising files and reading them. One that fails is named, and the rest go on."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path

from db import limits
from db.discovery import import_all
from db.errors import SourceError
from db.schema.records import Record
from db.settings import Settings
from db.sources import tables
from db.sources.files import File, files_in
from db.sources.format import FileFormat, Table, TableFormat
from db.sources.grids import Grid, sheets
from db.sources.tables import Column, Header, Values

MOST_PROBLEMS_NAMED = 200
_FILES_A_STEP = 250


class _TooMuch(Exception):
    """Refuses the whole path, where a SourceError skips one file of it."""


@dataclass
class Found:
    records: list[Record] = field(default_factory=list)
    files: Counter[str] = field(default_factory=Counter)  # By format.
    remarks: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    digest: str = ""  # Of the bytes of the files that gave records, whatever their names.
    # Records are held in memory, so the limits on one file's size and rows hold for all together.
    size: int = 0
    share_of_rows: float = 0

    @property
    def problem_lines(self) -> list[str]:
        lines = [f"Skipped {problem}" for problem in self.problems[:MOST_PROBLEMS_NAMED]]
        more = len(self.problems) - len(lines)
        return lines + ([f"Skipped {more:,} more files."] if more else [])


def read_path(
    path: Path,
    settings: Settings,
    step: Callable[[str], None] = lambda _: None,
    encoding: str = "",
) -> Found:
    found = Found()
    digests = []
    try:
        for number, file in enumerate(files_in(path, encoding), 1):
            if number % _FILES_A_STEP == 0:
                step(f"Reading {path.name}: {number:,} files")
            before = len(found.records)
            try:
                _read_file(file, settings, found)
            except SourceError as error:
                found.problems.append(str(error))
            if len(found.records) > before:
                digests.append(hashlib.sha256(file.data).digest())
                found.remarks += filter(None, [file.encoding_remark()])
    except _TooMuch as error:
        return Found(problems=[f"{path.name}: over the limit of {error}; add it in parts"])
    except SourceError as error:
        return Found(problems=[*found.problems, str(error)])
    found.digest = hashlib.sha256(b"".join(sorted(digests))).hexdigest()
    return found


def read_columns(path: Path, columns: Sequence[Column], settings: Settings) -> list[Values]:
    """Every row of one table that has any of these columns, blank rows included."""
    file = next(files_in(path), File(str(path), problem="holds no files"))
    if file.problem:
        raise SourceError(f"{file.name}: {file.problem}")
    for grids in sheets(file):
        found = [h for grid in grids for h in tables.headers(grid, columns, settings.columns)]
        if found:
            return list(tables.rows(max(found, key=lambda h: len(h.positions)), keep_blank=True))
    names = " or ".join(column.name for column in columns)
    raise SourceError(f"{file.name}: no column is headed {names}")


@cache
def _formats() -> list[FileFormat | TableFormat]:
    modules = [*import_all("db.sources.formats"), *import_all("db.harvard")]
    return [module.FORMAT for module in modules if hasattr(module, "FORMAT")]


def _read_file(file: File, settings: Settings, found: Found) -> None:
    if file.problem or not file.data.strip():
        raise SourceError(f"{file.name}: {file.problem or 'the file is empty'}")
    for format in _formats():
        if isinstance(format, FileFormat):
            records = format.read(file, found.remarks.append)
            if records is not None:
                _count(found, len(repr(records)), len(records) / limits.TABLE_ROWS)
                found.records += records
                found.files[format.name] += 1
                return
    for grids in sheets(file):
        try:
            _read_table(grids, settings, found)
        except SourceError as error:
            found.problems.append(str(error))


def _read_table(grids: list[Grid], settings: Settings, found: Found) -> None:
    format, header = _recognise(grids, settings)
    # Counting is much quicker than reading, so too large a table is refused at once.
    rows = size = 0
    for row in islice(filter(any, header.grid.rows()), format.most_rows + 2):
        rows, size = rows + 1, size + sum(map(len, row))
    _count(found, size, (rows - 1) / format.most_rows)
    records = list(format.records(Table(header, tables.rows(header), found.remarks.append)))
    if not records:
        raise SourceError(f"{header.grid.name}: has the header of {format.name}, but no data")
    found.records += records
    found.files[format.name] += 1
    if not format.published:
        found.remarks.append(f"{header.grid.name} is {format.name}: {header.understood}")


def _count(found: Found, size: int, share_of_rows: float) -> None:
    found.size += size
    found.share_of_rows += share_of_rows
    if found.size > limits.FILE_BYTES:
        raise _TooMuch(f"{limits.size(limits.FILE_BYTES)} of data")
    if found.share_of_rows > 1:
        raise _TooMuch(f"{limits.TABLE_ROWS:,} rows, or {limits.RATING_ROWS:,} ratings")


def _recognise(grids: list[Grid], settings: Settings) -> tuple[TableFormat, Header]:
    """The most particular format that fits, by the delimiter and row that explain most."""
    candidates = [
        (format, header)
        for format in _formats()
        if isinstance(format, TableFormat)
        for grid in grids
        for header in tables.headers(grid, format.columns(settings), settings.columns)
        if not format.unless(header)
    ]
    if accepted := [pair for pair in candidates if not pair[0].lacks(pair[1])]:
        return max(accepted, key=lambda pair: (pair[0].rank, len(pair[1].positions)))
    if not candidates:
        next(grids[0].rows(), None)  # Raises the better reason, if this is not even text.
        raise SourceError(f"{grids[0].name}: not a Q report, a forum export or a known table")
    plain = [pair for pair in candidates if not pair[0].published] or candidates
    format, header = max(plain, key=lambda pair: len(pair[1].positions))
    lacking = format.lacks(header)[0]
    raise SourceError(
        f"{header.grid.name}: looks like {format.name}, but no column is headed "
        f"{lacking.replace('|', ' or ')}; rename one, or map it under `columns` in the config"
    )
