"""Tables go to standard output as CSV. Progress and messages go to standard error."""

import csv
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from db.output import cell, printable

STEP = "… "


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([cell(value) for value in row] for row in rows)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A function to report each step with: a spinner on a terminal, a line each elsewhere."""
    if not sys.stderr.isatty():
        yield lambda step: say(STEP + step)
        return
    with Console(stderr=True).status("Starting") as status:
        yield lambda step: status.update(Text(printable(step)))
