"""A course's meetings in one term, as the choices that a student has to make."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix

from db.schema.campus import Meeting
from db.schema.meetings import COMPANIONS, SMALL_GROUPS, when


@dataclass(frozen=True)
class Section:
    """A student who takes it goes to all of its meetings."""

    meetings: tuple[Meeting, ...]  # The weekly ones.
    exams: tuple[Meeting, ...] = ()
    role: str = ""  # The kind of one that goes beside a main section, such as "lab".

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


# A student takes one section from each of a course's choices: a lecture, a lab, a discussion.
Choice = list[Section]

UNLISTED = Section(())  # Stands for sections that the catalog leaves out.


def is_timed(meeting: Meeting) -> bool:
    return bool(meeting.days) and meeting.start is not None and meeting.end is not None


def choices(meetings: Sequence[Meeting]) -> list[Choice]:
    """The main one comes first."""
    # Rows that differ only in their room, their seats or the like are one meeting.
    distinct: dict[tuple, Meeting] = {}
    for row in meetings:
        distinct.setdefault((row.code, row.section, row.kind, *_slot(row)), row)
    weekly = [row for row in distinct.values() if not row.once]
    exams = [row for row in distinct.values() if row.once]
    names = {row.section for row in weekly} - {""}
    by_role: dict[str, dict[frozenset, Section]] = defaultdict(dict)
    for role, rows in _grouped(weekly):
        own = tuple(e for e in exams if e.section == rows[0].section or e.section not in names)
        # A cross-listed course has the same section under each of its codes.
        by_role[role].setdefault(frozenset(map(_slot, rows)), Section(tuple(rows), own, role))
    return [list(by_role[role].values()) for role in sorted(by_role)]


def _grouped(weekly: list[Meeting]) -> list[tuple[str, list[Meeting]]]:
    """With each one's role. Rows of one name go together, unless kinds are numbered apart."""
    kinds: dict[str, set[str]] = defaultdict(set)
    named: dict[object, list[Meeting]] = defaultdict(list)
    for index, row in enumerate(weekly):
        kinds[row.code].add(row.kind)
        named[(row.code, row.section) if row.section else index].append(row)

    def role(rows: list[Meeting]) -> str:
        beside = COMPANIONS + SMALL_GROUPS if len(kinds[rows[0].code]) > 1 else COMPANIONS
        return rows[0].kind if all(row.kind in beside for row in rows) else ""

    alone = set(map(role, named.values())) - {""}
    groups: dict[object, list[Meeting]] = defaultdict(list)
    for name, rows in named.items():
        for row in rows:
            groups[name, row.part, row.kind if row.kind in alone else ""].append(row)
    return [(role(rows), rows) for rows in groups.values()]


def _slot(row: Meeting) -> tuple:
    return row.days, row.start, row.end, row.part, row.first_day, row.last_day, row.instructors


def lecture_of(section: Section, main: Choice) -> Section | None:
    """The one main section whose name it shares most of: A00 for A01, or 02 for 02L1."""
    shared = [len(commonprefix([section.name, each.name])) for each in main]  # noqa: RUF071
    return main[shared.index(max(shared))] if shared.count(max(shared)) == 1 else None
