"""Which term a student means when they name none."""

from collections.abc import Iterable
from datetime import date

from db.answers.holdings import calendar_of
from db.schema.terms import SEASON, SEASONS, is_whole_year, term_of, unpack
from db.state import students
from handlers.choosing.recommender import catalog_of
from handlers.core.context import Context
from models.catalog.attributes import Catalog

# A term's courses have been chosen by the end of the month at which it is placed, such as October
# for a fall. A whole year is placed at its middle.
_REST_OF_A_YEAR = 5  # Months.
_HALF_A_TERM, _LEEWAY = 3, 9  # Months.
_YEARS_OF_STUDY, _MOST_RECENT_TERMS = 4, 20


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
    return _months_ahead(term) + (_REST_OF_A_YEAR if is_whole_year(term) else 0) >= 0


def is_over(term: int) -> bool:
    """Whether it is surely too late. Semester 1 2027 may be the first of 2027-28."""
    if term and unpack(term).is_numbered:
        term = unpack(term)._replace(spans_years=True).long
    return bool(term) and not is_open(term)


def has_begun(term: int) -> bool:
    """Whether it may have. A term is placed near its middle, and a numbered one only roughly."""
    return _months_ahead(term) <= (_HALF_A_TERM if unpack(term).kind == SEASON else _LEEWAY)


def recent_terms(context: Context) -> list[int]:
    """Those in which a student may have taken a course, the latest first."""
    calendar = calendar_of(context.answers)
    seasons = calendar.seasons
    if {*seasons} <= {*SEASONS}:
        seasons = list({*seasons, "spring", "fall"})
    year = date.today().year
    terms = {
        calendar.meant(term_of(each, season, calendar.spans_years))
        for each in range(year - _YEARS_OF_STUDY, year + 1)
        for season in seasons
    }
    under_way = (term for term in terms if _months_ahead(term) < _HALF_A_TERM)
    return sorted(under_way, key=_months_ahead, reverse=True)[:_MOST_RECENT_TERMS]


def _months_ahead(term: int) -> int:
    today = date.today()
    return unpack(term).months - (12 * today.year + today.month - 1)
