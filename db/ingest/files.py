"""The files under a path, archives opened in memory. No member is ever written to disk."""

import codecs
import gzip
import io
import json
import lzma
import re
import tarfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from itertools import filterfalse, islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

import chardetng_py
import webencodings

from db import limits
from db.errors import SourceError

_TAR_SUFFIXES = (".tar", ".tar.gz", ".tar.xz", ".tar.bz2", ".tgz", ".txz", ".tbz2")
# zipfile raises RuntimeError for a password, or for a compression that it lacks.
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


_LINES_TO_DETECT_FROM = 20_000
_OPENS_AS_JSON = re.compile(rb'\s*(\[\s*)?\{\s*"')
_NOT_BETWEEN_VALUES = re.compile(r"[^\s,]")
_NOT_ASCII = re.compile(rb"[\x80-\xff]{1,24}")


class Decoded(NamedTuple):
    utf8: bytes
    encoding: str  # That it was in.


@dataclass(frozen=True)
class File:
    name: str  # As messages show it: "fall.zip/pages/a.html".
    data: bytes = b""
    problem: str = ""  # Why there is no data.
    stated_encoding: str = ""
    saved: str = ""  # The ISO date on which it was last changed.

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.casefold()

    @cached_property
    def decoded(self) -> Decoded:
        """In pieces, and kept as UTF-8: one string of a whole file can take four times its size."""
        if not self.stated_encoding and self.data.isascii():
            return Decoded(self.data, "utf-8")
        name = self.stated_encoding or chardetng_py.detect(self._not_ascii(), allow_utf8=True)
        pieces = iter(partial(io.BytesIO(self.data).read, limits.MEGABYTE), b"")
        utf8 = io.BytesIO()
        try:
            encoding = webencodings.Encoding(name, codecs.lookup(name))
            text, encoding = webencodings.iter_decode(pieces, encoding, errors="strict")
            utf8.writelines(piece.encode() for piece in text)
        except UnicodeError, LookupError:
            raise SourceError(
                f"{self.name}: not text in {name}; save it as UTF-8, or give its --encoding"
            ) from None
        is_unchanged = utf8.getbuffer() == self.data  # Then one copy is enough.
        return Decoded(self.data if is_unchanged else utf8.getvalue(), encoding.name.casefold())

    @cached_property
    def json(self) -> object:
        """What it holds as JSON, or JSON Lines as a list. None if it is neither."""
        is_named = self.suffix in (".json", ".jsonl", ".ndjson")
        if not (is_named or _OPENS_AS_JSON.match(self.data)):
            return None
        if len(self.data) > limits.JSON_BYTES:
            most = limits.size(limits.JSON_BYTES)
            raise SourceError(f"{self.name}: over the limit of {most} for JSON; add it in parts")
        text, decoder, values, at = (
            self.decoded.utf8.decode(),
            json.JSONDecoder(strict=False),
            [],
            0,
        )
        try:
            while following := _NOT_BETWEEN_VALUES.search(text, at):
                value, at = decoder.raw_decode(text, following.start())
                values.append(value)
        except (ValueError, RecursionError) as error:
            raise SourceError(f"{self.name}: not valid JSON ({error})") from None
        return values[0] if len(values) == 1 else values

    def _not_ascii(self) -> bytes:
        """Detection is slow, and lines of plain ASCII tell it nothing."""
        lines = filterfalse(bytes.isascii, io.BytesIO(self.data))
        return b"".join(islice(lines, _LINES_TO_DETECT_FROM))

    def encoding_remark(self) -> str | None:
        """A few bytes can be valid in several old encodings, so the admin is shown a sample."""
        if "decoded" not in vars(self) or self.stated_encoding:
            return None
        utf8, encoding = self.decoded
        if encoding.startswith("utf") or not (sample := _NOT_ASCII.search(utf8)):
            return None
        start = max(sample.start() - 12, 0)
        shown = " ".join(utf8[start : sample.end() + 12].decode(errors="ignore").split())
        return (
            f"{self.name} was read as {encoding}, as in “{shown}”. If that is wrong, add it again "
            "with --encoding, such as windows-1250, windows-1251, windows-1252 or gbk."
        )


