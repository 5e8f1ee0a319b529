"""Declared tables as DataFrames, which is how the build and the models hold them."""

from typing import Any

import pandas as pd

from db.schema.row import Row, SqlColumn, columns_of

_DTYPES = {str: "str", int: "int64", float: "float64", bool: "bool", bytes: "object"}


def frame(row: type[Row], data: Any = ()) -> pd.DataFrame:
    """Exactly the declared columns, in their types, from a DataFrame or from rows or tuples."""
    dtypes = {column.name: _dtype(column) for column in columns_of(row)}
    if not isinstance(data, pd.DataFrame):
        values = [vars(each) if isinstance(each, Row) else each for each in data]
        data = pd.DataFrame(values, columns=list(dtypes))
    return data[list(dtypes)].astype(dtypes).reset_index(drop=True)


def _dtype(column: SqlColumn) -> str:
    """NumPy has no missing integer, so a whole number that may be missing is held as a float."""
    return "float64" if column.nullable and column.type is int else _DTYPES[column.type]


def rows_of[R: Row](row: type[R], table: pd.DataFrame) -> list[R]:
    """The reverse of `frame`."""
    columns = (
        [None if pd.isna(value) else column.type(value) for value in table[column.name].tolist()]
        for column in columns_of(row)
    )
    return [row(*values) for values in zip(*columns, strict=True)]
