"""What /gems and /recommend both say: the request as understood, and each course's particulars."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from db.answers import courses as queries
from db.answers import reviews
from db.answers.grades import campus_scale
from db.answers.holdings import calendar_of
from db.output import counted
from db.schema.campus import Course, Standing
from db.schema.keys import handle
from db.schema.quotes import Absence
from db.schema.reviews import FromChat
from db.schema.scales import score_phrase
from db.schema.terms import WHOLE_YEAR, season_name, term_name
from handlers.choosing.candidates import Candidates
from handlers.core.command import Option
from handlers.core.reply import Button
from handlers.core.request import call
from handlers.language.course_names import heading
from handlers.views import meeting_times
from handlers.views.figures import course_gpa, course_hours
from handlers.views.phrases import first_words, gpa_figure, joined, listed
from handlers.views.requirements import Wording, codes_at, courses_at
from models.catalog.eligibility import needs_consent
from models.catalog.rules import all_of, conjuncts
from models.timetable.sections import choices

MOST_UNLISTED = 5
OFFER = Option("offer", "Which buttons", hidden=True)
_FIRST_CARDS = 3
_MOST_NEEDS, _MOST_ALTERNATIVES = 3, 3
_RESTRICTION_WORDS = 8
_ORDERS = {
    "rating": "best rated first",
    "grades": "best grades first",
    "fewest hours": "lightest first",
    "most hours": "heaviest first",
}


class ListedCourse(NamedTuple):
    course: Course
    term: int | None
    particulars: str  # When it meets, and what it needs.


def describe_query(search: Candidates) -> str:
    query, catalog = search.query, search.catalog
    fewest, most = catalog.hours_limits(query)
    term = query.term or (query.is_timed and len(search.terms) == 1 and search.terms[0])
    year = query.year and calendar_of(search.context.answers).year_name(query.year)
    parts = [
        query.topic and f"“{query.topic}”",
        search.like is not None and f"like {codes_at(search.context, [search.like])[0]}",
        search.following and f"after {listed(codes_at(search.context, search.following))}",
        *(f"not “{topic}”" for topic in query.unwanted),
        " or ".join(query.departments),
        query.division,
        query.outside and f"outside {listed(query.outside)}",
        query.requirements and " or ".join(query.requirements),
        {"any": "any level", "intermediate": "upper level"}.get(query.level, query.level),
        query.standing
        and f"{'only ' if query.reserved else ''}for a {query.standing.label} student",
        query.credits is not None and f"{query.credits:g}-credit",
        query.hundreds and f"{query.hundreds}00-level",
        *(f"no {chore}" for chore in query.without),
        query.no_prerequisites and "no course as a prerequisite",
        term_name(term) if term else joined([season_name(query.season), year]),
        *(f"not in {season_name(season)}" for season in query.avoided_seasons),
        meeting_times.describe_window(query.window),
        fewest is not None and f"at least {fewest:g} h a week",
        most is not None and f"up to {most:g} h a week",
        query.high_grades and _good_grades(search),
        query.well_liked and "well liked",
        query.fits and "fitting your plan",
        query.order and _ORDERS[query.order],
    ]
    return joined(parts, ", ")


def _good_grades(search: Candidates) -> str:
    scale = campus_scale(search.context.answers)
    beyond = "better" if scale.is_inverted else "more"
    return f"forecast GPA {gpa_figure(search.catalog.high_gpa, scale)} or {beyond}"


def hours_and_gpa(search: Candidates, position: int) -> list[str]:
    """As on the course's card. A request for high grades goes by the forecast, so that is added."""
    answers, (course,) = search.context.answers, courses_at(search.context, [position])
    hours, gpa = course_hours(answers, course), course_gpa(answers, course)
    figures = [f"{hours.text} outside class"] if hours else []
    if hours and hours.is_from_reviews:
        figures[0] += f" ({hours.basis})"
    if gpa:
        figures.append(gpa.text)
        by_grades = search.query.high_grades or search.query.order == "grades"
        if by_grades and (forecast := search.catalog.gpa[position]) >= 0:
            figures.append(f"forecast {gpa_figure(forecast, campus_scale(answers))}")
    return figures


def entries(search: Candidates, positions: Sequence[int]) -> list[ListedCourse]:
    found = []
    for position, course in zip(positions, courses_at(search.context, positions), strict=True):
        term = search.term_of(position)
        facts = [_when(search, position, term), _needs(search, position, course)]
        evidence = dict.fromkeys(_evidence(search, course, chore) for chore in search.query.without)
        found.append(ListedCourse(course, term, joined([joined(facts, " · "), *evidence], "\n")))
    return found


