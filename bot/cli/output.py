"""Tables go to standard output as CSV. Progress and messages go to standard error."""

import csv
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.status import Status

STEP = "… "

_FORMULA = re.compile(r"[\t\r]|\s*[=+@-]")
_NUMBER = re.compile(r"[+-]?[0-9]*\.?[0-9]+")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_spinners: list["Status"] = []


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([_cell(value) for value in row] for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, float):
        return "" if value != value else f"{value:.6g}" if abs(value) < 1e6 else f"{value:.0f}"
    if not isinstance(value, str):
        return value
    # A spreadsheet would run this text as a formula. An apostrophe keeps it text.
    is_formula = _FORMULA.match(value) and not _NUMBER.fullmatch(value)
    return printable(f"'{value}" if is_formula else value)


def printable(text: str) -> str:
    """Without the control characters by which text could command a terminal."""
    return _CONTROLS.sub("", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A function to report each step with: a spinner on a terminal, a line each elsewhere."""
    if not sys.stderr.isatty():
        yield lambda step: say(STEP + step)
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Starting") as status:
        _spinners.append(status)
        try:
            yield lambda step: status.update(Text(printable(step)))
        finally:
            _spinners.pop()


@contextmanager
def progress_paused() -> Iterator[None]:
    """A spinner would draw over a question."""
    for spinner in _spinners:
        spinner.stop()
    yield
    for spinner in _spinners:
        spinner.start()
