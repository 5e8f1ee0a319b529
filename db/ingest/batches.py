"""Records held by column. `add` checks and stores a large table without making each record."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, repeat
from operator import itemgetter
from typing import Any

from db.schema.records import Record


class Batch[R: Record]:
    """Records of one kind. A field with no column has its default in all of them."""

    def __init__(self, kind: type[R], columns: Mapping[str, Sequence[Any]], size: int) -> None:
        self.kind, self._size = kind, size
        self.columns = {
            name: columns[name]
            for name in kind._fields
            if name in columns and not is_all(columns[name], kind._field_defaults.get(name, ...))
        }

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[R]:
        return map(self.kind._make, self.rows(*self.kind._fields))

    def column(self, name: str) -> Iterable[Any]:
        if name in self.columns:
            return self.columns[name]
        return repeat(self.kind._field_defaults.get(name), self._size)

    def rows(self, *names: str) -> Iterator[tuple[Any, ...]]:
        return zip(*map(self.column, names), strict=True)

    def take(self, indexes: Sequence[int]) -> Batch[R]:
        taken = {name: list(map(own.__getitem__, indexes)) for name, own in self.columns.items()}
        return Batch(self.kind, taken, len(indexes))

    def where(self, wanted: Iterable[object]) -> Batch[R]:
        indexes = list(compress(range(self._size), wanted))
        return self if len(indexes) == self._size else self.take(indexes)

    def with_columns(self, **columns: Sequence[Any]) -> Batch[R]:
        return Batch(self.kind, self.columns | columns, self._size)


def by_kind(*parts: Iterable[Record]) -> list[Batch[Any]]:
    """One batch for each kind of record among these batches or records."""
    kinds: dict[Any, list[Batch[Any]]] = defaultdict(list)
    for part in parts:
        for batch in filter(None, [part] if isinstance(part, Batch) else _batches(part)):
            kinds[batch.kind].append(batch)
    return list(map(_joined, kinds.values()))


def distinct(batches: Iterable[Batch[Any]], name: str) -> set[Any]:
    """The values of a field, but for the empty ones."""
    return set(filter(None, set().union(*(batch.columns.get(name, ()) for batch in batches))))


def transposed(rows: Sequence[Sequence[Any]], names: Sequence[str]) -> dict[str, Sequence[Any]]:
    return {name: list(map(itemgetter(index), rows)) for index, name in enumerate(names)}


def is_all(column: Sequence[Any], value: object) -> bool:
    return all(each == value for each in column[:10]) and column.count(value) == len(column)


def _batches(records: Iterable[Record]) -> list[Batch[Any]]:
    kinds: dict[Any, list[Record]] = defaultdict(list)
    for record in records:
        kinds[type(record)].append(record)
    return [Batch(kind, transposed(own, kind._fields), len(own)) for kind, own in kinds.items()]


def _joined(batches: list[Batch[Any]]) -> Batch[Any]:
    if len(batches) == 1:
        return batches[0]
    names = {name for batch in batches for name in batch.columns}
    columns = {name: [*chain(*(batch.column(name) for batch in batches))] for name in names}
    return Batch(batches[0].kind, columns, sum(map(len, batches)))
