"""A course's meetings in one term, as the choices that a student has to make.

A student takes one main section, and one of each other kind, such as a lab or a discussion. Rows
that share a section's name go together. A linked lab goes only with the lectures that share its
label or that it names.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from os.path import commonprefix

import numpy as np

from db.schema.campus import Meeting
from db.schema.keys import given_name_first
from db.schema.meetings import COMPANIONS, PERHAPS_BESIDE, SMALL_GROUPS, when

_CLOSED = re.compile(r"(?i)clos|cls|full|wait|stop|^[cfw]$")
_NO_PLACE = re.compile(r"(?i)on-?line|distance|remote|virtual|internet|web\b")


@dataclass(frozen=True)
class Section:
    """A student who takes it goes to all of its meetings."""

    meetings: tuple[Meeting, ...]  # The weekly ones.
    exams: tuple[Meeting, ...] = ()
    role: str = ""  # The kind of one that goes beside a main section, such as "lab".
    cross_listed: tuple[Meeting, ...] = ()  # A row for each other code that it is listed under.

    @property
    def name(self) -> str:
        return self.meetings[0].section if self.meetings else ""

    @property
    def key(self) -> str:
        """Tells it from its course's other sections, in this catalog and in a corrected one."""
        times = (when(row.days, row.start, row.end) for row in self.meetings)
        return f"{self.role}:{self.name or ' '.join(times)}"

    @property
    def is_timed(self) -> bool:
        return bool(self.meetings) and all(map(is_timed, self.meetings))

    @property
    def class_numbers(self) -> list[str]:
        return _distinct(row.class_number for row in self.meetings)

    @property
    def teachers(self) -> list[str]:
        names = (name for row in self.meetings for name in row.instructors.split("; "))
        return _distinct(map(given_name_first, names))

    @property
    def campus(self) -> str:
        return next((row.campus for row in self.meetings if row.campus), "")

    @property
    def site(self) -> str:
        """Its campus, if a student has to get there."""
        return "" if _NO_PLACE.search(self.campus) else self.campus

    @property
    def link(self) -> str:
        return next((row.linked for row in self.meetings if row.linked), "")

    @property
    def is_closed(self) -> bool:
        return any(row.seats == 0 or _CLOSED.search(row.status) for row in self.meetings)

    @property
    def restrictions(self) -> str:
        return next((row.restrictions for row in self.meetings if row.restrictions), "")

    @property
    def is_doubtful(self) -> bool:
        """It is taken for a main section, but may be a lab or the like."""
        return any(row.kind == PERHAPS_BESIDE for row in self.meetings)

    @property
    def pattern(self) -> frozenset:
        """When it meets and with whom: all that a student's week shows of it."""
        return frozenset(map(_slot, self.meetings))


# A student takes one section from each of a course's choices: a lecture, a lab, a discussion.
Choice = list[Section]

UNLISTED = Section(())  # Stands for sections that the catalog leaves out.


def is_timed(meeting: Meeting) -> bool:
    return bool(meeting.days) and meeting.start is not None and meeting.end is not None


def choices(meetings: Sequence[Meeting]) -> list[Choice]:
    """The main one comes first."""
    distinct = _with_rooms_joined(meetings)
    weekly = [row for row in distinct if not row.once]
    exams = [row for row in distinct if row.once]
    names = set(map(_label, weekly)) - {""}
    by_role: dict[str, Choice] = defaultdict(list)
    for role, rows in _grouped(weekly):
        label, code = _label(rows[0]), rows[0].code
        own = (
            e for e in exams if e.code == code and (_label(e) == label or _label(e) not in names)
        )
        by_role[role].append(Section(tuple(rows), tuple(own), role))
    return [_under_one_code(by_role[role]) for role in sorted(by_role)]


def _with_rooms_joined(meetings: Sequence[Meeting]) -> list[Meeting]:
    """Rows that differ only in their room, their seats or the like are one meeting."""
    alike: dict[tuple, list[Meeting]] = defaultdict(list)
    for row in meetings:
        alike[row.code, _label(row), row.kind, row.campus, *_slot(row)].append(row)
    return [
        replace(rows[0], room=" or ".join(_distinct(row.room for row in rows)))
        if len(rows) > 1
        else rows[0]
        for rows in alike.values()
    ]


