"""Nested data as one table, whose headers are paths such as "sections.meetings.room".

In each object, the largest list of objects becomes rows. Any other list is joined into one cell.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any

import pandas as pd

from db import limits
from db.errors import SourceError
from db.ingest.headers import header_words

_KEY, _ITEM = "\0", ""  # What an object that is keyed by course, term or the like is turned into.
_MOST_FIELDS_OF_FIGURES = 120  # Marks out of 100 may have one each.
_FEWEST_ALIKE_TO_BE_DATA = 8
_MOST_ITEMS_JOINED = 50
_FIELD_NAME = re.compile(r"[_$@]*[A-Za-z][a-z]+([_-]?[A-Za-z]+)*\d?|[a-z]")
# Lists that say more of one row, and are no rows themselves unless they hold figures or times.
_ASIDES = {
    *["instructor", "faculty", "staff", "prerequisites", "corequisites", "requisites"],
    *["requirements", "attributes", "restrictions", "cross", "tags", "books", "textbooks"],
}
_COMMENTS = {"comments", "reviews"}
_FIGURE_OR_TIME = re.compile(r"\d+[.:]\d+.{0,12}")


def flattened(document: Any) -> Iterator[list[str]]:
    """The header, and then the rows."""
    table = _table(pd.Series([document], dtype=object), "", depth=0).fillna("")
    keys = count(1)
    yield [re.sub(r"key \d+$", lambda _: f"key {next(keys)}", title) for title in table.columns]
    yield from table.to_numpy().tolist()


def _table(values: pd.Series, path: str, depth: int) -> pd.DataFrame:
    """A value that gives several rows has its index on each."""
    if depth > limits.JSON_DEPTH:
        raise SourceError(f"nested deeper than the limit of {limits.JSON_DEPTH} levels")
    values = values.dropna()
    values = values.loc[[value not in ("", [], {}) for value in values]]
    kinds = set(map(type, values))
    if list in kinds:
        return _from_lists(values, path, depth)
    if dict not in kinds:
        return values.map(_text).to_frame(path or "value")
    values = values.map(lambda value: value if isinstance(value, dict) else {"value": value})
    if _is_keyed(values):
        return _from_lists(values.map(_with_keys), path, depth)
    return _from_objects(values, path, depth)


def _text(value: Any) -> str:
    # JSON can spell half of a surrogate pair, which no UTF-8 store accepts.
    return str(value).encode(errors="replace").decode()


def _from_lists(values: pd.Series, path: str, depth: int) -> pd.DataFrame:
    items = values.map(lambda value: value if isinstance(value, list) else [value]).explode()
    if _are_rows(items):
        items = items.map(lambda row: {f"column {n}": cell for n, cell in enumerate(row, 1)})
    inner = _table(items.reset_index(drop=True), path, depth + 1)
    *outer, name = (set(header_words(part)) for part in path.split("."))
    # A class's comments are a row each. Those within one student's review must not multiply it.
    are_comments = not name.isdisjoint(_COMMENTS)
    is_within_a_review = any(not part.isdisjoint([*_COMMENTS, "responses"]) for part in outer)
    is_plain = list(inner.columns) == [path] and not are_comments
    is_aside = (are_comments and is_within_a_review) or (
        inner.index.is_unique and _is_aside(inner, path)
    )
    inner.index = items.index[inner.index]
    if is_plain and list in set(map(type, items)):  # [["Mon", "Wed"], ["Fri"]]
        inner[path] = inner[path].str.replace("; ", " & ")
    return _joined(inner) if is_plain or is_aside else inner


def _are_rows(items: pd.Series) -> bool:
    """Lists of one length whose places mean different things, such as ["Mon", 900, 950]."""
    if not all(isinstance(item, list) for item in items) or len(set(map(len, items))) > 1:
        return False
    return len({(type(cell), str(cell)[:1].isdigit()) for cell in items.iloc[-1]}) > 1


def _is_aside(table: pd.DataFrame, path: str) -> bool:
    said = set(header_words(path.rpartition(".")[2]))
    if "exam" in said:
        return True
    if "meeting" in said or said.isdisjoint(_ASIDES):
        return False
    return not any(map(_FIGURE_OR_TIME.fullmatch, table.head(20).fillna("").to_numpy().flat))


def _from_objects(values: pd.Series, path: str, depth: int) -> pd.DataFrame:
    fields = pd.DataFrame(list(values), index=values.index, dtype=object)
    fields = _with_alike_lists_stacked(fields)
    parts = [_table(fields[name], _within(path, str(name), depth), depth + 1) for name in fields]
    if sum(len(part.columns) for part in parts) > limits.TABLE_COLUMNS:
        raise SourceError(f"over the limit of {limits.TABLE_COLUMNS} columns")
    main = max((p for p in parts if not p.index.is_unique), key=lambda p: p.size, default=None)
    others = [_joined(part) for part in parts if part is not main]
    table = pd.concat([pd.DataFrame(index=values.index), *others], axis=1)
    if main is None:
        return table
    if len(main) > limits.TABLE_ROWS or len(main) * len(table.columns) > limits.JSON_CELLS:
        most = f"{limits.TABLE_ROWS:,} rows or {limits.JSON_CELLS:,} cells"
        raise SourceError(f"over the limit of {most}; add it in parts")
    return table.join(main)


def _within(path: str, name: str, depth: int) -> str:
    """Each level of keys has a name of its own."""
    if name == _KEY:
        name = f"key {depth}"
    return ".".join(filter(None, [path, _text(name)]))


def _joined(table: pd.DataFrame) -> pd.DataFrame:
    """One row for each index. A long list is a table of its own, and no part of this one."""
    if table.index.is_unique:
        return table
    if len(table) > _MOST_ITEMS_JOINED * table.index.nunique():
        return pd.DataFrame()
    return (table.fillna("") + "; ").groupby(level=0).sum().map(lambda text: text.rstrip("; "))


def _with_alike_lists_stacked(fields: pd.DataFrame) -> pd.DataFrame:
    """Lists such as "lectures" and "labs" become one, whose key tells them apart."""

    def keys(name: str) -> frozenset[str]:
        lists = (value for value in fields[name] if isinstance(value, list) and value)
        return frozenset(k for own in lists if isinstance(own[0], dict) for k in own[0])

    alike: dict[frozenset[str], list[str]] = {}
    for name in map(str, fields):
        if _ASIDES.isdisjoint(header_words(name)):
            own = keys(name)
            shared = (other for other in alike if len(own & other) > max(2, len(own | other) / 2))
            alike.setdefault(next(shared, own), []).append(name)
    for names in (names for own, names in alike.items() if len(own) > 2 and len(names) > 1):
        stacked = [
            _with_keys(
                {name: own for name, own in zip(names, row, strict=True) if isinstance(own, list)}
            )
            for row in fields[names].to_numpy()
        ]
        fields = fields.drop(columns=names).assign(**{names[0]: pd.Series(stacked, fields.index)})
    return fields


def _is_keyed(objects: pd.Series) -> bool:
    """Whether the keys are data, such as course codes, and not the names of fields."""
    keys = Counter(key for each in objects for key in each)
    inner = [value for each in objects for value in each.values() if value]
    kinds = Counter(map(type, inner))
    if kinds[dict] + kinds[list] < 0.9 * len(inner) or not inner:
        are_sparse = keys.total() < 0.5 * len(keys) * len(objects) or len(objects) == 1
        return are_sparse and len(keys) > _MOST_FIELDS_OF_FIGURES
    if max(kinds.values()) < 0.9 * len(inner):
        return False
    are_names = 2 * sum(bool(_FIELD_NAME.fullmatch(key)) for key in keys) > len(keys)
    return not are_names or len(keys) >= _FEWEST_ALIKE_TO_BE_DATA


def _with_keys(keyed: dict[str, Any]) -> list[dict[str, Any]]:
    return [{_KEY: key, _ITEM: value} for key, value in keyed.items()]
