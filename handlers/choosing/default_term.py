"""Which term a student means when they name none."""

from collections.abc import Iterable
from datetime import date

from db.schema.terms import season_of, year_of
from db.state import students
from handlers.choosing.recommender import catalog_of
from handlers.core.context import Context

# The month by whose end courses have been chosen, on semesters or on quarters.
_LAST_MONTH = {"winter": 1, "spring": 4, "summer": 7, "fall": 10}


def by_likelihood(context: Context, terms: Iterable[int]) -> list[int]:
    """Open terms, soonest first, then past ones, latest first. Full terms before short ones."""
    catalog = catalog_of(context.answers)
    short = catalog.terms[catalog.is_short].tolist()
    return sorted(
        terms,
        key=lambda term: (
            term not in catalog.main_terms,
            not _is_open(term),
            term in short,
            term if _is_open(term) else -term,
        ),
    )


def coming_terms(context: Context) -> list[int]:
    """The catalog's terms that a student may be choosing for, the likeliest first."""
    catalog = catalog_of(context.answers)
    terms = catalog.main_terms
    unreported = [term for term in terms if term > catalog.last_reported]
    coming = [term for term in terms if _is_open(term)] or unreported or terms[-1:]
    full = [term for term in coming if term not in catalog.terms[catalog.is_short]]
    return by_likelihood(context, full or coming)


def planned_terms(context: Context) -> list[int]:
    """The last changed first. None in a shared reply, which everyone sees."""
    return students.planned_terms(context.state, context.asker.user) if context.is_personal else []


def coming_term(context: Context) -> int:
    return next(iter([*planned_terms(context), *coming_terms(context)]), 0)


def _is_open(term: int) -> bool:
    """Whether students may still be choosing its courses."""
    today = date.today()
    return bool(term) and (year_of(term), _LAST_MONTH[season_of(term)]) >= (today.year, today.month)


def is_over(term: int) -> bool:
    return bool(term) and not _is_open(term)
