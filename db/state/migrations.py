"""Bringing state.db to the tables declared in db/schema/state.py, with every row kept.

To change a table, change its declaration, add a migration that redeclares it, and raise FORMAT in
store.py. A column that is renamed or filled in needs its own step before that.
"""

from sqlite_utils import Database, Migrations

from db.database import create_indexes, create_table
from db.schema.row import Row, columns_of
from db.schema.state import (
    STATE_TABLES,
    Binding,
    CaughtUp,
    HintLink,
    PlannedCourse,
    Profile,
    QuestionVector,
    TaggedMessage,
    TagRule,
    WeeklyReport,
)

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


@migrations()
def format_5(database: Database) -> None:
    """Nobody knows if an older question was answered, so none of them counts as open."""
    for row in (Binding, TagRule, TaggedMessage, CaughtUp, QuestionVector, HintLink, WeeklyReport):
        _redeclare(database, row)


def _redeclare(database: Database, row: type[Row]) -> None:
    declared = {column.name for column in columns_of(row)}
    kept = [
        vars(row(**{name: value for name, value in old.items() if name in declared}))
        for old in database.table(row.table.name).rows
    ]
    create_table(database, row).insert_all(kept)
    create_indexes(database, row)
