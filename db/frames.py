"""Declared tables as DataFrames, which is how the build and the models hold them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from db.schema.row import Row, SqlColumn, columns_of

_DTYPES = {str: "str", int: "int64", float: "float64", bool: "bool", bytes: "object"}
# What pandas may find in a column of each declared type. A cast would hide anything else.
_NUMBERS = {"integer", "floating", "mixed-integer-float", "boolean"}
_CONTENTS = {str: {"string"}, bytes: {"bytes"}, int: _NUMBERS, float: _NUMBERS, bool: _NUMBERS}

type Rows = pd.DataFrame | Iterable[Row | Sequence[object]]


class DeclarationError(TypeError):
    """Some code made a table that is not as it is declared. That is a bug of ours."""


def frame(row: type[Row], data: Rows = ()) -> pd.DataFrame:
    """Exactly the declared columns, in their types, from a DataFrame or from rows or tuples."""
    dtypes: dict[str, Any] = {column.name: _dtype(column) for column in columns_of(row)}
    if not isinstance(data, pd.DataFrame):
        values = [vars(each) if isinstance(each, Row) else each for each in data]
        data = pd.DataFrame(values, columns=list(dtypes))
    given = dict(data.reset_index(drop=True).items())
    if faults := list(_faults(row, given)):
        raise DeclarationError(f"{row.__name__}: {'; '.join(faults)}")
    return pd.DataFrame({name: given[name].astype(dtypes[name]) for name in dtypes}, copy=False)


def _dtype(column: SqlColumn) -> str:
    """NumPy has no missing integer, so a whole number that may be missing is held as a float."""
    return "float64" if column.nullable and column.type is int else _DTYPES[column.type]


def _faults(row: type[Row], given: Mapping[Hashable, pd.Series]) -> Iterator[str]:
    for name, kind, nullable in columns_of(row):
        if name not in given:
            yield f"{name} is missing"
            continue
        values = np.asarray(given[name])
        values = values[pd.notna(values)]
        if len(values) < len(given[name]) and not nullable:
            yield f"{name} has gaps"
        elif not values.size:
            continue
        elif (found := pd.api.types.infer_dtype(values)) not in _CONTENTS[kind]:
            yield f"{name} holds {found} values, not {kind.__name__}"
        elif kind in (int, bool) and (values.astype(kind) != values).any():
            yield f"{name} holds numbers that are not {kind.__name__}"


def rows_of[R: Row](row: type[R], table: pd.DataFrame) -> list[R]:
    """The reverse of `frame`."""
    columns = (
        [None if pd.isna(value) else column.type(value) for value in table[column.name].tolist()]
        for column in columns_of(row)
    )
    return [row(*values) for values in zip(*columns, strict=True)]
