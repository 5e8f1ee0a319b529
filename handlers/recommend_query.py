"""A student's request for /recommend, read with this campus's codes, subjects and data in mind."""

from dataclasses import replace

from db.errors import UserError
from db.schema.campus import Course
from handlers.context import Context
from handlers.finding.courses import exact_course, find_course, title_speller
from handlers.finding.subjects import exact_department
from handlers.phrases import joined, listed
from models.recommender.catalog import Catalog
from models.recommender.picks import Recommender
from models.recommender.query import LEVELS, Query, parse_query
from models.recommender.words import stems

_MOST_WORDS = 30
_LONGEST_SHORTHAND = 4  # "CS" and "econ" are departments. "Music" is a topic that others teach too.


def understood(
    context: Context, recommender: Recommender, text: str
) -> tuple[Query, Course | None]:
    """The query, and the course to resemble."""
    query, like = parse_query(text), None
    if query.like:
        try:
            like = find_course(context, query.like)
        except UserError:
            if _has_digit(query.like):
                raise UserError(f"No one course matches “{query.like}”. Check its code.") from None
            query = replace(query, topic=joined([query.topic, query.like]))
    words = [word for word in query.topic.split() if stems(word) or _has_digit(word)][:_MOST_WORDS]
    topic = " ".join(words)
    if not like and _has_digit(topic) and (like := exact_course(context, topic)):
        words = []

    departments = {
        word: found.department
        for word in words
        if (word.isupper() or len(word) <= _LONGEST_SHORTHAND)
        and (found := exact_department(context, word))
    }
    if len(departments) == 1:
        ((word, department),) = departments.items()
        words.remove(word)
        query = replace(query, department=department)
    topic = " ".join(departments.get(word) or _mended(context, recommender, word) for word in words)
    return replace(query, topic=topic), like


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _mended(context: Context, recommender: Recommender, word: str) -> str:
    if len(word) <= _LONGEST_SHORTHAND or recommender.knows(word):
        return word
    return next(iter(context.answers.derived(title_speller).near(word.casefold())), word)


def possible(query: Query, catalog: Catalog) -> tuple[Query, str]:
    """Drop a filter that no course has data for, and say so."""
    unknown = []
    if (
        query.easy or query.max_hours is not None or query.min_hours
    ) and catalog.easy_hours is None:
        query = replace(query, easy=False, max_hours=None, min_hours=None)
        unknown.append("hours")
    if query.season and not catalog.seasons.any():
        query = replace(query, season="")
        unknown.append("seasons")
    caveat = f"The data has no {listed(unknown)}, so these are not filtered by them."
    return query, caveat if unknown else ""


def described(query: Query, like: Course | None, catalog: Catalog) -> str:
    limit = catalog.hours_limit(query)
    parts = [
        query.topic and f"“{query.topic}”",
        like and f"like {like.code}",
        query.unwanted and f"not “{query.unwanted}”",
        query.department,
        *(name for name, level in LEVELS.items() if level == query.level),
        query.season,
        query.min_hours and f"at least {query.min_hours:g} h a week",
        limit is not None and f"up to {limit:g} h a week",
    ]
    return joined(parts, ", ")
