"""The courses that pass a query and that this student can take, with notes on what was applied."""

from dataclasses import replace
from functools import cached_property
from itertools import chain

import numpy as np

from db.answers.grades import campus_scale
from db.answers.holdings import calendar_of, holdings
from db.errors import UserError
from db.schema.campus import Level
from db.schema.terms import SEASONS, season_name, season_of, term_name
from handlers.choosing import default_term
from handlers.choosing.plans import Plan
from handlers.choosing.recommender import (
    course_ids,
    credits_of,
    progress_of,
    schedule_of,
)
from handlers.choosing.saved_plans import busy_times, saved_plan
from handlers.choosing.search import is_about, similarity_to, topic_relevance
from handlers.core.context import Context
from handlers.views.phrases import listed, not_applied
from models.catalog.progress import Progress
from models.catalog.query import Query
from models.timetable.planner import Planner
from models.timetable.window import ANY_TIME, TimeWindow, within_all

LEAST_FIT = 0.3  # To a topic, in a list that is sorted by something else.
_ONLY_SIMILAR = 0.5  # The most relevance of a course that is like another, but does not follow it.


class Candidates:
    def __init__(self, context: Context, query: Query, min_relevance: float = 0) -> None:
        """`min_relevance` is for a list that is not sorted by relevance."""
        self.context, self.query, self._min_relevance = context, query, min_relevance
        self.ids = course_ids(context.answers)
        self.progress = progress_of(context)
        self.catalog = self.progress.catalog
        self.notes: list[str] = []
        if query.unapplied:
            self.notes.append(f"{not_applied(query.unapplied)} I can't filter by that.")
        self._check_chores()
        self._check_effort()
        self._check_term()
        self._check_times()

    @cached_property
    def like(self) -> int | None:
        return self.ids.positions[self.query.like] if self.query.like else None

    @cached_property
    def following(self) -> list[int]:
        return [self.ids.positions[course_id] for course_id in self.query.following]

    @cached_property
    def progress_after(self) -> Progress:
        """As it will be once the courses that they ask to go on from are taken."""
        return self.progress.having(self.following)

    @cached_property
    def relevance(self) -> np.ndarray | None:
        """Of each course to the topic and the example. None if there is neither."""
        parts = []
        if self.query.topic:
            parts.append(topic_relevance(self.context, self.query.phrase or self.query.topic))
        if self.like is not None:
            parts.append(similarity_to(self.context, self.like))
        if self.following:
            parts.append(np.mean([*map(self._next_steps, self.following)], axis=0))
        return np.prod(parts, axis=0) ** (1 / len(parts)) if parts else None

    @cached_property
    def terms(self) -> list[int]:
        """The terms whose catalogs are searched, the likeliest first."""
        query, known = self.query, self.catalog.terms.tolist()
        if query.term:
            return [query.term] if query.term in known else []
        planned = [term for term in self._planned_terms if term in known]
        if query.season:
            every = default_term.by_likelihood(self.context, known)
            return [term for term in [*planned, *every] if season_of(term) == query.season][:1]
        likeliest = (query.fits and planned) or default_term.coming_terms(self.context)
        allowed = [term for term in likeliest if season_of(term) not in query.avoided_seasons]
        return allowed[:1] if query.fits else allowed

    @cached_property
    def plan(self) -> Plan | None:
        if not self.query.fits or not self.terms:
            return None
        saved = saved_plan(self.context, self.terms[0])
        return saved if saved.courses else None

    @cached_property
    def wanted(self) -> np.ndarray:
        """The courses that pass the query, whoever may take them and whatever term lists them."""
        query, catalog = self.query, self.catalog
        wanted = catalog.matching(query)
        if query.season and query.year is None:
            wanted &= catalog.in_season(query.season) | self._is_listed
        if query.avoided_seasons:
            wanted &= self._runs_in_another_season
        if query.credits is not None:
            wanted &= [query.credits in own for own in credits_of(self.context.answers)]
        for topic in query.unwanted:
            wanted &= ~is_about(self.context, topic)
        if self.relevance is not None:
            wanted &= self.relevance > self._min_relevance
        if query.is_timed:
            timed = np.zeros_like(wanted)
            timed[[*chain(*self.fitting_sections.values())]] = True
            wanted &= timed
        return wanted

    @cached_property
    def takeable(self) -> np.ndarray:
        query = self.query
        if self.like is not None and self.catalog.level[self.like] == Level.GRADUATE:
            query = replace(query, level=query.level or "graduate")
        return self.catalog.open_for(query.standing or self.progress.standing, query)

    @property
    def allowed(self) -> np.ndarray:
        return self._suitable & self._is_listed if self._is_limited_to_term else self._suitable

    @property
    def unlisted(self) -> np.ndarray:
        """Catalogs are partial. These usually run in that term's season, and would pass."""
        return self._suitable & ~self._is_listed & self._is_limited_to_term

    @cached_property
    def fitting_sections(self) -> dict[int, dict[int, list[int]]]:
        """By term and course: a section from each choice, such that all are at allowed times."""
        if not self.query.is_timed:
            return {}
        planner = self.plan.planner if self.plan else Planner({})
        answers, window = self.context.answers, self.query.window
        if self.query.fits:
            own = self.plan.window if self.plan else ANY_TIME
            window = within_all([window, own, self._busy])
        return {term: schedule_of(answers, term).fitting(window, planner) for term in self.terms}

    def term_of(self, course: int) -> int | None:
        """The catalog in which it passes, if it is in any."""
        if self.query.is_timed:
            return next(term for term, found in self.fitting_sections.items() if course in found)
        planned = [term for term in self._planned_terms if term in self.terms]
        return next((t for t in [*planned, *self.terms] if self.catalog.listed_in(t)[course]), None)

    def in_order(self, courses: np.ndarray) -> np.ndarray:
        """As the query asks. One whose figure is unknown has no place."""
        catalog = self.catalog
        figures = {
            "rating": -catalog.praise_score,
            "grades": -catalog.gpa,
            "fewest hours": catalog.hours,
            "most hours": -catalog.hours,
        }[self.query.order]
        known = courses[~np.isnan(figures[courses])]
        return known[np.argsort(figures[known], kind="stable")]

    def _next_steps(self, course: int) -> np.ndarray:
        """Courses that build on this one come first, and then others like it."""
        later, earlier = self.catalog.follows.T
        steps = similarity_to(self.context, course)
        steps = _ONLY_SIMILAR * steps / (steps.max() or 1)
        steps[np.unique(later[earlier == course])] += 1 - _ONLY_SIMILAR
        return steps

    @cached_property
    def _runs_in_another_season(self) -> np.ndarray:
        catalog = self.catalog
        others = ~np.isin(catalog.season_names, self.query.avoided_seasons)
        listed_then = [catalog.listed_in(term) for term in self.terms if term]
        return np.any([catalog.seasons[:, others].any(axis=1), *listed_then], axis=0)

    @cached_property
    def _busy(self) -> TimeWindow:
        return busy_times(self.context)

    @cached_property
    def _planned_terms(self) -> list[int]:
        return default_term.planned_terms(self.context)

    @cached_property
    def _suitable(self) -> np.ndarray:
        suitable = self.wanted & self.takeable
        if self.query.level != "any" and self.query.year is None:
            suitable &= ~self.progress.ruled_out
            # Someone who asks for an introduction, or must meet a requirement, still wants one.
            if self.query.level != "introductory" and not self.query.requirements:
                suitable &= ~self.progress.outgrown
        if self.following:
            suitable &= ~self.progress_after.ruled_out & ~self.progress_after.outgrown
        if self.plan:
            suitable[[self.ids.positions[course.course_id] for course in self.plan.courses]] = False
        return suitable

    @property
    def _is_limited_to_term(self) -> bool:
        return bool(self.query.term and self.terms) and self.query.year is None

    @cached_property
    def _is_listed(self) -> np.ndarray:
        """Whether each course is in the catalog of the term asked for."""
        if self._is_limited_to_term:
            return self.catalog.listed_in(self.query.term)
        return np.zeros_like(self.catalog.running)

    def _drop(self, reason: str, **fields: object) -> None:
        self.query = replace(self.query, **fields)  # type: ignore[arg-type]
        self.notes.append(f"Not applied: {reason}.")
        vars(self).pop("terms", None)

    def _check_chores(self) -> None:
        known = self.catalog.names("without")
        if unknown := [chore for chore in self.query.without if chore not in known]:
            quoted = listed([f"“no {chore}”" for chore in unknown])
            kept = tuple(chore for chore in self.query.without if chore in known)
            self._drop(
                f"{quoted}. I can't tell, as no catalog or comment says it of any course",
                without=kept,
            )
        if self.query.without:
            self.notes.append("Only courses whose catalog entry or comments say so are listed.")

    def _check_effort(self) -> None:
        """Where the campus has only hours or only grades, one stands in for the other."""
        query, catalog = self.query, self.catalog
        if query.high_grades and catalog.high_gpa is None:
            self._drop("high grades, as the data has no grades", high_grades=False, easy=True)
        if query.well_liked and np.isnan(catalog.praise_score).all():
            self._drop("ratings, as the data has none", well_liked=False)
        if query.order == "rating" and np.isnan(catalog.praise_score).all():
            self._drop("the order by rating, as the data has none", order="")
        if query.order == "grades" and catalog.high_gpa is None:
            self._drop("the order by grades, as the data has none", order="")
        if query.credits is not None and not any(credits_of(self.context.answers)):
            self._drop("credits, as no catalog gives any", credits=None)
        if catalog.easy_hours is not None:
            return
        if self.query.order.endswith("hours"):
            is_easy = query.order == "fewest hours"
            self.query = replace(self.query, order="", easy=is_easy, hard=not is_easy)
        query = self.query
        if query.easy and catalog.high_gpa is not None:
            query = self.query = replace(query, easy=False, high_grades=True)
            good = "good" if campus_scale(self.context.answers).is_inverted else "high"
            some = "few" if holdings(self.context.answers).reviews else "no"
            self.notes.append(f"The data has {some} hours, so “easy” is read as {good} grades.")
        if query.easy or query.hard or query.max_hours is not None or query.min_hours is not None:
            no_hours = {"easy": False, "hard": False, "max_hours": None, "min_hours": None}
            self._drop("the workload, as the data has no hours", **no_hours)

    def _check_term(self) -> None:
        query, calendar = self.query, calendar_of(self.context.answers)
        avoided = {season: calendar.season_meant(season) for season in query.avoided_seasons}
        query = self.query = replace(query, avoided_seasons=tuple(filter(None, avoided.values())))
        if unknown := [season_name(season) for season, own in avoided.items() if not own]:
            self._drop(f"leaving out {listed(unknown)}, as the data has no such term")
        if not (asked := season_of(query.term) or query.season):
            return
        self.query = replace(query, season=(season := calendar.season_meant(asked)))
        if not calendar.seasons:
            self._drop("the term, as the data names no terms", term=0)
        elif not season:
            own = listed([season_name(each) for each in calendar.seasons])
            self._drop(f"{season_name(asked)}, as the terms here are {own}", term=0)
        elif query.term and not self.terms and query.year is None:
            usual = f"the {season}" if season in SEASONS else season_name(season)
            self.notes.append(
                f"No catalog for {term_name(query.term)} has been added, so these are courses that "
                f"usually run in {usual}."
            )

    def _check_times(self) -> None:
        if self.query.fits and self._busy != ANY_TIME and self.catalog.has_times:
            self.notes.append("These avoid your busy times.")
        if self.query.fits and not self.plan and self._busy == ANY_TIME:
            none = "none for that term" if self.query.season else "none"
            plan = self.context.spelled("plan")
            self._drop(f"fitting your plan, as you have {none}. Make one with {plan}", fits=False)
        if self.query.is_timed and not self.catalog.has_times:
            self._drop("days and times, as no catalog gives any", window=ANY_TIME, fits=False)
        if self.query.is_timed:
            self.notes.append("Courses whose times are unknown are left out.")
        if self.query.fits and self.plan:
            if not self.plan.planner.has_room():
                plan = self.context.spelled("plan")
                raise UserError(f"No timetable fits your plan as it is. See why with {plan}.")
            if untimed := [course.code for course in self.plan.untimed]:
                self.notes.append(f"Times of {listed(untimed)} are unknown, so may yet clash.")
