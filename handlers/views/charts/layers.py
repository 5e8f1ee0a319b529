"""Where the boxes and arrows of a Steps chart go, in the manner of Sugiyama's layered drawings.

An arrow that skips a row takes a lane between that row's boxes, so that it passes behind none.
"""

from itertools import batched, pairwise
from statistics import fmean
from typing import NamedTuple

from handlers.views.charts.specs import Arrow, Box, Steps

FEWEST_COLUMNS, MOST_COLUMNS = 3, 4
_LANE_SHARE = 0.14  # Of a box's width.
_SWEEPS = 3


class Node(NamedTuple):
    """A box, or the lane that the arrows from it take through a later row."""

    row: int
    key: int


class Layout(NamedTuple):
    labels: list[str | None]  # By row. None where a stage runs on.
    boxes: dict[Node, Box]
    x: dict[Node, float]  # Of its middle, from 0 to 1.
    box_widths: list[float]  # By row.
    links: list[tuple[Node, Node]]  # Within a row, or from one to the next.


def layered(steps: Steps) -> Layout:
    labels, boxes = list[str | None](), dict[Node, Box]()
    for stage in steps.stages:
        size = FEWEST_COLUMNS if len(stage.boxes) > MOST_COLUMNS else MOST_COLUMNS
        for at, own in enumerate(list(batched(stage.boxes, size, strict=False)) or [()]):
            boxes |= {Node(len(labels), box.key): box for box in own}
            labels.append(None if at else stage.label)
    node_of = {node.key: node for node in boxes}
    links: dict[tuple[Node, Node], None] = {}
    stage_of = {box.key: at for at, stage in enumerate(steps.stages) for box in stage.boxes}
    ties = [arrow for arrow in steps.arrows if stage_of[arrow.start] == stage_of[arrow.end]]
    for arrow in [*_without_shortcuts([a for a in steps.arrows if a not in ties]), *ties]:
        start, end = node_of[arrow.start], node_of[arrow.end]
        step = 1 if end.row >= start.row else -1
        lanes = [Node(row, start.key) for row in range(start.row + step, end.row, step)]
        links |= dict.fromkeys(pairwise([start, *lanes, end]))
    nodes = dict.fromkeys([*boxes, *(node for link in links for node in link)])
    rows = [[node for node in nodes if node.row == row] for row in range(len(labels))]
    x: dict[Node, float] = {}
    widths = [_spread(row, boxes, x) for row in rows]
    # Each node moves towards the middle of its neighbours, which undoes most crossings.
    downwards = [(at, at - 1) for at in range(1, len(rows))]
    upwards = [(at, at + 1) for at in reversed(range(len(rows) - 1))]
    for at, beside in (downwards + upwards) * _SWEEPS + downwards:
        pulls = {node: list[float]() for node in rows[at]}
        for one, other in [*links, *(link[::-1] for link in links)]:
            if one.row == at and other.row == beside:
                pulls[one].append(x[other])
        rows[at].sort(
            key={node: fmean(own or [x[node]]) for node, own in pulls.items()}.__getitem__
        )
        _spread(rows[at], boxes, x)
    return Layout(labels, boxes, x, widths, list(links))


def _without_shortcuts(arrows: list[Arrow]) -> list[Arrow]:
    """An arrow from A to C adds only clutter beside those from A to B and B to C."""
    kept = arrows
    for arrow in arrows:
        others, reached = [each for each in kept if each != arrow], [arrow.start]
        for key in reached:
            reached += {end for start, end in others if start == key} - set(reached)
        kept = others if arrow.end in reached else kept
    return kept


def _spread(row: list[Node], boxes: dict[Node, Box], x: dict[Node, float]) -> float:
    """Sets `x` for a centred row, and returns the width that each of its boxes has."""
    shares = [1 if node in boxes else _LANE_SHARE for node in row]
    width = 1 / max(sum(shares), FEWEST_COLUMNS)
    left = (1 - width * sum(shares)) / 2
    for node, share in zip(row, shares, strict=True):
        x[node] = left + width * share / 2
        left += width * share
    return width
