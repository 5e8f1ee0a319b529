"""What sources/ holds, oldest first. Where two sources describe one thing, the later wins.

An entry says when it was added. A file that was copied in cannot, and its own dates change with
every copy or restore, so the time that it was first seen is recorded beside it.
"""

import hashlib
import json
import re
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from db.errors import SourceError, UserError
from db.folder import Folder, replacing, scratch
from db.ingest import entries
from db.ingest.batches import by_kind
from db.ingest.entries import Entry, Head
from db.ingest.hints import Headers, Hints
from db.ingest.saved_formats import load_formats
from db.schema.records import Post
from db.settings import Settings

ORDER_FILE = ".order.json"
_MOMENT = 0.001


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # Of the file or folder that the admin gave.
    added: float
    digest: str
    head: Head | None = None  # Of an entry that can be read.

    @property
    def is_entry(self) -> bool:
        return self.path.name.endswith(entries.SUFFIX)

    @property
    def full_name(self) -> str:
        """Tells it from any other of its name, now or later."""
        return f"{self.name}@{hashlib.sha256(self.path.name.encode()).hexdigest()[:6]}"

    @property
    def when(self) -> str:
        return f"{datetime.fromtimestamp(self.added, UTC):%Y-%m-%d %H:%M} UTC"

    def is_called(self, name: str) -> bool:
        kept_only_a_label = self.is_entry and not (self.head and self.head.name)
        return self.name == (label(name) if kept_only_a_label else name)


class Listed(NamedTuple):
    name: str  # The shortest that means this source alone.
    added: str
    holds: str
    full_name: str


class Seen(NamedTuple):
    digest: str
    added: float


def label(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name)[:40].strip("-") or "source"


def source_paths(folder: Folder) -> list[Path]:
    return sorted(path for path in folder.sources.glob("*") if not path.name.startswith("."))


def sources(folder: Folder) -> list[Source]:
    paths = source_paths(folder)
    added = [_entry(path) for path in paths if path.name.endswith(entries.SUFFIX)]
    copied = [path for path in paths if not path.name.endswith(entries.SUFFIX)]
    seen = _notice(folder, copied, added)
    found = [
        Source(path, path.name, seen[path.name].added, seen[path.name].digest) for path in copied
    ]
    return sorted([*added, *found], key=lambda source: source.added)


def time_after(earlier: Iterable[Source]) -> float:
    """Now, unless the clock has been set back."""
    return max([time.time(), *(source.added + _MOMENT for source in earlier)])


def find(among: list[Source], name: str) -> Source:
    matches = [source for source in among if name == source.full_name] or [
        source for source in among if source.is_called(name) or name == source.path.name
    ]
    if len(matches) == 1:
        return matches[0]
    if not matches:
        raise UserError(f"No source is called {name}. `coursebot sources` or /sources lists them.")
    choices = " or ".join(source.full_name for source in matches)
    raise UserError(f"{len(matches)} sources are called {name}. Say which: {choices}.")


def formats_for(folder: Folder, among: Iterable[Source]) -> dict[Headers, Hints]:
    """Only files that were copied in are read again, so only they need formats.yaml."""
    return {} if all(source.is_entry for source in among) else load_formats(folder)


def load(
    source: Source,
    settings: Settings,
    note: Callable[[str], None] = lambda _: None,
    formats: Mapping[Headers, Hints] | None = None,
) -> Entry:
    if source.is_entry:
        return entries.load(source.path)
    from db.ingest.recognition import read_path  # The readers are slow to import.

    found = read_path(source.path, settings, formats=formats)
    for line in found.problem_lines:
        note(line)
    records = [record for record in found.records if not isinstance(record, Post)]
    if len(records) < len(found.records):
        note(f"Skipped the posts in {source.name}: add them with `coursebot add --tagger NAME`.")
    return Entry(records)


