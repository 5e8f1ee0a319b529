"""Which titles are one course's, and which belong to courses that only share a code."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations

from db.schema.keys import words

_SAY_NOTHING = frozenset(
    [
        "a",
        "an",
        "and",
        "for",
        "in",
        "of",
        "on",
        "the",
        "to",
        "with",
        "i",
        "ii",
        "iii",
        "iv",
        "intro",
        "introduction",
        "introductory",
        "adv",
        "advanced",
        "special",
        "spec",
        "spc",
        "sp",
        "selected",
        "topic",
        "topics",
        "top",
        "tp",
        "tps",
        "tpc",
        "tpcs",
        "st",
        "seminar",
        "sem",
        "honors",
    ]
)
_OF_TOPICS = re.compile(
    r"(?i)\b(topics?|tpcs?|tps|special studies)\b|^(st|sp ?tp?|sp ?top|spec top)\b"
)
_SAME_STEM = 5
_SHORTEST_TITLE = 8  # In letters. Fewer are found in a long title by chance.
_MOST_UNSTEADY = 0.5


def is_of_topics(title: str) -> bool:
    return bool(_OF_TOPICS.search(title))


def overlap(one: str, other: str) -> float:
    """The share of the shorter title's words that the other has, in full or cut short."""
    (first_head, _, first_rest), (second_head, _, second_rest) = (
        one.partition(":"),
        other.partition(":"),
    )
    if first_rest and second_rest and overlap(first_head, second_head) == 1:
        one, other = first_rest, second_rest
    fewer, more = sorted([_telling(one), _telling(other)], key=len)
    if not fewer:
        return float(not more)
    short, long = sorted(["".join(fewer), "".join(more)], key=len)
    if _is_shortened(short, long, least=_SHORTEST_TITLE):
        return 1
    initials = _initials(one) | _initials(other)
    shared = [word in initials or any(_is_same_word(word, each) for each in more) for word in fewer]
    return max(sum(shared) / len(fewer), 0.5 * any(len(w) > 1 and w in initials for w in more))


@lru_cache(2**14)
def _telling(title: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title[:200])
    return tuple(
        word for word in words(spaced) if word not in _SAY_NOTHING and not word.isdecimal()
    )


@lru_cache(2**14)
def _initials(title: str) -> frozenset[str]:
    return frozenset("".join(word[0] for word in own) for own in (words(title), _telling(title)))


def _is_same_word(one: str, other: str) -> bool:
    if one[0] != other[0]:
        return False
    short, long = sorted([one, other], key=len)
    return _is_shortened(short, long, least=2) or one[:_SAME_STEM] == other[:_SAME_STEM]


def _is_shortened(short: str, long: str, least: int) -> bool:
    """ "prncpls" is "principles": it starts the same, and drops letters."""
    rest = iter(long)
    is_long_enough = len(short) >= least or short == long
    return is_long_enough and short[0] == long[0] and all(letter in rest for letter in short)


def ids_name_courses(rows: Iterable[tuple[str, Hashable, str]]) -> bool:
    """From ids, codes and titles. A class number is new each term, and is then given to another."""
    ids, courses, counts = defaultdict(set), defaultdict(set), defaultdict[Hashable, int](int)
    for course_id, code, title in rows:
        if course_id:
            ids[code, title].add(course_id)
            courses[course_id].add((code, title))
            counts[code, title] += 1
    repeated = [len(own) > 1 for key, own in ids.items() if counts[key] > 1 and key[1]]
    if sum(repeated) > _MOST_UNSTEADY * len(repeated):
        return False
    # A few courses do change both their code and their title.
    strays = [own for own in courses.values() if len(own) > 1 and _are_unrelated(*list(own)[:2])]
    return len(strays) <= max(2, len(courses) / 20)


def _are_unrelated(one: tuple[Hashable, str], other: tuple[Hashable, str]) -> bool:
    return one[0] != other[0] and bool(one[1] and other[1]) and not overlap(one[1], other[1])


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
            max(overlap(use.titles[0], title) for title in {course.titles[0], course.titles[-1]})
            for course in courses[:_MOST_COMPARED]
        ]
        if max(scores, default=0) > least:
            courses[scores.index(max(scores))].absorb(use)
        else:
            courses.append(Use([]))
            courses[-1].absorb(use)
    return courses


def _is_retitled(earlier: Use, later: Use) -> bool:
    """True if its teacher stayed, or if the other title is only in an undated catalog."""
    return bool(earlier.surnames & later.surnames) or bool(earlier.dated) != bool(later.dated)
