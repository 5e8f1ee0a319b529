"""/polarity: how positive comments are, for a course, its department and its division."""

from dataclasses import replace

from db.answers import courses
from db.answers.holdings import holdings
from db.errors import UserError
from db.schema.analytics import Polarity, PolarityLevel
from db.schema.campus import Course, Department
from db.schema.keys import handle
from db.schema.reviews import ChatPolarity, FromChat
from db.schema.terms import term_name
from handlers.core.command import command
from handlers.core.context import Context
from handlers.core.options import COURSE, TERM
from handlers.core.reply import Field, Reply
from handlers.core.request import call
from handlers.language.course_names import find_course
from handlers.language.subjects import exact_department
from handlers.views.charts.curves import polarity_panels
from handlers.views.charts.specs import Chart
from handlers.views.phrases import joined, mood, polarity_figures
from handlers.views.small_classes import has_polarity, reason, too_few

SUBJECT = replace(
    COURSE,
    description="A course such as CS124, or a department such as CS",
    parse=lambda context, text: exact_department(context, text) or find_course(context, text),
)


@command("polarity", "How students feel about a course, beside its department", SUBJECT, TERM)
def polarity(context: Context, course: Course | Department, term: int | None = None) -> Reply:
    held = holdings(context.answers)
    if not held.comments and not held.review_comments:
        raise UserError("There are no comments to go on: this campus's data has none.")
    levels: list[tuple[PolarityLevel, str, str]] = [
        ("department", course.department, course.department),
        ("division", course.division, course.division),
    ]
    if isinstance(course, Course):
        levels.insert(
            0, _class_level(context, course, term) if term else _course_level(context, course)
        )
    levels = [each for each in levels if each[1]]
    name, own = levels[0][2], courses.polarity(context.answers, *levels[0][:2])
    if not own:
        raise UserError(f"There are no comments on {name} to go on.")
    is_from_chat = isinstance(own, FromChat)

    def row_of(level: PolarityLevel, key: str) -> Polarity | None:
        """Reviews fill in only beside other reviews, and never for an official figure."""
        if is_from_chat:
            return courses.polarity(context.answers, level, key)
        return context.answers.get(Polarity, level, key)

    if own.compared_with == "campus" or not any(row_of(*each[:2]) for each in levels[1:]):
        levels.append(("campus", "", "all courses"))
    posteriors = [(label, row) for level, key, label in levels if (row := row_of(level, key))]
    verdict = mood(own, course)
    if is_from_chat and own.compared_with:
        verdict = f"In reviews here: {verdict}"
    fields = [Field(label, polarity_figures(row)) for label, row in posteriors]
    # Reviews are compared only with reviews, so the figure that their gap is from is given too.
    for level, key, label in levels:
        is_wanted = level == (own.compared_with if is_from_chat else own.level)
        beside = context.answers.get(ChatPolarity, level, key) if is_wanted and not term else None
        if beside and beside.comments and not isinstance(row_of(level, key), FromChat):
            fields.append(Field(f"{label}, in reviews here", polarity_figures(beside)))
    return Reply(
        f"{name}: polarity",
        joined([verdict, _shift(own)]),
        fields,
        chart=Chart(f"Posterior curves for {name}. {verdict}", tuple(polarity_panels(posteriors))),
        footer="Polarity is a comment's VADER score, from -1 to 1. It runs high, so compare. "
        "Intervals are 90%.",
        share=call(
            "polarity",
            course=handle(course.course_id) if isinstance(course, Course) else course.department,
            term=term_name(term or 0),
        ),
    )


def _course_level(context: Context, course: Course) -> tuple[PolarityLevel, str, str]:
    posterior = courses.polarity(context.answers, "course", course.course_id)
    if not posterior or not has_polarity(context, course, posterior):
        small = too_few(context, courses.small_classes(context.answers, course.course_id))
        raise UserError(joined([f"There are no comments on {course.code} to go on.", small]))
    return "course", course.course_id, course.code


def _class_level(context: Context, course: Course, term: int) -> tuple[PolarityLevel, str, str]:
    classes = courses.sections(context.answers, course.course_id, term)
    if len(classes) != 1:
        many = "several sections" if classes else "no report"
        raise UserError(f"{course.code} has {many} in {term_name(term)}. Leave out the term.")
    if classes[0].too_small:
        raise UserError(f"In {term_name(term)}, {course.code} had {reason(context)}.")
    return "class", str(classes[0].offering_id), f"{course.code}, {term_name(term)}"


def _shift(own: Polarity) -> str:
    if not (own.compared_with and (own.comments or own.summarised)):
        return ""
    interval = f"likely between {own.shift_low:+z.2f} and {own.shift_high:+z.2f}"
    return f"The gap is {own.shift:+z.2f}, {interval}."
