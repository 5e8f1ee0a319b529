"""Bringing state.db to the tables declared in db/schema/state.py, with every row kept.

To change a table, change its declaration, add a migration that redeclares it, and raise FORMAT in
store.py. A column that is renamed or filled in needs its own step before that.
"""

from sqlite_utils import Database, Migrations

from db.database import create_indexes, create_table
from db.schema.row import Row, columns_of
from db.schema.state import STATE_TABLES, PlannedCourse, Profile

migrations = Migrations("state")


@migrations()
def format_3(database: Database) -> None:
    """From nothing, or from the SQL of formats 1 and 2, in which a tagger's name was unique."""
    for row in STATE_TABLES:
        _redeclare(database, row)


@migrations()
def format_4(database: Database) -> None:
    _redeclare(database, PlannedCourse)
    _redeclare(database, Profile)


def _redeclare(database: Database, row: type[Row]) -> None:
    declared = {column.name for column in columns_of(row)}
    kept = [
        {name: value for name, value in old.items() if name in declared}
        for old in database.table(row.table.name).rows
    ]
    create_table(database, row).insert_all(kept)
    create_indexes(database, row)
