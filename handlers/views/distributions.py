"""A distribution of grades, in few enough parts for a phone. The best grade comes first."""

import re
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from itertools import count
from math import ceil, floor

from db.schema.scales import FOUR_POINT, POINTS, Scale
from handlers.views.phrases import percent

_MOST_MARKS = 12
_MOST_NAMED_GRADES = len(POINTS)  # A range would lose their names, so it is a last resort.
_MOST_RANGES = 10


def grouped(shares: Mapping[str, float], points: Mapping[str, float]) -> dict[str, float]:
    """Marks in ranges such as 70–79, if the scale has many. `points` has all of the scale's."""
    are_marks = all(re.fullmatch(r"-?\d+([.,]\d+)?%?", label) for label in points)
    if not shares or len(points) <= (_MOST_MARKS if are_marks else _MOST_NAMED_GRADES):
        return dict(shares)
    # Decimals, since 0.3 // 0.1 is 2 in floating point.
    values = {label: Decimal(f"{value:g}") for label, value in points.items()}
    least, most = min(values.values()), max(values.values())
    unit = Decimal(10) ** min(0, *(int(value.as_tuple().exponent) for value in values.values()))
    steps = (unit * 10**power * round_number for power in count() for round_number in (1, 2, 5))
    step = next(step for step in steps if most - least <= step * _MOST_RANGES)
    last = ceil(most / step) - 1  # So that 100 goes with the 90s.

    totals: dict[int, float] = defaultdict(float)
    for label, share in shares.items():
        totals[min(floor(values[label] / step), last)] += share

    def name(index: int) -> str:
        low, high = index * step, most if index == last else (index + 1) * step - unit
        return "–".join(dict.fromkeys(f"{end.quantize(unit):f}" for end in (max(low, least), high)))

    is_highest_best = next(iter(values.values())) == most
    ranges = sorted(range(min(totals), max(totals) + 1), reverse=is_highest_best)
    return {name(index): totals[index] for index in ranges}


def in_words(shares: Mapping[str, float], scale: Scale) -> str:
    """Without the letters' signs, which the chart has."""
    totals: dict[str, float] = defaultdict(float)
    for grade, share in shares.items():
        totals[re.sub(r"^([A-Z])[+-]$", r"\1", grade)] += share
    # A colon keeps a grade that is a number apart from its share.
    has_numbers = scale != FOUR_POINT and any(re.search(r"\d", grade) for grade in totals)
    colon = ":" if has_numbers else ""
    return " · ".join(
        f"{grade}{colon} {percent(share)}" for grade, share in totals.items() if share
    )
