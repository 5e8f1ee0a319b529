"""/gems: the ranking, filtered and in pages."""

from dataclasses import replace

from db.answers import standings
from db.answers.courses import ranked_courses
from db.answers.standings import RankedCourse
from db.schema.campus import Department
from db.schema.standings import CAMPUS, Scope
from db.schema.terms import year_name
from handlers.charts.specs import Bar, Bars, Chart
from handlers.command import Option, command
from handlers.context import Context
from handlers.finding.courses import heading
from handlers.finding.subjects import (
    exact_department,
    exact_division,
    find_department,
    find_division,
    suggest_divisions,
)
from handlers.options import DEPARTMENT, MAX_HOURS, PAGE, SEASON, YEAR, Year, reported_year
from handlers.paging import page_buttons
from handlers.phrases import basis_of, joined
from handlers.reply import Reply
from handlers.request import call

PAGE_SIZE = 10


def _department_or_division(context: Context, text: str) -> Department | str:
    """In a typed line, such as `/gems humanities`, nothing says which of the two is meant."""
    return (
        exact_department(context, text)
        or exact_division(context, text)
        or find_department(context, text)
    )


@command(
    "gems",
    "Light, well-liked courses, best first",
    replace(DEPARTMENT, parse=_department_or_division),
    Option("division", "Such as Sciences", find_division, suggest=suggest_divisions),
    YEAR,
    SEASON,
    replace(MAX_HOURS, pattern=r"\d{1,2}(\.\d)?( ?h| hours)?"),
    Option("retired", "Include courses that no longer run", choices=("yes", "no")),
    PAGE,
)
def gems(
    context: Context,
    department: Department | str | None = None,
    division: str = "",
    year: Year | None = None,
    season: str = "",
    max_hours: float | None = None,
    retired: str = "no",
    page: int | None = None,
) -> Reply:
    division = department if isinstance(department, str) else division
    subject = department.department if isinstance(department, Department) else ""
    scope = CAMPUS
    if subject or division:
        scope = Scope("department", subject) if subject else Scope("division", division)
    academic = reported_year(context, CAMPUS, _academic(year, season)) if year else None
    skip = ((page or 1) - 1) * PAGE_SIZE
    found = standings.gems(
        context.answers,
        scope,
        academic,
        season,
        most=PAGE_SIZE + 1,
        skip=skip,
        max_hours=max_hours,
        retired=retired == "yes",
        division=division if subject else "",
    )
    shown = found[:PAGE_SIZE]
    when = year_name(academic) if academic else ""
    limit = "" if max_hours is None else f"{max_hours:g}"
    title = joined(
        ["Gems", subject, division, season, when, limit and f"up to {limit} h a week"], ", "
    )
    if not context.answers.derived(ranked_courses):
        return Reply(
            title, "There are no gems yet: a GEM score needs evaluations, grades or reviews."
        )
    if not shown:
        return Reply(title, "No reviewed course fits. Loosen a filter, or add retired:yes.")
    here = call(
        "gems",
        department=subject,
        division=division,
        year=when.replace("–", "-"),
        season=season,
        max_hours=limit,
        retired="yes" if retired == "yes" else "",
        page=page,
    )
    bars = tuple(Bar(row.code, row.gem or 0) for row in shown)
    return Reply(
        title,
        "\n".join(gem_line(place, row) for place, row in enumerate(shown, skip + 1)),
        chart=Chart(
            "The GEM scores listed.", (Bars("Light and well liked", "GEM", bars, top=100),)
        ),
        footer="" if academic else "GEM pools all terms. Hours are those to expect next time.",
        buttons=page_buttons(here, page or 1, len(found) > PAGE_SIZE),
        replaces=page is not None,
        share=here,
    )


def _academic(year: Year, season: str) -> int:
    """ "Spring 2024" is in 2023-24."""
    return year.first if year.is_span or season in ("", "fall") else year.first - 1


def gem_line(place: int, row: RankedCourse) -> str:
    figures = [
        f"GEM {row.gem:.0f}",
        row.hours is not None and f"{row.hours:.1f} h",
        row.gpa is not None and f"GPA {row.gpa:.2f}",
        basis_of(row),
        not row.running and "not seen lately",
    ]
    return f"{place}. {heading(row)}\n    {joined(figures, ' · ')}"
