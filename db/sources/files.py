"""The files under a path, archives opened in memory. No member is ever written to disk."""

import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO

from charset_normalizer import from_bytes

from db import limits
from db.errors import SourceError

_TAR_SUFFIXES = (".tar", ".tar.gz", ".tar.xz", ".tar.bz2", ".tgz", ".txz", ".tbz2")
# RuntimeError is zipfile's word for a password, or for a compression that it lacks.
_BROKEN = (
    tarfile.TarError,
    zipfile.BadZipFile,
    lzma.LZMAError,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


@dataclass(frozen=True)
class File:
    name: str  # As messages show it: "fall.zip/pages/a.html".
    data: bytes = b""
    problem: str = ""  # Why there is no data.

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.casefold()

    @cached_property
    def text(self) -> str:
        decoded = from_bytes(self.data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        if decoded is None:
            raise SourceError(f"{self.name}: not text, or in an unknown encoding; save it as UTF-8")
        return str(decoded)


def files_in(path: Path) -> Iterator[File]:
    if not path.exists():
        raise SourceError(f"{path}: there is no such file or folder")
    walk = _Walk(path.resolve().name)
    if not path.is_dir():
        yield from walk.on_disk(path, path.name)
        return
    for found in sorted(path.rglob("*")):
        inside = found.relative_to(path).as_posix()
        if found.is_file() and not _is_clutter(inside):
            yield from walk.on_disk(found, f"{walk.name}/{inside}")


def _is_clutter(name: str) -> bool:
    """Hidden files, and what macOS and Excel leave beside real ones."""
    *folders, last = PurePosixPath(name).parts or ("",)
    hidden = any(part.startswith(".") and part != ".." for part in [*folders, last])
    return hidden or last.startswith("~$") or "__MACOSX" in folders


class _Walk:
    """Keeps count of what one path expands to."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._bytes = 0
        self._members = 0

    def on_disk(self, path: Path, name: str) -> Iterator[File]:
        try:
            with path.open("rb") as stream:
                yield from self._expand(name, stream, path.stat().st_size, depth=0)
        except OSError as error:
            yield File(name, problem=f"cannot be read ({error.strerror})")

    def _expand(self, name: str, stream: IO[bytes], size: int, depth: int) -> Iterator[File]:
        is_archive = name.casefold().endswith((".zip", ".gz", *_TAR_SUFFIXES))
        if size > limits.FILE_BYTES and (depth or not is_archive):
            yield File(name, problem=f"over the limit of {limits.size(limits.FILE_BYTES)} a file")
        elif not is_archive:
            yield File(name, stream.read(limits.FILE_BYTES))
        elif depth == limits.ARCHIVE_DEPTH:
            yield File(name, problem=f"archives may be nested only {limits.ARCHIVE_DEPTH} deep")
        else:
            seekable = io.BytesIO(stream.read(limits.FILE_BYTES)) if depth else stream
            try:
                for member, content, length in self._open_archive(name, seekable):
                    if not _is_clutter(member):
                        yield from self._expand(f"{name}/{member}", content, length, depth + 1)
            except _BROKEN as error:
                raise SourceError(f"{name}: the archive is damaged or locked ({error})") from None

    def _open_archive(self, name: str, stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes], int]]:
        if name.casefold().endswith(".zip"):
            with zipfile.ZipFile(stream) as archive:
                members = [member for member in archive.infolist() if not member.is_dir()]
                self._count(len(members), sum(member.file_size for member in members))
                for member in members:
                    with archive.open(member) as content:
                        yield member.filename, content, member.file_size
        elif name.casefold().endswith(_TAR_SUFFIXES):
            with tarfile.open(fileobj=stream) as tar:
                for entry in tar:
                    self._count(1, entry.size)
                    if entry.isfile() and (extracted := tar.extractfile(entry)):
                        yield entry.name, extracted, entry.size
        else:
            data = gzip.GzipFile(fileobj=stream).read(limits.FILE_BYTES + 1)
            self._count(1, len(data))
            yield PurePosixPath(name).stem, io.BytesIO(data), len(data)

    def _count(self, members: int, size: int) -> None:
        self._members += members
        self._bytes += size
        if self._members > limits.ARCHIVE_MEMBERS or self._bytes > limits.UNPACKED_BYTES:
            raise SourceError(
                f"{self.name}: unpacks to over the limit of {limits.ARCHIVE_MEMBERS:,} files or "
                f"{limits.size(limits.UNPACKED_BYTES)}; add it in parts"
            )
