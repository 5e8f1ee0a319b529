"""Posteriors and stored distributions as lines to draw."""

from collections.abc import Iterable
from statistics import NormalDist

import numpy as np

from db.schema.analytics import (
    Polarity,
)
from db.schema.scales import Scale, own_gpa
from handlers.views.charts.specs import Densities, Line
from models.analytics import bins

_STEPS = np.linspace(-3.5, 3.5, 41)
_HEIGHTS = np.exp(-(_STEPS**2) / 2) / np.sqrt(2 * np.pi)
_WIDTH_OF_90 = 2 * NormalDist().inv_cdf(0.95)


def bell(label: str, low: float, high: float) -> Line:
    """The normal curve that has this 90% interval."""
    sd = max(high - low, 1e-6) / _WIDTH_OF_90
    return Line(
        label, tuple(((low + high) / 2 + sd * _STEPS).tolist()), tuple((_HEIGHTS / sd).tolist())
    )


def spread(label: str, edges: np.ndarray, stored: bytes) -> Line | None:
    """How one measure is spread over a scope's classes, if any report it."""
    if not bins.counts(stored).any():
        return None
    x, y = bins.density(edges, stored)
    return Line(label, tuple(x.tolist()), tuple(y.tolist()))


def gpa_spread(label: str, stored: bytes, scale: Scale) -> Line | None:
    line = spread(label, bins.GPA, stored)
    return line and line._replace(x=tuple(own_gpa(x, scale) for x in line.x))


def densities(title: str, axis: str, lines: Iterable[Line | None]) -> list[Densities]:
    """A panel of these lines, or no panel if there are none."""
    drawn = tuple(filter(None, lines))
    return [Densities(title, axis, drawn)] if drawn else []


def polarity_panels(posteriors: Iterable[tuple[str, Polarity]]) -> list[Densities]:
    lines = (bell(name, row.low, row.high) for name, row in posteriors)
    return densities("Where average mood likely lies", "Polarity (-1 negative, 1 positive)", lines)
