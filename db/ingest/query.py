"""The admin's own SELECT over a table, for shapes that the readers do not know.

It runs in a child process, as SQLite's limit on memory holds for a whole process, and nothing can
interrupt one slow call of a function.
"""

import math
import re
import signal
import sqlite3
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import cache
from itertools import islice
from typing import NamedTuple

from db import limits
from db.errors import SourceError
from db.worker import Worker, WorkerDied

_MOST_COLUMNS_NAMED = 60
_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_RECURSIVE}
_UNSAFE_FUNCTIONS = {"load_extension", "fts3_tokenizer"}
_ONLY_SELECT = "it must be one SELECT"
_MISSING = {"", "-", "na", "n/a", "nan", "null", "none", "#n/a", "#div/0!"}
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d?[, ]\d{3}", re.ASCII)
_EXACT_DIGITS = 15

_worker = Worker("query")
_one_at_a_time = threading.Lock()


def run_query(titles: Sequence[str], rows: Iterable[Sequence[str]], sql: str) -> list[list[str]]:
    """Each row has a cell for each title. The result is text, its header row first."""
    names = _names(titles)
    table = _within_limits(names, rows)
    with _one_at_a_time:
        try:
            return _worker.call(
                _select, names, table, sql, limits.QUERY_MEMORY, limits.QUERY_SECONDS
            )
        except WorkerDied as death:
            if death.status != -signal.SIGPROF:
                raise
    raise SourceError(f"the query is over the limit of {limits.QUERY_SECONDS:g} seconds")


def _names(titles: Sequence[str]) -> list[str]:
    """SQLite takes `F` and `f` for one name, so the second is `f_2`."""
    names: dict[str, str] = {}
    for title in titles:
        while title.lower() in names:
            title += "_2"
        names[title.lower()] = title
    return list(names.values())


