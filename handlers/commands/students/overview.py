"""/overview: the whole campus in one academic year."""

from typing import Literal

from db.answers import standings
from db.answers.courses import scales_of
from db.answers.grades import campus_scale
from db.answers.holdings import calendar_of
from db.schema.scales import own_gpa
from db.schema.standings import CAMPUS
from handlers.commands.students.gems import best_of_year
from handlers.core.command import command
from handlers.core.context import Context
from handlers.core.options import YEAR, Year, reported_year
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.views.charts.curves import densities, gpa_spread, spread
from handlers.views.charts.specs import Bar, Bars, Chart, Panel
from handlers.views.phrases import (
    averages,
    figure,
    gpa_axis,
    gpa_figure,
    joined,
    other_scales_note,
    table,
)
from models.analytics import bins

MOST_DIVISIONS = 6
AT_EACH_END = 6
FEWEST_CLASSES = 5
SMALL_CAMPUS_CLASSES = 100
GEMS_SHOWN = 5
EXTREMES = {
    "hours": "Heaviest and lightest departments",
    "gpa": "Departments with the highest and lowest GPA",
}


@command("overview", "The campus in one academic year: divisions, departments and gems", YEAR)
def overview(context: Context, year: Year | None = None) -> Reply:
    answers = context.answers
    shown = reported_year(context, CAMPUS, year and year.first)
    campus = standings.summary(answers, CAMPUS, shown)
    divisions = standings.divisions(answers, shown, MOST_DIVISIONS)
    # A department of one small class would otherwise head or end the list by chance.
    fewest = FEWEST_CLASSES if campus.classes > SMALL_CAMPUS_CLASSES else 1
    by: Literal["hours", "gpa"] = "gpa" if campus.hours is None else "hours"
    extremes, gpa_scale = EXTREMES[by], campus_scale(answers)
    ends = standings.extreme_departments(answers, shown, by, AT_EACH_END, fewest)
    gemmiest = best_of_year(context, shown, GEMS_SHOWN)
    groups = [(row.name, row) for row in divisions] or [("All classes", campus)]
    if by == "hours":
        axis, values = "Hours a week", [row.hours or 0 for row in ends]
    else:
        axis, values = gpa_axis(gpa_scale), [own_gpa(row.gpa or 0, gpa_scale) for row in ends]
    bars = tuple(Bar(row.name, value) for row, value in zip(ends, values, strict=True))
    panels: tuple[Panel, ...] = (
        *densities(
            "Hours of classes",
            "Hours a week",
            (spread(n, bins.HOURS, row.hours_bins) for n, row in groups),
        ),
        *densities(
            "GPA of classes",
            gpa_axis(gpa_scale),
            (gpa_spread(n, row.gpa_bins, gpa_scale) for n, row in groups),
        ),
        *densities(
            "Recommendation of classes",
            "From 1 to 5",
            (spread(n, bins.SCORE, row.recommend_bins) for n, row in groups),
        ),
        *([Bars(extremes, axis, bars)] if bars else []),
    )
    rows = [
        (
            row.name,
            figure(row.hours),
            gpa_figure(row.gpa, gpa_scale),
            str(row.classes),
            figure(row.responded, 0),
        )
        for row in ends
    ]
    years = [other for other in standings.years(answers, CAMPUS) if other and other != shown]
    year_name = calendar_of(answers).year_name
    scales = scales_of(context.answers)
    return Reply(
        joined(["Overview", shown and year_name(shown)], ", "),
        averages(campus, scales, gpa_scale),
        [
            *(Field(row.name, averages(row, scales, gpa_scale)) for row in divisions),
            *([Field("Gemmiest classes", gemmiest)] if gemmiest else []),
        ],
        table(("Department", "Hours", "GPA", "Classes", "Responses"), rows),
        Chart(f"How classes are spread by division. {extremes}.", panels) if panels else None,
        footer=joined(
            [
                rows and f"The table has the {extremes[0].lower()}{extremes[1:]}.",
                other_scales_note(answers),
            ]
        ),
        buttons=[Button(year_name(other), call("overview", year=other)) for other in years[:4]],
        share=call("overview", year=shown or None),
    )
