"""The card's Details and GEM breakdown buttons: intervals, arithmetic and the catalog's entry."""

from typing import NamedTuple

from db.answers import courses, grades, teams
from db.answers.store import Answers
from db.errors import UserError
from db.output import counted
from db.schema.analytics import (
    CourseGpa,
    Gem,
)
from db.schema.campus import Course, Meeting
from db.schema.keys import handle
from db.schema.quotes import WordCloud
from db.schema.reviews import FromChat
from db.schema.scales import own_gpa
from db.schema.terms import term_name, term_span
from handlers.core.command import command
from handlers.core.context import Context
from handlers.core.options import COURSE
from handlers.core.reply import Button, Field, Reply, Table
from handlers.core.request import call
from handlers.language.course_names import heading
from handlers.views import figures, phrases, teachers
from handlers.views.card import Card
from handlers.views.charts.specs import Bar, Bars, Chart
from handlers.views.meeting_times import summary
from handlers.views.phrases import figure, first_words, joined, listed, response_basis
from handlers.views.reviews import review_buttons, review_figures, reviewed_button
from handlers.views.small_classes import why_no_figures
from models.timetable.sections import choices


class BreakdownRow(NamedTuple):
    label: str
    estimate: float | None
    points: float


def ingredients(answers: Answers, gem: Gem) -> list[BreakdownRow]:
    """Those that are known of the course."""
    scale = grades.campus_scale(answers)
    gpa = None if gem.grades is None else own_gpa(gem.grades, scale)
    every = [
        BreakdownRow("Hours", gem.hours, gem.hours_points),
        BreakdownRow("Grades", gpa, gem.grades_points),
        BreakdownRow("Prior knowledge", gem.prior, gem.prior_points),
        BreakdownRow("Instructors", gem.instructors, gem.instructors_points),
        BreakdownRow("Reception", gem.reception, gem.reception_points),
        BreakdownRow("Recommendation", gem.recommend, gem.recommend_points),
    ]
    return [each for each in every if each.estimate is not None]


@command("breakdown", "What makes up a course's GEM score", COURSE, hidden=True)
def breakdown(context: Context, course: Course) -> Reply:
    gem = courses.gem(context.answers, course.course_id)
    if not gem:
        raise UserError(f"{course.code} has no GEM score. {why_no_figures(context, course)}")
    known = ingredients(context.answers, gem)
    bars = tuple(Bar(each.label, each.points) for each in known)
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
    rows = [(label, figure(estimate, 2), f"{points:+z.1f}") for label, estimate, points in known]
    basis = terms and response_basis(
        sum(t.responded or 0 for t in terms), terms[-1].term, terms[0].term
    )
    source = "its reviews here" if isinstance(gem, FromChat) else basis or "its grades and reviews"
    return Reply(
        f"{course.code}: GEM breakdown",
        text,
        table=Table(("Ingredient", "Estimate", "Points"), rows),
        chart=Chart(
            text, (Bars(f"What moves {course.code}'s GEM", f"Points from {gem.base:.0f}", bars),)
        ),
        footer=joined(
            [
                f"Pooled over {source}. A gem is light and well liked.",
                gem.grades is not None and phrases.gpa_note(grades.campus_scale(context.answers)),
            ]
        ),
        share=call("breakdown", course=handle(course.course_id)),
    )


DESCRIPTION_WORDS = 150
TERMS_LISTED, TIMES_LISTED = 4, 10


