"""What the module of a source format declares."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from db import limits
from db.schema.records import Record
from db.settings import Settings
from db.sources.columns import Column, Match
from db.sources.files import File
from db.sources.tables import Table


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
    records: Callable[[Table, Settings], Iterable[Record]]
    rank: int = 0  # Of two formats that fit, the higher wins: a catalog's columns fit many.
    unless: Callable[[Match], bool] = lambda _: False  # Signs of another format.
    published: bool = False  # Its columns are fixed, so `add` need not list them.
    most_rows: int = limits.TABLE_ROWS

    def lacks(self, match: Match) -> list[str]:
        return [need for need in self.needs if not match.names & set(need.split("|"))]
