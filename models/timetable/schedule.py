"""Many sections' times as arrays, and which of those sections clash."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from db.schema.campus import Meeting
from models.timetable.slots import NEVER, Slot, overlaps, slots_of


@dataclass(frozen=True)
class Schedule:
    """Sections are known by their positions. A set of them is an int, with a bit for each."""

    slots: np.ndarray  # Each different Slot, once.
    held: np.ndarray  # The rows of `slots` that each section holds, one section after another.
    starts: np.ndarray  # Where each section's begin in `held`. None is empty: each holds NEVER.

    @classmethod
    def of(cls, sections: Iterable[Sequence[Meeting]]) -> Schedule:
        rows: dict[Slot, int] = {NEVER: 0}
        held, starts = list[int](), []
        for meetings in sections:
            starts.append(len(held))
            held += [0, *(rows.setdefault(s, len(rows)) for m in meetings for s in slots_of(m))]
        return cls(np.array(list(rows), np.int32), np.array(held, np.int32), np.array(starts, int))

    def holding(self, by_slot: np.ndarray) -> np.ndarray:
        """For each section, the union of its slots' rows."""
        return np.bitwise_or.reduceat(by_slot[self.held], self.starts)

    def clash_matrix(self) -> np.ndarray:
        """Sections by sections: whether they may overlap."""
        return self.holding(self.holding(overlaps(self.slots, self.slots).possible).T)

    def clashes(self, other: Schedule, *, or_doubts: bool) -> list[int]:
        """For each section, the set of `other`'s that overlap it, or with `or_doubts`, that may."""
        if not len(other.starts):
            return [0] * len(self.starts)
        found = overlaps(other.slots, self.slots)
        by_own_slot = other.holding(found.possible if or_doubts else found.certain).T
        sets = self.holding(np.packbits(by_own_slot, axis=1, bitorder="little"))
        joined, width = sets.tobytes(), sets.shape[1]
        starts = (section * width for section in range(len(sets)))
        return [int.from_bytes(joined[at : at + width], "little") for at in starts]
