"""taggers/: a file of arrays for each tagger, which records what it was trained on."""

import hashlib
import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from db.errors import StorageError
from db.folder import Folder
from db.state import taggers
from db.state.store import State
from db.state.taggers import KEY_PREFIX, Posts

AUTHOR = "author"  # The tagger that tells instructors from students.

Arrays = Mapping[str, Any]


class Origin(NamedTuple):
    """Digests of all that went into a tagger's weights."""

    examples: str  # From chat.
    posts: str  # From sources/.
    software: str


def digest(posts: Posts) -> str:
    return hashlib.sha256(json.dumps(posts).encode()).hexdigest()


def path_of(folder: Folder, key: str) -> Path:
    return folder.taggers / f"{key}.npz"


def stored_keys(folder: Folder) -> set[str]:
    return {path.stem for path in folder.taggers.glob("*.npz")}


def stored_shared(folder: Folder) -> set[str]:
    return {key for key in stored_keys(folder) if not key.startswith(KEY_PREFIX)}


def write(path: Path, arrays: Arrays, origin: Origin) -> None:
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, origin=np.array(origin), **arrays)


def read(path: Path) -> Arrays:
    with _opened(path) as saved:
        return {name: saved[name] for name in saved.files if name != "origin"}


def origin_of(folder: Folder, key: str) -> Origin | None:
    """None if the file is missing or of no use."""
    try:
        with _opened(path_of(folder, key)) as saved:
            return Origin(*saved["origin"].tolist())
    except StorageError:
        return None


def outdated(folder: Folder, state: State) -> set[str]:
    """Chat's taggers whose weights are missing, or are not those of their present examples."""
    wanted = {t.tagger: digest(taggers.posts(state, t.tagger)) for t in taggers.trainable(state)}
    present = {key: origin_of(folder, key) for key in stored_keys(folder) - stored_shared(folder)}
    current = {
        key for key, origin in present.items() if origin and origin.examples == wanted.get(key)
    }
    return {*wanted, *present} - current


def discard_outdated(folder: Folder, state: State) -> bool:
    """Whether any needs training. Erasure must not wait for that, as it might fail."""
    behind = outdated(folder, state)
    for key in behind:
        path_of(folder, key).unlink(missing_ok=True)
    return any(tagger.tagger in behind for tagger in taggers.trainable(state))


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
            yield saved
    except OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile:
        raise StorageError(f"{path.name} is damaged. A build or a reload retrains it.") from None