def listing(folder: Folder, settings: Settings) -> list[Listed]:
    found = sources(folder)
    formats = formats_for(folder, found)
    return [
        Listed(
            source.name if sum(s.is_called(source.name) for s in found) == 1 else source.full_name,
            source.when,
            _holds(source, settings, formats),
            source.full_name,
        )
        for source in found
    ]


def remove_named(folder: Folder, name: str) -> str:
    remove(folder, find(sources(folder), name))
    return f"Removed {name}."


def remove(folder: Folder, source: Source) -> None:
    with scratch(folder.root) as trash:  # Moved first, so that a folder goes whole or not at all.
        source.path.rename(trash / source.path.name)
    if source.path.name in (seen := recorded(folder)):
        record(folder, {name: when for name, when in seen.items() if name != source.path.name})


def recorded(folder: Folder) -> dict[str, Seen]:
    try:
        stored = json.loads((folder.sources / ORDER_FILE).read_bytes())
        return {name: Seen(*seen) for name, seen in stored.items()}
    except FileNotFoundError:
        return {}
    except ValueError, TypeError, AttributeError:
        raise SourceError(
            f"sources/{ORDER_FILE} is damaged. Restore it from a backup; or delete it, and files "
            "that were copied into sources/ will count as the latest."
        ) from None


def record(folder: Folder, seen: Mapping[str, Seen]) -> None:
    with replacing(folder.sources / ORDER_FILE) as draft:
        draft.write_text(json.dumps(seen, indent=1))


def record_in_order(folder: Folder, names: list[str]) -> None:
    """For a backup of format 1, which kept the order of its sources only as that of its files."""
    paths = [folder.sources / name for name in names]
    added = {path: _entry(path).added for path in paths if path.name.endswith(entries.SUFFIX)}
    moment, seen = min(added.values(), default=time.time()) - 1, {}
    for path in paths:
        moment = added.get(path, moment + _MOMENT)
        if path not in added:
            seen[path.name] = Seen(_digest(path), moment)
    record(folder, seen)


def _entry(path: Path) -> Source:
    name, status = path.name.partition(".")[0], path.stat()
    try:
        head = entries.read_head(path)
    except SourceError:  # It must still be listed, so that it can be removed.
        return Source(path, name, status.st_mtime, digest="")
    return Source(path, head.name or name, head.added, head.digest or str(head.added), head)


def _notice(folder: Folder, copied: list[Path], added: list[Source]) -> dict[str, Seen]:
    """Record each copied file that is new or changed as later than all that was there before."""
    before = recorded(folder)
    is_first_look = not (folder.sources / ORDER_FILE).exists()
    # Only a copied file's date can place it among entries of format 1, which recorded nothing.
    old = [source for source in added if is_first_look and source.head and source.head.format == 1]
    known: list[Source | Seen] = [*(s for s in added if s not in old), *before.values()]
    latest, seen = max((each.added for each in known), default=0), {}
    for path in sorted(copied, key=_modified):
        digest = _digest(path)
        if path.name in before and before[path.name].digest == digest:
            seen[path.name] = before[path.name]
        else:
            latest = max(latest + _MOMENT, min(_modified(path), time.time()))
            seen[path.name] = Seen(digest, latest)
    if seen != before or old:
        record(folder, seen)
    return seen


def _files(path: Path) -> list[Path]:
    return sorted(file for file in [path, *path.rglob("*")] if file.is_file())


def _modified(path: Path) -> float:
    return max((file.stat().st_mtime for file in _files(path)), default=0)


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    for file in _files(path):
        if file == path or not file.name.startswith("."):
            with file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


def _holds(source: Source, settings: Settings, formats: Mapping[Headers, Hints]) -> str:
    if source.head and source.head.holds:
        return source.head.holds
    try:
        entry = load(source, settings, formats=formats)
        return entries.summary(by_kind(entry.records), entry.tagger)
    except SourceError as error:
        return str(error)
