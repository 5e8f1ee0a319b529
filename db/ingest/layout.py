"""Where a table lies in a sheet: its header, and the runs of rows under that and any later one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from db.errors import SourceError
from db.ingest import cells
from db.ingest.columns import Column, stated_field
from db.ingest.grids import Grid
from db.ingest.headers import header_words

HEADER_WITHIN_ROWS = 30
_CELLS_AT_ONCE = 50_000
_MOST_COLUMNS = 500
_TITLES_THAT_REPEAT = 3


class Place(NamedTuple):
    grid: Grid
    row: int  # The header's number.
    titles: tuple[str, ...]
    caption: str  # What stands above it.


class Run(NamedTuple):
    titles: tuple[str, ...]
    first: int  # The number of its first row.
    rows: list[list[str]]


def find_header(
    grids: Sequence[Grid], columns: Sequence[Column], stated: Mapping[str, str]
) -> Place | None:
    """The delimiter and the row that give the most known headers."""
    known = {spelling for column in columns for spelling in column.spellings}
    # A row of data may hold an A or an M too, so those count for less.
    in_words = {spelling for spelling in known if any(len(word) > 2 for word in spelling)}
    best, most = None, (0, 0)
    for grid in grids:
        above: list[str] = []
        # The wrong delimiter makes quotation marks look misplaced. The right one reports them.
        with suppress(SourceError):
            for number, row in enumerate(islice(grid.rows(), HEADER_WITHIN_ROWS), 1):
                if len(row) >= most[0]:
                    titles = _titles(row)
                    named = {frozenset(header_words(stated_field(t, stated) or t)) for t in titles}
                    if (count := (len(named & in_words), len(named & known))) > most:
                        best, most = Place(grid, number, titles, " ".join(above)), count
                above += (cell[:200] for cell in row[:5])
    return best


def runs(place: Place) -> Iterator[Run]:
    """A few thousand rows at a time. Exports that were pasted together repeat their header."""
    titles, number = place.titles, place.row + 1
    opening = [(i, title) for i, title in enumerate(titles) if title][:_TITLES_THAT_REPEAT]
    (first_index, first_title), size = opening[0], max(_CELLS_AT_ONCE // len(titles), 100)
    remaining = islice(place.grid.rows(), place.row, None)
    while rows := list(islice(remaining, size)):
        start = 0
        for index, row in enumerate(rows):
            if len(row) > first_index and first_title in row[first_index]:
                again = _titles(row)
                if all(again[i : i + 1] == (title,) for i, title in opening):
                    yield Run(titles, number + start, rows[start:index])
                    titles, start = again, index + 1
        yield Run(titles, number + start, rows[start:])
        number += len(rows)


def _titles(row: list[str]) -> tuple[str, ...]:
    return tuple(cells.line(cell[:300]) for cell in row[:_MOST_COLUMNS])
