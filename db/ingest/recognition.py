"""Recognising files and reading them. One that fails is named, and the rest go on."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from db import limits
from db.discovery import import_all
from db.errors import SourceError, UserError
from db.ingest import preview
from db.ingest.columns import IGNORE, Column, Header, Match
from db.ingest.files import File, files_in
from db.ingest.grids import Grid, sheets
from db.ingest.hints import Headers, Hints, Question
from db.ingest.layout import Place, Run, find_header, runs
from db.ingest.loading import load
from db.ingest.readings import Meaning, Reading
from db.ingest.tables import FileFormat, SourceTable, TableFormat, Values
from db.schema.records import Record
from db.settings import Settings

MOST_PROBLEMS_NAMED = 200
_FILES_A_STEP = 250
_MOST_RECORDS_A_ROW = 2  # On average, at the limit of rows.
_ROW_LIMITS = f"{limits.TABLE_ROWS:,} rows, or {limits.RATING_ROWS:,} ratings"


class _TooMuch(Exception):
    """Refuses the whole path, where a SourceError skips one file of it."""

    def __init__(self, limit: str) -> None:
        super().__init__(f"over the limit of {limit}")


@dataclass
class Found:
    records: list[Record] = field(default_factory=list)
    files: Counter[str] = field(default_factory=Counter)  # By format.
    remarks: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    bad_rows: int = 0
    readings: list[Reading] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)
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
    hints: Hints | None = None,
    formats: Mapping[Headers, Hints] | None = None,
) -> Found:
    """`hints` are for every table, and win over `formats`, which are for those with such headers."""
    hints = hints or Hints()
    _check_fields(hints)
    reading = _PathReader(settings, hints, formats or {})
    found, digests = reading.found, []
    try:
        for number, file in enumerate(files_in(path, encoding), 1):
            if number % _FILES_A_STEP == 0:
                step(f"Reading {path.name}: {number:,} files")
            before = len(found.records)
            try:
                reading.read_file(file)
            except SourceError as error:
                found.problems.append(str(error))
            if len(found.records) > before:
                digests.append(hashlib.sha256(file.data).digest())
                found.remarks += filter(None, [file.encoding_remark()])
    except _TooMuch as error:
        return Found(problems=[f"{path.name}: {error}; add it in parts"])
    except SourceError as error:
        return Found(problems=[*found.problems, str(error)])
    found.digest = hashlib.sha256(b"".join(sorted(digests))).hexdigest()
    found.headers = list(reading.titles)
    return found


def read_columns(path: Path, columns: Sequence[Column], settings: Settings) -> list[Values]:
    """Every row of one table that has any of these columns, blank rows included."""
    file = next(files_in(path), File(str(path), problem="holds no files"))
    if file.problem:
        raise SourceError(f"{file.name}: {file.problem}")
    hints = Hints(columns=settings.columns)
    for grids in sheets(file):
        if place := find_header(grids, columns, hints.columns):
            match = _header(place, hints).match(columns)
            table = load(place, match, columns, runs(place), hints, keep_blank=True)
            if table.problems:  # The answers are matched to the rows by their order.
                raise SourceError(preview.bad_rows(table)[0])
            return list(table.rows)
    names = " or ".join(column.name for column in columns)
    raise SourceError(f"{file.name}: no column is headed {names}")


@cache
def _formats() -> list[FileFormat | TableFormat]:
    modules = [*import_all("db.ingest.formats"), *import_all("db.ingest.harvard")]
    return [module.FORMAT for module in modules if hasattr(module, "FORMAT")]


def _table_formats() -> list[TableFormat]:
    return [format for format in _formats() if isinstance(format, TableFormat)]


def _check_fields(hints: Hints) -> None:
    columns = [c for format in _table_formats() if not format.published for c in format.columns]
    for name in (stated.partition(":")[0] for stated in hints.columns.values()):
        if name.casefold() != IGNORE and not any(column.is_called(name) for column in columns):
            close = get_close_matches(name, {column.name for column in columns}, n=1)
            hint = f"Did you mean {close[0]}?" if close else "docs/data.md lists them."
            raise UserError(f"There is no field called {name}. {hint}")


def _header(place: Place, hints: Hints) -> Header:
    first = next(runs(place), Run(place.titles, place.row + 1, []))
    return Header(place.titles, first.rows, hints.columns)


class _Kind(NamedTuple):
    """A table, as one format reads it."""

    format: TableFormat
    table: SourceTable
    records: list[Record]


class _PathReader:
    def __init__(self, settings: Settings, hints: Hints, formats: Mapping[Headers, Hints]) -> None:
        self.found = Found()
        self.titles: dict[str, None] = {}
        self._settings, self._hints, self._formats = settings, hints, formats

    def read_file(self, file: File) -> None:
        found = self.found
        if file.problem or not file.data.strip():
            raise SourceError(f"{file.name}: {file.problem or 'the file is empty'}")
        for format in _formats():
            if isinstance(format, FileFormat):
                records = format.read(file, found.remarks.append)
                if records is not None:
                    self._count(len(records), len(repr(records)), limits.TABLE_ROWS)
                    found.records += records
                    found.files[format.name] += 1
                    return
        if file.suffix == ".json":  # Such as the list of users in a forum's download.
            raise SourceError(f"{file.name}: JSON, but not Piazza's or Ed's posts")
        for grids in sheets(file):
            self._read_sheet(grids)

    def _read_sheet(self, grids: list[Grid]) -> None:
        found, hints = self.found, Hints(columns=self._settings.columns)
        columns = [column for format in _table_formats() for column in format.columns]
        if not (place := find_header(grids, columns, hints.then(self._hints).columns)):
            next(grids[0].rows(), None)  # Raises the better reason, if this is not even text.
            found.problems.append(
                f"{grids[0].name}: not a Q report, a forum export or a known table"
            )
            return
        self.titles.update(dict.fromkeys(place.titles))
        said = self._formats.get(place.titles, Hints()).then(self._hints)
        before, questions = (found.size, found.share_of_rows), []
        try:
            self._read_table(place, hints.then(said))
        except SourceError as error:
            found.size, found.share_of_rows = before
            found.problems.append(str(error))
            if not isinstance(error, Question):
                return
            questions.append(error)
        header = _header(place, hints.then(said))
        format, match = max(
            ((f, header.match(f.columns)) for f in _table_formats()),
            key=lambda pair: len(pair[1].positions),
        )
        meanings = [
            Meaning(c.name, place.titles[at], header.sample(at)[:2] if c.parse else [])
            for c, at in match.positions.items()
        ]
        candidates = {column.name: place.titles for column in format.columns}
        is_plain = format.published or set(place.titles) <= {m.field for m in meanings}
        found.readings.append(
            Reading(
                place.grid.name,
                place.titles,
                format.name,
                said,
                meanings,
                candidates,
                questions,
                is_plain,
            )
        )

    def _read_table(self, place: Place, hints: Hints) -> None:
        (format, match), *others = _recognise(_header(place, hints), place.grid.name)
        kinds = [self._read_kind(place, format, match, hints)]
        for other, match in others:
            before = self.found.size, self.found.share_of_rows
            try:
                kinds.append(self._read_kind(place, other, match, hints))
            except (SourceError, _TooMuch) as error:
                self.found.size, self.found.share_of_rows = before
                self.found.remarks.append(f"Not read as {other.name} too: {error}")
        read = {title for kind in kinds for title in kind.table.titles.values()}
        for format, table, records in kinds:
            self.found.records += records
            self.found.files[format.name] += 1
            self.found.bad_rows += len(table.problems)
            if not format.published:
                self.found.remarks += preview.understood(table, format.name, records, read)
            self.found.remarks += [f"Skipped {line}" for line in preview.bad_rows(table)]

    def _read_kind(self, place: Place, format: TableFormat, match: Match, hints: Hints) -> _Kind:
        if place.grid.lines > format.most_rows:  # Counting is much quicker than reading.
            counted = islice(filter(any, place.grid.rows()), place.row + format.most_rows, None)
            if next(counted, None):
                raise _TooMuch(_ROW_LIMITS)
        count = partial(self._count, most_rows=format.most_rows)
        table = load(place, match, format.columns, runs(place), hints, count)
        table.position = self.found.files.total()
        made = format.records(table, self._settings) if table else []
        # A row can give several records, as a cell of meetings does.
        records = list(islice(made, _MOST_RECORDS_A_ROW * format.most_rows + 1))
        if len(records) > _MOST_RECORDS_A_ROW * format.most_rows:
            raise _TooMuch(_ROW_LIMITS)
        if not records:
            why = preview.bad_rows(table)[:1] or [f"{table.name}: {format.name}, but with no data"]
            raise SourceError(why[0])
        return _Kind(format, table, records)

    def _count(self, rows: int, size: int, most_rows: int) -> None:
        self.found.size += size
        self.found.share_of_rows += rows / most_rows
        if self.found.size > limits.FILE_BYTES:
            raise _TooMuch(f"{limits.size(limits.FILE_BYTES)} of data")
        if round(self.found.share_of_rows, 9) > 1:
            raise _TooMuch(_ROW_LIMITS)


def _recognise(header: Header, name: str) -> list[tuple[TableFormat, Match]]:
    """First the format that keeps the admin's word and is the most particular, then any others."""
    matches = [(format, header.match(format.columns)) for format in _table_formats()]
    fitting = [(f, match) for f, match in matches if not f.lacks(match) and not f.unless(match)]
    if fitting:
        fitting.sort(key=_preference, reverse=True)
        return fitting[:1] if fitting[0][0].published else list(_each_kind(fitting))
    plain = [pair for pair in matches if not pair[0].published and pair[0].lacks(pair[1])]
    format, match = max(plain, key=lambda pair: len(pair[1].positions))
    lacking = format.lacks(match)[0].split("|")
    unread = [header.titles[index] for index in match.unread]
    raise Question(
        f"{name}: looks like {format.name}, but no column is headed {' or '.join(lacking[:6])}. "
        f"Its headers are {preview.quoted(header.titles)}",
        "column",
        f"{unread[0] if len(unread) == 1 else 'HEADER'}={lacking[0]}",
    )


def _preference(fitting: tuple[TableFormat, Match]) -> tuple[int, int, int]:
    format, match = fitting
    return match.statements_kept, format.rank, len(match.positions)


def _each_kind(fitting: list[tuple[TableFormat, Match]]) -> Iterator[tuple[TableFormat, Match]]:
    """The first, and each other that needs a column of its own which would otherwise be lost."""
    users = Counter(
        c for format in _table_formats() if not format.published for c in format.columns
    )
    meanings: dict[int, str] = {}  # Of each position that is read.
    for format, match in fitting:
        needed = {name for need in format.needs for name in need.split("|")}
        # A column keeps the meaning that an earlier format gave it.
        positions = {
            c: at for c, at in match.positions.items() if meanings.get(at, c.name) == c.name
        }
        match = match._replace(
            positions=positions, rivals=[r for r in match.rivals if r[0] in positions]
        )
        adds = any(
            column.name in needed
            and users[column] == 1
            and at not in meanings
            and match.header.sample(at)
            for column, at in positions.items()
        )
        if not meanings or (adds and "course" in needed and not format.lacks(match)):
            meanings |= {at: column.name for column, at in positions.items()}
            yield format, match
