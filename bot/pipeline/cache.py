"""What lets a build skip work: digests of what it was given, and each text's results.

A stage is skipped whole if its digest is the one in answers.db. Within a stage, what is slow for
each text is kept too: a comment's parse and score, a vector, a summary. The last two are saved as
they come, and so resume if they are cut short.
"""

import hashlib
import json
import re
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock

from db.database import IN_LIST, as_list, failures_explained
from db.folder import Folder

_PROJECT = Path(__file__).parents[2]
_PACKAGES = ("db", "models", "bot/pipeline")
_CREATE = """CREATE TABLE IF NOT EXISTS results (
    kind TEXT, input TEXT, model TEXT, result BLOB, PRIMARY KEY (kind, input, model))"""

Kind = Literal[
    "vectors", "examples", "review words", "summaries", "parses", "comment scores", "review scores"
]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


@cache
def software_digest() -> str:
    """Of the code and the libraries. An upgrade of either may change any result."""
    software = hashlib.sha256(repr(library_versions()).encode())
    for package in _PACKAGES:
        for path in sorted((_PROJECT / package).rglob("*.*")):
            if path.is_file() and path.parent.name != "__pycache__":
                software.update(path.read_bytes())
    return software.hexdigest()


def library_versions() -> dict[str, str]:
    versions = {}
    for requirement in metadata.requires("coursebot") or ():
        name = re.split(r"[^\w.-]", requirement)[0]
        with suppress(metadata.PackageNotFoundError):  # An extra that is not installed.
            versions[name] = metadata.version(name)
    return versions


class ResultCache:
    """One kind of result in cache/results.db, by model and by the digest of the input."""

    def __init__(self, connection: sqlite3.Connection, kind: Kind) -> None:
        self._connection = connection
        self._kind = kind

    def load(self, model: str) -> dict[str, bytes]:
        sql = "SELECT input, result FROM results WHERE kind = ? AND model = ?"
        return dict(self._connection.execute(sql, [self._kind, model]))

    def save(self, model: str, results: Mapping[str, bytes]) -> None:
        rows = [(self._kind, given, model, result) for given, result in results.items()]
        with self._connection:
            self._connection.executemany("REPLACE INTO results VALUES (?, ?, ?, ?)", rows)


@contextmanager
def open_cache(folder: Folder, kind: Kind, inputs: Iterable[str]) -> Iterator[ResultCache]:
    """Results for any other inputs are erased, so that none outlives its source."""
    path = folder.results
    path.parent.mkdir(parents=True, exist_ok=True)
    # Stages run side by side, and one must not take the file for damaged while another writes it.
    with FileLock(folder.root / ".cache.lock"), _connect(path) as connection:
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute(_CREATE)
        _take_over_old_files(folder, ResultCache(connection, "summaries"))
        with connection:
            sql = f"DELETE FROM results WHERE kind = ? AND input NOT {IN_LIST}"
            connection.execute(sql, [kind, as_list(inputs)])
        yield ResultCache(connection, kind)


@contextmanager
def memoized[I, R](
    folder: Folder,
    kind: Kind,
    function: Callable[[I], R],
    from_json: Callable[[Any], R],
    inputs: Iterable[I],
) -> Iterator[Callable[[I], R]]:
    """A pure function of `inputs`, which runs only for those that no earlier build gave it."""
    software = software_digest()
    keys = {given: digest([software, given]) for given in inputs}
    if not keys:
        clear_cache(folder, kind)
        yield function
        return
    with open_cache(folder, kind, keys.values()) as cache:
        known = cache.load(software)
    new: dict[str, bytes] = {}

    def call(given: I) -> R:
        if stored := known.get(keys[given]):
            return from_json(json.loads(zlib.decompress(stored)))
        result = function(given)
        new[keys[given]] = zlib.compress(json.dumps(result).encode())
        return result

    yield call
    with open_cache(folder, kind, keys.values()) as cache:
        cache.save(software, new)


def clear_cache(folder: Folder, kind: Kind) -> None:
    if folder.cache.exists():
        with open_cache(folder, kind, inputs=[]):
            pass


@contextmanager
def _connect(path: Path) -> Iterator[sqlite3.Connection]:
    if not _is_sound(path):  # A damaged cache is only lost work.
        path.unlink(missing_ok=True)
    with failures_explained(path, "Delete it."), closing(sqlite3.connect(path)) as connection:
        yield connection


def _is_sound(path: Path) -> bool:
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
    return False


def _take_over_old_files(folder: Folder, summaries: ResultCache) -> None:
    """Earlier releases kept a file for each summary, which took hours. Vectors take seconds."""
    for file in folder.cache.glob("wording/*.*"):
        with suppress(ValueError):  # Cut short by a crash.
            summaries.save(file.suffix[1:], {file.stem: json.loads(file.read_text()).encode()})
    shutil.rmtree(folder.cache / "wording", ignore_errors=True)
    (folder.cache / "vectors.db").unlink(missing_ok=True)
