"""Comments that came in a table of their own, matched to classes and counted once."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from db.campus.classes import Class, section_key
from db.campus.identity import Identities
from db.schema.records import Comment, Report


def with_loose_comments(
    classes: list[Class], entries: Sequence[Sequence[Comment]], identities: Identities
) -> tuple[list[Class], dict[tuple[str, int], list[str]]]:
    """Give each comment from a table to its class.

    Also returns those whose section is unknown, by course and term.
    """
    by_term = defaultdict(list)
    for found in classes:
        by_term[identities.course(found.ids[0]), found.term].append(found)
    unplaced = defaultdict(list)
    for (course_id, term), comments in _once_each(entries, identities).items():
        sections = by_term[course_id, term]
        if not sections:
            sections.append(Class())
            bare = Report("table", comments[0].codes, term=term)
            sections[0].add(bare, identities.of(comments[0]), entry=-1)
        known = Counter(text for found in sections for text in found["comments"] or ())
        added: dict[Class, list[str]] = defaultdict(list)
        for comment in comments:
            known[comment.text] -= 1
            if known[comment.text] >= 0:
                continue
            if section := _section_of(comment, sections):
                added[section].append(comment.text)
            else:
                unplaced[course_id, term].append(comment.text)
        for section, texts in added.items():
            everything = [*(section["comments"] or ()), *texts]
            section.reports[0] = section.reports[0]._replace(comments=everything)
    return [found for sections in by_term.values() for found in sections], unplaced


def _once_each(
    entries: Sequence[Sequence[Comment]], identities: Identities
) -> dict[tuple[str, int], list[Comment]]:
    """Two students may write the same words in one file. A second file or code only repeats."""
    most: Counter[tuple[str, int, str]] = Counter()
    kept = defaultdict(list)
    for comments in entries:
        seen: Counter[tuple[str, int, str]] = Counter()
        for comment in comments:
            own_id = identities.of(comment)
            course_id = identities.course(own_id)
            seen[own_id, comment.term, comment.text] += 1
            if (
                seen[own_id, comment.term, comment.text]
                > most[course_id, comment.term, comment.text]
            ):
                most[course_id, comment.term, comment.text] += 1
                kept[course_id, comment.term].append(comment)
    return kept


def _section_of(comment: Comment, sections: list[Class]) -> Class | None:
    if len(sections) > 1:
        wanted = section_key(comment.section)
        sections = [c for c in sections if wanted and c.section == wanted]
    return sections[0] if len(sections) == 1 else None
