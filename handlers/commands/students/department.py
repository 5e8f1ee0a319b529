"""/department: one department's year."""

from dataclasses import replace

from db.answers import standings
from db.answers.courses import scales_of
from db.answers.grades import campus_scale
from db.answers.holdings import calendar_of
from db.answers.standings import RankedCourse
from db.schema.analytics import (
    Polarity,
)
from db.schema.campus import Department
from db.schema.standings import CAMPUS, Scope, ScopeYear
from handlers.core.command import command
from handlers.core.context import Context
from handlers.core.options import DEPARTMENT, YEAR, Year, reported_year
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.language.subjects import department_heading
from handlers.views.charts.curves import densities, gpa_spread, polarity_panels, spread
from handlers.views.charts.specs import Bar, Bars, Chart, Histogram, Panel
from handlers.views.figures import period_note
from handlers.views.phrases import (
    averages,
    figure,
    gpa_axis,
    gpa_figure,
    joined,
    mood,
    other_scales_note,
    polarity_figures,
    table,
)
from models.analytics import bins

MOST_BARS = 15


@command(
    "department",
    "A department's hours, grades, ratings and mood",
    replace(DEPARTMENT, required=True),
    YEAR,
)
def department(context: Context, department: Department, year: Year | None = None) -> Reply:
    answers, name = context.answers, department.department
    scope = Scope("department", name)
    scales, gpa_scale = scales_of(answers), campus_scale(answers)
    shown = reported_year(context, scope, year and year.first)
    summary, campus = (standings.summary(answers, of, shown) for of in (scope, CAMPUS))
    listed = standings.heaviest(answers, scope, shown, MOST_BARS + 1)
    posterior = answers.get(Polarity, "department", name)
    fields = [Field("All departments", averages(campus, scales, gpa_scale))]
    if posterior:
        verdict = mood(posterior, department)
        fields.append(Field("Polarity", f"{verdict}\n{polarity_figures(posterior)}."))
    panels = (
        *_hours(summary, [row for row in listed if row.hours is not None]),
        *densities(
            "GPA of its classes",
            gpa_axis(gpa_scale),
            [
                gpa_spread(name, summary.gpa_bins, gpa_scale),
                gpa_spread("All", campus.gpa_bins, gpa_scale),
            ],
        ),
        *densities(
            "GEM of its classes",
            "GEM, out of 100",
            [spread(name, bins.GEM, summary.gem_bins), spread("All", bins.GEM, campus.gem_bins)],
        ),
        *densities(
            "Ratings of its classes",
            "From 1 to 5",
            [
                spread("Recommendation", bins.SCORE, summary.recommend_bins),
                spread("Instructors", bins.SCORE, summary.instructor_rating_bins),
            ],
        ),
        *polarity_panels(_posteriors(context, department, posterior)),
    )
    rows = [
        (
            r.code,
            figure(r.hours),
            gpa_figure(r.gpa, gpa_scale),
            figure(r.gem, 0),
            figure(r.responded or r.graded, 0),
        )
        for r in listed[:MOST_BARS]
    ]
    which = "Largest courses" if summary.hours is None else "Heaviest courses"
    first = which if len(listed) > MOST_BARS else "Course"
    counted_by = "Grades" if summary.graded and not summary.responded else "Responses"
    return Reply(
        joined(
            [
                department_heading(department),
                shown and calendar_of(context.answers).year_name(shown),
            ],
            ", ",
        ),
        averages(summary, scales, gpa_scale),
        fields,
        table((first, "Hours", "GPA", "GEM", counted_by), rows),
        Chart(f"How the classes in {name} are spread.", panels) if panels else None,
        footer=joined(
            [
                rows and period_note(summary.hours is not None, summary.gpa is not None),
                other_scales_note(answers),
            ]
        ),
        buttons=[Button("Its gems", call("gems", department=name))],
        share=call("department", department=name, year=shown or None),
    )


def _hours(summary: ScopeYear, heaviest: list[RankedCourse]) -> list[Panel]:
    if len(heaviest) <= MOST_BARS:
        bars = tuple(Bar(row.code, row.hours or 0) for row in heaviest)
        return [Bars("Hours by course", "Hours a week", bars)] if bars else []
    edges, counts = bins.HOURS.tolist(), bins.counts(summary.hours_bins).tolist()
    return [Histogram("Hours by class", "Hours a week", "Classes", tuple(edges), tuple(counts))]


def _posteriors(
    context: Context, department: Department, own: Polarity | None
) -> list[tuple[str, Polarity]]:
    division = department.division and context.answers.get(
        Polarity, "division", department.division
    )
    pairs = [(department.department, own), (department.division, division)]
    return [(name, row) for name, row in pairs if row]
