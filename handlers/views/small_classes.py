"""Saying why a course has no figures, or fewer than it might."""

from collections.abc import Sequence

from db.answers import courses
from db.answers.holdings import holdings
from db.output import counted
from db.schema.analytics import Polarity
from db.schema.campus import Class, Course
from db.schema.terms import term_name
from handlers.core.context import Context
from handlers.views.phrases import joined, listed

_TERMS_NAMED = 3


def too_few(context: Context, classes: Sequence[Class]) -> str:
    if not classes:
        return ""
    terms = [term_name(term) for term in dict.fromkeys(each.term for each in classes) if term]
    which = joined([counted(len(classes), "class"), terms and f"({listed(terms, _TERMS_NAMED)})"])
    return f"{which} had {reason(context, classes)}."


def reason(context: Context, classes: Sequence[Class] = ()) -> str:
    least = context.campus.settings.min_responses
    are_graded = classes and all(each.responded is None and not each.comments for each in classes)
    if are_graded:
        return f"fewer than {least} students, or grades too alike to show and keep them anonymous"
    return f"fewer than {least} responses: too few to show and keep students anonymous"


def why_no_figures(context: Context, course: Course, otherwise: str = "") -> str:
    small = courses.small_classes(context.answers, course.course_id)
    return too_few(context, small) or otherwise or nothing_yet(context)


def nothing_yet(context: Context) -> str:
    held = holdings(context.answers)
    return "No grades yet." if held.grades and not held.evaluations else "No evaluations yet."


def has_polarity(context: Context, course: Course, posterior: Polarity) -> bool:
    """With no comments a course has its department's, which could be taken for a small class's."""
    is_own = posterior.comments or posterior.summarised
    return bool(is_own) or not courses.small_classes(context.answers, course.course_id)
