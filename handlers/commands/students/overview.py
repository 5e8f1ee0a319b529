"""/overview: the whole campus in one academic year."""

from typing import Literal

from db.answers import standings
from db.answers.courses import scales_of
from db.answers.holdings import calendar_of
from db.schema.standings import CAMPUS
from handlers.commands.students.gems import best_of_year
from handlers.core.command import command
from handlers.core.context import Context
from handlers.core.options import YEAR, Year, reported_year
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.views.charts.curves import densities, spread
from handlers.views.charts.specs import Bar, Bars, Chart, Panel
from handlers.views.phrases import averages, figure, joined, table
from models.analytics import bins

MOST_DIVISIONS = 6
AT_EACH_END = 6
FEWEST_CLASSES = 5
SMALL_CAMPUS_CLASSES = 100
GEMS_SHOWN = 5
EXTREMES = {
    "hours": ("Heaviest and lightest departments", "Hours a week"),
    "gpa": ("Departments with the highest and lowest GPA", "GPA"),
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
    extremes, axis = EXTREMES[by]
    ends = standings.extreme_departments(answers, shown, by, AT_EACH_END, fewest)
    gemmiest = best_of_year(context, shown, GEMS_SHOWN)
    groups = [(row.name, row) for row in divisions] or [("All classes", campus)]
    bars = tuple(Bar(row.name, getattr(row, by)) for row in ends)
    panels: tuple[Panel, ...] = (
        *densities(
            "Hours of classes",
            "Hours a week",
            (spread(n, bins.HOURS, row.hours_bins) for n, row in groups),
        ),
        *densities(
            "GPA of classes", "GPA", (spread(n, bins.GPA, row.gpa_bins) for n, row in groups)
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
            figure(row.gpa, 2),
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
        averages(campus, scales),
        [
            *(Field(row.name, averages(row, scales)) for row in divisions),
            *([Field("Gemmiest classes", gemmiest)] if gemmiest else []),
        ],
        table(("Department", "Hours", "GPA", "Classes", "Responses"), rows),
        Chart(f"How classes are spread by division. {extremes}.", panels) if panels else None,
        footer=f"The table has the {extremes[0].lower()}{extremes[1:]}." if rows else "",
        buttons=[Button(year_name(other), call("overview", year=other)) for other in years[:4]],
        share=call("overview", year=shown or None),
    )
