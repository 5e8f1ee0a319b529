"""Values as they are written out: in a message, or in a CSV file, where text must stay text."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

_FORMULA = re.compile(r"[\t\r]|\s*[=+@-]")
_NUMBER = re.compile(r"[+-]?[0-9]*\.?[0-9]+")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def cell(value: object) -> object:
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


def padded(table: Iterable[Sequence[str]]) -> list[str]:
    """Rows padded for a fixed-width font."""
    rows = [[" ".join(text.split()) for text in row] for row in table]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def counted(number: float, noun: str) -> str:
    plural = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,.0f} {noun}{plural}"
