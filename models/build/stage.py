"""A step of the build: the tables that it reads, and a function to the tables that it writes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from db.folder import Folder
from db.settings import Settings

if TYPE_CHECKING:
    # A build with nothing to do should not pay for importing pandas.
    from pandas import DataFrame

Tables = Mapping[str, "DataFrame"]


@dataclass(frozen=True)
class Job:
    folder: Folder
    settings: Settings
    table: Callable[[str], DataFrame]  # One that the stage declared. The caller's to change.
    step: Callable[[str], None]  # Shows progress.
    note: Callable[[str], None]  # Adds a line to the report that the admin reads.
    unfinished: Callable[[], None]  # Keeps the result, but has the next build run it again.


@dataclass(frozen=True)
class Stage:
    name: str  # As shown in progress: "Fitting polarity".
    reads: tuple[str, ...]
    run: Callable[[Job], Tables]
    # What else the result depends on, such as settings or chat ratings. Compared by its repr.
    key: Callable[[Folder, Settings], object] = lambda folder, settings: None
    # Each table is indexed on its first column. These are the others: (table, columns).
    indexes: tuple[tuple[str, str], ...] = ()
    searchable: tuple[tuple[str, str], ...] = ()  # The same, for full-text search.
    # A slow stage that names the tables it writes may run beside others until one is needed.
    aside: tuple[str, ...] = ()
