"""/gems: the finder's courses by GEM, in pages."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from db.answers import reviews, standings
from db.answers.grades import campus_scale
from db.answers.holdings import calendar_of, holdings
from db.answers.store import Answers
from db.ingest import cells
from db.schema.campus import Course
from db.schema.reviews import ChatGem
from db.schema.standings import CAMPUS, Summary
from db.schema.terms import SEASONS, academic_year, is_whole_year
from handlers.choosing.candidates import LEAST_FIT, Candidates
from handlers.choosing.recommender import catalog_of
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import NUMBERED_TERM, PAGE, YEAR, Year, reported_year
from handlers.core.reply import Reply
from handlers.core.request import Call
from handlers.language.course_names import heading
from handlers.language.filters import FILTERS, query_of, switch
from handlers.language.requests import read_words
from handlers.language.subjects import exact_department
from handlers.language.tokens import Fields
from handlers.views import lists
from handlers.views.figures import course_hours, period_note
from handlers.views.paging import page_buttons, page_of
from handlers.views.phrases import basis_of, gpa_text, joined, other_scales_note, reviews_here
from models.catalog.query import Query

PAGE_SIZE = 10


def _split(context: Context, line: str) -> dict[str, str]:
    """An academic year, such as 2023-24, is an option of its own unless a numbered term has it."""
    year = re.search(r"(?<!\S)(19|20)\d\d[-–/]\d{2,4}(?!\S)", line)
    if not year or re.search(rf"(?i)(?<!\S)(?:{NUMBERED_TERM})(?!\S)", line):
        return {"interests": line}
    return {"interests": line.replace(year[0], ""), "year": year[0]}


def _words(context: Context, text: str) -> Fields:
    """A bare number is a year or a limit on hours, unless a department goes by it."""
    fields = read_words(context, text, prefer_names=True)
    topic = fields["topic"]
    if re.fullmatch(r"(19|20)\d\d", topic):
        return fields | {"topic": "", "phrase": "", "year": int(topic)}
    if re.fullmatch(r"\d{1,2}(\.\d)?", topic) and not exact_department(context, topic):
        return fields | {"topic": "", "phrase": "", "max_hours": cells.hours(topic)}
    return fields


@command(
    "gems",
    "Light, well-liked courses that you can take, best first",
    Option("interests", "In your own words, such as: gen ed, nothing before 11", _words),
    *FILTERS,
    YEAR,
    switch("retired", "Include courses that have not been seen lately"),
    PAGE,
    lists.OFFER,
    split=_split,
)
def gems(
    context: Context,
    year: Year | None = None,
    page: int | None = None,
    offer: str = "",
    **given: Fields,
) -> Reply:
    candidates = Candidates(
        context, _with_past_year(context, query_of(context, given.values()), year), LEAST_FIT
    )
    query, title = candidates.query, joined(["Gems", lists.describe_query(candidates)], ": ")
    if not len(candidates.catalog.by_gem):
        return Reply(
            title, "There are no gems yet: a GEM score needs evaluations, grades or reviews."
        )
    if query.year is not None:  # That year's own hours count, and not the forecast.
        candidates = Candidates(context, replace(query, max_hours=None), LEAST_FIT)
    ranked = _ranked(candidates, query)
    if query.order:
        ranked = candidates.in_order(ranked)
    found, has_more = page_of(ranked[candidates.allowed[ranked]].tolist(), page or 1, PAGE_SIZE)
    shown = lists.entries(candidates, found)
    lines = _lines(candidates, shown, first=((page or 1) - 1) * PAGE_SIZE + 1)
    unlisted = ranked[candidates.unlisted[ranked]][: lists.MOST_UNLISTED]
    hours = candidates.catalog.easy_hours and "Hours are those to expect outside class."
    basis = joined(["GEM pools all terms.", hours])
    if query.year is not None:
        held = holdings(context.answers)
        basis = period_note(bool(held.hours), bool(held.grades))
    arguments = {name: text for name, text in context.call.arguments.items() if name != "offer"}
    here = Call(context.call.command, arguments)
    return Reply(
        title,
        joined(
            [
                joined(candidates.notes),
                lines or _why_none(candidates),
                lists.unlisted_note(candidates, unlisted),
            ],
            "\n\n",
        ),
        footer=joined(
            [shown and basis, other_scales_note(context.answers), lists.left_out_note(candidates)]
        ),
        buttons=[
            *lists.buttons(candidates, shown, offer),
            *page_buttons(here, page or 1, has_more),
        ],
        replaces=page is not None or bool(offer),
        share=here if shown and not query.fits else None,
    )


def best_of_year(context: Context, year: int, most: int) -> str:
    candidates = Candidates(context, Query(year=year, retired=True))
    ranked = _ranked(candidates, candidates.query)
    return _lines(
        candidates, lists.entries(candidates, ranked[candidates.allowed[ranked]][:most].tolist())
    )


def _with_past_year(context: Context, query: Query, year: Year | None) -> Query:
    """A year, or a term that has been reported on, is ranked by its own classes."""
    last_reported = catalog_of(context.answers).last_reported
    if year:
        # "spring" with 2024 is in 2023-24.
        is_late = query.season in SEASONS and query.season != "fall"
        opens_year = year.is_span or not (is_late and calendar_of(context.answers).spans_years)
        query = replace(query, year=year.first if opens_year else year.first - 1)
    elif is_whole_year(query.term) and academic_year(query.term) <= academic_year(last_reported):
        query = replace(query, term=0, year=academic_year(query.term))
    elif 0 < query.term <= last_reported:
        query = replace(query, year=academic_year(query.term))
    if query.year is not None:
        reported_year(context, CAMPUS, query.year)
    return query


def _ranked(candidates: Candidates, query: Query) -> np.ndarray:
    if query.year is None:
        return candidates.catalog.by_gem
    ids = standings.gems(candidates.context.answers, query.year, query.season, query.max_hours)
    return np.array([candidates.ids.positions[course_id] for course_id in ids], int)


def _why_none(candidates: Candidates) -> str:
    if (
        candidates.query.year is None
        and (candidates.allowed & np.isnan(candidates.catalog.gem)).any()
    ):
        recommend = candidates.context.spelled("recommend")
        return f"No reviewed course fits. {recommend} also lists those with no reviews yet."
    return "No reviewed course fits. Loosen a filter, or add retired:yes."


def _lines(candidates: Candidates, shown: Sequence[lists.ListedCourse], first: int = 1) -> str:
    ids, query = [entry.course.course_id for entry in shown], candidates.query
    summaries = standings.summaries(candidates.context.answers, ids, query.year, query.season)
    if query.year is None:  # A course that no longer runs has no hours to expect.
        for course in (
            e.course for e in shown if not e.course.running and e.course.course_id in summaries
        ):
            hours = course_hours(candidates.context.answers, course)
            summary = summaries[course.course_id]
            summaries[course.course_id] = replace(summary, hours=hours.value if hours else None)
    lines = (
        [
            f"{place}. {heading(course)}",
            _figures(candidates.context.answers, course, summaries.get(course.course_id), query),
            lists.rating(candidates, course.course_id),
            *particulars.splitlines(),
        ]
        for place, (course, _, particulars) in enumerate(shown, first)
    )
    return "\n".join(joined(parts, "\n    ") for parts in lines)


def _figures(answers: Answers, course: Course, summary: Summary | None, query: Query) -> str:
    """With no official `summary`, its GEM is from reviews."""
    scale = campus_scale(answers)
    reviewed = reviews.figures(answers, course.course_id) if query.year is None else None
    hours = reviewed and course_hours(answers, course)
    from_reviews = reviewed and joined(
        [
            hours and hours.is_from_reviews and f"{hours.value:.1f} h",
            reviewed.rating is not None and f"{reviewed.rating:.1f} ★",
            reviews_here(max(reviewed.rating_count, reviewed.hours_count)),
        ],
        " · " if summary is None else ", ",
    )
    if summary is None:
        gem = answers.get(ChatGem, course.course_id)
        return joined([gem and f"GEM {gem.gem:.0f}", from_reviews], " · ")
    figures = [
        f"GEM {summary.gem:.0f}",
        summary.hours is not None and f"{summary.hours:.1f} h",
        summary.gpa is not None and f"GPA {gpa_text(summary.gpa, scale)}",
        basis_of(summary),
        not summary.running and "not seen lately",
        from_reviews and f"({from_reviews})",
    ]
    return joined(figures, " · ")
