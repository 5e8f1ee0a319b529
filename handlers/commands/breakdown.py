"""The card's GEM breakdown button."""

from db.answers import courses
from db.errors import UserError
from db.rows import Row
from db.spelling import handle
from handlers.charts.specs import Bar, Bars, Chart
from handlers.command import command
from handlers.context import Context
from handlers.options import COURSE
from handlers.phrases import counted, figure, joined, resting_on
from handlers.reply import Reply, Table
from handlers.request import call

INGREDIENTS = {
    "hours": "Hours",
    "prior": "Prior knowledge",
    "instructors": "Instructors",
    "reception": "Reception",
    "recommend": "Recommendation",
}


def contributions(gem: Row) -> tuple[Bar, ...]:
    return tuple(
        Bar(label, getattr(gem, f"{name}_points") or 0) for name, label in INGREDIENTS.items()
    )


@command("breakdown", "What makes up a course's GEM score", COURSE, hidden=True)
def breakdown(context: Context, course: Row) -> Reply:
    gem = courses.gem(context.answers, course.course_id)
    if not gem:
        raise UserError(f"{course.code} has no evaluations, so it has no GEM score.")
    bars = contributions(gem)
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
        (bar.label, figure(getattr(gem, name), 2), f"{bar.value:+z.1f}")
        for name, bar in zip(INGREDIENTS, bars, strict=True)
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
        footer=f"Pooled over {basis or 'its reviews'}. A gem is light and well liked.",
        share=call("breakdown", course=handle(course.course_id)),
    )
