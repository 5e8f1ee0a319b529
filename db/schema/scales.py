"""What scores and grades stand for.

Scores are stored from 1 to 5, and GPAs from 0 to 4, so that higher is better in every table and
model. Both are shown on the campus's own scale.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple


class Scale(NamedTuple):
    worst: float
    best: float

    def onto(self, other: Scale, score: float, digits: int = 6) -> float:
        share = (score - self.worst) / (self.best - self.worst)
        return round(other.worst + share * (other.best - other.worst), digits)

    @property
    def width(self) -> float:
        return abs(self.best - self.worst)

    @property
    def is_inverted(self) -> bool:
        return self.best < self.worst

    def __str__(self) -> str:
        return "a percentage" if self == PERCENT else f"{self.worst:g} to {self.best:g}"


STORED = Scale(1, 5)
PERCENT = Scale(0, 100)
SHARE = Scale(0, 1)
FOUR_POINT = Scale(0, 4)  # Of American grades, and of every stored GPA.

_NAMES = {"rating": "overall", "recommend": "recommend", "instructor_rating": "instructors"}
SCORES = tuple(_NAMES)


def shown(score: float, scale: Scale) -> str:
    """A stored score as the campus has it: "93%" or "5.50"."""
    own = STORED.onto(scale, score)
    return f"{own:.0f}%" if scale == PERCENT else f"{own:.2f}"


def out_of(scale: Scale) -> str:
    """What follows a score."""
    return "" if scale == PERCENT else _best_of(scale)


def _best_of(scale: Scale) -> str:
    return f" ({scale.best:g} is best)" if scale.is_inverted else f" out of {scale.best:g}"


def score_phrase(figure: str, score: float, scale: Scale) -> str:
    """ "93% recommend" or "overall 5.50 out of 6"."""
    if scale == PERCENT and figure == "recommend":
        return f"{shown(score, scale)} recommend"
    return f"{_NAMES[figure]} {shown(score, scale)}{out_of(scale)}"


def stored_gpa(gpa: float, scale: Scale) -> float:
    """With digits to spare, so that `own_gpa` gives back just what the source had."""
    return gpa if scale == FOUR_POINT else scale.onto(FOUR_POINT, gpa, digits=10)


def own_gpa(stored: float, scale: Scale) -> float:
    return stored if scale == FOUR_POINT else FOUR_POINT.onto(scale, stored)


def gpa_out_of(scale: Scale) -> str:
    """What follows a GPA. That 4 is best goes without saying."""
    return "" if scale == FOUR_POINT else _best_of(scale)


def gpa_range(scale: Scale) -> str:
    return f"{scale.worst:g} to {scale.best:g}"


# Points for each American grade that counts toward a GPA. An A+ is an A, and an E is an F.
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
    whole = sum(shares.values())
    fractions = [share / whole for share in shares.values() if share]
    for size in range(len(fractions), _MOST_TRIED):
        if all(abs(each - max(round(each * size), 1) / size) <= _ROUNDING for each in fractions):
            return size
    return _MOST_TRIED


def a_share(grades: Mapping[str, float], points: Mapping[str, float] | None) -> float | None:
    """A campus with `points` of its own has A's only if its best grade is one."""
    if points is None:
        tops = {grade for grade in grades if POINTS[grade] >= POINTS["A-"]}
    else:
        tops = {grade for grade in points if re.fullmatch(r"A[+*-]?", grade)}
        if next(iter(points)) not in tops:
            return None
    return sum(weight for grade, weight in grades.items() if grade in tops) / sum(grades.values())
