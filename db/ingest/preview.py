"""What was understood of a table, for the admin to check before trusting it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Any

from db.ingest import cells
from db.ingest.batches import Batch, distinct
from db.ingest.columns import Column, mostly
from db.ingest.hints import Hints, Question
from db.ingest.layout import Place
from db.ingest.readings import Meaning, Reading
from db.ingest.tables import SourceTable, TableFormat
from db.output import counted
from db.schema.keys import fold
from db.schema.meetings import when
from db.schema.records import Listing, Report
from db.schema.scales import (
    FOUR_POINT,
    OTHER_MARKS,
    PASSES,
    SCORES,
    STORED,
    WITHDRAWALS,
    Scale,
    gpa_out_of,
    score_phrase,
)
from db.schema.terms import term_name

MOST_BAD_ROWS_NAMED = 10
_MOST_HEADERS_NAMED = 60
_SAMPLES, _LONGEST_SAMPLE = 3, 50
_LONGEST_HEADER = 70


def reading(
    place: Place,
    said: Hints,
    kinds: Sequence[tuple[TableFormat, SourceTable]],
    questions: Sequence[Question],
) -> Reading:
    """`place` is the table as the file has it, before any change of shape."""
    meanings: dict[str, Meaning] = {}
    for _, table in kinds:
        header = table.match.header
        matched = {column: header.titles[at] for column, at in table.match.positions.items()}
        read = {column: table.titles[name] for name, column in table.columns.items()}
        for column, title in (read or matched).items():
            is_shown = not column.private and title in header.titles
            values = header.samples[header.titles.index(title)] if is_shown else []
            meanings.setdefault(column.name, Meaning(column.name, title, _samples(column, values)))
    format, table = kinds[0]
    is_plain = format.published or set(place.titles) <= {
        each.field for each in meanings.values() if each.field == each.title
    }
    candidates = {
        column.name: [each.title for each in table.match.header.candidates(column)]
        for column in ([] if is_plain else table.match.columns)
    }
    kind = " and ".join(format.name for format, _ in kinds)
    return Reading(
        table.name, place.titles, kind, said, [*meanings.values()], candidates, questions, is_plain
    )


def _samples(column: Column, values: Sequence[str]) -> list[str]:
    """None that is long or unlike the field's, since a stray cell may hold a student's words."""
    short = [text for text in values if len(text) <= _LONGEST_SAMPLE]
    if column.parse and (parsed := [t for t in short if mostly(column.parse, 1)([t])]):
        short = parsed
    return list(map(cells.line, short[:_SAMPLES]))


def understood(
    table: SourceTable, kind: str, batches: Sequence[Batch[Any]], read: Collection[str]
) -> list[str]:
    """`read` has the titles that were read, as this kind or as another."""
    counts = [counted(len(table) + len(table.problems.keys() - set(table.numbers)), "row")]
    every_code = chain(*(batch.columns.get("codes", ()) for batch in batches))
    if courses := {codes[0] for codes in every_code}:
        counts.append(counted(len(courses), "course code"))
    if terms := distinct(batches, "term"):
        counts.append(term_name(*terms) if len(terms) == 1 else counted(len(terms), "term"))
    if table.totals:
        counts.append(f"{counted(table.totals, 'row')} of totals or units passed over")
    has_values = {values.title for values in table.match.header.samples if values}
    unread = [
        f"“{_short(title)}”" + (f" ({why})" if (why := table.doubted.get(title)) else "")
        for title in table.place.titles
        if title not in read and (title in has_values or not title.startswith("column "))
    ]
    lines = [
        f"Read: {', '.join(_meanings(table))}",
        *([f"Left out: {', '.join(unread[:_MOST_HEADERS_NAMED])}"] if unread else []),
        *table.remarks,
        *(
            line
            for batch in batches
            if batch.kind in (Report, Listing)
            for line in _examples(batch)
        ),
    ]
    return [f"{table.name} is {kind}: {', '.join(counts)}.", *(f"  {line}" for line in lines)]


def bad_rows(table: SourceTable) -> list[str]:
    skipped = table.skipped
    lines = [f"{table.name} row {number}: {why}" for number, why in skipped[:MOST_BAD_ROWS_NAMED]]
    if len(skipped) > 1:
        lines.append(f"{len(skipped):,} rows of {table.name} in all.")
    return lines


def quoted(titles: Iterable[str]) -> str:
    return ", ".join([f"“{_short(title)}”" for title in titles if title][:_MOST_HEADERS_NAMED])


def _short(title: str) -> str:
    return title if len(title) <= _LONGEST_HEADER else f"{title[:_LONGEST_HEADER]}…"


def _meanings(table: SourceTable) -> list[str]:
    groups = {
        "letters": [name for name, column in table.columns.items() if column.group == "letters"],
        "withdrawals": WITHDRAWALS,
        "passes": PASSES,
        "other marks": OTHER_MARKS,
    }
    names = defaultdict(list)
    for name in table.cells:
        names[next((group for group in groups if name in groups[group]), name)].append(name)
    meanings = []
    for meaning, own in names.items():
        title = " ".join(_short(table.titles[name]) for name in own)
        notes = [f"“{title}”" if fold(title) != meaning else "", table.meanings.get(own[0])]
        meanings.append(meaning + (f" ({', '.join(filter(None, notes))})" if any(notes) else ""))
    return meanings


def _examples(batch: Batch[Any]) -> list[str]:
    """The first, the middle and the last, since a file is often sorted."""
    return list(map(_example, batch.take(sorted({0, len(batch) // 2, len(batch) - 1}))))


def _example(record: Report | Listing) -> str:
    session = record.session if isinstance(record, Report) else record.part
    about = [
        ": ".join(filter(None, [" / ".join(record.codes), record.title])),
        term_name(record.term),
        session and f"session {session}",
        record.section and f"section {record.section}",
        record.instructors and f"by {'; '.join(record.instructors)}",
    ]
    facts = _figures(record) if isinstance(record, Report) else _listed(record)
    return " — ".join(filter(None, (", ".join(map(str, filter(None, p))) for p in (about, facts))))


def _figures(report: Report) -> list[object]:
    scales = {name: Scale(*scale) for name, scale in (report.scales or {}).items()}
    scores = [
        score_phrase(name, getattr(report, name), scales.get(name, STORED))
        for name in SCORES
        if getattr(report, name) is not None
    ]
    return [
        report.responded is not None and counted(report.responded, "response"),
        report.hours is not None and f"{report.hours:.1f} h a week",
        *scores,
        report.graded is not None and counted(report.graded, "grade"),
        report.gpa is not None
        and f"GPA {report.gpa:.2f}{gpa_out_of(scales.get('gpa', FOUR_POINT))}",
        report.withdrawn and f"{report.withdrawn:,} withdrew",
        report.passed and f"{report.passed:,} passed",
        report.failed and f"{report.failed:,} failed",
    ]


def _listed(listing: Listing) -> list[object]:
    is_timed = listing.days or listing.start is not None
    return [
        listing.kind,
        is_timed and when(listing.days, listing.start, listing.end),
        listing.credits and f"{listing.credits} credits",
    ]