def _within_limits(names: list[str], rows: Iterable[Sequence[str]]) -> list[list[str]]:
    """Without the empty rows. Equal cells share their memory."""
    most_rows = min(limits.TABLE_ROWS, limits.QUERY_CELLS // max(len(names), 1))
    stripped = cache(str.strip)
    table = [list(map(stripped, row)) for row in islice(filter(any, rows), most_rows + 1)]
    if len(table) > most_rows:
        raise SourceError(f"over the limit of {most_rows:,} rows for a query; add it in parts")
    return table


# The rest runs in the worker.


def _select(
    names: list[str], rows: list[list[str]], sql: str, memory: int, seconds: float
) -> list[list[str]]:
    with closing(sqlite3.connect(":memory:")) as database:
        try:
            database.execute(f"PRAGMA hard_heap_limit = {memory}")
            database.execute("PRAGMA temp_store = MEMORY")  # Or a large sort would fill the disk.
            _fill(database, names, rows)
            # Otherwise a misspelt "header" is taken for a string.
            database.setconfig(sqlite3.SQLITE_DBCONFIG_DQS_DML, False)
            database.execute("PRAGMA query_only = ON")
            database.set_authorizer(_authorize)
            signal.setitimer(signal.ITIMER_PROF, seconds)
            return _result(database.execute(sql))
        except MemoryError:
            most = limits.size(memory)
            raise SourceError(f"the query is over the limit of {most} of memory") from None
        except (sqlite3.Error, UnicodeError) as error:
            raise SourceError(_explain(error, names)) from None
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


def _authorize(action: int, _: str | None, function: str | None, *__: str | None) -> int:
    is_safe_call = action == sqlite3.SQLITE_FUNCTION and function not in _UNSAFE_FUNCTIONS
    return sqlite3.SQLITE_OK if action in _READING or is_safe_call else sqlite3.SQLITE_DENY


def _explain(error: Exception, names: list[str]) -> str:
    is_refused = re.search("not authorized|authorization denied|one statement", str(error))
    why = _ONLY_SELECT if is_refused else str(error).rstrip(".")
    columns = ", ".join(map(_quoted, names[:_MOST_COLUMNS_NAMED]))
    return f"the query failed: {why}. The table `file` has the columns {columns}"


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


class _Storage(NamedTuple):
    """How one column's cells are held."""

    affinity: str
    values: dict[str, str | float | None]  # For the cells that are not held as they are.
    collation: Callable[[str, str], int] | None = None


def _fill(database: sqlite3.Connection, names: list[str], rows: list[list[str]]) -> None:
    declared, values = [], []
    for index, name in enumerate(names):
        storage = _storage(Counter(row[index] for row in rows))
        declared.append(f"{_quoted(name)} {storage.affinity}")
        values.append(storage.values)
        if storage.collation:
            database.create_collation(f"by_number_{index}", storage.collation)
            declared[-1] += f" COLLATE by_number_{index}"
    database.execute(f"CREATE TABLE file ({', '.join(declared)})")
    database.executemany(
        f"INSERT INTO file VALUES ({', '.join('?' * len(names))})",
        ([own.get(cell, cell) for own, cell in zip(values, row, strict=True)] for row in rows),
    )
    database.commit()


def _storage(cells: Counter[str]) -> _Storage:
    """Numbers are held as numbers if that loses nothing. "007" and "2.10" would lose a zero, so
    their column stays text, and is only compared as numbers."""
    missing = dict.fromkeys(cell for cell in cells if cell.lower() in _MISSING)
    digits = {
        cell: re.sub("[, ]", "", cell) if _THOUSANDS.fullmatch(cell) else cell
        for cell in cells
        if cell not in missing
    }
    numeric = [cell for cell in digits if _NUMBER.match(cell)]  # "101A" and "45%" are too.
    if 2 * sum(cells[cell] for cell in numeric) <= sum(cells[cell] for cell in digits):
        return _Storage("TEXT", {})
    if all(map(_is_exact, digits.values())):
        return _Storage("NUMERIC", missing | {cell: float(text) for cell, text in digits.items()})
    return _Storage("TEXT", missing | digits, _by_number(digits.values()))


def _is_exact(text: str) -> bool:
    """Whether it is a number that would be written out just as it is."""
    return bool(_NUMBER.fullmatch(text)) and _text(float(text)) == text != "-0"


def _by_number(texts: Iterable[str]) -> Callable[[str, str], int]:
    """3.50 equals 3.5, unless the column has both: the courses 2.1 and 2.10 must stay apart."""

    def split(text: str) -> tuple[float, str]:
        number = _NUMBER.match(text)
        # What is no number, such as a withheld "<5", is less than any.
        return (float(number[0]), text[number.end() :]) if number else (-math.inf, text)

    spellings = Counter(map(split, set(texts)))

    @cache
    def key(text: str) -> tuple[tuple[float, str], str]:
        return split(text), text if spellings[split(text)] > 1 else ""

    return lambda one, other: (key(one) > key(other)) - (key(one) < key(other))


def _result(cursor: sqlite3.Cursor) -> list[list[str]]:
    if not cursor.description:
        raise SourceError(f"the query failed: {_ONLY_SELECT}")
    result = [[column[0] for column in cursor.description]]
    most_rows, size = min(limits.TABLE_ROWS, limits.QUERY_CELLS // len(result[0])), 0
    distinct: dict[str, str] = {}
    for row in cursor:
        result.append([distinct.setdefault(text, text) for text in map(_text, row)])
        size += sum(map(len, result[-1]))
        if len(result) - 1 > most_rows or size > limits.FILE_BYTES:
            most = f"{most_rows:,} rows, or {limits.size(limits.FILE_BYTES)}"
            raise SourceError(f"the query's result is over the limit of {most}")
    return result


def _text(value: str | bytes | float | None) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.{_EXACT_DIGITS}g}"
        case bytes():
            return value.decode(errors="replace")
    return str(value)
