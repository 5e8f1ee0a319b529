"""Scores are stored from 1 to 5, and shown as the campus asked for them."""

from typing import NamedTuple


class Scale(NamedTuple):
    worst: float
    best: float

    def onto(self, other: Scale, score: float) -> float:
        share = (score - self.worst) / (self.best - self.worst)
        return round(other.worst + share * (other.best - other.worst), 6)

    def __str__(self) -> str:
        return "a percentage" if self == PERCENT else f"{self.worst:g} to {self.best:g}"


STORED = Scale(1, 5)
PERCENT = Scale(0, 100)
SHARE = Scale(0, 1)

_NAMES = {"rating": "overall", "recommend": "recommend", "instructor_rating": "instructors"}
SCORES = tuple(_NAMES)


def shown(score: float, scale: Scale) -> str:
    """A stored score as the campus has it: "93%" or "5.50"."""
    own = STORED.onto(scale, score)
    return f"{own:.0f}%" if scale == PERCENT else f"{own:.2f}"


def out_of(scale: Scale) -> str:
    """What follows a score."""
    if scale == PERCENT:
        return ""
    return f" out of {scale.best:g}" if scale.best > scale.worst else f" ({scale.best:g} is best)"


def score_phrase(figure: str, score: float, scale: Scale) -> str:
    """ "93% recommend" or "overall 5.50 out of 6"."""
    if scale == PERCENT and figure == "recommend":
        return f"{shown(score, scale)} recommend"
    return f"{_NAMES[figure]} {shown(score, scale)}{out_of(scale)}"
