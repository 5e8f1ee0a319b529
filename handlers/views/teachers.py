"""People side by side, the same way in every reply."""

from collections.abc import Mapping, Sequence
from textwrap import shorten

from db.answers import instructors, teams
from db.answers.grades import campus_scale
from db.answers.instructors import Record
from db.answers.store import Answers
from db.answers.teams import TeamOutlook
from db.output import counted
from db.schema.scales import Scale, out_of
from db.schema.terms import term_name
from handlers.choosing.default_term import is_over
from handlers.core.reply import Table
from handlers.views.phrases import (
    figure,
    gpa_column,
    gpa_forecast,
    hours_forecast,
    joined,
    listed,
    score,
    short_term,
    table,
)

_NAME_WIDTH = 22
_MOST_TEAMS = 6
# The first of these that the campus has stands for a person's rating.
_RATINGS = {
    "instructor_rating": "students' rating of the instructor",
    "rating": "students' overall rating of those classes",
    "recommend": "how strongly students recommend those classes",
}


def coming_first(
    answers: Answers, course_id: str, term: int | None = None
) -> list[tuple[str, Record]]:
    """A course's instructors, each with a label. A star marks those whom the catalog names."""
    coming = teams.coming_instructors(answers, course_id)
    records = sorted(
        instructors.of_course(answers, course_id, term),
        key=lambda each: [*coming, each.instructor_id].index(each.instructor_id),
    )
    return [
        (short_name(each.name) + ("*" if each.instructor_id in coming else ""), each)
        for each in records
    ]


def short_name(name: str) -> str:
    return shorten(name, _NAME_WIDTH, placeholder="…") if " " in name[:_NAME_WIDTH] else name


def star_note(labelled: Sequence[tuple[str, Record]]) -> str:
    is_starred = any(label.endswith("*") for label, _ in labelled)
    return "* teaches it in the latest catalog." if is_starred else ""


def rating_name(records: Sequence[Record]) -> str:
    """The figure that stands for these people's rating. Empty if they have none."""
    return next((n for n in _RATINGS if any(getattr(r, n) is not None for r in records)), "")


def side_by_side(
    heading: str, labelled: Sequence[tuple[str, Record]], scales: Mapping[str, Scale]
) -> tuple[Table | None, str]:
    """Rating, hours and GPA, and a note on what they are."""
    records = [record for _, record in labelled]
    rating = rating_name(records)
    is_evaluated = any(record.responded for record in records)
    gpas, gpa_note = gpa_column([(record.gpa, record.scale) for record in records])
    rows = [
        (
            label,
            short_term(record.last_term),
            score(getattr(record, rating, None), scales[rating or "rating"]),
            figure(record.hours),
            gpa,
            figure(record.responded if is_evaluated else record.graded, 0),
        )
        for (label, record), gpa in zip(labelled, gpas, strict=True)
    ]
    notes = [
        rating and f"Rating is {_RATINGS[rating]}{out_of(scales[rating])}.",
        gpa_note,
        rows and f"n counts {'responses' if is_evaluated else 'grades'} over all terms.",
    ]
    return table((heading, "Last", "Rating", "Hours", "GPA", "n"), rows), joined(notes)


def classes_heading(outlooks: Sequence[TeamOutlook]) -> str:
    return "Last listed classes" if all(is_over(t.term) for t in outlooks) else "Coming classes"


def forecasts(answers: Answers, outlooks: Sequence[TeamOutlook]) -> str:
    """A line for each coming team."""
    scale = campus_scale(answers)
    lines = [
        joined([f"{term_name(team.term)}, {names(team)}", _forecast(team, scale)], ": ") + "."
        for team in outlooks[:_MOST_TEAMS]
    ]
    others = len(outlooks) - _MOST_TEAMS
    return joined([*lines, others > 0 and f"And {counted(others, 'more class')}."], "\n")


def names(team: TeamOutlook) -> str:
    return listed(team.instructors.split("; "), 3) or "instructor not named"


def _forecast(team: TeamOutlook, scale: Scale) -> str:
    hours = team.hours is not None and hours_forecast(
        team.hours, team.hours_low or 0, team.hours_high or 0
    )
    gpa = team.gpa is not None and gpa_forecast(
        team.gpa, team.gpa_low or 0, team.gpa_high or 0, scale
    )
    return joined([hours, gpa], "; ")
