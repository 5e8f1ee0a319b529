"""/grades: a course's distribution, by instructor and over time."""

import re

from db.answers import courses, instructors, teams
from db.answers import grades as queries
from db.answers.grades import PooledGrades, Selection
from db.answers.instructors import Record
from db.errors import UserError
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.scales import FOUR_POINT, Scale, own_gpa
from db.schema.terms import term_name, term_span
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.dispatch import failure
from handlers.core.options import COURSE, TERM
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.language.course_names import leading_course
from handlers.language.people import named_among, suggest_people
from handlers.views import distributions, figures, teachers
from handlers.views.charts.specs import Bar, Bars, Chart, Line, Panel, Trend
from handlers.views.phrases import (
    earlier_scales_note,
    figure,
    gpa_axis,
    gpa_figure,
    grade_figures,
    joined,
    percent,
    short_term,
    table,
)
from handlers.views.small_classes import too_few

MOST_INSTRUCTORS = 10
TERMS_LISTED, TERMS_DRAWN = 6, 24
MOST_BUTTONS = 3


def _split(context: Context, line: str) -> dict[str, str]:
    """ "CS 124 Rook fall 2024"."""
    term = re.search(rf"(?<!\S)(?:{TERM.pattern})(?!\S)", line, re.IGNORECASE)
    course, rest = leading_course(context, line.replace(term[0], " ") if term else line)
    rest = re.sub(r"(?i)^(?:with|by) | in$", "", rest.strip(" ,"))
    return {"course": course, "instructor": rest, "term": term[0] if term else ""}


@command(
    "grades",
    "A course's grades, by instructor and over time",
    COURSE,
    Option("instructor", "Only this person's classes", suggest=suggest_people),
    TERM,
    split=_split,
)
def grades(
    context: Context, course: Course, instructor: str = "", term: int | None = None
) -> Reply:
    answers, key, when = context.answers, handle(course.course_id), term_name(term or 0)

    def button(record: Record) -> Button:
        person = handle(record.instructor_id)
        return Button(record.name, call("grades", course=key, instructor=person, term=when))

    person = None
    if instructor:
        known = instructors.of_course(answers, course.course_id)
        matches = named_among(instructor, known)
        if len(matches) != 1:
            problem = "Several" if matches else "None"
            text = f"{problem} of {course.code}'s instructors with figures match “{instructor}”."
            return failure(
                text, [button(record) for record in (matches or known)[:MOST_INSTRUCTORS]]
            )
        (person,) = matches

    selection = Selection(course.course_id, person.instructor_id if person else None, term)
    title = joined([f"{course.code}: grades", person and person.name, when], ", ")
    small = [
        c
        for c in courses.ungraded_small_classes(answers, course.course_id)
        if term in (None, c.term)
    ]
    terms = queries.by_term(answers, selection)
    earlier = earlier_scales_note(answers, course.course_id)
    if not terms:
        which = joined([course.code, person and f"with {person.name}", when and f"in {when}"])
        raise UserError(
            joined([f"No grades are known for {which}.", earlier, too_few(context, small)])
        )

    labelled = [] if person else teachers.coming_first(answers, course.course_id, term)
    labelled = [pair for pair in labelled if pair[1].gpa is not None][:MOST_INSTRUCTORS]
    overall = queries.overall(answers, selection)
    scale = overall.scale
    shares = distributions.grouped(
        queries.distribution(answers, selection), queries.points(answers, scale)
    )
    in_words = distributions.in_words(shares, scale)
    coming = [] if term else teams.coming(answers, course.course_id, selection.instructor_id)
    forecasts = teachers.forecasts(answers, [team for team in coming if team.gpa is not None])
    fields = {
        "Distribution": in_words,
        teachers.classes_heading(coming): forecasts,
        "By term": len(terms) > 1 and "\n".join(map(_term_line, terms[:TERMS_LISTED])),
    }
    rows = [
        (
            label,
            gpa_figure(r.gpa, scale),
            percent(r.a_share),
            percent(r.withdrawn_share),
            figure(r.graded, 0),
        )
        for label, r in labelled
    ]
    panels = (*_distribution(shares), *_trend(terms[:TERMS_DRAWN][::-1], scale))
    span = term_span(overall.first_term, overall.last_term)
    return Reply(
        title,
        f"{grade_figures(overall)}.",
        [Field(name, text) for name, text in fields.items() if text],
        table(("Instructor", "GPA", "A's", "W", "Grades"), rows),
        Chart(joined([title, span, in_words], ". "), panels) if panels else None,
        footer=joined(
            [
                forecasts and figures.WHY_GPA_DIFFERS,
                teachers.star_note(labelled),
                overall.a_share is not None and scale == FOUR_POINT and "A's run from A+ to A-.",
                earlier,
                not person and too_few(context, small),
            ]
        ),
        buttons=[button(record) for _, record in labelled[:MOST_BUTTONS] if len(labelled) > 1],
        share=call(
            "grades", course=key, instructor=person and handle(person.instructor_id), term=when
        ),
    )


def _term_line(row: PooledGrades) -> str:
    figures = grade_figures(row, dated=False, names_scale=False)
    return f"{term_name(row.last_term) or 'Term unknown'}: {figures}"


def _distribution(shares: dict[str, float]) -> list[Panel]:
    bars = tuple(Bar(grade, 100 * share) for grade, share in shares.items())
    return [Bars("Grades given", "% of grades", bars)] if bars else []


def _trend(terms: list[PooledGrades], scale: Scale) -> list[Panel]:
    """Short terms are a line of their own. The best GPA is on top, whichever number it is."""
    kinds: dict[bool, dict[int, float]] = {}
    for x, row in enumerate(terms):
        if row.gpa is not None:
            kinds.setdefault(row.short, {})[x] = row.gpa
    gpas = [gpa for points in kinds.values() for gpa in points.values()]
    if len(gpas) < 2:
        return []
    lines = tuple(
        Line(
            "Short terms" if short else "Full terms",
            tuple(points),
            tuple(own_gpa(gpa, scale) for gpa in points.values()),
        )
        for short, points in sorted(kinds.items())
    )
    periods = tuple(short_term(row.last_term) for row in terms)
    bottom, top = (own_gpa(end, scale) for end in (min(2, int(min(gpas))), max(4, *gpas)))
    return [Trend("GPA by term", gpa_axis(scale), periods, lines, (bottom, top))]
