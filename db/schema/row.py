"""How a table is declared: as the class of its rows.

    class Alias(Row, table="aliases", key=("key", "course_id"), indexes=["course_id"]):
        key: str
        course_id: str
        last_term: int | None

The SQL table, its DataFrame, the objects that queries return and mypy's checks all follow from
that. A subclass that names no table describes the result of a query.
"""

from collections.abc import Iterable, Sequence
from dataclasses import Field, dataclass, fields
from types import NoneType
from typing import (
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    dataclass_transform,
    get_args,
    get_origin,
)

Columns = str | tuple[str, ...]


class SqlTable(NamedTuple):
    name: str
    key: tuple[str, ...]
    indexes: list[tuple[str, ...]]
    search: tuple[str, ...]  # The columns that have a full-text index.
    counted_as: str  # What a build's report calls its rows, if it counts them.


class SqlColumn(NamedTuple):
    name: str
    type: type
    nullable: bool


@dataclass_transform(frozen_default=True)
class Row:
    table: ClassVar[SqlTable]
    _flags: ClassVar[list[str]]
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(
        cls,
        table: str = "",
        key: Columns = (),
        indexes: Sequence[Columns] = (),
        search: Columns = (),
        counted_as: str = "",
    ) -> None:
        dataclass(frozen=True)(cls)
        cls._flags = [field.name for field in fields(cls) if field.type in (bool, bool | None)]
        if table:
            indexed = [_as_tuple(index) for index in indexes]
            cls.table = SqlTable(table, _as_tuple(key), indexed, _as_tuple(search), counted_as)
            TABLES.append(cls)

    @classmethod
    def from_columns(cls, names: Sequence[str], found: Iterable[Sequence[object]]) -> list[Self]:
        """SQLite has no booleans, so those come as numbers."""
        rows = []
        for values in found:
            named = dict(zip(names, values, strict=True))
            for name in cls._flags:
                named[name] = None if named[name] is None else bool(named[name])
            rows.append(cls(**named))
        return rows


TABLES: list[type[Row]] = []


def columns_of(row: type[Row]) -> list[SqlColumn]:
    return [_column(field.name, field.type) for field in fields(row)]


def _column(name: str, annotation: Any) -> SqlColumn:
    if get_origin(annotation) is Literal:
        return SqlColumn(name, str, nullable=False)
    if NoneType in get_args(annotation):
        (present,) = set(get_args(annotation)) - {NoneType}
        return _column(name, present)._replace(nullable=True)
    return SqlColumn(name, annotation, nullable=False)


def _as_tuple(columns: Columns) -> tuple[str, ...]:
    return (columns,) if isinstance(columns, str) else columns
