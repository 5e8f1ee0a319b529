"""The files that `add` writes to sources/. They hold the records read, and never the file itself.

An entry is gzipped lines of JSON: a Head, then batches of {kind: {"fields": …, "rows": …}}.
"""

import gzip
import hashlib
import io
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from db.discovery import import_all
from db.errors import SourceError
from db.folder import replacing
from db.ingest import upgrades
from db.output import counted
from db.schema.records import NOUNS, Post, Record
from db.schema.terms import as_years, term_span

FORMAT = 3
SUFFIX = ".source.gz"

_BATCH = 10_000
_JSON: TypeAdapter[Any] = TypeAdapter(Any)  # Several times as fast as json.dumps.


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


def pack(records: Sequence[Record]) -> tuple[bytes, str]:
    """The lines after the head, compressed, and their digest."""
    body, digest = io.BytesIO(), hashlib.sha256()
    with gzip.open(body, "wb", compresslevel=2) as lines:
        for start in range(0, len(records), _BATCH):
            line = _batch(records[start : start + _BATCH])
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
    records = []
    with _opened(path) as (head, lines):
        for line in lines:
            for kind, batch in json.loads(line).items():
                for row in batch["rows"]:
                    fields = dict(zip(batch["fields"], row, strict=True))
                    if head.format == 1:
                        upgrades.from_format_1(kind, fields)
                    records.append(kinds[kind](**fields))
    return Entry(upgrades.from_format_2(records) if head.format <= 2 else records, head.tagger)


def summary(entry: Entry) -> str:
    """Such as "12 reports, 80 comments, Fall 2025 to Spring 2026"."""
    counts = Counter(map(type, entry.records))
    parts = [counted(count, NOUNS[kind]) for kind, count in counts.items()]
    if tags := {record.tag for record in entry.records if isinstance(record, Post)}:
        parts.append(f"{len(tags):,} tags for {entry.tagger}")
    if terms := {getattr(record, "term", 0) for record in entry.records} - {0}:
        parts.append(term_span(min(terms, key=as_years), max(terms, key=as_years)))
    return ", ".join(parts) or "nothing that can be read"


def _batch(records: Sequence[Record]) -> bytes:
    by_kind: dict[Any, list[Record]] = defaultdict(list)
    for kind, run in groupby(records, type):
        by_kind[kind] += run
    batch = {}
    for kind, rows in by_kind.items():
        # Most sources fill a few of a record's fields, and the rest need not be written.
        columns = {
            name: column
            for name, column in zip(kind._fields, zip(*rows, strict=True), strict=True)
            if column.count(kind._field_defaults.get(name, ...)) < len(rows)
        }
        narrowed = list(zip(*columns.values(), strict=True))
        batch[kind.__name__] = {"fields": list(columns), "rows": narrowed}
    return _JSON.dump_json(batch) + b"\n"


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
