"""The data folder, and the one way that a file in it is replaced."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Folder:
    root: Path

    @property
    def config(self) -> Path:
        return self.root / "config.yaml"

    @property
    def sources(self) -> Path:
        return self.root / "sources"

    @property
    def taggers(self) -> Path:
        return self.root / "taggers"

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    @property
    def answers(self) -> Path:
        return self.root / "answers.db"

    @property
    def state(self) -> Path:
        return self.root / "state.db"


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write, then sync and rename it, so that `target` is wholly old or new."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.draft")
    try:
        yield draft
        _sync(draft)
        draft.replace(target)
        _sync(target.parent)
    finally:
        draft.unlink(missing_ok=True)


def stamp(path: Path) -> tuple[int, int] | None:
    """Changes whenever the file is replaced. None if there is no file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
