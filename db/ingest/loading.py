"""From a sheet's rows to a Table: only the columns that are understood, and only rows of data."""

import re
from collections.abc import Callable
from functools import cache
from itertools import zip_longest

from db.ingest import cells
from db.ingest.columns import Column, Header, Match
from db.ingest.hints import IGNORE, Hints
from db.ingest.layout import TOO_MANY_CELLS, Place, Run, runs
from db.ingest.tables import MOST_CHOICES, SourceTable
from db.schema.keys import words

_LONGEST_ID_WORDS = 4
_WIDEST_WITHOUT_HEADINGS = 4
_TOTAL = re.compile(r"(.{0,30} )?(sub)?totals?:?|(average|mean|all courses):?", re.IGNORECASE)
_UNIT = re.compile(
    r"[(\[].*[)\]]|[%#–-]|\d ?(-|–|to) ?\d+|h|hrs?|hours?.*|n|count|mean|text|", re.I
)


def load(
    place: Place,
    match: Match,
    count: Callable[[int, int], None] = lambda rows, size: None,
    keep_blank: bool = False,
) -> SourceTable:
    """`count` hears how many rows and characters each run adds, and may refuse them."""
    table, matches = SourceTable(place, match), {place.titles: match}
    # Under a later header, a title means what it did under the first.
    settled = {place.titles[index]: column.name for column, index in match.positions.items()}
    hints = Hints(columns=settled).then(table.hints)
    # Each distinct cell is cleaned once, and then kept once however often it occurs.
    cleaned = {column.name: cache(column.clean) for column in match.columns}
    _settle_rivals(table, match)
    for run in filter(lambda run: run.rows, runs(place)):
        if run.titles not in matches:
            matches[run.titles] = Header(run.titles, run.rows, hints).match(match.columns)
            _settle_rivals(table, matches[run.titles])
        own = matches[run.titles]
        numbers, rows = _data(table, run, own, keep_blank)
        by_position = list(zip_longest(*rows, fillvalue=""))
        size = 0
        for column, index in own.positions.items():
            if column.name not in table:
                table.columns[column.name], table.titles[column.name] = column, run.titles[index]
                table.cells[column.name] = [""] * len(table)
            if index < len(by_position):
                table.cells[column.name] += map(cleaned[column.name], by_position[index])
                size += len("".join(by_position[index]))
        table.numbers += numbers
        for texts in table.cells.values():
            texts += [""] * (len(table) - len(texts))
        count(len(rows), size)
    table.drop_totals()
    return table


def _settle_rivals(table: SourceTable, match: Match) -> None:
    rivals: dict[Column, list[int]] = {}
    for column, chosen, other in match.rivals:
        rivals.setdefault(column, [chosen]).append(other)
    for column, indexes in rivals.items():
        titles = [match.header.titles[index] for index in indexes[:MOST_CHOICES]]
        doubt = f"“{titles[0]}” and “{titles[1]}” could both be {column.name}"
        answer = IGNORE if match.header.statements[indexes[0]] else column.name
        table.ask(doubt, "column", *(f"{title}={answer}" for title in titles))


def _data(
    table: SourceTable, run: Run, match: Match, keep_blank: bool
) -> tuple[list[int], list[list[str]]]:
    width = len(run.titles)
    opens_with_id = any(i == 0 and (c.parse or c.labels) for c, i in match.positions.items())
    numbers: list[int] = []
    rows = []
    totals = set(filter(_TOTAL.fullmatch, {row[0] for row in run.rows if row}))
    for number, row in enumerate(run.rows, run.first):
        # Nearly every row passes this quick test. A row of units would be the first.
        is_full = len(row) == width > 2 and row[1].strip() and row[2].strip()
        if (numbers or not run.is_under_header) and is_full and row[0] not in totals:
            pass
        elif len(row) > width and any(map(cells.prose, row[width:])):
            table.problems[number] = TOO_MANY_CELLS
        elif _is_data(row, width, opens_with_id):
            pass
        elif keep_blank and (row or width == 1):
            row = []
        else:
            table.totals += any(row[1:])
            continue
        numbers.append(number)
        rows.append(row)
    return numbers, rows


def _is_data(row: list[str], width: int, opens_with_id: bool) -> bool:
    label, *rest = [cell for cell in map(cells.prose, row) if cell] or [""]
    if not label:
        return False
    if _TOTAL.fullmatch(label) and not any(letter.isalpha() for cell in rest for letter in cell):
        return False
    if rest:
        return not all(map(_UNIT.fullmatch, [label, *rest]))
    # A rule or a footnote under a table, where an id or a code should be.
    said = words(label)
    is_sentence = opens_with_id and len(said) > _LONGEST_ID_WORDS > label.count("-")
    is_heading = width > _WIDEST_WITHOUT_HEADINGS and not any(map(str.isdigit, label))
    if is_heading and opens_with_id:  # Such as a department's name above its courses.
        return False
    return width == 1 or not row[0] or (bool(said) and not is_sentence)
