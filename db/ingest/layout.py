"""Where a table lies in a sheet: its header, and the runs of rows under that and any later one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, repeat
from typing import NamedTuple

from db.errors import SourceError
from db.ingest import cells
from db.ingest.columns import Column, Header, Spellings, stated_field
from db.ingest.grids import Grid
from db.ingest.headers import distinct_titles, header_words
from db.ingest.hints import Hints
from db.limits import TABLE_COLUMNS, TABLE_ROWS

HEADER_WITHIN_ROWS = 30
TOO_MANY_CELLS = "more cells than the header has; quote a stray comma"
_ROWS_COMPARED = 20
_CODE_OR_DATE = re.compile(r"\s*([A-Za-z]{2,8}[ -]?\d{3}|\d+[-/]\d+[-/]\d+|\d\d?:\d\d)")
_LETTER = re.compile(r"[^\W\d_]")
_CELLS_SAMPLED = 50_000
_CELLS_AT_ONCE = 10_000  # Which stay in the processor's cache while their columns are read.
_TITLES_THAT_REPEAT = 3
_KNOWN_TITLES_THAT_LEAVE_NO_DOUBT = 3


class Place(NamedTuple):
    grid: Grid
    row: int  # The header's number, or 0 if there is none.
    titles: tuple[str, ...]
    caption: str
    known: Spellings  # Of every field of every format.
    strays: set[int]  # The rows that a change of shape left out, for having too many cells.

    def header(self, hints: Hints) -> Header:
        return Header(self.titles, next(runs(self)).rows, hints, self.grid.is_nested, self.known)

    def records(self) -> Iterator[dict[str, str]]:
        """Each row's cells by their titles."""
        for run in runs(self):
            for number, row in enumerate(run.rows, run.first):
                if number > self.row + TABLE_ROWS:
                    raise SourceError(f"over the limit of {TABLE_ROWS:,} rows; add it in parts")
                if any(map(str.strip, row[len(run.titles) :])):
                    self.strays.add(number)
                    row = []
                yield dict(zip(run.titles, row, strict=False))

    def holding(self, rows: Iterable[list[str]], is_nested: bool = False) -> Place:
        """With another table in place of its own. The first row is the header."""
        table, above = list(rows), max(self.row - 1, 0)
        grid = replace(
            self.grid,
            rows=lambda: chain(repeat([], above), table),  # So that rows keep their numbers.
            lines=above + len(table),
            is_nested=is_nested or self.grid.is_nested,
        )
        return Place(grid, above + 1, _titles(table[0]), self.caption, self.known, self.strays)


class Run(NamedTuple):
    titles: tuple[str, ...]
    first: int  # The number of its first row.
    rows: list[list[str]]
    is_under_header: bool


def find_header(
    grids: Sequence[Grid], columns: Sequence[Column], stated: Mapping[str, str]
) -> Place | None:
    """The delimiter and the row that give the most known headers, unless that row is data."""
    known = {spelling for column in columns for spelling in column.spellings}
    if grids[0].is_nested:
        return Place(grids[0], 1, _titles(next(grids[0].rows())), "", known, set())
    # A row of data may hold an A or an M too, so those count for less.
    in_words = {spelling for spelling in known if any(len(word) > 2 for word in spelling)}
    tops = [(grid, _top(grid)) for grid in grids]
    best, most = None, (0, 0)
    under: list[list[str]] = []  # The first rows under the best header.
    for grid, top in tops:
        for number, row in enumerate(top[:HEADER_WITHIN_ROWS], 1):
            if len(row) < most[0]:
                continue
            titles = _titles(row)
            named = {frozenset(header_words(stated_field(t, stated) or t)) for t in titles}
            count = len(named & in_words), len(named & known)
            if count > most and _is_header(top, number, count[0]):
                caption = " ".join(cell[:200] for above in top[: number - 1] for cell in above[:5])
                best, most = Place(grid, number, titles, caption, known, set()), count
                under = top[number:]
    grid, top = max(tops, key=lambda pair: _usual_width(pair[1]))
    # A known word alone on its line, above wider rows, is a title.
    if best and 2 * sum(map(bool, best.titles)) > min(_usual_width(top), 2):
        _check_width(best, under)
        return best
    return best if _usual_width(top) < 2 else _without_known_headers(grid, top, known)


