"""/compare: courses side by side."""

from db.answers import courses as queries
from db.answers import grades
from db.answers.scales import scales_of
from db.errors import UserError
from db.schema.analytics import (
    Gem,
    Polarity,
)
from db.schema.campus import Course
from db.schema.recommender import CourseStars
from db.schema.spelling import handle
from db.schema.standings import CourseTerm
from handlers.charts.specs import Bar, Bars, Chart
from handlers.command import command
from handlers.context import Context
from handlers.finding.courses import heading
from handlers.options import COURSES
from handlers.phrases import (
    figure,
    grade_figures,
    joined,
    polarity_figures,
    resting_on,
    score,
    star_figures,
    table,
)
from handlers.reply import Button, Field, Reply
from handlers.request import call
from handlers.small_classes import has_polarity, why_no_figures


@command("compare", "Two or more courses side by side", COURSES)
def compare(context: Context, courses: list[Course]) -> Reply:
    if len(courses) < 2:
        raise UserError("Name at least two different courses, with commas between them.")
    answers = context.answers
    scales = scales_of(answers)  # One for all, so that they can be compared.
    rows, fields, hours, gems = [], [], [], []
    for course in courses:
        latest = next(iter(queries.terms(answers, course.course_id)), None)
        graded = grades.by_term(answers, course.course_id)
        gem = answers.get(Gem, course.course_id)
        scores = (latest.hours, latest.rating, latest.recommend) if latest else (None, None, None)
        rows.append(
            (
                course.code,
                figure(scores[0]),
                score(scores[1], scales["rating"]),
                score(scores[2], scales["recommend"]),
                figure(graded[0].gpa if graded else None, 2),
                figure(gem.gem if gem else None, 0),
            )
        )
        fields.append(Field(heading(course), _grounds(context, course, latest, graded)))
        hours += [Bar(course.code, scores[0])] if scores[0] is not None else []
        gems += [Bar(course.code, gem.gem)] if gem else []
    panels = [
        Bars("Reported hours", "Hours a week", tuple(hours)),
        Bars("GEM", "Out of 100", tuple(gems), top=100),
    ]
    drawn = tuple(panel for panel in panels if panel.bars)
    keys = ",".join(handle(course.course_id) for course in courses)
    return Reply(
        " vs ".join(course.code for course in courses),
        joined(
            [
                len(hours) > 1
                and f"{min(hours, key=lambda bar: bar.value).label} reported the fewest hours.",
                len(gems) > 1
                and f"{max(gems, key=lambda bar: bar.value).label} has the highest GEM.",
            ]
        ),
        fields,
        table(("Course", "Hours", "Overall", "Rec.", "GPA", "GEM"), rows),
        Chart("Hours and GEM of each course.", drawn) if drawn else None,
        buttons=[Button("Plan these", call("plan", courses=keys))],
        share=call("compare", courses=keys),
    )


def _grounds(
    context: Context, course: Course, latest: CourseTerm | None, graded: list[grades.PooledGrades]
) -> str:
    posterior = context.answers.get(Polarity, "course", course.course_id)
    stars = context.answers.get(CourseStars, course.course_id)
    return joined(
        [
            f"Figures from {resting_on(latest.responded, latest.term, latest.term)}."
            if latest
            else not graded and why_no_figures(context, course),
            graded and f"{grade_figures(graded[0])}.",
            stars and star_figures(stars),
            posterior
            and has_polarity(context, course, posterior)
            and f"Polarity {polarity_figures(posterior)}.",
        ],
        "\n",
    )
