"""One zip of all that cannot be rebuilt: the config, the formats, the sources and state.db."""

import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from db.errors import UserError
from db.folder import Folder, replacing, scratch
from db.ingest import inventory
from db.ingest.inventory import ORDER_FILE
from db.state.store import State

_MARK = b"coursebot backup 1"


def write_backup(folder: Folder, target: Path) -> None:
    """Safe while the bot serves."""
    sources = [source.path for source in inventory.sources(folder)]
    within = [found for path in sources for found in [path, *path.rglob("*")]]
    wanted = [folder.config, folder.formats, folder.sources / ORDER_FILE, *within]
    files = [path for path in wanted if path.is_file()]
    if not files and not folder.state.exists():
        raise UserError(f"{folder.root} holds nothing to back up. Is --data right?")
    if target.exists() and not _is_backup(target):
        raise UserError(f"{target} exists and is not an earlier backup. Choose another name.")

    # The zip is made in a file that has no name, of which a kill leaves nothing. Only a kill
    # during the copy at the end leaves a draft, and the next backup sweeps that away.
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=target.parent) as unnamed:
        with zipfile.ZipFile(
            unnamed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
        ) as archive:
            archive.comment = _MARK
            for path in files:
                archive.write(path, path.relative_to(folder.root))
            if folder.state.exists():
                archive.writestr(folder.state.name, State(folder.state).snapshot())
        unnamed.seek(0)
        with replacing(target) as draft, draft.open("wb") as named:
            draft.chmod(0o600)
            shutil.copyfileobj(unnamed, named)


def restore_backup(folder: Folder, source: Path) -> list[str]:
    """Put back whatever the folder lacks, and name it. Nothing is ever overwritten."""
    if not _is_backup(source):
        raise UserError(f"{source} is not a coursebot backup, or it is damaged.")
    if folder.state.exists():
        raise UserError(
            f"{folder.root} already holds a {folder.state.name}. Restore into an empty folder, "
            "or stop the bot and move that file away first."
        )
    with scratch(folder.root) as directory:
        unpacked = _unpack(source, Folder(directory))
        sources = inventory.source_paths(unpacked)
        missing = [
            name
            for path in [unpacked.config, unpacked.formats, *sources, unpacked.state]
            if path.exists() and not (folder.root / (name := path.relative_to(directory))).exists()
        ]
        # The log of a state.db that was moved away would corrupt the one restored.
        for log in folder.root.glob(f"{folder.state.name}-*"):
            log.rename(log.with_name(f"moved-{log.name}"))
        folder.sources.mkdir(exist_ok=True)
        if order := inventory.recorded(unpacked):
            inventory.record(folder, order | inventory.recorded(folder))
        for name in missing:
            (unpacked.root / name).rename(folder.root / name)
    return [str(name) for name in missing]


def _unpack(source: Path, into: Folder) -> Folder:
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(m.file_size for m in archive.infolist()) > shutil.disk_usage(into.root).free:
                raise UserError(f"{source} unpacks to more than the disk has free.")
            archive.extractall(into.root)  # This drops ".." and leading slashes from names.
            members = [PurePosixPath(name).parts for name in archive.namelist()]
    except zipfile.BadZipFile, zlib.error, EOFError:
        raise UserError(f"{source} is damaged. Nothing was restored.") from None
    if not (into.sources / ORDER_FILE).exists():
        position = {parts[:2]: number for number, parts in enumerate(members)}
        names = [path.name for path in inventory.source_paths(into)]
        names.sort(key=lambda name: position.get((into.sources.name, name), 0))
        inventory.record_in_order(into, names)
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
