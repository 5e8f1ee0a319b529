"""/course: the card."""

from db.answers import courses, grades
from db.answers.scales import scales_of
from db.answers.store import Answers
from db.schema.analytics import (
    Gem,
    Polarity,
)
from db.schema.campus import Course, Meeting
from db.schema.highlights import Highlight, WordCloud
from db.schema.recommender import CourseStars
from db.schema.spelling import handle
from db.schema.standings import CourseTerm, Peers
from db.schema.terms import term_name, term_span
from handlers import phrases
from handlers.command import command
from handlers.commands.students.breakdown import ingredients
from handlers.commands.students.quotes import SECTIONS, attributed
from handlers.context import Context
from handlers.finding.courses import heading
from handlers.options import COURSE, TERM
from handlers.phrases import figure, joined, listed
from handlers.reply import Button, Field, Reply
from handlers.request import call
from handlers.small_classes import has_polarity, too_few
from handlers.timetable import summary

DESCRIPTION_CHARACTERS = 400
TERMS_LISTED = 4


@command("course", "A course's hours, ratings, GEM score, pros and cons", COURSE, TERM)
def course(context: Context, course: Course, term: int | None = None) -> Reply:
    answers, key = context.answers, handle(course.course_id)
    terms = courses.terms(answers, course.course_id)
    shown = next((row for row in terms if row.term == term), terms[0] if terms else None)
    small = courses.small_classes(answers, course.course_id)
    graded = grades.by_term(answers, course.course_id)
    shown_grades = next((row for row in graded if row.last_term == term), next(iter(graded), None))
    known_terms = [*(row.term for row in terms), *(row.last_term for row in graded)]
    taught_in = term if term in known_terms else max(known_terms, default=None)
    if taught_in is None:
        taught_in = courses.last_taught(answers, course.course_id)
    earlier = courses.likely_earlier(answers, course.course_id)
    later = courses.likely_later(answers, course.course_id)
    points = courses.highlights(answers, course.course_id)
    stars = answers.get(CourseStars, course.course_id)
    namesakes = courses.namesakes(answers, course.course_id)
    fields = {
        "Hours": _hours(answers, course, shown),
        "Ratings": joined(
            [shown and _ratings(answers, shown), stars and phrases.star_figures(stars)], "\n"
        ),
        "Grades": shown_grades and _grades(answers, course, shown_grades),
        "GEM": _gem(answers, course),
        "Polarity": _polarity(context, course),
        "Taught by": taught_in is not None and _teachers(answers, course, taught_in),
        **{name: _points(points, kind) for kind, name in SECTIONS.items()},
        "About": "" if terms else course.description[:DESCRIPTION_CHARACTERS],
        "Prerequisites": course.prerequisites,
        "Enrolment": _enrolment(course),
        "Offered": _offered(answers, course),
    }
    views = {
        "Polarity": fields["Polarity"] and call("polarity", course=key),
        "Quotes": (points or courses.further_quotes(answers, course.course_id))
        and call("quotes", course=key),
        "Word cloud": answers.get(WordCloud, course.course_id) and call("cloud", course=key),
        "History": known_terms and call("history", course=key),
        "GEM breakdown": fields["GEM"] and call("breakdown", course=key),
        "Sections": known_terms and call("sections", course=key, term=term_name(taught_in or 0)),
        "Similar": call("recommend", like=key),
        "Rate": context.campus.disk_lasts and call("rate", course=key),
        **{
            f"The other {o.code}": call("course", course=handle(o.course_id)) for o in namesakes[:1]
        },
        **{o.code: call("course", course=handle(o.course_id)) for o in [*earlier, *later]},
    }
    # Only those that the card would otherwise have shown.
    left_out = [
        c for c in small if (c.term == term if term else c.term >= max(known_terms, default=0))
    ]
    is_missing = term and not left_out and term not in known_terms
    return Reply(
        heading(course),
        joined(
            [
                is_missing and f"There is no report for {term_name(term or 0)}.",
                _verdict(answers, course, shown, terms) if shown else "",
                too_few(context, left_out),
                not (known_terms or small or fields["Ratings"]) and "No evaluations yet.",
                _other_codes(answers, course),
                *(f"It may be {o.code} renumbered, whose figures are kept apart." for o in earlier),
                *(f"It may have been renumbered as {o.code}." for o in later),
                *(f"{o.code} has also meant {o.title or 'another course'}." for o in namesakes),
            ],
            "\n",
        ),
        [Field(name, text) for name, text in fields.items() if text],
        footer="✎ marks wording by a language model." if any(p.by_model for p in points) else "",
        buttons=[Button(label, target) for label, target in views.items() if target],
        share=call("course", course=key, term=term_name(term or 0)),
    )


