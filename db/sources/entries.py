"""The entries of sources/. `add` stores the records that it read, and never the file itself."""

import gzip
import json
import re
import time
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from db.errors import SourceError
from db.folder import Folder, replacing
from db.sources.records import Record

FORMAT = 1
SUFFIX = ".source.gz"
_KINDS = {kind.__name__: kind for kind in get_args(Record)}


@dataclass(frozen=True)
class Entry:
    records: Sequence[Record]
    tagger: str = ""
    added: float = 0  # Where two entries describe one thing, the later wins.


def entry_paths(folder: Folder) -> list[Path]:
    return sorted(path for path in folder.sources.glob("*") if not path.name.startswith("."))


def paths_within(folder: Folder) -> list[Path]:
    """Every entry, and all that is inside those that are folders."""
    return [found for path in entry_paths(folder) for found in [path, *path.rglob("*")]]


def save(
    folder: Folder, name: str, digest: str, records: Sequence[Record], tagger: str
) -> Path | None:
    """Store an entry, unless the same files, under any name, have already given the same one."""
    ending = f"{'.' * bool(tagger)}{tagger}.{digest[:12]}{SUFFIX}"
    label = re.sub(r"[^\w-]+", "-", name)[:40].strip("-") or "source"
    twins = [path for path in entry_paths(folder) if path.name.partition(".")[2] == ending[1:]]
    target = twins[0] if twins else folder.sources / f"{label}{ending}"
    body = json.dumps(_by_kind(records)).encode()
    if twins and _holds(target, body):
        return None
    head = json.dumps({"format": FORMAT, "tagger": tagger, "added": time.time()}).encode()
    with replacing(target) as draft:
        draft.write_bytes(gzip.compress(head + b"\n" + body, compresslevel=3))
    return target


def load(path: Path) -> Entry:
    try:
        head, body = _parts(path)
        if head["format"] > FORMAT:
            raise SourceError(f"sources/{path.name} is from a newer coursebot. Upgrade coursebot.")
        records = [
            _KINDS[kind](**dict(zip(table["fields"], row, strict=True)))
            for kind, table in json.loads(body).items()
            for row in table["rows"]
        ]
        return Entry(records, head["tagger"], head["added"])
    except _DAMAGE:
        raise SourceError(f"sources/{path.name} is damaged. Delete it and add it again.") from None


_DAMAGE = (gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError, TypeError)


def _parts(path: Path) -> tuple[dict, bytes]:
    head, _, body = gzip.decompress(path.read_bytes()).partition(b"\n")
    return json.loads(head), body


def _holds(path: Path, body: bytes) -> bool:
    try:
        return _parts(path)[1] == body
    except _DAMAGE:
        return False


def _by_kind(records: Sequence[Record]) -> dict[str, dict]:
    rows = defaultdict(list)
    for record in records:
        rows[type(record)].append(record)
    return {kind.__name__: {"fields": kind._fields, "rows": found} for kind, found in rows.items()}
