"""Any campus's evaluations: a row for each class, or for each student's response."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from db.settings import Settings
from db.sources import cells
from db.sources.format import ABOUT_A_CLASS, COMMENT, TableFormat
from db.sources.records import Report
from db.sources.tables import Column, Values

FIGURES = ("hours", "rating", "recommend", "instructor_rating")


def columns(settings: Settings) -> list[Column]:
    score = cells.score(settings.rating_scale, (1, 5), "rating_scale")
    return [
        *ABOUT_A_CLASS,
        Column("enrolled", "enrollment, enrolment, students, invited, class size", cells.count),
        Column(
            "responded", "responses, respondents, response count, num responses, n", cells.count
        ),
        Column(
            "hours",
            "hours per week, hours/week, weekly hours, hrs/week, hrs, avg hours, average hours, "
            "mean hours, workload hours, workload",
            cells.hours,
        ),
        Column("rating", "overall, overall rating, course rating, overall score, score", score),
        Column("recommend", "recommendation, would recommend, recommended", score),
        Column("instructor_rating", "instructor score, teacher rating, professor rating", score),
        COMMENT,
    ]


def records(rows: list[Values]) -> Iterable[Report]:
    # A row that holds a comment but no count of responses is one student's own.
    if any("comment" in row for row in rows) and not any("responded" in row for row in rows):
        return _pooled(rows)
    return map(_report, rows)


def _report(row: Values) -> Report:
    codes, comment = row.pop("course"), row.pop("comment", "")
    return Report("table", codes, comments=[comment] if comment else [], **row)


def _pooled(rows: list[Values]) -> Iterable[Report]:
    classes = defaultdict(list)
    for report in map(_report, rows):
        classes[report.codes, report.term, report.section, report.instructors].append(report)
    for responses in classes.values():
        given = {name: [getattr(r, name) for r in responses] for name in FIGURES}
        known = {name: [v for v in values if v is not None] for name, values in given.items()}
        means: Values = {name: fmean(values) for name, values in known.items() if values}
        comments = [comment for response in responses for comment in response.comments]
        yield responses[0]._replace(responded=len(responses), comments=comments, **means)


FORMAT = TableFormat(
    "evaluations", columns, ["course", "|".join([*FIGURES, "responded"])], records, rank=2
)
