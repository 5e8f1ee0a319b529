import gzip
import io
import tarfile
import zipfile

import pytest

from db import limits
from tests.q_pages import page

TABLE = b"course,hours\nA 1,4\n"


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def tarred(members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:xz") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
        link = tarfile.TarInfo("link.csv")
        link.type, link.linkname = tarfile.SYMTYPE, "../secret.csv"
        archive.addfile(link)
    return file.getvalue()


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tar.xz", tarred)])
def test_an_archive_is_read_in_place_and_its_strays_are_named(read, tmp_path, name, pack):
    members = {"../up.csv": TABLE, "p/a.html": page().encode(), "photo.png": b"\x89PNG\0\0"}
    found = read(name, pack(members | {"__MACOSX/._a.html": b"x", ".DS_Store": b"x"}))
    assert len(found.records) == 2
    assert [problem.split(":")[0] for problem in found.problems] == [f"{name}/photo.png"]
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert not (tmp_path.parent / "up.csv").exists()


def test_a_gzipped_table_is_read(read):
    assert read("a.csv.gz", gzip.compress(TABLE)).records == read("a.csv", TABLE).records


def test_half_an_archive_gives_nothing(read):
    whole = tarred({f"{n}.html": page(hours=n).encode() for n in range(1, 99)})
    found = read("a.tar.xz", whole[: len(whole) // 2])
    assert not found.records
    assert "damaged" in found.problems[-1]


def test_archives_nest_only_so_deep(read):
    twice = zipped({"b.zip": zipped({"a.csv": TABLE})})
    assert read("two.zip", twice).records
    assert "nested only 2 deep" in read("three.zip", zipped({"c.zip": twice})).problems[0]


@pytest.mark.parametrize("limit", ["FILE_BYTES", "UNPACKED_BYTES", "ARCHIVE_MEMBERS"])
def test_past_a_limit_an_archive_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    found = read("a.zip", zipped({"a.csv": TABLE, "b.csv": TABLE}))
    assert not found.records
    assert "over the limit" in found.problems[0]
