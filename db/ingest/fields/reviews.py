"""Single reviews, as sites of student opinion give them: dated, and beside a teacher's means."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from db.ingest import cells
from db.ingest.columns import Column, likely, mostly
from db.ingest.tables import SourceTable
from db.schema.terms import term_of

_ROOM_FOR_NAMESAKES = 1.05
_FEWEST_TEACHERS = 10
_LAST_MONTHS = {5: "spring", 8: "summer", 12: "fall"}


def _term_on(text: str, day_first: bool = False) -> int:
    date = cells.date(text, day_first)
    if not cells.is_possible_date(date):
        raise ValueError("expected a date that is not in the future")
    return term_of(int(date[:4]), _LAST_MONTHS[min(m for m in _LAST_MONTHS if m >= int(date[5:7]))])


_ARE_DATES = mostly(_term_on)
DATE = Column(
    "date",
    "review date, timestamp, created, created at, posted, date posted, submitted, submitted at",
    fits=_ARE_DATES,
    looks=likely(_ARE_DATES),
    keywords="date posted",
    never="start end begin",
)


def leave_out_teachers_means(table: SourceTable) -> None:
    """A figure that follows a teacher from course to course says nothing of any one of them."""
    if "comment" not in table:
        return
    rows = zip(table.text("instructors"), table.text("course"), strict=True)
    taught = Counter(teacher for teacher, _ in set(rows) if teacher)
    if sum(n > 1 for n in taught.values()) < _FEWEST_TEACHERS:
        return
    for name in {"rating", "recommend"} & table.cells.keys():
        own = set(zip(table.text("instructors"), table.text(name), strict=True))
        if len(own) <= _ROOM_FOR_NAMESAKES * len(taught) and not table.statement(name):
            table.leave_out(name, "a teacher's mean over all their courses")


def terms_of(table: SourceTable, fields: Mapping[str, Sequence[Any]], least: int) -> list[int]:
    """A term has too few reviews to show, so a teacher's are pooled until there are enough.

    Each pool is dated by its latest review.
    """
    day_first = any(
        pair and pair[0] > 12 for pair in map(cells.day_and_month, table.distinct("date"))
    )
    written = table.values("date", 0, lambda text: _term_on(text, day_first))
    rows = list(zip(zip(fields["codes"], fields["instructors"], strict=True), written, strict=True))
    sizes: dict[Any, Counter[int]] = defaultdict(Counter)
    for whose, term in rows:
        sizes[whose][term or 0] += 1
    pools = {whose: _pools(own, least) for whose, own in sizes.items()}
    table.meanings["date"] = f"with reviews pooled over terms until there are {least}"
    return [pools[whose][term or 0] for whose, term in rows]


def _pools(sizes: Counter[int], least: int) -> dict[int, int]:
    """For each term, the latest of its pool. The oldest terms that are left join the last pool."""
    pools: dict[int, int] = {}
    latest, size, left = None, 0, sizes.total()
    for term in sorted(sizes, reverse=True):
        if latest is None or (size >= least and left >= least):
            latest, size = term, 0
        pools[term] = latest
        size, left = size + sizes[term], left - sizes[term]
    return pools
