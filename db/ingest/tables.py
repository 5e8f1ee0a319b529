"""A table whose columns are known. It is read a column at a time, each distinct cell once."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from typing import Any, NoReturn

from db import limits
from db.errors import SourceError
from db.ingest import cells
from db.ingest.batches import Batch
from db.ingest.columns import Column, Header, Match, Sample
from db.ingest.files import File
from db.ingest.hints import IGNORE, Option, Question
from db.ingest.layout import TOO_MANY_CELLS, Place
from db.schema.records import Record
from db.settings import Settings

Values = dict[str, Any]

MOST_CHOICES = 5
_ROW_LIMITS = f"{limits.TABLE_ROWS:,} rows, or {limits.RATING_ROWS:,} ratings"
_TOTAL = re.compile(r"(?i)(.{0,40} )?(sub-?)?totals?:?|totals? (for|of) .*|all [a-z]{5,}s")
# These are also subjects and surnames.
_TOTAL_OF_SECTIONS = re.compile(rf"{_TOTAL.pattern}|(average|mean|overall|all):?")


class TooMuch(Exception):
    """Refuses the whole path, where a SourceError skips one file of it."""

    def __init__(self, limit: str = _ROW_LIMITS) -> None:
        super().__init__(f"over the limit of {limit}")


class SourceTable:
    def __init__(self, place: Place, match: Match) -> None:
        self.place, self.match, self.hints = place, match, match.header.hints
        self.name = place.grid.name
        self.position = 0  # Among the tables of the path that is read.
        self.columns: dict[str, Column] = {}
        self.titles: dict[str, str] = {}
        self.cells: dict[str, list[str]] = {}
        self.numbers: list[int] = []  # Of the rows, as a spreadsheet shows them.
        self.problems: dict[int, str] = {}  # Why a row is skipped, by its number.
        self.totals = 0  # Rows of sums or units, which are passed over.
        self.meanings: dict[str, str] = {}  # More on how a column was read.
        self.remarks: list[str] = []
        self.questions: list[Question] = []  # While there are any, its records are not kept.
        self.faults: Counter[str] = Counter()  # How many rows each field has lost.
        self.doubted: dict[str, str] = {}  # Why a column was left out after all, by its title.

    def __len__(self) -> int:
        return len(self.numbers)

    def __contains__(self, name: str) -> bool:
        return name in self.cells

    @property
    def skipped(self) -> list[tuple[int, str]]:
        """Each bad row's number, and why."""
        return sorted([*self.problems.items(), *((n, TOO_MANY_CELLS) for n in self.place.strays)])

    def text(self, name: str) -> list[str]:
        return self.cells[name] if name in self else [""] * len(self)

    def distinct(self, name: str) -> Counter[str]:
        """How often each cell that is not blank occurs."""
        counts = Counter(self.cells.get(name, ()))
        return Counter({text: n for text, n in counts.items() if not cells.is_blank(text)})

    def statement(self, name: str) -> str:
        header = self.match.header
        is_first = name in self and self.titles[name] in header.titles
        return header.statements[header.titles.index(self.titles[name])] if is_first else ""

    def values(
        self, name: str, default: Any = None, parse: Callable[[str], Any] | None = None
    ) -> list[Any]:
        """A column by its own parser, or by this one. Blank cells get the default."""
        if name not in self:
            return [default] * len(self)
        column = self.columns[name]
        if not (parser := parse or column.parse):
            return self.cells[name]

        def value(text: str) -> Any:
            if column.required and not text:
                raise ValueError("expected a value in every row")
            return parser(text) if column.required or not cells.is_blank(text) else default

        return self.read(value, name)

    def read[T](self, parse: Callable[..., T], *names: str, if_bad: Any = None) -> list[T]:
        """parse(cell, …) for each row. A row where it raises ValueError is marked to be skipped."""
        errors = {}

        @cache
        def parsed(*texts: str) -> T:
            try:
                return parse(*texts)
            except ValueError as error:
                errors[texts] = self._problem(names, texts, error)
                return if_bad

        if self.cells.keys().isdisjoint(names):
            return [parse(*[""] * len(names))] * len(self)
        values = list(map(parsed, *map(self.text, names), strict=True))
        if errors:
            rows = zip(self.numbers, zip(*map(self.text, names), strict=True), strict=True)
            bad = {number: errors[texts] for number, texts in rows if texts in errors}
            self.problems = bad | self.problems
            self._note_faults(names, bad)
        return values

    def _problem(self, names: Sequence[str], texts: Sequence[str], error: ValueError) -> str:
        pairs = [pair for pair in zip(names, texts, strict=True) if pair[0] in self]
        said = [f'{self.titles[n]} is "{cells.line(text)[:40]}"' for n, text in pairs if text]
        return f"{' and '.join(said) or f'{self.titles[pairs[0][0]]} is empty'}; {error}"

    def _note_faults(self, names: Sequence[str], bad: Mapping[int, str]) -> None:
        name = next(name for name in names if name in self)
        self.faults[name] = max(self.faults[name], len(bad))
        is_required = self.columns[name].required
        filled = len(self) if is_required else max(self.distinct(each).total() for each in names)
        # One stray word in an otherwise empty column is a bad row, not a misread column.
        if 2 * len(bad) > filled and (len(bad) > 1 or len(self) == 1):
            first = f"row {min(bad)}: {bad[min(bad)]}"
            self.ask_instead(name, f"{first}. Most of that column is unreadable")

    def good[T](self, rows: Iterable[T]) -> Iterator[T]:
        """Without those that are skipped. Read every column first."""
        if not self.problems:
            return iter(rows)
        return compress(rows, (number not in self.problems for number in self.numbers))

    def records[R: Record](self, kind: type[R], fields: Mapping[str, Sequence[Any]]) -> Batch[R]:
        """A record for each good row, from a column for each of some of its fields."""
        every = Batch(kind, fields, len(self))
        return every.take([*self.good(range(len(self)))]) if self.problems else every

    @property
    def rows(self) -> Iterator[Values]:
        """Each good row, without its blank cells. Simpler than `records`, and slower."""
        columns = {name: self.values(name, default=...) for name in self.cells}
        for row in self.good(zip(*columns.values(), strict=True)):
            yield {name: v for name, v in zip(columns, row, strict=True) if v is not ...}

    def keep(self, wanted: Sequence[bool]) -> None:
        self.numbers = list(compress(self.numbers, wanted))
        for name, texts in self.cells.items():
            self.cells[name] = list(compress(texts, wanted))

    def drop_totals(self) -> None:
        """Rows that sum others up: they say so, or they name no class at all."""
        labels = [name for name, column in self.columns.items() if column.labels]
        sums: set[int] = set()
        for name in labels:
            total = _TOTAL_OF_SECTIONS if name in ("course", "section") else _TOTAL
            if marks := set(filter(total.fullmatch, set(self.cells[name]))):
                sums.update(i for i, text in enumerate(self.cells[name]) if text in marks)
        naming = [self.cells[name] for name in labels if name not in ("term", "subject")]
        if len(naming) == 1:  # Then a title shows that a code is missing, and it is no sum.
            naming.append(self.text("title"))
        if naming and all("" in texts for texts in naming):
            sums.update(i for i, row in enumerate(zip(*naming, strict=True)) if not any(row))
        if sums and len(sums) < len(self):
            self.totals += len(sums)
            self.keep([index not in sums for index in range(len(self))])

    def leave_out(self, name: str, reason: str) -> None:
        self.doubted[self.titles.pop(name)] = reason
        del self.cells[name], self.columns[name]

    def rename(self, name: str, column: Column) -> None:
        """The whole column showed that it is something else."""
        self.cells[column.name], self.titles[column.name] = (
            self.cells.pop(name),
            self.titles.pop(name),
        )
        self.columns[column.name] = column
        del self.columns[name]

    def combine(self, names: list[str], column: Column, texts: list[str]) -> None:
        self.rename(names[0], column)
        self.cells[column.name] = texts
        self.meanings[column.name] = f"with {' '.join(self.titles[name] for name in names[1:])}"
        for name in names[1:]:
            del self.cells[name], self.columns[name]

    def derive(self, column: Column, source: str, texts: list[str]) -> None:
        """A field that lies within the cells of another."""
        self.cells[column.name], self.columns[column.name] = texts, column
        self.titles[column.name] = self.titles[source]

    def ask(self, doubt: str, option: Option, *choices: str, example: str = "") -> None:
        """The reading goes on as best it can, so that the admin gets every question at once."""
        self.questions.append(
            Question(f"{self.name}: {doubt}", option, example or choices[0], choices)
        )

    def ask_which(
        self, doubt: str, column: Column, among: Sequence[Sample], otherwise: str = ""
    ) -> None:
        """Which of these is the field? The likeliest comes first."""
        choices = [f"{each.title}={column.name}" for each in among[:MOST_CHOICES]]
        example = next(iter(choices), f"HEADER={column.name}")
        self.ask(doubt, "column", *choices, *filter(None, [otherwise]), example=example)

    def ask_instead(self, name: str, doubt: str, may_stay: bool = False) -> None:
        """A field may be read from the wrong column."""
        column, title = self.columns[name], self.titles[name]
        others = self.match.unread_for(column)[:MOST_CHOICES]
        instead = [f"{each.title}={name}" for each in others]
        ignored = [] if column.required else [f"{title}={IGNORE}"]
        choices = [*([f"{title}={name}"] if may_stay else []), *ignored, *instead]
        self.ask(doubt, "column", *choices, example=next(iter(choices), f"HEADER={name}"))

    def refuse(self, reason: str) -> NoReturn:
        raise SourceError(f"{self.name}: {reason}")


@dataclass(frozen=True)
class FileFormat:
    name: str
    # None if the file is not of this format. Raises SourceError if it is, but is of no use.
    # The callback takes a remark for the admin, such as how many private posts were left out.
    read: Callable[[File, Callable[[str], None]], Sequence[Record] | None]


@dataclass(frozen=True)
class TableFormat:
    name: str
    columns: Sequence[Column]
    needs: Sequence[str]  # Column names; "a|b" asks for either.
    records: Callable[[SourceTable, Settings], Iterable[Record]]
    rank: int = 0  # Of two formats that fit, the higher wins: a catalog's columns fit many.
    unless: Callable[[Match], bool] = lambda _: False  # Signs of another format.
    published: bool = False  # Its columns are fixed, so `add` need not list them.
    most_rows: int = limits.TABLE_ROWS
    # For columns that depend on what the admin said, as grades do.
    adapt: Callable[[Sequence[Column], Header], Sequence[Column]] = lambda columns, _: columns

    def match(self, header: Header) -> Match:
        return header.match(self.adapt(self.columns, header))

    def lacks(self, match: Match) -> list[str]:
        return [need for need in self.needs if not match.names & set(need.split("|"))]
