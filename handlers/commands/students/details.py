"""The card's Details button: intervals, arithmetic, the catalog's entry, and every other view."""

from db.answers import courses, grades, teams
from db.answers.grades import Selection
from db.schema.analytics import CourseGpa
from db.schema.campus import Course, Meeting
from db.schema.highlights import WordCloud
from db.schema.spelling import handle
from db.schema.terms import term_name, term_span
from handlers import phrases, teachers
from handlers.card import Card
from handlers.command import command
from handlers.commands.students.breakdown import ingredients
from handlers.context import Context
from handlers.finding.courses import heading
from handlers.options import COURSE
from handlers.phrases import figure, first_words, joined, likely, listed
from handlers.reply import Button, Field, Reply
from handlers.request import call
from handlers.sections import summary
from models.timetable.sections import choices

DESCRIPTION_WORDS = 150
TERMS_LISTED, TIMES_LISTED = 4, 10


@command("details", "All that is known of a course", COURSE, hidden=True)
def details(context: Context, course: Course) -> Reply:
    card, answers, key = Card(context, course), context.answers, handle(course.course_id)
    codes = [
        row.code for row in courses.codes(answers, course.course_id) if row.code != course.code
    ]
    fields = {
        "Forecast": _forecast(card),
        "Coming classes": teachers.forecasts(teams.coming(answers, course.course_id)),
        "Grades": card.graded
        and f"{phrases.grade_figures(grades.overall(answers, Selection(course.course_id)))}.",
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
        "Sections": card.known_terms
        and call("sections", course=key, term=term_name(card.taught_in or 0)),
        "GEM breakdown": card.gem and call("breakdown", course=key),
        "Polarity": card.polarity and call("polarity", course=key),
        "Quotes": has_quotes and call("quotes", course=key),
        "Word cloud": answers.get(WordCloud, course.course_id) and call("cloud", course=key),
        "Similar": call("recommend", like=key),
        "Rate": context.campus.disk_lasts and call("rate", course=key),
    }
    return Reply(
        heading(course),
        first_words(course.description, DESCRIPTION_WORDS),
        [Field(name, text) for name, text in fields.items() if text],
        buttons=[Button(label, target) for label, target in views.items() if target],
        share=call("details", course=key),
    )


def _forecast(card: Card) -> str:
    hours = card.forecast
    gpa = card.course.running and card.answers.get(CourseGpa, card.course.course_id)
    lines = []
    if hours:
        span = term_span(hours.first_term, hours.last_term) or "all reports"
        interval = likely(hours.hours_next_low, hours.hours_next_high)
        lines.append(f"Next time about {hours.hours_next:.1f} h a week, {interval} (from {span}).")
        last = card.hours_report.hours if card.hours_report else None
        if last is not None and not hours.hours_next_low <= last <= hours.hours_next_high:
            lines.append("Its last report was unusual for it, or other people taught it then.")
    if gpa:
        lines.append(f"GPA about {gpa.median:.2f}, {likely(gpa.low, gpa.high, 2)}.")
    return "\n".join(lines)


def _gem(card: Card) -> str:
    if not (gem := card.gem):
        return ""
    parts = ", ".join(f"{each.label.lower()} {each.points:+z.0f}" for each in ingredients(gem))
    classic = "" if gem.gem_classic is None else f" Classic index {figure(gem.gem_classic)}."
    ranked = card.answers.derived(courses.ranked_courses)
    score = f"{gem.gem:.0f} of 100, rank {gem.rank:,.0f} of {ranked:,}."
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
