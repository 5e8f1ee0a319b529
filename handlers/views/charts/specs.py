"""Charts as hashable data, so that handlers stay quick and a drawing can be cached."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Bar(NamedTuple):
    label: str
    value: float
    low: float | None = None
    high: float | None = None


class Line(NamedTuple):
    label: str
    x: tuple[float, ...]
    y: tuple[float, ...]


@dataclass(frozen=True)
class Bars:
    """Horizontal bars from zero, first on top, with whiskers where a bar has an interval."""

    title: str
    axis: str
    bars: tuple[Bar, ...]
    top: float = 0  # The end of the scale, where it has one.


@dataclass(frozen=True)
class Histogram:
    title: str
    axis: str
    counted: str
    edges: tuple[float, ...]
    counts: tuple[int, ...]


@dataclass(frozen=True)
class Densities:
    title: str
    axis: str
    lines: tuple[Line, ...]
    mark: float | None = None  # A reference value, such as "no difference".


@dataclass(frozen=True)
class Trend:
    """Up to six lines over time. Each x is an index into `periods`."""

    title: str
    axis: str
    periods: tuple[str, ...]
    lines: tuple[Line, ...]
    scale: tuple[float, float] | None = None  # Otherwise from zero.


@dataclass(frozen=True)
class Cloud:
    title: str
    weights: tuple[tuple[str, float], ...]


class Block(NamedTuple):
    day: int  # From 0, Monday.
    start: int  # Minutes after midnight.
    end: int
    label: str
    detail: str
    colour: int


@dataclass(frozen=True)
class Week:
    title: str
    blocks: tuple[Block, ...]
    note: str = ""  # Under it.


class Box(NamedTuple):
    key: int
    label: str
    kind: Literal["taken", "needed", "goal", "later"]


class Stage(NamedTuple):
    label: str
    boxes: tuple[Box, ...]


class Arrow(NamedTuple):
    start: int  # The keys of two boxes.
    end: int


@dataclass(frozen=True)
class Steps:
    """Stages from the top down."""

    title: str
    stages: tuple[Stage, ...]
    arrows: tuple[Arrow, ...]


Panel = Bars | Histogram | Densities | Trend | Cloud | Week | Steps


@dataclass(frozen=True)
class Chart:
    alt: str
    panels: tuple[Panel, ...]  # Stacked, as a phone is tall.