def _verdict(answers: Answers, course: Course, shown: CourseTerm, terms: list[CourseTerm]) -> str:
    if shown.hours is None:
        return ""
    # The comparison is between latest terms, so it is not made for an earlier one.
    peers = answers.get(Peers, course.course_id) if shown is terms[0] else None
    if peers is None:
        return f"About {shown.hours:.1f} h a week."
    word, share = max(
        ("heavier", peers.heavier_than), ("lighter", peers.lighter_than), key=lambda p: p[1]
    )
    tenths = min(9, int(share * 10))
    rank = f"{word} than {tenths} in 10" if tenths > 5 else "typical of"
    return f"About {shown.hours:.1f} h a week, {rank} {course.department} courses."


def _other_codes(answers: Answers, course: Course) -> str:
    others = [
        row.code for row in courses.codes(answers, course.course_id) if row.code != course.code
    ]
    return f"Also known as {listed(others)}." if others else ""


def _basis(shown: CourseTerm) -> str:
    of_enrolled = shown.responded and shown.enrolled and f"of {shown.enrolled:,.0f} enrolled"
    sections = shown.classes > 1 and f"in {shown.classes} sections"
    count = joined([phrases.resting_on(shown.responded, 0, 0), of_enrolled, sections])
    return joined([term_name(shown.term), count], ", ")


def _hours(answers: Answers, course: Course, shown: CourseTerm | None) -> str:
    reported = shown and shown.hours is not None and f"{shown.hours:.1f} a week ({_basis(shown)})."
    model = courses.workload(answers, course.course_id) if course.running else None
    span = model and term_span(model.first_term, model.last_term)
    forecast = model and (
        f"Next time about {model.hours_next:.1f}, likely between {model.hours_next_low:.1f} and "
        f"{model.hours_next_high:.1f} (from {span or 'all reports'})."
    )
    return joined([reported, forecast], "\n")


def _ratings(answers: Answers, shown: CourseTerm) -> str:
    known = phrases.scores(shown, scales_of(answers, shown.course_id))
    return f"{', '.join(known).capitalize()} ({_basis(shown)})." if known else ""


def _grades(answers: Answers, course: Course, shown: grades.PooledGrades) -> str:
    overall = grades.overall(answers, course.course_id)
    spans = [shown, *([overall] if overall.first_term != overall.last_term else [])]
    return "\n".join(f"{phrases.grade_figures(each)}." for each in spans)


def _enrolment(course: Course) -> str:
    facts = [
        course.credits and f"Credits: {course.credits}",
        course.requirements and f"Meets {course.requirements}",
        course.restrictions,
    ]
    return joined(f"{fact}." for fact in facts if fact)


def _gem(answers: Answers, course: Course) -> str:
    if not (gem := answers.get(Gem, course.course_id)):
        return ""
    parts = ", ".join(f"{each.label.lower()} {each.points:+z.0f}" for each in ingredients(gem))
    classic = "" if gem.gem_classic is None else f" Classic index {figure(gem.gem_classic)}."
    ranked = answers.derived(courses.ranked_courses)
    score = f"{gem.gem:.0f} of 100, rank {gem.rank:,.0f} of {ranked:,}."
    return f"{score}{classic}\nFrom {gem.base:.0f}: {parts}."


def _polarity(context: Context, course: Course) -> str:
    posterior = context.answers.get(Polarity, "course", course.course_id)
    if not posterior or not has_polarity(context, course, posterior):
        return ""
    verdict = phrases.mood(posterior, course.department or "this catalog")
    return f"{verdict}\n{phrases.polarity_figures(posterior)}."


def _teachers(answers: Answers, course: Course, term: int) -> str:
    teachers = courses.teachers(answers, course.course_id, term)
    names = list(dict.fromkeys(teacher.name for teacher in teachers))
    return joined([listed(names), names and term and f"({term_name(term)})"])


def _points(points: list[Highlight], kind: str) -> str:
    return joined((f"• {attributed(point)}" for point in points if point.kind == kind), "\n")


def _offered(answers: Answers, course: Course) -> str:
    by_term: dict[int, list[Meeting]] = {}
    for row in courses.schedule(answers, course.course_id):
        by_term.setdefault(row.term, []).append(row)
    lines = [
        joined([term_name(term), summary(rows)], ": ")
        for term, rows in list(by_term.items())[-TERMS_LISTED:]
    ]
    return joined([*lines, not course.running and "It no longer appears to run."], "\n")
