"""The courses that have shared one code: its topics, or its holders over the years."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import combinations

from db.campus.titles import is_of_topics, overlap

_MOST_COMPARED = 100  # Past that many courses under a code, each further title is one more.


@dataclass(eq=False)
class Use:
    """When, and by whom, a code was taught under some titles."""

    titles: list[str]
    terms: set[int] = field(default_factory=set)
    surnames: set[str] = field(default_factory=set)

    def absorb(self, other: Use) -> None:
        self.titles += other.titles
        self.terms |= other.terms
        self.surnames |= other.surnames

    @property
    def dated(self) -> set[int]:
        return self.terms - {0}


def courses_under(uses: Mapping[str, Use], own_course: Callable[[str], str]) -> list[Use]:
    """From one Use for each title to one for each course, the earliest first."""
    parted: dict[str, Use] = {}
    rest = []
    for title, use in sorted(uses.items(), key=lambda pair: _start(pair[1])):
        if mention := own_course(title):
            parted.setdefault(mention, Use([])).absorb(use)
        else:
            rest.append(use)
    # A title that was only reworded keeps some word. Two topics in one field often do too.
    courses = _grouped(rest, least=0)
    is_concurrent = any(one.dated & other.dated for one, other in combinations(courses[:20], 2))
    if len(courses) > 2 or is_concurrent or any(map(is_of_topics, uses)):
        courses = _grouped(rest, least=0.5)
    elif len(courses) == 2 and _is_retitled(*courses):
        courses[0].absorb(courses.pop())
    return sorted([*courses, *parted.values()], key=_start)


def _start(use: Use) -> tuple[bool, int, str]:
    return not use.dated, min(use.dated, default=0), use.titles[0]


def _grouped(uses: list[Use], least: float) -> list[Use]:
    courses: list[Use] = []
    for use in uses:
        scores = [
            max(overlap(use.titles[0], title) for title in (course.titles[0], course.titles[-1]))
            for course in courses[:_MOST_COMPARED]
        ]
        if max(scores, default=0) > least:
            courses[scores.index(max(scores))].absorb(use)
        else:
            courses.append(Use([]))
            courses[-1].absorb(use)
    return courses


def _is_retitled(earlier: Use, later: Use) -> bool:
    """Its teacher stayed; or an undated catalog words it otherwise, which shows no change."""
    return bool(earlier.surnames & later.surnames) or bool(earlier.dated) != bool(later.dated)
