"""How much falls in the busiest week, when some courses run for only part of the term."""

from collections.abc import Sequence
from itertools import product

from models.timetable.slots import Slot


def weeks[T](spans: Sequence[tuple[T, Sequence[Slot]]]) -> list[list[T]]:
    """Each set of things that run in one week. A thing with no slots runs all term."""
    slots = [slot for _, own in spans for slot in own]
    mondays = {slot.first - slot.day for slot in slots} or {0}
    parts = {(slot.series, slot.step) for slot in slots if slot.series} or {(0, 0)}

    def runs(slot: Slot, monday: int, series: int, step: int) -> bool:
        is_in_part = slot.series != series or slot.step == step
        return is_in_part and slot.first <= monday + slot.day <= slot.last

    return [
        [thing for thing, own in spans if not own or any(runs(s, monday, *part) for s in own)]
        for monday, part in product(sorted(mondays), sorted(parts))
    ]
