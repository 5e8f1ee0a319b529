"""What `doctor` finds. A failure's text ends with its fix."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    text: str


def expect(holds: object, good: str, bad: str) -> Finding:
    return Finding("ok", good) if holds else Finding("FAIL", bad)
