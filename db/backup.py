"""One zip of all that cannot be rebuilt: the config, the sources and state.db."""

import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

from db.errors import UserError
from db.folder import Folder, replacing
from db.sources.entries import entry_paths, paths_within
from db.state.store import State

_MARK = b"coursebot backup 1"


def write_backup(folder: Folder, target: Path) -> None:
    """Safe while the bot serves."""
    files = [path for path in [folder.config, *paths_within(folder)] if path.is_file()]
    if not files and not folder.state.exists():
        raise UserError(f"{folder.root} holds nothing to back up. Is --data right?")
    if target.exists() and not _is_backup(target):
        raise UserError(f"{target} exists and is not an earlier backup. Choose another name.")
    with replacing(target) as draft, tempfile.TemporaryDirectory() as scratch:
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.comment = _MARK
            # Oldest first: of two files dropped into sources/, the newer wins.
            for path in sorted(files, key=lambda path: path.stat().st_mtime):
                archive.write(path, path.relative_to(folder.root))
            if folder.state.exists():
                State(folder.state).copy_to(snapshot := Path(scratch, folder.state.name))
                archive.write(snapshot, snapshot.name)


def restore_backup(folder: Folder, source: Path) -> list[str]:
    """Put back whatever the folder lacks, and name it. Nothing is ever overwritten."""
    if not _is_backup(source):
        raise UserError(f"{source} is not a coursebot backup, or it is damaged.")
    if folder.state.exists():
        raise UserError(
            f"{folder.root} already holds a {folder.state.name}. Restore into an empty folder, "
            "or stop the bot and move that file away first."
        )
    folder.root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.root, prefix=".restore") as scratch:
        unpacked = _unpack(source, Folder(Path(scratch)))
        missing = [
            name
            for path in [unpacked.config, *entry_paths(unpacked), unpacked.state]
            if path.exists() and not (folder.root / (name := path.relative_to(scratch))).exists()
        ]
        # The log of a state.db that was moved away would corrupt the one restored.
        for log in folder.root.glob(f"{folder.state.name}-*"):
            log.rename(log.with_name(f"moved-{log.name}"))
        folder.sources.mkdir(exist_ok=True)
        for name in missing:
            (unpacked.root / name).rename(folder.root / name)
    return [str(name) for name in missing]


def _unpack(source: Path, into: Folder) -> Folder:
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(m.file_size for m in archive.infolist()) > shutil.disk_usage(into.root).free:
                raise UserError(f"{source} unpacks to more than the disk has free.")
            archive.extractall(into.root)  # This drops ".." and leading slashes from names.
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise UserError(f"{source} is damaged. Nothing was restored.") from None
    if into.state.exists():
        into.state.chmod(0o600)
        state = State(into.state)
        state.check()
        state.close()
    return into


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _MARK
    except zipfile.BadZipFile:
        return False