@command("details", "All that is known of a course", COURSE, hidden=True)
def details(context: Context, course: Course) -> Reply:
    card, answers, key = Card(context, course), context.answers, handle(course.course_id)
    codes = [
        row.code for row in courses.codes(answers, course.course_id) if row.code != course.code
    ]
    coming = teams.coming(answers, course.course_id)
    fields = {
        "Forecast": _forecast(card),
        teachers.classes_heading(coming): teachers.forecasts(answers, coming),
        "Grades": card.grades and f"{phrases.grade_figures(card.grades)}.",
        "Reviews": review_figures(card.reviewed),
        "GEM": _gem(card),
        "Polarity": card.polarity
        and f"{phrases.mood(card.polarity, course)}\n{phrases.polarity_figures(card.polarity)}.",
        "Prerequisites": course.prerequisites,
        "Enrolment": _enrolment(course),
        "Offered": _offered(courses.schedule(answers, course.course_id)),
        "Also known as": listed(codes),
    }
    has_quotes = courses.highlights(answers, course.course_id) or courses.further_quotes(
        answers, course.course_id
    )
    views = {
        "Instructors": card.known_terms and call("instructors", course=key),
        "Grades": card.graded and call("grades", course=key),
        "History": card.known_terms and call("history", course=key),
        "Sections": (card.known_terms or fields["Offered"]) and call("sections", course=key),
        "GEM breakdown": card.gem and call("breakdown", course=key),
        "Polarity": card.polarity and call("polarity", course=key),
        "Quotes": has_quotes and call("quotes", course=key),
        "Word cloud": answers.get(WordCloud, course.course_id) and call("cloud", course=key),
        "Path": card.has_path and call("path", course=key),
        "Similar": call("recommend", like=key),
        "Rate": context.campus.disk_lasts and call("rate", course=key),
    }
    return Reply(
        heading(course),
        first_words(course.description, DESCRIPTION_WORDS),
        [Field(name, text) for name, text in fields.items() if text],
        buttons=[
            *(Button(label, target) for label, target in views.items() if target),
            *reviewed_button(answers, course),
            *review_buttons(context, [course]),
        ],
        share=call("details", course=key),
    )


def _forecast(card: Card) -> str:
    hours = card.forecast
    gpa = card.course.running and card.answers.get(CourseGpa, card.course.course_id)
    lines = []
    if hours:
        span = term_span(hours.first_term, hours.last_term) or "all reports"
        if isinstance(hours, FromChat):
            span = phrases.reviews_here(hours.responses)
        forecast = phrases.hours_forecast(
            hours.hours_next, hours.hours_next_low, hours.hours_next_high
        )
        lines.append(f"Next time {forecast} (from {span}).")
        last = card.hours_report.hours if card.hours_report else None
        if last is not None and not hours.hours_next_low <= last <= hours.hours_next_high:
            lines.append("Its last report was unusual for it, or other people taught it then.")
    if gpa:
        scale = grades.campus_scale(card.answers)
        lines.append(f"{phrases.gpa_forecast(gpa.median, gpa.low, gpa.high, scale)}.")
        lines.append(figures.WHY_GPA_DIFFERS)
    return "\n".join(lines)


def _gem(card: Card) -> str:
    if not (gem := card.gem):
        return ""
    known = ingredients(card.answers, gem)
    parts = ", ".join(f"{each.label.lower()} {each.points:+z.0f}" for each in known)
    classic = "" if gem.gem_classic is None else f" Classic index {figure(gem.gem_classic)}."
    ranked = card.answers.derived(courses.ranked_courses)
    score = f"{gem.gem:.0f} of 100, rank {gem.rank:,.0f} of {ranked:,}."
    if isinstance(gem, FromChat):
        score = f"{gem.gem:.0f} of 100, from reviews here."
    return f"{score}{classic}\nFrom {gem.base:.0f}: {parts}."


def _enrolment(course: Course) -> str:
    facts = [
        course.credits and f"Credits: {course.credits}",
        course.requirements and f"Meets {course.requirements}",
        course.restrictions,
    ]
    return joined(f"{fact}." for fact in facts if fact)


def _offered(schedule: list[Meeting]) -> str:
    by_term: dict[int, list[Meeting]] = {}
    for row in schedule:
        by_term.setdefault(row.term, []).append(row)
    latest = list(by_term.items())[-TERMS_LISTED:]
    return "\n".join(
        joined([term_name(term), summary(choices(rows), TIMES_LISTED)], ": ")
        for term, rows in latest
    )
