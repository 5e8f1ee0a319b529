"""The formats, and which of them a table is. It may be several, as grades with times are."""

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from db.discovery import import_all
from db.errors import SourceError, UserError
from db.ingest import preview, surveys
from db.ingest.columns import Column, Header, Match
from db.ingest.fields import grading, scores
from db.ingest.hints import IGNORE, Hints, Question
from db.ingest.layout import Place
from db.ingest.tables import MOST_CHOICES, FileFormat, TableFormat

type Kind = tuple[TableFormat, Match]

_FEWEST_FIELDS_OF_JSON = 3
NO_TABLE = (
    "not a Q report, a forum export or a known table. A table has a row for each class, and a "
    "column for each of its course, term and so on"
)


@cache
def _formats() -> list[FileFormat | TableFormat]:
    modules = [*import_all("db.ingest.formats"), *import_all("db.ingest.harvard")]
    return [module.FORMAT for module in modules if hasattr(module, "FORMAT")]


def file_formats() -> list[FileFormat]:
    return [format for format in _formats() if isinstance(format, FileFormat)]


def table_formats() -> list[TableFormat]:
    return [format for format in _formats() if isinstance(format, TableFormat)]


def every_column() -> list[Column]:
    return [*(c for format in table_formats() for c in format.columns), *surveys.COLUMNS]


def _plain_columns() -> list[Column]:
    return [c for format in table_formats() if not format.published for c in format.columns]


def fields() -> list[Column]:
    """Those that an admin can name."""
    return [*_plain_columns(), *surveys.COLUMNS]


def check_fields(hints: Hints) -> None:
    columns = fields()
    for name in (stated.partition(":")[0] for stated in hints.columns.values()):
        if name.casefold() != IGNORE and not any(column.is_called(name) for column in columns):
            close = get_close_matches(name, {column.name for column in columns}, n=1)
            hint = f"Did you mean {close[0]}?" if close else "docs/data.md lists them."
            raise UserError(f"There is no field called {name}. {hint}")


def recognise(place: Place, header: Header) -> list[Kind]:
    """First the format that keeps the admin's word and is the most particular, then any others.

    If none fits, the nearest, which lacks a field.
    """
    matches = [(format, format.match(header)) for format in table_formats()]
    fitting = [(f, match) for f, match in matches if not f.lacks(match) and not f.unless(match)]
    if fitting:
        fitting.sort(key=_preference, reverse=True)
        return fitting[:1] if fitting[0][0].published else list(_each_kind(fitting))
    plain = [pair for pair in matches if not pair[0].published and pair[0].lacks(pair[1])]
    format, match = max(plain, key=_nearness)
    if not _may_be_asked_about(place, match):
        raise SourceError(f"{place.grid.name}: {NO_TABLE}")
    return [(format, match)]


def _nearness(kind: Kind) -> tuple[float, int]:
    """By the fields that it has, and how much a column that is left looks like one it lacks."""
    format, match = kind
    column = _lacking(format, match)
    looks = (values.judged(column.looks) for values in match.unread if column.looks)
    return len(match.positions) + max(looks, default=0), -format.rank


def _lacking(format: TableFormat, match: Match) -> Column:
    name = format.lacks(match)[0].split("|")[0]
    return next(column for column in match.columns if column.name == name)


def _may_be_asked_about(place: Place, match: Match) -> bool:
    if not place.row:
        return "course" in match.names and any(map(scores.are_answers, match.unread))
    # A forum's download has a list of users beside its posts.
    fewest = _FEWEST_FIELDS_OF_JSON if match.header.is_nested else 1
    return "course" in match.names or len(match.positions) >= fewest


def ask_for_what_it_lacks(place: Place, format: TableFormat, match: Match) -> Question:
    lacking = format.lacks(match)[0].split("|")
    column = _lacking(format, match)
    figures = filter(scores.are_answers, match.unread)
    if column.name != "course" and (
        question := grading.if_headed_by_grades(place.grid.name, figures)
    ):
        return question
    # A title is shown to everyone, and what is left may be students' words.
    among = [] if column.name == "title" else match.unread_for(column)[:MOST_CHOICES]
    choices = [f"{each.title}={column.name}" for each in among]
    one_course = (
        ". If all of it is about one course, give --course" if column.name == "course" else ""
    )
    return Question(
        f"{place.grid.name}: looks like {format.name}, but no column is headed "
        f"{' or '.join(lacking[:6])}. Its headers are {preview.quoted(place.titles)}{one_course}",
        "column",
        next(iter(choices), f"HEADER={column.name}"),
        choices,
    )


def _preference(fitting: Kind) -> tuple[int, int, int]:
    format, match = fitting
    return match.statements_kept, format.rank, len(match.positions)


def _each_kind(fitting: list[Kind]) -> Iterator[Kind]:
    """The first, and each other that needs a column of its own which would otherwise be lost."""
    users = Counter(_plain_columns())
    meanings: dict[int, str] = {}  # Of each position that is read.
    for format, match in fitting:
        needed = {name for need in format.needs for name in need.split("|")}
        # A column keeps the meaning that an earlier format gave it.
        positions = {
            c: at for c, at in match.positions.items() if meanings.get(at, c.name) == c.name
        }
        match = match._replace(
            positions=positions, rivals=[r for r in match.rivals if r[0] in positions]
        )
        adds = any(
            not needed.isdisjoint([column.name, column.group])
            and users[column] <= 1
            and at not in meanings
            and match.header.samples[at]
            for column, at in positions.items()
        )
        if not meanings or (adds and "course" in needed and not format.lacks(match)):
            meanings |= {at: column.name for column, at in positions.items()}
            yield format, match
