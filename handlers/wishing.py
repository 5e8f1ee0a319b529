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
from models.recommender.wishes import LEVELS, Wish, read_wish
from models.recommender.words import stems

_MOST_WORDS = 30
_LONGEST_SHORTHAND = 4  # "CS" and "econ" are departments. "Music" is a topic that others teach too.


def understood(context: Context, recommender: Recommender, text: str) -> tuple[Wish, Course | None]:
    """The wish, and the course to resemble."""
    wish, like = read_wish(text), None
    if wish.like:
        try:
            like = find_course(context, wish.like)
        except UserError:
            if _has_digit(wish.like):
                raise UserError(f"No one course matches “{wish.like}”. Check its code.") from None
            wish = replace(wish, topic=joined([wish.topic, wish.like]))
    words = [word for word in wish.topic.split() if stems(word) or _has_digit(word)][:_MOST_WORDS]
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
        wish = replace(wish, department=department)
    topic = " ".join(departments.get(word) or _mended(context, recommender, word) for word in words)
    return replace(wish, topic=topic), like


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _mended(context: Context, recommender: Recommender, word: str) -> str:
    if len(word) <= _LONGEST_SHORTHAND or recommender.knows(word):
        return word
    return next(iter(context.answers.derived(title_speller).near(word.casefold())), word)


def possible(wish: Wish, catalog: Catalog) -> tuple[Wish, str]:
    """Drop a filter that no course has data for, and say so."""
    unknown = []
    if (wish.easy or wish.max_hours is not None or wish.min_hours) and catalog.easy_hours is None:
        wish = replace(wish, easy=False, max_hours=None, min_hours=None)
        unknown.append("hours")
    if wish.season and not catalog.seasons.any():
        wish = replace(wish, season="")
        unknown.append("seasons")
    caveat = f"The data has no {listed(unknown)}, so these are not filtered by them."
    return wish, caveat if unknown else ""


def described(wish: Wish, like: Course | None, catalog: Catalog) -> str:
    limit = catalog.hours_limit(wish)
    parts = [
        wish.topic and f"“{wish.topic}”",
        like and f"like {like.code}",
        wish.unwanted and f"not “{wish.unwanted}”",
        wish.department,
        *(name for name, level in LEVELS.items() if level == wish.level),
        wish.season,
        wish.min_hours and f"at least {wish.min_hours:g} h a week",
        limit is not None and f"up to {limit:g} h a week",
    ]
    return joined(parts, ", ")
