"""Which term a student means when they name none."""

from collections.abc import Iterable
from datetime import date

from db.answers.holdings import calendar_of
from db.schema.terms import is_whole_year, unpack
from db.state import students
from handlers.choosing.recommender import catalog_of
from handlers.core.context import Context
from models.catalog.attributes import Catalog

# A term's courses have been chosen by the end of the month at which it is placed, such as October
# for a fall. A whole year is placed at its middle.
_REST_OF_A_YEAR = 5  # Months.


def by_likelihood(context: Context, terms: Iterable[int]) -> list[int]:
    """Open terms, soonest first, then past ones, latest first. Full terms before short ones."""
    catalog = catalog_of(context.answers)
    short = _not_full_terms(catalog)
    return sorted(
        terms,
        key=lambda term: (
            term not in catalog.main_terms,
            not is_open(term),
            term in short,
            term if is_open(term) else -term,
        ),
    )


def coming_terms(context: Context) -> list[int]:
    """The catalog's terms that a student may be choosing for, the likeliest first."""
    catalog = catalog_of(context.answers)
    terms = catalog.main_terms
    unreported = [term for term in terms if term > catalog.last_reported]
    coming = [term for term in terms if is_open(term)] or unreported or terms[-1:]
    full = [term for term in coming if term not in _not_full_terms(catalog)]
    return by_likelihood(context, full or coming)


def planned_terms(context: Context) -> list[int]:
    """The last changed first. None in a shared reply, which everyone sees."""
    saved = students.planned_terms(context.state, context.asker.user) if context.is_personal else []
    return [calendar_of(context.answers).own(term) for term in saved]


def coming_term(context: Context) -> int:
    return next(iter([*planned_terms(context), *coming_terms(context)]), 0)


def _not_full_terms(catalog: Catalog) -> list[int]:
    """Short terms and whole years."""
    return [
        *catalog.terms[catalog.is_short].tolist(),
        *filter(is_whole_year, catalog.terms.tolist()),
    ]


def is_open(term: int) -> bool:
    """Whether students may still be choosing its courses."""
    if not term:
        return False
    today = date.today()
    last = unpack(term).months + (_REST_OF_A_YEAR if is_whole_year(term) else 0)
    return last >= 12 * today.year + today.month - 1


def is_over(term: int) -> bool:
    """Whether it is surely too late. Semester 1 2027 may be the first of 2027-28."""
    if term and unpack(term).is_numbered:
        term = unpack(term)._replace(spans_years=True).long
    return bool(term) and not is_open(term)
