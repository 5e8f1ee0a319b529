"""The files that `add` writes to sources/. They hold the records read, and never the file itself.

An entry is gzipped lines of JSON: a Head, then batches of {kind: {"size": …, "columns": …,
"shared": …}}. A field is shared if all the batch's records have one value for it. Formats 1 and 2
have {kind: {"fields": …, "rows": …}}.
"""

import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_json

from db.discovery import import_all
from db.errors import SourceError
from db.folder import replacing
from db.ingest import upgrades
from db.ingest.batches import Batch, by_kind, distinct, is_all
from db.output import counted
from db.schema.records import NOUNS, Post, Record
from db.schema.terms import as_years, term_span

FORMAT = 3
SUFFIX = ".source.gz"

_BATCH = 10_000


class Head(NamedTuple):
    format: int
    tagger: str
    added: float
    # Format 1 has none of these.
    name: str = ""
    holds: str = ""
    digest: str = ""  # Of the records.


class Entry(NamedTuple):
    records: Sequence[Record]
    tagger: str = ""


def pack(*parts: Iterable[Record]) -> tuple[bytes, str]:
    """The lines after the head, compressed, and their digest."""
    body, digest = io.BytesIO(), hashlib.sha256()
    with gzip.open(body, "wb", compresslevel=1) as lines:
        for batch in by_kind(*parts):
            for start in range(0, len(batch), _BATCH):
                line = _line(batch, start)
                lines.write(line)
                digest.update(line)
    return body.getvalue(), digest.hexdigest()


def save(path: Path, head: Head, body: bytes) -> None:
    with replacing(path) as draft:  # Two gzip streams end to end read as one.
        draft.write_bytes(gzip.compress(json.dumps(head._asdict()).encode() + b"\n") + body)


def read_head(path: Path) -> Head:
    with _opened(path) as (head, _):
        return head


def load(path: Path) -> Entry:
    import_all("db.schema")
    kinds = {kind.__name__: kind for kind in NOUNS}
    records: list[Record] = []
    with _opened(path) as (head, lines):
        for line in lines:
            for kind, stored in json.loads(line).items():
                if "rows" in stored:
                    records += _from_rows(kinds[kind], stored, head.format)
                else:
                    records += _from_columns(kinds[kind], stored)
    return Entry(upgrades.from_format_2(records) if head.format <= 2 else records, head.tagger)


def summary(batches: Sequence[Batch[Any]], tagger: str = "") -> str:
    """Such as "12 reports, 80 comments, Fall 2025 to Spring 2026", from a batch of each kind."""
    parts = [counted(len(batch), NOUNS[batch.kind]) for batch in batches]
    if tags := distinct((batch for batch in batches if batch.kind is Post), "tag"):
        parts.append(f"{len(tags):,} tags for {tagger}")
    if terms := distinct(batches, "term"):
        parts.append(term_span(min(terms, key=as_years), max(terms, key=as_years)))
    return ", ".join(parts) or "nothing that can be read"


def _line(batch: Batch[Any], start: int) -> bytes:
    columns = {name: column[start : start + _BATCH] for name, column in batch.columns.items()}
    shared = {name: column[0] for name, column in columns.items() if is_all(column, column[0])}
    varied = {name: column for name, column in columns.items() if name not in shared}
    stored = {"size": min(len(batch) - start, _BATCH), "columns": varied, "shared": shared}
    return to_json({batch.kind.__name__: stored}) + b"\n"  # Several times as fast as json.dumps.


def _from_columns(kind: type[Any], stored: dict[str, Any]) -> Iterable[Record]:
    size = stored["size"]
    shared = {name: [value] * size for name, value in stored["shared"].items()}
    columns = stored["columns"] | shared
    kind(**columns)  # Raises TypeError if a field is unknown or missing.
    return Batch(kind, columns, size)


def _from_rows(kind: type[Any], stored: dict[str, Any], format: int) -> Iterator[Record]:
    for row in stored["rows"]:
        fields = dict(zip(stored["fields"], row, strict=True))
        if format == 1:
            upgrades.from_format_1(kind.__name__, fields)
        yield kind(**fields)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[Head, Iterator[bytes]]]:
    try:
        with gzip.open(path) as lines:
            head = json.loads(lines.readline())
            if head["format"] > FORMAT:
                raise SourceError(
                    f"sources/{path.name} is from a newer coursebot. Upgrade coursebot."
                )
            yield Head(**head), lines
    except gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError, TypeError:
        raise SourceError(f"sources/{path.name} is damaged. Remove it and add it again.") from None
