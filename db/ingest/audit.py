"""Checks of a whole table once it is read. Each field's own checks are beside its reader."""

from db.ingest import preview
from db.ingest.columns import Column, Fit, like
from db.ingest.fields import people, terms
from db.ingest.hints import IGNORE
from db.ingest.tables import SourceTable

_MOST_SKIPPED = 0.1
_FEWEST_SKIPPED_TO_DOUBT = 5
_TERM_CODES = like(r"20\d\d\d{1,2}", 0.95)
_MOST_TERMS = 60


def check(table: SourceTable) -> None:
    if not table.questions:
        _ask_about_skipped_rows(table)
    _ask_about_empty_fields(table)


def _ask_about_skipped_rows(table: SourceTable) -> None:
    skipped = len(table.skipped)
    if skipped < _FEWEST_SKIPPED_TO_DOUBT or skipped <= _MOST_SKIPPED * len(table):
        return
    doubt = f"{skipped:,} of its {len(table):,} rows would be skipped"
    first = preview.bad_rows(table)[0].removeprefix(table.name).strip()
    worst = [name for name, _ in table.faults.most_common() if name in table]
    name = worst[0] if worst else next(iter(table.cells))
    if not table.statement(name):
        table.ask_instead(name, f"{doubt}, such as {first}", may_stay=True)


def _ask_about_empty_fields(table: SourceTable) -> None:
    """Without a term or a teacher a table is still read, so nothing else would show the loss."""
    signs: dict[Column, Fit] = {}
    if "term" not in table and not table.hints.term:
        signs[terms.TERM] = lambda values: _TERM_CODES(values) and values.variety < _MOST_TERMS
    if table.cells.keys().isdisjoint(["instructors", "last_name"]):
        signs[people.INSTRUCTORS] = people.are_names
    for column, is_sign in signs.items():
        among = [each for each in table.match.unread if column.likeness(each) and is_sign(each)]
        if among and column in table.match.columns:
            doubt = f"“{among[0].title}” was left out, but looks like the {column.name}"
            choices = [f"{among[0].title}={name}" for name in (column.name, IGNORE)]
            # Names that do not recur, beside answers or grades, may well be the students'.
            may_be_students = column is people.INSTRUCTORS and "days" not in table
            table.ask(doubt, "column", *reversed(choices) if may_be_students else choices)
