"""/course: the card."""

from db.answers import courses
from db.answers.store import Answers
from db.rows import Row
from db.spelling import handle
from db.terms import term_name, term_span
from handlers import phrases
from handlers.command import command
from handlers.commands.breakdown import contributions
from handlers.commands.quotes import SECTIONS, attributed
from handlers.context import Context
from handlers.finding.courses import heading
from handlers.options import COURSE, TERM
from handlers.phrases import figure, joined, listed
from handlers.reply import Button, Field, Reply
from handlers.request import call


@command("course", "A course's hours, ratings, GEM score, pros and cons", COURSE, TERM)
def course(context: Context, course: Row, term: int | None = None) -> Reply:
    answers, key = context.answers, handle(course.course_id)
    terms = courses.terms(answers, course.course_id)
    shown = next((row for row in terms if row.term == term), terms[0] if terms else None)
    points = courses.highlights(answers, course.course_id)
    stars = courses.stars(answers, course.course_id)
    namesakes = courses.namesakes(answers, course.course_id)
    fields = {
        "Hours": _hours(answers, course, shown),
        "Ratings": joined([shown and _ratings(shown), stars and phrases.star_figures(stars)], "\n"),
        "GEM": _gem(answers, course),
        "Polarity": _polarity(answers, course),
        "Taught by": shown and _teachers(answers, course, shown),
        **{name: _points(points, kind) for kind, name in SECTIONS.items()},
        "About": "" if terms else course.description[:400],
        "Prerequisites": course.prerequisites,
        "Offered": _offered(answers, course),
    }
    views = {
        "Polarity": fields["Polarity"] and call("polarity", course=key),
        "Quotes": (points or courses.further_quotes(answers, course.course_id))
        and call("quotes", course=key),
        "Word cloud": courses.cloud(answers, course.course_id) and call("cloud", course=key),
        "History": terms and call("history", course=key),
        "GEM breakdown": fields["GEM"] and call("breakdown", course=key),
        "Sections": shown and call("sections", course=key, term=term_name(shown.term)),
        "Similar": call("recommend", like=key),
        "Rate": context.campus.disk_lasts and call("rate", course=key),
        **{
            f"The other {o.code}": call("course", course=handle(o.course_id)) for o in namesakes[:1]
        },
    }
    is_missing = term and (not shown or shown.term != term)
    return Reply(
        heading(course),
        joined(
            [
                is_missing and f"There is no report for {term_name(term or 0)}.",
                _verdict(answers, course, shown, terms) if shown else "",
                not (terms or fields["Ratings"]) and "No evaluations yet.",
                _other_codes(answers, course),
                *(f"{o.code} has also meant {o.title or 'another course'}." for o in namesakes),
            ],
            "\n",
        ),
        [Field(name, text) for name, text in fields.items() if text],
        footer="✎ marks wording by a language model." if any(p.by_model for p in points) else "",
        buttons=[Button(label, target) for label, target in views.items() if target],
        share=call("course", course=key, term=term_name(term or 0)),
    )


def _verdict(answers: Answers, course: Row, shown: Row, terms: list[Row]) -> str:
    if shown.hours is None:
        return ""
    # The comparison is between latest terms, so it is not made for an earlier one.
    peers = courses.peers(answers, course.course_id) if shown is terms[0] else None
    if peers is None:
        return f"About {shown.hours:.1f} h a week."
    word, share = max(
        ("heavier", peers.heavier_than), ("lighter", peers.lighter_than), key=lambda p: p[1]
    )
    tenths = min(9, int(share * 10))
    rank = f"{word} than {tenths} in 10" if tenths > 5 else "typical of"
    return f"About {shown.hours:.1f} h a week, {rank} {course.department} courses."


def _other_codes(answers: Answers, course: Row) -> str:
    others = [
        row.code for row in courses.codes(answers, course.course_id) if row.code != course.code
    ]
    return f"Also known as {listed(others)}." if others else ""


def _basis(shown: Row) -> str:
    of_enrolled = shown.responded and shown.enrolled and f"of {shown.enrolled:,.0f} enrolled"
    sections = shown.classes > 1 and f"in {shown.classes} sections"
    count = joined([phrases.resting_on(shown.responded, 0, 0), of_enrolled, sections])
    return joined([term_name(shown.term), count], ", ")


def _hours(answers: Answers, course: Row, shown: Row | None) -> str:
    reported = shown and shown.hours is not None and f"{shown.hours:.1f} a week ({_basis(shown)})."
    model = courses.workload(answers, course.course_id) if course.running else None
    span = model and term_span(model.first_term, model.last_term)
    forecast = model and (
        f"Next time about {model.hours_next:.1f}, likely between {model.hours_next_low:.1f} and "
        f"{model.hours_next_high:.1f} (from {span or 'all reports'})."
    )
    return joined([reported, forecast], "\n")


def _ratings(shown: Row) -> str:
    scores = {
        "overall": shown.rating,
        "recommend": shown.recommend,
        "instructors": shown.instructor_rating,
    }
    known = [f"{name} {score:.2f}" for name, score in scores.items() if score is not None]
    return f"{', '.join(known).capitalize()} out of 5 ({_basis(shown)})." if known else ""


def _gem(answers: Answers, course: Row) -> str:
    if not (gem := courses.gem(answers, course.course_id)):
        return ""
    parts = ", ".join(f"{bar.label.lower()} {bar.value:+z.0f}" for bar in contributions(gem))
    classic = "" if gem.gem_classic is None else f" Classic index {figure(gem.gem_classic)}."
    ranked = answers.derived(courses.ranked_courses)
    score = f"{gem.gem:.0f} of 100, rank {gem.rank:,.0f} of {ranked:,}."
    return f"{score}{classic}\nFrom {gem.base:.0f}: {parts}."


def _polarity(answers: Answers, course: Row) -> str:
    posterior = courses.polarity(answers, "course", course.course_id)
    if not posterior:
        return ""
    verdict = phrases.mood(posterior, course.department or "this catalog")
    return f"{verdict}\n{phrases.polarity_figures(posterior)}."


def _teachers(answers: Answers, course: Row, shown: Row) -> str:
    names = [teacher.name for teacher in courses.teachers(answers, course.course_id, shown.term)]
    return joined([listed(names), names and shown.term and f"({term_name(shown.term)})"])


def _points(points: list[Row], kind: str) -> str:
    return joined((f"• {attributed(point)}" for point in points if point.kind == kind), "\n")


def _offered(answers: Answers, course: Row) -> str:
    by_term: dict[int, list[Row]] = {}
    for row in courses.schedule(answers, course.course_id):
        by_term.setdefault(row.term, []).append(row)
    lines = [
        f"{term_name(term)}: {f'{len(rows)} listings' if rows[1:] else phrases.meeting(rows[0])}"
        for term, rows in list(by_term.items())[-4:]
    ]
    return joined([*lines, not course.running and "It no longer appears to run."], "\n")