def _check_width(place: Place, rows: Sequence[list[str]]) -> None:
    """A comma in a header would put each later column under the wrong name.

    Some programs leave out a row's last empty cells. One that keeps them has no such excuse.
    """
    widths = {len(row) for row in rows if row}
    named = max(n for n, title in enumerate(place.titles, 1) if title != f"column {n}")
    keeps_empty_cells = any(row and not row[-1].strip() for row in rows)
    if len(widths) == 1 and (width := widths.pop()) < named and keeps_empty_cells:
        raise SourceError(
            f"{place.grid.name}: the header has {named} cells, but its rows have {width}; "
            "quote or remove any stray comma in the header"
        )


def _top(grid: Grid) -> list[list[str]]:
    rows = []
    # The wrong delimiter makes quotation marks look misplaced. The right one reports them.
    with suppress(SourceError):
        for row in islice(grid.rows(), HEADER_WITHIN_ROWS + _ROWS_COMPARED):
            rows.append(row)
    return rows


def _usual_width(rows: Sequence[list[str]]) -> int:
    widths = Counter(len(row) for row in rows if row)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return width if 2 * count > widths.total() else 0


def _without_known_headers(grid: Grid, top: list[list[str]], known: Spellings) -> Place:
    width = _usual_width(top)
    number, row = next((n, row) for n, row in enumerate(top, 1) if len(row) == width)
    if _is_header(top, number, known=0):
        return Place(grid, number, _titles(row), "", known, set())
    return Place(grid, 0, _titles([""] * width), "", known, set())


def _is_header(top: list[list[str]], number: int, known: int) -> bool:
    """A header has words above columns of codes, numbers or times. A row of data is like the rest.

    Any doubt goes against it, since messages quote headers, and data may be a student's own.
    """
    filled = {index: cell for index, cell in enumerate(top[number - 1]) if cell.strip()}
    unlike, alike = 0, []
    for index, cell in filled.items():
        under = [row[index] for row in top[number:][:_ROWS_COMPARED] if index < len(row)]
        shapes = Counter(_shape(text) for text in under if not cells.is_blank(text.strip()))
        usual = max(shapes, key=shapes.__getitem__, default="")
        if "9" in usual and "9" not in _shape(cell):
            unlike += not cells.is_blank(cell.strip())
        elif "9" in usual and _shape(cell) == usual:
            alike.append(cell)
    # A grade may be a number, but no header is a code or a date above other codes or dates.
    if any(map(_CODE_OR_DATE.match, alike)):
        return False
    if known >= min(_KNOWN_TITLES_THAT_LEAVE_NO_DOUBT, len(filled)):
        return True
    above = (sum(map(bool, row)) for row in top[: number - 1])
    if any(width >= max(len(filled), _KNOWN_TITLES_THAT_LEAVE_NO_DOUBT) for width in above):
        return False
    if known:
        is_terse = all(len(cell.split()) <= 2 for cell in filled.values())
        return unlike > 0 or (not alike and (is_terse or known > 1))
    return unlike > len(alike)


def _shape(text: str) -> str:
    """CS 101 is "a9". A number in a sentence does not count."""
    if len(text.split()) > 6 and not _CODE_OR_DATE.match(text):
        return "a"
    return "".join(dict.fromkeys(re.findall("[a9]", re.sub(r"\d", "9", _LETTER.sub("a", text)))))


def runs(place: Place) -> Iterator[Run]:
    """Some rows at a time, and more under a header, where they show what its columns are.

    Exports that were pasted together repeat their header.
    """
    titles = place.titles
    # A column without a header is blank in a repeated one too.
    opening = [(i, t) for i, t in enumerate(titles) if not t.startswith("column ")]
    opening = opening[:_TITLES_THAT_REPEAT] or [(0, titles[0])]
    first_index, first_title = opening[0]
    sampled, usual = (max(n // len(titles), 100) for n in (_CELLS_SAMPLED, _CELLS_AT_ONCE))
    run, size = Run(titles, place.row + 1, [], is_under_header=True), sampled
    for following, row in enumerate(islice(place.grid.rows(), place.row, None), place.row + 2):
        if len(row) > first_index and first_title in row[first_index]:
            again = _titles(row)
            if all(again[i : i + 1] == (title,) for i, title in opening):
                yield run
                # One that is only cut short leaves the later columns as they were.
                titles = titles if titles[: len(again)] == again else again
                run, size = Run(titles, following, [], is_under_header=True), sampled
                continue
        run.rows.append(row)
        if len(run.rows) == size:
            yield run
            run, size = Run(titles, following, [], is_under_header=False), usual
    yield run


def _titles(row: Sequence[str]) -> tuple[str, ...]:
    return distinct_titles([cells.line(cells.text(cell[:300])) for cell in row[:TABLE_COLUMNS]])
