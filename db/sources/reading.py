"""Recognising files and reading them. One that fails is named, and the rest go on."""

import hashlib
import importlib
import pkgutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from db.errors import SourceError
from db.settings import Settings
from db.sources import formats, tables
from db.sources.files import File, files_in
from db.sources.format import FileFormat, TableFormat
from db.sources.grids import Grid, sheets
from db.sources.records import Record
from db.sources.tables import Column, Header, Values

MOST_PROBLEMS_NAMED = 200


@dataclass
class Found:
    records: list[Record] = field(default_factory=list)
    files: Counter[str] = field(default_factory=Counter)  # By format.
    remarks: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    digest: str = ""  # Of the bytes of the files that gave records, whatever their names.

    @property
    def problem_lines(self) -> list[str]:
        lines = [f"Skipped {problem}" for problem in self.problems[:MOST_PROBLEMS_NAMED]]
        more = len(self.problems) - len(lines)
        return lines + ([f"Skipped {more:,} more files."] if more else [])


def read_path(
    path: Path, settings: Settings, step: Callable[[str], None] = lambda _: None
) -> Found:
    found = Found()
    digests = []
    try:
        for number, file in enumerate(files_in(path), 1):
            if number % 250 == 0:
                step(f"Reading {path.name}: {number:,} files")
            before = len(found.records)
            try:
                _read_file(file, settings, found)
            except SourceError as error:
                found.problems.append(str(error))
            if len(found.records) > before:
                digests.append(hashlib.sha256(file.data).digest())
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
            return tables.rows(max(found, key=lambda h: len(h.positions)), keep_blank=True)
    names = " or ".join(column.name for column in columns)
    raise SourceError(f"{file.name}: no column is headed {names}")


@cache
def _formats() -> list[FileFormat | TableFormat]:
    modules = pkgutil.iter_modules(formats.__path__, f"{formats.__name__}.")
    return [importlib.import_module(module.name).FORMAT for module in modules]


def _read_file(file: File, settings: Settings, found: Found) -> None:
    if file.problem or not file.data.strip():
        raise SourceError(f"{file.name}: {file.problem or 'the file is empty'}")
    for format in _formats():
        if isinstance(format, FileFormat):
            records = format.read(file, found.remarks.append)
            if records is not None:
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
    rows = tables.rows(header)
    try:
        records = list(format.records(rows))
    except SourceError as error:
        raise SourceError(f"{header.grid.name}: {error}") from None
    if not records:
        raise SourceError(f"{header.grid.name}: has the header of {format.name}, but no data")
    found.records += records
    found.files[format.name] += 1
    if not format.published:
        found.remarks.append(f"{header.grid.name} is {format.name}: {header.understood}")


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
