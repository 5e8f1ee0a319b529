"""Recognising files and reading them. One that fails is named, and the rest go on."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from db import limits
from db.errors import SourceError
from db.ingest import audit, kinds, preview
from db.ingest.batches import Batch, by_kind
from db.ingest.columns import Column, Match, with_own_names
from db.ingest.files import File, files_in
from db.ingest.grids import Grid, sheets
from db.ingest.hints import Headers, Hints, Question
from db.ingest.layout import Place, find_header
from db.ingest.loading import load
from db.ingest.readings import Reading
from db.ingest.shapes import reshaped
from db.ingest.tables import SourceTable, TableFormat, TooMuch, Values
from db.schema.records import Listing, Record
from db.settings import Settings

MOST_PROBLEMS_NAMED = 200
_MOST_READINGS = 4  # Of one table, to find the questions that follow from likely answers.
_FILES_A_STEP = 250


@dataclass
class Found:
    batches: list[Batch[Any]] = field(default_factory=list)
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

    @cached_property
    def records(self) -> list[Record]:
        return [*chain(*self.batches)]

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
    """`hints` are for every table. They win over `formats`, which go by a table's headers."""
    hints = hints or Hints()
    for each in (hints, *(formats or {}).values()):
        kinds.check_fields(each)
    reading = _PathReader(settings, hints, formats or {})
    found, digests = reading.found, []
    try:
        for number, file in enumerate(files_in(path, encoding), 1):
            if number % _FILES_A_STEP == 0:
                step(f"Reading {path.name}: {number:,} files")
            before = len(found.batches)
            try:
                reading.read_file(file)
            except SourceError as error:
                found.problems.append(str(error))
            if len(found.batches) > before:
                found.batches[before:] = [_dated(each, file) for each in found.batches[before:]]
                digests.append(hashlib.sha256(file.data).digest())
                found.remarks += filter(None, [file.encoding_remark()])
    except TooMuch as error:
        return Found(problems=[f"{path.name}: {error}; add it in parts"])
    except SourceError as error:
        return Found(problems=[*found.problems, str(error)])
    found.digest = hashlib.sha256(b"".join(sorted(digests))).hexdigest()
    found.headers = list(reading.titles)
    return found


def _dated(batch: Batch[Any], file: File) -> Batch[Any]:
    """Seats change by the hour, so they mean little without a date."""
    if batch.kind is not Listing or batch.columns.keys().isdisjoint(["status", "seats"]):
        return batch
    rows = batch.rows("status", "seats")
    dates = [file.saved if status or seats is not None else "" for status, seats in rows]
    return batch.with_columns(as_of=dates)


def read_columns(path: Path, columns: Sequence[Column], settings: Settings) -> list[Values]:
    """Every row of one table that has any of these columns, blank rows included."""
    file = next(files_in(path), File(str(path), problem="holds no files"))
    if file.problem:
        raise SourceError(f"{file.name}: {file.problem}")
    hints = with_own_names(Hints(columns=settings.columns), columns)
    for grids in sheets(file):
        place = find_header(grids, columns, hints.columns)
        if place and (match := place.header(hints).match(columns)).positions:
            table = load(place, match, keep_blank=True)
            if table.questions:
                raise table.questions[0]
            if table.problems:  # The answers are matched to the rows by their order.
                raise SourceError(preview.bad_rows(table)[0])
            return list(table.rows)
    names = " or ".join(column.name for column in columns)
    raise SourceError(f"{file.name}: no column is headed {names}")


class _Kind(NamedTuple):
    """A table, as one format reads it."""

    format: TableFormat
    table: SourceTable
    batches: list[Batch[Any]]


