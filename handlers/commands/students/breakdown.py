"""The card's GEM breakdown button."""

from typing import NamedTuple

from db.answers import courses
from db.errors import UserError
from db.schema.analytics import (
    Gem,
)
from db.schema.campus import Course
from db.schema.spelling import handle
from db.schema.text import counted
from handlers.charts.specs import Bar, Bars, Chart
from handlers.command import command
from handlers.context import Context
from handlers.options import COURSE
from handlers.phrases import figure, joined, resting_on
from handlers.reply import Reply, Table
from handlers.request import call
from handlers.small_classes import why_no_figures


class Ingredient(NamedTuple):
    label: str
    estimate: float | None
    points: float


def ingredients(gem: Gem) -> list[Ingredient]:
    """Those that are known of the course."""
    every = [
        Ingredient("Hours", gem.hours, gem.hours_points),
        Ingredient("Grades", gem.grades, gem.grades_points),
        Ingredient("Prior knowledge", gem.prior, gem.prior_points),
        Ingredient("Instructors", gem.instructors, gem.instructors_points),
        Ingredient("Reception", gem.reception, gem.reception_points),
        Ingredient("Recommendation", gem.recommend, gem.recommend_points),
    ]
    return [each for each in every if each.estimate is not None]


@command("breakdown", "What makes up a course's GEM score", COURSE, hidden=True)
def breakdown(context: Context, course: Course) -> Reply:
    gem = context.answers.get(Gem, course.course_id)
    if not gem:
        raise UserError(f"{course.code} has no GEM score. {why_no_figures(context, course)}")
    bars = tuple(Bar(each.label, each.points) for each in ingredients(gem))
    most = max(bars, key=lambda bar: abs(bar.value))
    terms = courses.terms(context.answers, course.course_id)
    text = joined(
        [
            f"GEM {gem.gem:.0f} of 100. Every course starts from {gem.base:.0f}; "
            f"the largest change is {most.value:+z.0f}, for {most.label.lower()}.",
            gem.gem_mentions and f"It is called a gem in {counted(gem.gem_mentions, 'comment')}.",
            gem.gem_classic is not None and f"The classic index is {figure(gem.gem_classic)}.",
        ]
    )
    rows = [
        (label, figure(estimate, 2), f"{points:+z.1f}")
        for label, estimate, points in ingredients(gem)
    ]
    basis = terms and resting_on(
        sum(t.responded or 0 for t in terms), terms[-1].term, terms[0].term
    )
    return Reply(
        f"{course.code}: GEM breakdown",
        text,
        table=Table(("Ingredient", "Estimate", "Points"), rows),
        chart=Chart(
            text, (Bars(f"What moves {course.code}'s GEM", f"Points from {gem.base:.0f}", bars),)
        ),
        footer=f"Pooled over {basis or 'its grades and reviews'}. A gem is light and well liked.",
        share=call("breakdown", course=handle(course.course_id)),
    )
