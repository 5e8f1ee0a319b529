"""Any campus's evaluations: a row for each class, or for each student's response."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean

from db.schema.records import COUNT_OF, Comment, Record, Report
from db.schema.terms import session_of
from db.settings import Settings
from db.sources import cells
from db.sources.format import ABOUT_A_CLASS, COMMENT, TERM, Table, TableFormat
from db.sources.tables import Column, Header, Values

FIGURES = tuple(COUNT_OF)
# Summer I and Summer II are one term, but not one class.
_TERM = replace(TERM, parse=lambda text: (cells.past_term(text), session_of(text)))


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


def records(table: Table) -> Iterable[Record]:
    filled = (row for row in table.rows if any(row[name] for name in row if name != "course"))
    reports = list(map(_report, filled))
    by_class = defaultdict(list)
    for report in reports:
        by_class[report.codes, report.term, report.section, report.instructors].append(report)
    if _are_single_responses(table.header, list(by_class.values())):
        return map(_pooled, by_class.values())
    # Here a class's figures repeat beside each comment, and its comments beside each teacher.
    said = (
        Comment(r.codes, c, r.course_id, r.term, r.section) for r in reports for c in r.comments
    )
    bare = (report._replace(comments=()) if report.comments else report for report in reports)
    return [*bare, *dict.fromkeys(said)]


def _report(row: Values) -> Report:
    fields = {name: value for name, value in row.items() if name not in ("course", "comment")}
    fields["term"], session = row.get("term", (0, ""))
    fields["section"] = f"{session} {row.get('section', '')}".strip()
    if row.get("responded") == 0:  # Whatever stands in its other cells, nobody said it.
        fields |= dict.fromkeys(FIGURES)
    comments = (row["comment"],) if row.get("comment") else ()
    return Report("table", row["course"], comments=comments, **fields)


def _are_single_responses(header: Header, classes: list[list[Report]]) -> bool:
    """No counts, and either comments, or whole-number scores that differ within a class."""
    reports = [report for reports in classes for report in reports]
    if any(report.responded is not None for report in reports):
        return False
    scores = {score for r in reports for score in (r.rating, r.recommend) if score is not None}
    are_whole = bool(scores) and all(score % 1 == 0 for score in scores)
    differ = any(len({(r.hours, r.rating, r.recommend) for r in own}) > 1 for own in classes)
    return "comment" in header.names or (are_whole and differ)


def _pooled(responses: list[Report]) -> Report:
    given = {name: [getattr(response, name) for response in responses] for name in FIGURES}
    known = {name: [v for v in values if v is not None] for name, values in given.items()}
    means: Values = {name: fmean(values) for name, values in known.items() if values}
    comments = [comment for response in responses for comment in response.comments]
    counts: Values = {COUNT_OF[name]: len(known[name]) for name in means}
    return responses[0]._replace(responded=len(responses), comments=comments, **means, **counts)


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
