"""Whether one section can be had from every choice with no two clashing.

This is a backtracking search with forward checking. It takes the choice with the fewest sections
left first, and remembers dead ends. A set of sections is an int, with a bit for each.
"""

from collections.abc import Iterator, Sequence

from models.errors import ModelError

# Real catalogs take under a thousand. This many take about a second.
MOST_STEPS = 200_000
_SOLUTIONS_KEPT = 8


def members(sections: int) -> Iterator[int]:
    while sections:
        lowest = sections & -sections
        yield lowest.bit_length() - 1
        sections ^= lowest


class Backtracking:
    def __init__(self, choices: Sequence[int], clashes: Sequence[int]) -> None:
        """Each choice's set of sections, and for each section, the set that it rules out."""
        self._choices, self.clashes = list(choices), clashes
        self._dead_ends: set[int] = set()
        self._solutions: list[int] = []
        self._steps = 0

    def is_possible(self, allowed: int) -> bool:
        if any(allowed & solution == solution for solution in self._solutions):
            return True
        if not all(choice & allowed for choice in self._choices):
            return False
        found = self._complete(self._choices, allowed & sum(self._choices))
        if found is not None:
            self._solutions = [found, *self._solutions[:_SOLUTIONS_KEPT]]
        return found is not None

    def _complete(self, choices: list[int], allowed: int) -> int | None:
        """`allowed` has some section of each of these choices, and none of any other."""
        if not choices:
            return 0
        if allowed in self._dead_ends:
            return None
        tightest = min(choices, key=lambda choice: (choice & allowed).bit_count())
        rest = [choice for choice in choices if choice != tightest]
        for section in members(tightest & allowed):
            self._count_step()
            left = allowed & ~(tightest | self.clashes[section])
            if all(c & left for c in rest) and (found := self._complete(rest, left)) is not None:
                return found | 1 << section
        self._dead_ends.add(allowed)
        return None

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise ModelError(
                f"These courses' sections take over {MOST_STEPS:,} tries to sort out. "
                "Plan fewer at once, and keep their sections before you add the others."
            )
