"""What each grade stands for."""

from collections.abc import Mapping

# Points for each grade that counts toward a GPA. An A+ is worth an A, and an E is an F.
POINTS = {
    **{"A+": 4.0, "A": 4.0, "A-": 3.67, "B+": 3.33, "B": 3.0, "B-": 2.67},
    **{"C+": 2.33, "C": 2.0, "C-": 1.67, "D+": 1.33, "D": 1.0, "D-": 0.67, "E": 0.0, "F": 0.0},
    **{"AB": 3.5, "BC": 2.5, "CD": 1.5},
    **{f"{halves / 2}": halves / 2 for halves in (8, 7, 6, 5, 4, 3, 2, 0)},
}
WITHDRAWALS = ("W", "WD", "WF", "WP", "WU", "WN", "Q")
PASSES = ("P", "S", "CR")


def mean_points(grades: Mapping[str, float]) -> float:
    return sum(POINTS[grade] * weight for grade, weight in grades.items()) / sum(grades.values())


def a_share(grades: Mapping[str, float]) -> float:
    tops = sum(weight for grade, weight in grades.items() if POINTS[grade] >= POINTS["A-"])
    return tops / sum(grades.values())
