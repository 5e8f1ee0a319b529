"""Tables as people save them: finding the header, naming the columns, checking every cell."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from db.errors import SourceError
from db.schema.text import words
from db.sources import cells
from db.sources.grids import Grid

HEADER_WITHIN_ROWS = 30
MOST_BAD_CELLS = 10
_LONGEST_ID_WORDS = 4
_TOTAL = re.compile(r"(.{0,30} )?(sub)?totals?:?|(average|mean|all courses):?", re.IGNORECASE)

Values = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    synonyms: str = ""  # Separated by commas, the likeliest first.
    parse: Callable[[str], Any] | None = None  # Without one the cell is prose, "N/A" included.
    required: bool = False
    # Another column that holds the rest of this one, as "Fall" and "2026", and how to join them.
    partner: tuple[Sequence[str], Callable[[str, str], str]] | None = None


@dataclass(frozen=True)
class Header:
    grid: Grid
    row: int
    titles: list[str]
    keys: list[str]  # The titles as they are compared, after the config's renaming.
    positions: dict[Column, int]

    @property
    def names(self) -> set[str]:
        return {column.name for column in self.positions}

    @property
    def partners(self) -> dict[Column, int]:
        return {
            column: self.keys.index(key)
            for column in self.positions
            for key in reversed(column.partner[0] if column.partner else ())
            if key in self.keys
        }

    @property
    def understood(self) -> str:
        """The columns read and those left out, for the admin to check."""
        used = {*self.positions.values(), *self.partners.values()}
        unused = [title for index, title in enumerate(self.titles) if title and index not in used]
        read = [
            column.name + ("" if _key(title) == _key(column.name) else f" (“{title}”)")
            for column, title in ((c, self.titles[i]) for c, i in self.positions.items())
        ]
        return f"read {', '.join(read)}" + (f"; left out {', '.join(unused)}" if unused else "")


def headers(grid: Grid, columns: Sequence[Column], renames: Mapping[str, str]) -> Iterator[Header]:
    """Each of the first rows that names any of the columns."""
    renamed = {_key(title): _key(name) for title, name in renames.items()}
    # The wrong delimiter makes quotation marks look misplaced. The right one reports them later.
    with suppress(SourceError):
        for number, row in enumerate(islice(grid.rows(), HEADER_WITHIN_ROWS), 1):
            titles = [cells.line(cell[:200]) for cell in row[:500]]
            keys = [renamed.get(key, key) for key in map(_key, titles)]
            if positions := _positions(columns, keys):
                yield Header(grid, number, titles, keys, positions)


def rows(header: Header, keep_blank: bool = False) -> Iterator[Values]:
    """The values under a header, blank cells left out. One bad cell refuses the whole table."""
    _refuse_twins(header)
    read = _RowReader(header)
    for number, row in islice(enumerate(header.grid.rows(), 1), header.row, None):
        row = [cells.prose(cell) for cell in row]
        if any(row) and row != header.titles and not _is_total(row) and not _is_aside(row, header):
            values = read(number, row)
            if not read.problems:
                yield values
        elif keep_blank and (row or len(header.titles) == 1):
            yield {}
        if len(read.problems) >= MOST_BAD_CELLS:
            break
    if read.problems:
        raise SourceError("\n".join(read.problems))


class _RowReader:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.partners = header.partners
        self.width = max(index for index, title in enumerate(header.titles) if title) + 1
        self.parsers = {c: lru_cache(4096)(c.parse) for c in header.positions if c.parse}
        self.problems: list[str] = []

    def __call__(self, number: int, row: list[str]) -> Values:
        if any(row[len(self.header.titles) :]):
            self._report(number, "more cells than the header has; put quotes around a stray comma")
            return {}
        row += [""] * (self.width - len(row))
        values = {}
        for column, index in self.header.positions.items():
            text = row[index]
            if text and column.partner and column in self.partners:
                text = column.partner[1](text, row[self.partners[column]])
            try:
                if column.required and not text:
                    raise ValueError("expected a value in every row")
                if not column.parse:
                    values[column.name] = text
                elif column.required or text.casefold() not in cells.BLANKS:
                    values[column.name] = self.parsers[column](text)
            except ValueError as error:
                shown = f'"{cells.line(text)[:40]}"' if text else "empty"
                self._report(number, f"{self.header.titles[index]} is {shown}; {error}")
        return values

    def _report(self, number: int, problem: str) -> None:
        self.problems.append(f"{self.header.grid.name} row {number}: {problem}")


@lru_cache(4096)
def _key(title: str) -> str:
    return "".join(words(title))


def _positions(columns: Sequence[Column], keys: list[str]) -> dict[Column, int]:
    """A column takes the title that is its own name, or else its likeliest free synonym."""
    free = {key: index for index, key in reversed(list(enumerate(keys))) if key}
    found: dict[Column, int] = {}
    spellings = {c: [_key(s) for s in [c.name, *c.synonyms.split(",")]] for c in columns}
    required = [(column, spellings[column]) for column in columns if column.required]
    exact = [(column, spellings[column][:1]) for column in columns]
    for column, tried in [*required, *exact, *spellings.items()]:
        if column not in found and (key := next((key for key in tried if key in free), None)):
            found[column] = free.pop(key)
    return {column: found[column] for column in columns if column in found}


def _refuse_twins(header: Header) -> None:
    for column, index in header.positions.items():
        if header.keys.count(header.keys[index]) > 1:
            raise SourceError(
                f"{header.grid.name} row {header.row}: two columns are both {column.name}; rename "
                "one, or map it to `ignore` under `columns` in the config"
            )


def _is_aside(row: list[str], header: Header) -> bool:
    """A rule or a footnote under a table, where an id or a code should be."""
    opens_with_id = any(index == 0 and column.parse for column, index in header.positions.items())
    is_alone = len(header.titles) > 1 and not any(row[1:])
    return is_alone and (
        not (said := words(row[0]))
        or (opens_with_id and len(said) > _LONGEST_ID_WORDS > row[0].count("-"))
    )


def _is_total(row: list[str]) -> bool:
    """A spreadsheet's last line: a word such as Total, then only figures."""
    label, *rest = [cell for cell in row if cell]
    is_label = bool(_TOTAL.fullmatch(label))
    return is_label and not any(letter.isalpha() for cell in rest for letter in cell)
