"""What scores and grades stand for. Scores are stored from 1 to 5, and shown as they were asked."""

from collections.abc import Mapping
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


# Points for each grade that counts toward a GPA. An A+ is worth an A, and an E is an F.
POINTS = {
    **{"A+": 4.0, "A": 4.0, "A-": 3.67, "B+": 3.33, "B": 3.0, "B-": 2.67},
    **{"C+": 2.33, "C": 2.0, "C-": 1.67, "D+": 1.33, "D": 1.0, "D-": 0.67, "E": 0.0, "F": 0.0},
    **{"AB": 3.5, "BC": 2.5, "CD": 1.5},
    **{f"{halves / 2}": halves / 2 for halves in (8, 7, 6, 5, 4, 3, 2, 0)},
}
WITHDRAWALS = ("W", "WD", "WF", "WP", "WU", "WN", "Q")
PASSES = ("P", "S", "CR")
# These stand behind no GPA either: no pass, incomplete, audit and no report.
OTHER_MARKS = ("NP", "U", "NC", "I", "AU", "NR")
_ROUNDING = 0.006  # Of a share that is given as a whole percentage.
_MOST_TRIED = 100


def mean_points(grades: Mapping[str, float]) -> float:
    return sum(POINTS[grade] * weight for grade, weight in grades.items()) / sum(grades.values())


def is_pass_fail(letters: Mapping[str, float], passed: float | None) -> bool:
    """Whether its F's are those who did not pass, and so make no GPA."""
    fails = sum(count for grade, count in letters.items() if not POINTS[grade])
    others = sum(letters.values()) - fails
    return fails > others and (passed or 0) > (fails + others if others else 0)


def fewest_students(shares: Mapping[str, float]) -> int:
    """The smallest class that could have these shares of letters."""
    fractions = [share / sum(shares.values()) for share in shares.values()]
    for size in range(len(fractions), _MOST_TRIED):
        if all(abs(each - max(round(each * size), 1) / size) <= _ROUNDING for each in fractions):
            return size
    return _MOST_TRIED


def a_share(grades: Mapping[str, float]) -> float:
    tops = sum(weight for grade, weight in grades.items() if POINTS[grade] >= POINTS["A-"])
    return tops / sum(grades.values())