def _grouped(weekly: list[Meeting]) -> list[tuple[str, list[Meeting]]]:
    """With each one's role. Rows of one name go together, unless kinds are numbered apart."""
    kinds: dict[str, set[str]] = defaultdict(set)
    named: dict[object, list[Meeting]] = defaultdict(list)
    for index, row in enumerate(weekly):
        kinds[row.code].add(row.kind)
        named[(row.code, _label(row)) if _label(row) else index].append(row)

    def role(rows: list[Meeting]) -> str:
        beside = COMPANIONS + SMALL_GROUPS if len(kinds[rows[0].code]) > 1 else COMPANIONS
        return rows[0].kind if all(row.kind in beside for row in rows) else ""

    alone = set(map(role, named.values())) - {""}
    groups: dict[object, list[Meeting]] = defaultdict(list)
    for name, rows in named.items():
        for row in rows:
            groups[name, row.part, row.kind if row.kind in alone else ""].append(row)
    return [(role(rows), rows) for rows in groups.values()]


def _under_one_code(sections: Choice) -> Choice:
    """A cross-listed course has the same section under each of its codes."""
    kept: Choice = []
    first_with: dict[frozenset, int] = {}
    for section in sections:
        row, at = section.meetings[0], first_with.setdefault(section.pattern, len(kept))
        if at == len(kept) or kept[at].meetings[0].code == row.code:
            kept.append(section)
        else:
            first = kept[at]
            others = (*first.cross_listed, row)
            kept[at] = replace(first, exams=first.exams or section.exams, cross_listed=others)
    return kept


def _label(row: Meeting) -> str:
    return row.section or row.class_number


def _slot(row: Meeting) -> tuple:
    dates = row.part, row.first_day, row.last_day, row.weeks
    return row.days, row.start, row.end, *dates, row.instructors


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(filter(None, dict.fromkeys(texts)))


def unlinked(course: Sequence[Choice]) -> np.ndarray:
    """[main section, each other]: whether the catalog ties that one to other main sections only."""
    main, beside = course[0], list(chain(*course[1:]))
    apart = np.zeros((len(main), len(beside)), bool)
    if not any(section.link for section in (*main, *beside)):
        return apart
    start = 0
    for choice in course[1:]:
        tied = np.array([[_are_linked(one, other) for other in choice] for one in main])
        own = ~tied & tied.any(axis=0)
        own[own.all(axis=1)] = (
            False  # The links leave it nothing, so they cannot be the whole rule.
        )
        apart[:, start : start + len(choice)] = own
        start += len(choice)
    return apart


def _are_linked(main: Section, beside: Section) -> bool:
    """By a label that they share, or by one's naming the other."""
    if main.link and beside.link:
        return not _labels(main).isdisjoint(_labels(beside)) or (
            _names(beside, main) and _names(main, beside)
        )
    return _names(beside, main) or _names(main, beside)


def _names(one: Section, other: Section) -> bool:
    names = (each.lstrip("0") for each in [other.name, *other.class_numbers] if each)
    return not _labels(one).isdisjoint(names)


def _labels(section: Section) -> set[str]:
    return {piece.lstrip("0") for piece in re.split(r"[\s,;]+", section.link) if piece}


def lecture_of(section: Section, main: Choice) -> Section | None:
    """The one main section that it seems meant for, where no link says so outright.

    That is the one whose name it shares most of: A00 for A01, or 02 for 02L1. Labels that differ
    may still pair up, as a lecture's L2 does with a lab's B2.
    """
    if any(_are_linked(each, section) for each in main if each.link or section.link):
        return None
    if section.link:
        shared = [sum(map(str.__eq__, section.link, each.link, strict=False)) for each in main]
    elif section.name in section.class_numbers:
        return None
    else:
        shared = [len(commonprefix([section.name, each.name])) for each in main]  # noqa: RUF071
    return main[shared.index(max(shared))] if shared.count(max(shared)) == 1 else None