def _evidence(search: Candidates, course: Course, chore: str) -> str:
    said = search.context.answers.get(Absence, course.course_id, chore)
    source = "the catalog" if said and said.in_catalog else "a comment"
    return f"“{said.quote}” ({joined([source, term_name(said.term)], ', ')})" if said else ""


def _when(search: Candidates, position: int, term: int | None) -> str:
    if search.query.year is not None:
        return ""
    if term is None:
        if search.query.season and search.terms:
            return f"not in the {term_name(search.terms[0])} catalog, which may be partial"
        ran = search.catalog.season_names[search.catalog.seasons[position]].tolist()
        seasons = [season_name(season) for season in ran if season != WHOLE_YEAR]
        return f"has run in {listed(seasons)}" if seasons else ""
    own = choices(queries.meetings(search.context.answers, search.ids.by_position[position], term))
    if search.query.is_timed:
        way = zip(own, search.fitting_sections[term][position], strict=True)
        times = meeting_times.times([choice[index] for choice, index in way])
    else:
        times = meeting_times.summary(own)
    return joined([not search.query.term and term_name(term), times], ", ")


def _needs(search: Candidates, position: int, course: Course) -> str:
    missing = conjuncts(search.progress_after.missing(position))
    say = Wording(search.progress_after, most_choices=_MOST_ALTERNATIVES)
    needs = missing and f"needs {say(all_of(missing[:_MOST_NEEDS]))}"
    needs = f"{needs}; and more" if len(missing) > _MOST_NEEDS else needs
    # Any other restriction is one that they meet, unless they asked to see everything.
    rules = (
        r
        for r in course.restrictions.split("; ")
        if search.query.level == "any" or needs_consent(r)
    )
    return joined([needs, first_words(joined(rules, "; "), _RESTRICTION_WORDS)], " · ")


def buttons(search: Candidates, shown: Sequence[ListedCourse], offer: str = "") -> list[Button]:
    """A long list has a few at first. Its `offer` is then all of the cards, or of the additions."""
    asked = search.query.term or (search.terms[0] if search.query.season and search.terms else 0)
    uses = Counter(each.course.code for each in shown)  # Topics can share a code.
    names = {c.course_id: c.code if uses[c.code] == 1 else heading(c) for c, _, _ in shown}
    cards = [
        Button(name, call("course", course=handle(key)), "Open a card")
        for key, name in names.items()
    ]
    additions = [
        Button(
            f"Add {names[each.course.course_id]}",
            call(
                "plan",
                courses=f"add {handle(each.course.course_id)}",
                term=term_name(each.term or asked),
            ),
            "Add to plan",
        )
        for each in shown
        if each.course.running and search.context.campus.disk_lasts
    ]
    if len(shown) <= _FIRST_CARDS:
        return [*cards, *additions]
    here = replace(search.context.call, shared=False)
    more_cards, add = (
        Button(label, replace(here, arguments={**here.arguments, OFFER.name: kind}))
        for label, kind in (("More cards", "cards"), ("Add to plan", "plan"))
    )
    if offer == "plan" and additions:
        return [*additions, more_cards]
    first = cards if offer else [*cards[:_FIRST_CARDS], more_cards]
    return [*first, add] if additions else first


def rating(search: Candidates, course_id: str) -> str:
    """The figure that a list is sorted by, if that is the rating."""
    answers = search.context.answers
    gem = queries.gem(answers, course_id) if search.query.order == "rating" else None
    if not gem or gem.recommend is None:
        return ""
    if isinstance(gem, FromChat):
        figures = reviews.figures(answers, course_id)
        return f"overall {figures.rating:.1f} out of 5 in reviews here" if figures else ""
    scale = queries.scales_of(answers, course_id)["recommend"]
    return f"{score_phrase('recommend', gem.recommend, scale)} over all terms"


def unlisted_note(search: Candidates, best: Iterable[int]) -> str:
    """`best` are the first few of the search's `unlisted`."""
    names = codes_at(search.context, best)
    if not names:
        return ""
    if others := np.count_nonzero(search.unlisted) - len(names):
        names.append(f"{others:,} more")
    return (
        f"The {term_name(search.query.term)} catalog may be partial. It lacks these, which usually "
        f"run then: {listed(names)}."
    )


def left_out_note(search: Candidates) -> str:
    count = int((search.wanted & ~search.takeable).sum())
    if not count:
        return ""
    has_profile = search.progress.standing != Standing.UNDERGRADUATE
    profile = not has_profile and f"{search.context.spelled('coursebot profile')} sets your year."
    kinds = "graduate, restricted or individual course"
    return joined([f"Left out: {counted(count, kinds)}; level:any shows them.", profile])
