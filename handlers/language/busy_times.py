"""The busy times of a profile: "Mon 8am-12pm, soccer Thu 1-5pm, all day Sat"."""

import re
from collections.abc import Iterator
from functools import reduce
from operator import or_

from handlers.language.conditions import read_conditions, tokens_of, window_around, window_of
from handlers.language.time_conditions import Item, Stretch, UnreadableError, stretches
from handlers.language.tokens import Kind, Token
from models.timetable.window import TimeWindow

_SIGNS = (Kind.NOT, Kind.EXCEPT, Kind.AVAILABLE, Kind.OFF, Kind.FINE)
_JOINERS = {Kind.AND: Kind.AND, Kind.OR: Kind.OR, Kind.COMMA: Kind.COMMA, Kind.STOP: Kind.COMMA}
_NOT_WEEKLY = re.compile(r"(?i)\d|^(?:other|alternat\w*|odd|even|biweekly)$")
_ALL_DAY = re.compile(r"(?i)([^,;]*\b(?:all|the whole) day\b[^,;]*)")


def read_busy(text: str) -> TimeWindow | None:
    """What is left when all these days and hours are taken. None if they cannot all be read."""
    tokens = [token for token in tokens_of(text) if token.kind != Kind.FILLER]
    if any(token.kind in _SIGNS for token in tokens):
        # It is a sentence, which says for itself what is ruled out.
        fields = read_conditions(text if tokens[0].kind in _SIGNS else f"busy {text}").fields
        return window_of(fields) if fields and fields.keys() <= set(TimeWindow._fields) else None
    try:
        # A whole day takes no hours from the day beside it.
        found = [each for part in _ALL_DAY.split(text) for each in _stretches(tokens_of(part))]
    except UnreadableError:
        return None
    if not found or any(hours.shape == "point" for each in found for hours in each.hours):
        return None
    return window_around(reduce(or_, (each.minutes for each in found)))


def _stretches(tokens: list[Token]) -> list[Stretch]:
    return stretches(list(_items(tokens)), is_wanted=False)


def _items(tokens: list[Token]) -> Iterator[Item]:
    """Other words, such as "soccer", only say what the time is for."""
    joiner = None
    for token in tokens:
        if token.kind in (Kind.DAYS, Kind.HOURS):
            yield Item(joiner, token)
            joiner = None
        elif _NOT_WEEKLY.search(token.text):
            raise UnreadableError
        else:
            joiner = _JOINERS.get(token.kind, joiner)
