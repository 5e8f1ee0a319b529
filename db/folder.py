"""The data folder, and the one way that a file is replaced."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

SCRATCH_PREFIX = ".coursebot-draft-"


@dataclass(frozen=True)
class Folder:
    root: Path

    @property
    def config(self) -> Path:
        return self.root / "config.yaml"

    @property
    def formats(self) -> Path:
        return self.root / "formats.yaml"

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
    def encoders(self) -> Path:
        return self.cache / "encoders"

    @property
    def language_models(self) -> Path:
        return self.cache / "language-models"

    @property
    def results(self) -> Path:
        return self.cache / "results.db"

    @property
    def answers(self) -> Path:
        return self.root / "answers.db"

    @property
    def state(self) -> Path:
        return self.root / "state.db"

    @property
    def refit_due(self) -> Path:
        """Exists from when ratings or reviews call for a refit until that is done."""
        return self.root / ".refit-due"


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write, then sync and rename it, so that `target` is wholly old or new."""
    with scratch(target.parent) as directory:
        draft = directory / "draft"
        yield draft
        _sync(draft)
        draft.replace(target)
        _sync(target.parent)


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A private directory for unfinished work, locked for as long as its process lives."""
    parent.mkdir(parents=True, exist_ok=True)
    sweep(parent)
    with ExitStack() as stack:
        with _locked(parent):  # Or another sweep could find the new directory before its lock.
            directory = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX, dir=parent))
            stack.enter_context(_locked(directory))
        stack.callback(shutil.rmtree, directory, ignore_errors=True)
        yield directory


def sweep(parent: Path) -> None:
    """Delete the scratch directories of processes that were killed."""
    for directory in parent.glob(f"{SCRATCH_PREFIX}*"):
        with suppress(OSError), _locked(parent), _locked(directory, fcntl.LOCK_NB):
            shutil.rmtree(directory)


def stamp(path: Path) -> tuple[int, int] | None:
    """Changes whenever the file is replaced. None if there is no file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns


def _sync(path: Path) -> None:
    with _opened(path) as descriptor:
        os.fsync(descriptor)


@contextmanager
def _locked(directory: Path, flags: int = 0) -> Iterator[None]:
    with _opened(directory) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX | flags)
        yield


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
