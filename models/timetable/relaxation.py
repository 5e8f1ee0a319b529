"""Where no timetable meets all of a student's conditions: which are at odds, and which to give up.

A condition is the set of sections that it rules out. They are given most important first, and are
known by their positions.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_

HasRoom = Callable[[int], bool]  # Whether a timetable fits with this set of sections ruled out.


def to_give_up(conditions: Sequence[int], has_room: HasRoom) -> list[int]:
    """Each is kept if it can be, beside those kept before it. So none is given up needlessly."""
    ruled_out, given_up = 0, []
    for at, condition in enumerate(conditions):
        if has_room(ruled_out | condition):
            ruled_out |= condition
        else:
            given_up.append(at)
    return given_up


def at_odds(conditions: Sequence[int], has_room: HasRoom) -> list[int]:
    """Some that cannot all be met, though without any one of them the rest can."""
    blamed = list(range(len(conditions)))
    for at in range(len(conditions)):
        others = [each for each in blamed if each != at]
        if not has_room(reduce(or_, (conditions[each] for each in others), 0)):
            blamed = others
    return blamed
