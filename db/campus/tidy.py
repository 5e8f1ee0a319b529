"""From the entries of sources/ to the tidy tables that every model reads."""

from collections.abc import Callable, Sequence

import pandas as pd

from db.campus.merged import Merged
from db.discovery import import_all
from db.frames import frame
from db.schema.row import Row
from db.settings import Settings
from db.sources.entries import Entry


def tidy_tables(
    entries: Sequence[Entry], settings: Settings, note: Callable[[str], None] = lambda _: None
) -> dict[type[Row], pd.DataFrame]:
    """`entries` run from oldest to newest."""
    merged = Merged(entries, settings, note)
    return {
        row: frame(row, rows)
        for module in import_all("db.campus.tables")
        for row, rows in module.tables(merged).items()
    }