class _PathReader:
    def __init__(self, settings: Settings, hints: Hints, formats: Mapping[Headers, Hints]) -> None:
        self.found = Found()
        self.titles: dict[str, None] = {}
        self._settings, self._hints, self._formats = settings, hints, formats

    def read_file(self, file: File) -> None:
        found = self.found
        if file.problem or not file.data.strip():
            raise SourceError(f"{file.name}: {file.problem or 'the file is empty'}")
        for format in kinds.file_formats():
            records = format.read(file, found.remarks.append)
            if records is not None:
                self._count(len(records), len(repr(records)), limits.TABLE_ROWS)
                found.batches += by_kind(records)
                found.files[format.name] += 1
                return
        for grids in sheets(file):
            try:
                self._read_sheet(grids)
            except SourceError as error:
                found.problems.append(str(error))

    def _read_sheet(self, grids: list[Grid]) -> None:
        configured = Hints(columns=self._settings.columns)
        place = find_header(grids, kinds.every_column(), configured.then(self._hints).columns)
        if not place:
            next(grids[0].rows(), None)  # Raises the better reason, if this is not even text.
            raise SourceError(f"{grids[0].name}: {kinds.NO_TABLE}")
        said = self._formats.get(place.titles, Hints()).then(self._hints)
        read, questions = self._read_asking(place, configured.then(said))
        self.titles.update(dict.fromkeys([*place.titles, *read[0].table.place.titles]))
        tables = [(kind.format, kind.table) for kind in read]
        self.found.readings.append(preview.reading(place, said, tables, questions))
        self.found.problems += map(str, questions)
        if not questions:
            self._keep(read)

    def _read_asking(self, place: Place, hints: Hints) -> tuple[list[_Kind], list[Question]]:
        """Each question is given its likeliest answer, in case that leads to another."""
        found, questions = self.found, list[Question]()
        before = found.size, found.share_of_rows
        for _ in range(_MOST_READINGS):
            try:
                read = self._read_table(place, hints)
            except SourceError:
                found.size, found.share_of_rows = before
                if not questions:
                    raise
                break
            asked = {question.example for question in questions}
            new = [q for q in read[0].table.questions if q.example not in asked]
            questions += {question.example: question for question in new}.values()
            if not questions:
                break
            found.size, found.share_of_rows = before
            if not any(question.choices for question in new):
                break
            for question in filter(lambda question: question.choices, new):
                hints = hints.given(question.option, question.choices[0])
        return read, questions

    def _read_table(self, place: Place, hints: Hints) -> list[_Kind]:
        place, header = reshaped(place, with_own_names(hints, kinds.fields()))
        if not any(map(any, header.rows)):
            raise SourceError(f"{place.grid.name}: a header, but with no data")
        (format, match), *others = kinds.recognise(place, header)
        if format.lacks(match):
            table = SourceTable(place, match)
            table.questions.append(kinds.ask_for_what_it_lacks(place, format, match))
            return [_Kind(format, table, [])]
        read = [self._read_kind(place, format, match)]
        for other, match in others:
            before = self.found.size, self.found.share_of_rows
            try:
                kind = self._read_kind(place, other, match)
                if kind.table.questions:
                    raise kind.table.questions[0]
                read.append(kind)
            except (SourceError, TooMuch) as error:
                self.found.size, self.found.share_of_rows = before
                read[0].table.remarks.append(f"Not read as {other.name} too: {error}")
        return read

    def _read_kind(self, place: Place, format: TableFormat, match: Match) -> _Kind:
        if place.grid.lines > format.most_rows:  # Counting is much quicker than reading.
            counted = islice(filter(any, place.grid.rows()), place.row + format.most_rows, None)
            if next(counted, None):
                raise TooMuch
        table = load(place, match, partial(self._count, most_rows=format.most_rows))
        table.position = self.found.files.total()
        batches = by_kind(format.records(table, self._settings) if table else [])
        if not format.published:
            audit.check(table)
        if not batches and not table.questions:
            why = preview.bad_rows(table)[:1] or [f"{table.name}: {format.name}, but with no data"]
            raise SourceError(why[0])
        return _Kind(format, table, batches)

    def _keep(self, read: list[_Kind]) -> None:
        titles = {title for kind in read for title in kind.table.titles.values()}
        for format, table, batches in read:
            self.found.batches += batches
            self.found.files[format.name] += 1
            self.found.bad_rows += len(table.skipped)
            if not format.published:
                self.found.remarks += preview.understood(table, format.name, batches, titles)
            self.found.remarks += [f"Skipped {line}" for line in preview.bad_rows(table)]

    def _count(self, rows: int, size: int, most_rows: int) -> None:
        self.found.size += size
        self.found.share_of_rows += rows / most_rows
        if self.found.size > limits.FILE_BYTES:
            raise TooMuch(f"{limits.size(limits.FILE_BYTES)} of data")
        if round(self.found.share_of_rows, 9) > 1:
            raise TooMuch