def files_in(path: Path, encoding: str = "") -> Iterator[File]:
    if not path.exists():
        raise SourceError(f"{path}: there is no such file or folder")
    walk = _Walk(path.resolve().name, encoding)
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


class _Member(NamedTuple):
    name: str
    stream: IO[bytes]
    size: int
    saved: str


def _day_of(timestamp: float) -> str:
    """An archive can claim any time at all."""
    return date.fromtimestamp(min(max(timestamp, 0), time.time())).isoformat()


class _Walk:
    """Keeps count of what one path expands to."""

    def __init__(self, name: str, encoding: str) -> None:
        self.name = name
        self._encoding = encoding
        self._bytes = 0
        self._members = 0

    def on_disk(self, path: Path, name: str) -> Iterator[File]:
        try:
            with path.open("rb") as stream:
                status = path.stat()
                whole = _Member(name, stream, status.st_size, _day_of(status.st_mtime))
                yield from self._expand(whole, depth=0)
        except OSError as error:
            yield File(name, problem=f"cannot be read ({error.strerror})")

    def _expand(self, opened: _Member, depth: int) -> Iterator[File]:
        name, stream, size, saved = opened
        is_archive = name.casefold().endswith((".zip", ".gz", *_TAR_SUFFIXES))
        if size > limits.FILE_BYTES and (depth or not is_archive):
            yield File(name, problem=f"over the limit of {limits.size(limits.FILE_BYTES)} a file")
        elif not is_archive:
            yield File(
                name, stream.read(limits.FILE_BYTES), stated_encoding=self._encoding, saved=saved
            )
        elif depth == limits.ARCHIVE_DEPTH:
            yield File(name, problem=f"archives may be nested only {limits.ARCHIVE_DEPTH} deep")
        else:
            seekable = io.BytesIO(stream.read(limits.FILE_BYTES)) if depth else stream
            try:
                for member in self._open_archive(name, seekable, saved):
                    if not _is_clutter(member.name):
                        inside = member._replace(name=f"{name}/{member.name}")
                        yield from self._expand(inside, depth + 1)
            except _BROKEN as error:
                raise SourceError(f"{name}: the archive is damaged or locked ({error})") from None

    def _open_archive(self, name: str, stream: IO[bytes], saved: str) -> Iterator[_Member]:
        if name.casefold().endswith(".zip"):
            with zipfile.ZipFile(stream) as archive:
                members = [member for member in archive.infolist() if not member.is_dir()]
                self._count(len(members), sum(member.file_size for member in members))
                for member in members:
                    with archive.open(member) as content:
                        day = _day_of(time.mktime((*member.date_time, 0, 0, -1)))
                        yield _Member(member.filename, content, member.file_size, day)
        elif name.casefold().endswith(_TAR_SUFFIXES):
            with tarfile.open(fileobj=stream) as tar:
                for entry in tar:
                    self._count(1, entry.size)
                    if entry.isfile() and (extracted := tar.extractfile(entry)):
                        yield _Member(entry.name, extracted, entry.size, _day_of(entry.mtime))
        else:
            data = gzip.GzipFile(fileobj=stream).read(limits.FILE_BYTES + 1)
            self._count(1, len(data))
            yield _Member(PurePosixPath(name).stem, io.BytesIO(data), len(data), saved)

    def _count(self, members: int, size: int) -> None:
        self._members += members
        self._bytes += size
        if self._members > limits.ARCHIVE_MEMBERS or self._bytes > limits.UNPACKED_BYTES:
            raise SourceError(
                f"{self.name}: unpacks to over the limit of {limits.ARCHIVE_MEMBERS:,} files or "
                f"{limits.size(limits.UNPACKED_BYTES)}; add it in parts"
            )
