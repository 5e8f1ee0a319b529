"""Each format of workbook is read alike, and a small one never takes much memory."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from db import limits
from tests.db.test_tables import CLEAN, ROWS
from tests.workbooks import (
    cells_of,
    edited,
    ods,
    ods_cell,
    ods_of,
    ods_row,
    with_dimension,
    xls,
    xlsb,
    xlsx,
)

TABLE = cells_of(ROWS)
STRAY = TABLE | {(65_535, 255): "x"}  # The last cell of an xls. Up to it is 512 MB.
WRITERS = {"xlsx": xlsx, "xlsm": xlsx, "xlsb": xlsb, "xls": xls, "ods": ods}
TOO_LARGE = {
    **{f"stray.{suffix}": lambda write=write: write(STRAY) for suffix, write in WRITERS.items()},
    "no-dimension.xlsx": lambda: with_dimension(xlsx(STRAY), b""),
    "small-dimension.xlsx": lambda: with_dimension(xlsx(STRAY), b'<dimension ref="A1:B2"/>'),
    "lone-cell.xlsx": lambda: xlsx({(1_048_575, 16_383): "x"}),
    "repeated-cells.ods": lambda: ods_of(ods_row(ods_cell("x", 1_000), 15_000)),
    "repeated-rows.ods": lambda: ods_of(
        ods_row(ods_cell("course") + ods_cell(times=2**31 - 1), 2**31 - 1)
    ),
    "repeated-text.ods": lambda: ods_of(ods_row(ods_cell("x" * 30_000, 100), 200)),
}
# In a new process, so that the peak is this file's alone.
MEASURE = """
import json, resource, sys, psutil
from pathlib import Path
from db.settings import Settings
from db.ingest.recognition import read_path

problems = read_path(Path(sys.argv[1]), Settings()).problems
for child in psutil.Process().children():
    child.kill()
    child.wait()
own = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
print(json.dumps([problems, max(own, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)]))
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")


@pytest.mark.parametrize("suffix", WRITERS)
def test_each_format_reads_as_the_csv_does(read, suffix):
    found = read(f"a.{suffix}", WRITERS[suffix](TABLE))
    assert (found.records, found.problems) == (read("a.csv", CLEAN).records, [])


def test_the_content_and_not_the_name_gives_the_format(read):
    assert read("a.xlsx", ods(TABLE)).records == read("a.csv", CLEAN).records


def test_a_dimension_that_overstates_is_no_reason_to_refuse(read):
    book = with_dimension(xlsx(TABLE), b'<dimension ref="A1:XFD1048576"/>')
    assert read("a.xlsx", book).records == read("a.csv", CLEAN).records


@on_linux
@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_small_file_that_opens_too_large_is_refused_in_little_memory(tmp_path, monkeypatch, name):
    monkeypatch.setenv("RUST_BACKTRACE", "1")
    (path := tmp_path / name).write_bytes(TOO_LARGE[name]())
    said = subprocess.check_output(
        [sys.executable, "-c", MEASURE, path], cwd=Path(__file__).parents[2], timeout=120
    )
    (problem,), kilobytes = json.loads(said)
    assert kilobytes < 300 * 1024
    assert problem.startswith(f"{name}: over the limit") and "stray cell" in problem


def test_the_workbook_after_a_refused_one_is_read(read):
    assert "over the limit" in read("a.xls", xls(STRAY)).problems[0]
    assert read("b.xls", xls(TABLE)).records == read("a.csv", CLEAN).records


def test_a_workbook_that_takes_too_long_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_SECONDS", 0.2)
    merges = (
        b"</sheetData><mergeCells>" + b'<mergeCell ref="A1:A90000"/>' * 2_000 + b"</mergeCells>"
    )
    book = edited(xlsx(TABLE | {(90_000, 0): "x"}), b"</sheetData>", merges)
    assert "seconds" in read("a.xlsx", book).problems[0]


def test_cells_keep_their_quotes_commas_and_line_breaks(read):
    comment = 'Hard, but "fair".\nTake it — now.'
    rows = [["course", "comment"], ["CS 1", comment]]
    as_csv = 'course,comment\nCS 1,"{}"\n'.format(comment.replace('"', '""'))
    assert read("a.xlsx", xlsx(cells_of(rows))).records == read("a.csv", as_csv).records != []
