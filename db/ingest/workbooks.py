"""A workbook's sheets as CSV, made by a child process with limits on its memory and time.

calamine takes memory for every cell up to a sheet's last, and for each copy of a repeated cell,
before it tells a sheet's size. So a file of a kilobyte can ask for gigabytes, and calamine ends the
process if they are refused. The system's limits hold whatever the format, and whatever it claims.
"""

import csv
import io
import os
import resource
import signal
import sys
import threading
import zipfile
from contextlib import suppress
from pathlib import Path

from python_calamine import CalamineWorkbook, MergedCellsNotSupported

from db import limits
from db.errors import SourceError
from db.worker import Worker, WorkerDied

_ADVICE = "delete any stray cell far from the table, or save it as CSV"
_worker = Worker("workbooks")
_one_at_a_time = threading.Lock()


def sheets_as_csv(data: bytes) -> dict[str, bytes]:
    """Each sheet that has cells, by name, in UTF-8. An error leaves out the file's name."""
    size = _unpacked_size(data)
    memory = limits.WORKBOOK_MEMORY + size * limits.WORKBOOK_MEMORY_A_BYTE
    memory = min(memory, limits.WORKBOOK_MOST_MEMORY)
    seconds = limits.WORKBOOK_SECONDS + size / limits.WORKBOOK_BYTES_A_SECOND
    with _one_at_a_time:
        try:
            return _worker.call(_convert_within_limits, data, memory, seconds)
        except WorkerDied as death:
            raise SourceError(_cause_of_death(death.status, memory, seconds)) from None


def _unpacked_size(data: bytes) -> int:
    size = len(data)
    # An xls is no zip. Of a damaged zip, calamine will say what is wrong.
    with suppress(zipfile.BadZipFile, RuntimeError, ValueError):
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if size > limits.FILE_BYTES:
        raise SourceError(f"unpacks to over the limit of {limits.size(limits.FILE_BYTES)} a file")
    return size


def _cause_of_death(status: int, memory: int, seconds: float) -> str:
    if status == -signal.SIGPROF:
        return f"over the limit of {seconds:.0f} seconds to open a workbook of its size; {_ADVICE}"
    if status == -signal.SIGABRT:  # How Rust ends when it is refused memory.
        most = limits.size(memory)
        return f"over the limit of {most} of memory to open a workbook of its size; {_ADVICE}"
    if status == -signal.SIGKILL:  # The out-of-memory killer leaves no message.
        return f"the machine ran out of memory to open it; {_ADVICE}"
    return f"not a workbook that can be opened (its reader ended with status {status})"


def _convert_within_limits(data: bytes, memory: int, seconds: float) -> dict[str, bytes]:
    """Runs in the worker, which the system ends if it passes a limit."""
    # Rust writes to standard error as it ends, and deadlocks if it has no memory for a backtrace.
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stderr.fileno())
    os.environ["RUST_BACKTRACE"] = "0"
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core file would hold the workbook.
    before = resource.getrlimit(resource.RLIMIT_AS)
    with suppress(ValueError):  # macOS refuses this limit, as does a host with a lower one.
        resource.setrlimit(resource.RLIMIT_AS, (memory, before[1]))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        return _convert(data)
    except SourceError:
        raise
    except MemoryError:
        os.abort()  # As calamine would, so that the parent has one sign to read.
    except Exception as error:  # calamine raises its own, OS and value errors.
        raise SourceError(f"not a workbook that can be opened ({error})") from None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_AS, before)


def _convert(data: bytes) -> dict[str, bytes]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    filled, cells = {}, 0
    for name in book.sheet_names:
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges
        except MergedCellsNotSupported:  # In an ods.
            sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
        cells += (sheet.end[0] + 1) * (sheet.end[1] + 1) if sheet.end else 0
        if cells > limits.WORKBOOK_CELLS:
            most = f"{limits.WORKBOOK_CELLS:,} cells a workbook, counting empty ones"
            raise SourceError(f"over the limit of {most}; {_ADVICE}")
        try:
            rows = sheet.to_python(skip_empty_area=False)
        except BaseException as panic:  # This only copies, so it fails only for want of memory.
            raise MemoryError from panic
        # A cell merged down a column, such as one term for several classes, belongs to each row.
        for (top, left), (bottom, _) in merged:
            for row in rows[top + 1 : bottom + 1]:
                row[left : left + 1] = rows[top][left : left + 1]
        if rows:
            filled[name] = _as_csv(rows)
    return filled


def _as_csv(rows: list[list]) -> bytes:
    text = io.TextIOWrapper(utf8 := io.BytesIO(), "utf-8", newline="")
    csv.writer(text).writerows(
        [str(cell).removesuffix(".0") if type(cell) is float else cell for cell in row]
        for row in rows
    )
    text.flush()
    return utf8.getvalue()
