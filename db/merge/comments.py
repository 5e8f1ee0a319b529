"""Every comment, matched to its class, counted once, and with the size of its writer's group."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from db.merge.classes import ReportedClass, section_key
from db.merge.gate import Remark
from db.merge.identity import Identities
from db.schema.keys import may_share_a_person
from db.schema.records import Comment, Report

Sections = dict[tuple[str, int], list[ReportedClass]]  # By course and term.


class _Group(NamedTuple):
    """As much as a table of comments says of their class, within a course and a term."""

    session: str
    section: str
    teachers: tuple[str, ...]

    def may_be(self, found: ReportedClass) -> bool:
        section = section_key(found["section"] or "")
        if self.session and found["session"] not in (None, self.session):
            return False
        if self.section and section:
            return self.section == section
        return found.may_be_taught_by(self.teachers)

    def students(self, found: ReportedClass, comments: int) -> int:
        """If that is their class. With no count of responses, the comments are the count."""
        rows = found.giving("responded")
        own = [row for row in rows if may_share_a_person(self.teachers, row.instructors)]
        counts = [row.responded for row in own or rows if row.responded]
        return min(counts) if counts else min(comments, found.size or comments)


def place_comments(
    sections: Sections, entries: Sequence[Sequence[Comment]], identities: Identities
) -> list[Remark]:
    """Where only comments tell of a course's term, `sections` gains its classes."""
    loose: dict[tuple[str, int], dict[_Group, list[tuple[int, Comment]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for entry, comments in enumerate(entries):
        for comment in comments:
            teachers = tuple(comment.instructors)
            group = _Group(comment.session, section_key(comment.section), teachers)
            course_id = identities.course(identities.of(comment))
            loose[course_id, comment.term][group].append((entry, comment))

    remarks: list[Remark] = []
    for slot in sorted({*sections, *loose}):
        # The best described first, as a file that says less may only repeat them.
        groups = sorted(loose[slot].items(), key=lambda pair: -sum(map(bool, pair[0])))
        if slot not in sections:
            sections[slot] = []
            for group, ((_, first), *_) in groups:
                if not any(map(group.may_be, sections[slot])):
                    sections[slot].append(
                        ReportedClass.of(_bare_report(first), identities.of(first))
                    )
        texts = {group: _once_each(own, identities) for group, own in groups}
        remarks += _remarks(*slot, sections[slot], texts)
    return remarks


def _bare_report(comment: Comment) -> Report:
    known = {name: getattr(comment, name) for name in ("term", "session", "section", "instructors")}
    return Report("table", comment.codes, **known)


def _once_each(comments: list[tuple[int, Comment]], identities: Identities) -> Counter[str]:
    """Two students may write the same words in one table. A second table or code only repeats."""
    tables: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for entry, comment in comments:
        tables[entry, comment.table, identities.of(comment)][comment.text] += 1
    texts: Counter[str] = Counter()
    for own in tables.values():
        texts |= own
    return texts


def _remarks(
    course_id: str, term: int, classes: list[ReportedClass], groups: dict[_Group, Counter[str]]
) -> Iterator[Remark]:
    known: dict[ReportedClass | None, Counter[str]] = defaultdict(Counter)

    def new(
        texts: Counter[str], candidates: list[ReportedClass], students: int
    ) -> Iterator[Remark]:
        found = candidates[0] if len(candidates) == 1 else None
        unplaced = known[None] if found is None else Counter()
        fresh = texts - sum((known[each] for each in candidates), unplaced)
        known[found] += fresh
        return (Remark(course_id, term, found, text, students) for text in fresh.elements())

    for found in classes:
        for report in found.giving("comments"):
            students = len(report.comments) if report.responded is None else report.responded
            yield from new(Counter(report.comments), [found], students)
    for group, texts in groups.items():
        candidates = [c for c in classes if group.may_be(c) and c.responded != 0]
        stated = [c for c in candidates if group.section and c.section == group.section]
        candidates, size = stated or candidates, texts.total()
        students = min((group.students(found, size) for found in candidates), default=size)
        yield from new(texts, candidates, students)
