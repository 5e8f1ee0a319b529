"""Any campus's evaluations: a row for each class, or for each student's response."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean

from db.settings import Settings
from db.sources import cells
from db.sources.format import ABOUT_A_CLASS, COMMENT, TERM, TableFormat
from db.sources.records import Comment, Record, Report
from db.sources.tables import Column, Header, Values
from db.terms import parse_term, session_of

FIGURES = ("hours", "rating", "recommend", "instructor_rating")
# Summer I and Summer II are one term, but not one class.
_TERM = replace(TERM, parse=lambda text: (parse_term(text), session_of(text)))


def columns(settings: Settings) -> list[Column]:
    score = cells.score(settings.rating_scale, (1, 5), "rating_scale")
    return [
        *(_TERM if column is TERM else column for column in ABOUT_A_CLASS),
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


def records(rows: list[Values]) -> Iterable[Record]:
    rows = [row for row in rows if any(value for name, value in row.items() if name != "course")]
    reports = list(map(_report, rows))
    by_class = defaultdict(list)
    for report in reports:
        by_class[report.codes, report.term, report.section, report.instructors].append(report)
    if _are_single_responses(rows, by_class.values()):
        return map(_pooled, by_class.values())
    # Here a class's figures repeat beside each comment, and its comments beside each teacher.
    said = (
        Comment(r.codes, c, r.course_id, r.term, r.section) for r in reports for c in r.comments
    )
    return [*(report._replace(comments=()) for report in reports), *dict.fromkeys(said)]


def _report(row: Values) -> Report:
    fields = {name: value for name, value in row.items() if name not in ("course", "comment")}
    fields["term"], session = row.get("term", (0, ""))
    fields["section"] = f"{session} {row.get('section', '')}".strip()
    if row.get("responded") == 0:  # Whatever stands in its other cells, nobody said it.
        fields |= dict.fromkeys(FIGURES)
    return Report(
        "table", row["course"], comments=list(filter(None, [row.get("comment")])), **fields
    )


def _are_single_responses(rows: list[Values], classes: Iterable[list[Report]]) -> bool:
    """No counts, and either comments, or whole-number scores that differ within a class."""
    if any("responded" in row for row in rows):
        return False
    figures = [{(r.hours, r.rating, r.recommend) for r in reports} for reports in classes]
    scores = {row[name] for row in rows for name in ("rating", "recommend") if name in row}
    are_whole = bool(scores) and all(score % 1 == 0 for score in scores)
    return any("comment" in row for row in rows) or (are_whole and any(len(f) > 1 for f in figures))


def _pooled(responses: list[Report]) -> Report:
    given = {name: [getattr(response, name) for response in responses] for name in FIGURES}
    known = {name: [v for v in values if v is not None] for name, values in given.items()}
    means: Values = {name: fmean(values) for name, values in known.items() if values}
    comments = [comment for response in responses for comment in response.comments]
    return responses[0]._replace(responded=len(responses), comments=comments, **means)


def _is_a_catalog(header: Header) -> bool:
    """A catalog's `hours` are credit hours, and its `rating` rests on who knows what."""
    return "responded" not in header.names and "description" in header.keys


FORMAT = TableFormat(
    "evaluations",
    columns,
    ["course", "|".join([*FIGURES, "responded"])],
    records,
    rank=2,
    unless=_is_a_catalog,
)
