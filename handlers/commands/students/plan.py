"""/plan: a term's weekly hours, and its clashes."""

import math
from collections import Counter
from itertools import combinations
from statistics import NormalDist

from db.answers import courses as queries
from db.schema.analytics import (
    Workload,
)
from db.schema.campus import Course, Meeting
from db.schema.spelling import handle
from db.schema.terms import term_name, term_span
from handlers.charts.specs import Bar, Bars, Chart
from handlers.command import command
from handlers.context import Context
from handlers.options import COURSES, TERM
from handlers.phrases import figure, joined, listed
from handlers.reply import Field, Reply, Table
from handlers.request import call
from handlers.timetable import clash, is_fully_timed, summary

_Z90 = NormalDist().inv_cdf(0.95)


@command("plan", "The weekly hours of a set of courses, and any clashes", COURSES, TERM)
def plan(context: Context, courses: list[Course], term: int | None = None) -> Reply:
    answers = context.answers
    forecasts = [(c.code, queries.workload(answers, c.course_id)) for c in courses]
    known = [(code, row) for code, row in forecasts if row]
    unknown = [code for code, row in forecasts if not row]
    schedules = [(c.code, queries.schedule(answers, c.course_id)) for c in courses]
    term = term or _likeliest_term([rows for _, rows in schedules])
    meetings = [(code, [row for row in rows if row.term == term]) for code, rows in schedules]
    bars = [Bar(code, f.hours_next, f.hours_next_low, f.hours_next_high) for code, f in known]
    total = _total([row for _, row in known]) if known else None
    verdict = total and (
        f"{'At least' if unknown else 'About'} {total.value:.0f} h a week outside class, "
        f"likely between {total.low:.0f} and {total.high:.0f}."
    )
    rows = [
        (
            code,
            figure(f.hours_next),
            f"{f.hours_next_low:.1f}–{f.hours_next_high:.1f}",
            figure(f.responses, 0),
        )
        for code, f in known
    ]
    span = known and term_span(
        min(f.first_term for _, f in known), max(f.last_term for _, f in known)
    )
    panels = (Bars("Your week", "Hours, with 90% intervals", (*bars, total)),) if total else ()
    return Reply(
        joined(["Plan", term_name(term)], ", "),
        joined([verdict, unknown and f"No hours are known for {listed(unknown)}."]),
        _timetable(meetings, term),
        Table(("Course", "Hours", "Likely", "Responses"), rows) if rows else None,
        Chart(f"Each course's hours, and the total. {verdict}", panels) if panels else None,
        footer=f"Forecast class averages, from {span or 'all reports'}. Yours may differ more."
        if known
        else "",
        share=call(
            "plan", courses=",".join(handle(c.course_id) for c in courses), term=term_name(term)
        ),
    )


def _total(forecasts: list[Workload]) -> Bar:
    """Courses err separately, but for the drift of a term, which moves them all together."""
    hours = sum(row.hours_next for row in forecasts)
    shared = sum(row.hours_next * row.term_sd for row in forecasts)
    own = sum(row.hours_next**2 * max(0, row.log_sd**2 - row.term_sd**2) for row in forecasts)
    margin = math.exp(_Z90 * math.sqrt(own + shared**2) / hours)
    return Bar("Total", hours, hours / margin, hours * margin)


def _likeliest_term(schedules: list[list[Meeting]]) -> int:
    """The catalog term that has most of the courses; of several, the latest."""
    offered = Counter(term for rows in schedules for term in {row.term for row in rows})
    return max(offered, key=lambda term: (offered[term], term), default=0)


def _timetable(meetings: list[tuple[str, list[Meeting]]], term: int) -> list[Field]:
    if not term and not any(rows for _, rows in meetings):
        return [
            Field("Clashes", "Meeting times are unknown: no catalog gives them for these courses.")
        ]
    lines = [
        f"{code}: {summary(rows) if rows else 'not in the catalog this term'}"
        for code, rows in meetings
    ]
    clashes = [
        f"{one} and {other} {verdict}."
        for (one, first), (other, second) in combinations(meetings, 2)
        if (verdict := clash(first, second))
    ]
    untimed = [code for code, rows in meetings if not is_fully_timed(rows)]
    if untimed:
        clashes.append(
            f"Times are unknown for {listed(untimed, 8)}, so a clash cannot be ruled out."
        )
    return [Field("Meetings", "\n".join(lines)), Field("Clashes", "\n".join(clashes) or "None.")]
