"""Ordered labels and what each is worth: grades, answers in words, and bands such as "4-6 h"."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from statistics import median

from db.schema.keys import fold, words
from db.schema.scales import STORED, Scale

_NUMBER = r"\d+(?:\.\d+)?"
_UNIT = r"(?: ?(?:%|h|hrs?|hours?)\b\.?)?(?: ?(?:/|per|a) ?(?:week|wk))?"
_BETWEEN = re.compile(rf"({_NUMBER}) ?(?:-|–|_|to) ?<?({_NUMBER}){_UNIT}%?")
_BELOW = re.compile(
    rf"(?:<=?|≤|(?:less|fewer) than|under|below|up to) ?({_NUMBER}){_UNIT}%?"
    rf"|({_NUMBER}){_UNIT} or (?:less|fewer){_UNIT}"
)
_ABOVE = re.compile(
    rf"(?:>=?|≥|(?:more|greater) than|over|above) ?({_NUMBER}){_UNIT}%?"
    rf"|({_NUMBER}){_UNIT} ?(?:\+|plus|or more){_UNIT}"
)
# "4", "4 - Agree" or "Agree (4)".
_NUMBERED = re.compile(rf"(-?{_NUMBER})(?: ?[-–=:.)] ?[a-z]\D*| [a-z]\D*)?|[a-z]\D*\((\d+)\)")

# How far from the middle of a five-point scale each answer usually lies.
_STRENGTHS = {
    "outstanding exceptional superior": 2.2,
    "excellent always": 2,
    "agree satisfied likely effective often usually above": 1,
    "good": 0.8,
    "satisfactory adequate acceptable": 0.1,
    "neutral neither undecided average sometimes mixed ok okay": 0,
    "fair marginal": -0.6,
    "disagree dissatisfied unsatisfied unlikely ineffective rarely seldom weak below": -1,
    "poor bad": -1.6,
    "unsatisfactory inadequate unacceptable": -1.8,
    "never terrible awful": -2.2,
}
_STRENGTH_OF = {word: value for text, value in _STRENGTHS.items() for word in text.split()}
_DEGREES = {"strongly": 2, "extremely": 2.2, "completely": 2.2, "very": 1.8, "mostly": 1.2}
_DEGREES |= {"somewhat": 0.7, "moderately": 0.8, "slightly": 0.6}
_LEVELS_OF_A_WHOLE_SCALE = 5
_MIDDLE = 3


def numbered(labels: Collection[str]) -> dict[str, float]:
    """Those that are a number, with or without words."""
    found = {label: _NUMBERED.fullmatch(fold(label).replace("−", "-")) for label in labels}
    return {label: float(match[1] or match[2]) for label, match in found.items() if match}


def numbered_answers(labels: Collection[str]) -> dict[str, float]:
    """Turned round if their words show that 1 is best, as in "1 - Excellent"."""
    numbers = numbered(labels)
    if not is_lowest_best({number: label for label, number in numbers.items()}):
        return numbers
    worst = max(STORED.best, *numbers.values())
    return {label: worst + 1 - number for label, number in numbers.items()}


def is_lowest_best(anchors: Mapping[float, str]) -> bool:
    strengths = {n: _strength(re.sub(r"\d", "", label)) for n, label in anchors.items()}
    known = [strength for _, strength in sorted(strengths.items()) if strength is not None]
    return known[0] > known[-1] if len(known) > 1 else bool(known and (strengths.get(1) or 0) > 1)


def banded(labels: Collection[str]) -> dict[str, float]:
    """The middle of each band. One with no upper end is taken to be as wide as the others."""
    closed, opened = {}, {}
    for label in labels:
        text = fold(label)
        if match := _BETWEEN.fullmatch(text):
            closed[label] = float(match[1]), float(match[2])
        elif match := _BELOW.fullmatch(text):
            closed[label] = 0, float(match[1] or match[2])
        elif match := _ABOVE.fullmatch(text):
            opened[label] = float(match[1] or match[2])
    width = median([high - low for low, high in closed.values()] or [0])
    middles = {label: (low + high) / 2 for label, (low, high) in closed.items()}
    return middles | {label: low + width / 2 for label, low in opened.items()}


def worded(labels: Collection[str], is_whole_scale: bool) -> dict[str, float]:
    """From 1 to 5. "Good" is 3 or 4 by its neighbours, so a whole scale goes by rank."""
    strengths = {label: s for label in labels if (s := _strength(label)) is not None}
    ranks = sorted(set(strengths.values()))
    if len(ranks) >= (2 if is_whole_scale else _LEVELS_OF_A_WHOLE_SCALE):
        own = Scale(0, len(ranks) - 1)
        return {label: own.onto(STORED, ranks.index(s)) for label, s in strengths.items()}
    return {label: _MIDDLE + round(max(-2, min(s, 2))) for label, s in strengths.items()}


def stated(labels: Collection[str], said: Mapping[str, float] | Scale) -> dict[str, float]:
    """By the admin's word: each label's points, or the range of its numbers and bands."""
    if isinstance(said, Scale):
        values = banded(labels) | numbered(labels)
        return {label: value for label, value in values.items() if min(said) <= value <= max(said)}
    points = {_plain(label): value for label, value in said.items()}
    return {label: points[_plain(label)] for label in labels if _plain(label) in points}


def _plain(label: str) -> str:
    """A spreadsheet turns 02 into 2, and 1.0 into 1."""
    text = re.sub(r"\s", "", fold(label)).replace("−", "-").replace("–", "-")
    return f"{float(text):g}" if re.fullmatch(rf"-?{_NUMBER}", text) else text


@lru_cache(2**10)
def _strength(label: str) -> float | None:
    said = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label))
    if not set(said) <= {*_STRENGTH_OF, *_DEGREES, "nor", "or"}:
        return None
    # The first decides "Neither agree nor disagree" and "Above average".
    first = next((_STRENGTH_OF[word] for word in said if word in _STRENGTH_OF), None)
    degree = next((_DEGREES[word] for word in said if word in _DEGREES), 1)
    return None if first is None else first * degree
