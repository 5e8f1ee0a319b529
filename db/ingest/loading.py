"""From a sheet's rows to a Table: only the columns that are understood, and only rows of data."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from db.ingest import cells
from db.ingest.columns import Column, Header, Match
from db.ingest.hints import Hints, Question
from db.ingest.layout import Place, Run
from db.ingest.tables import SourceTable
from db.schema.keys import words

_LONGEST_ID_WORDS = 4
_TOTAL = re.compile(r"(.{0,30} )?(sub)?totals?:?|(average|mean|all courses):?", re.IGNORECASE)
_UNIT = re.compile(
    r"[(\[].*[)\]]|[%#–-]|\d ?(-|–|to) ?\d+|h|hrs?|hours?.*|n|count|mean|text|", re.I
)


class _Cleaned(dict[str, str]):
    """Each distinct cell is cleaned once, and then kept once however often it occurs."""

    def __missing__(self, text: str) -> str:
        self[text] = cleaned = cells.prose(text)
        return cleaned


def load(
    place: Place,
    match: Match,
    columns: Sequence[Column],
    runs: Iterable[Run],
    hints: Hints,
    count: Callable[[int, int], None] = lambda rows, size: None,
    keep_blank: bool = False,
) -> SourceTable:
    """`count` hears how many rows and characters each run adds, and may refuse them."""
    table, matches = SourceTable(place, match, hints), {place.titles: match}
    # Under a later header, a title means what it did under the first.
    settled = {place.titles[index]: column.name for column, index in match.positions.items()}
    settled |= hints.columns
    cleaned: dict[str, _Cleaned] = defaultdict(_Cleaned)
    for run in filter(lambda run: run.rows, runs):
        if run.titles not in matches:
            matches[run.titles] = Header(run.titles, run.rows, settled).match(columns)
        _settle_rivals(table, own := matches[run.titles])
        numbers, rows = _data(table, run, own, keep_blank)
        by_position = list(zip_longest(*rows, fillvalue=""))
        size = 0
        for column, index in own.positions.items():
            if column.name not in table:
                table.columns[column.name], table.titles[column.name] = column, run.titles[index]
                table.cells[column.name] = [""] * len(table)
            if index < len(by_position):
                table.cells[column.name] += map(
                    cleaned[column.name].__getitem__, by_position[index]
                )
                size += sum(map(len, by_position[index]))
        table.numbers += numbers
        for texts in table.cells.values():
            texts += [""] * (len(table) - len(texts))
        count(len(rows), size)
    table.drop_totals()
    return table


def _settle_rivals(table: SourceTable, match: Match) -> None:
    for column, *indexes in match.rivals:
        one, other = (match.header.titles[index] for index in indexes)
        if one.casefold() == other.casefold():
            table.refuse(f"two columns are both {column.name}; rename one")
        doubt = f"{table.name}: “{one}” and “{other}” could both be {column.name}"
        is_stated = match.header.statement(indexes[0])
        raise Question(doubt, "column", f"{one}={'ignore' if is_stated else column.name}")


def _data(
    table: SourceTable, run: Run, match: Match, keep_blank: bool
) -> tuple[list[int], list[list[str]]]:
    width = len(run.titles)
    opens_with_id = any(i == 0 and (c.parse or c.labels) for c, i in match.positions.items())
    numbers: list[int] = []
    rows = []
    for number, row in enumerate(run.rows, run.first):
        # Nearly every row passes this quick test. A row of units would be the first.
        is_full = len(row) == width > 2 and row[1].strip() and row[2].strip()
        if numbers and is_full and not _TOTAL.fullmatch(row[0]):
            pass
        elif len(row) > width and any(map(cells.prose, row[width:])):
            table.problems[number] = "more cells than the header has; quote a stray comma"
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
    return width == 1 or not row[0] or (bool(said) and not is_sentence)
