"""The few lines that describe a course, on its card and beside other courses."""

from dataclasses import dataclass
from functools import cached_property

from db.answers import courses, grades, reviews, teams
from db.answers.courses import scales_of
from db.answers.grades import PooledGrades, Selection
from db.answers.holdings import holdings
from db.answers.store import Answers
from db.schema.analytics import Gem, Polarity, Workload
from db.schema.campus import Course
from db.schema.recommender import CourseStars
from db.schema.reviews import ChatGem, FromChat, Reviewed
from db.schema.standings import CourseTerm, Peers
from db.schema.terms import term_name
from handlers.choosing.default_term import is_open, is_over
from handlers.core.context import Context
from handlers.views import figures, phrases
from handlers.views.meeting_times import summary
from handlers.views.phrases import joined, listed
from handlers.views.requirements import Requirements
from handlers.views.reviews import review_figures
from handlers.views.small_classes import has_polarity
from models.catalog.rules import takes
from models.timetable.sections import choices

_MOST_NAMES = 3
_LIGHT_AND_LIKED = "Higher is lighter and better liked."
_HIGH_RATING = 4.0  # As stored, from 1 to 5.


@dataclass(frozen=True)
class Card:
    """Of the course's latest full term, unless another `term` is asked for."""

    context: Context
    course: Course
    term: int | None = None

    @property
    def answers(self) -> Answers:
        return self.context.answers

    @cached_property
    def evaluated(self) -> list[CourseTerm]:
        return courses.terms(self.answers, self.course.course_id)

    @cached_property
    def graded(self) -> list[PooledGrades]:
        return grades.by_term(self.answers, Selection(self.course.course_id))

    @cached_property
    def known_terms(self) -> set[int]:
        return {row.term for row in self.evaluated} | {row.last_term for row in self.graded}

    @cached_property
    def report(self) -> CourseTerm | None:
        return min(self.evaluated, key=lambda row: (row.term != self.term, row.short), default=None)

    @cached_property
    def grades(self) -> PooledGrades | None:
        """Over all terms, unless the one asked for has grades."""
        is_graded = any(row.last_term == self.term for row in self.graded)
        return figures.course_grades(self.answers, self.course, self.term if is_graded else None)

    @cached_property
    def requirements(self) -> Requirements:
        return Requirements.of(self.context, self.course)

    @property
    def has_path(self) -> bool:
        needs = self.requirements
        return bool(takes(needs.rule) or needs.progress.catalog.opened_by(needs.position))

    @cached_property
    def gem(self) -> Gem | None:
        return courses.gem(self.answers, self.course.course_id)

    @cached_property
    def reviewed(self) -> Reviewed | None:
        return reviews.figures(self.answers, self.course.course_id)

    @cached_property
    def polarity(self) -> Polarity | None:
        found = courses.polarity(self.answers, "course", self.course.course_id)
        return found if found and has_polarity(self.context, self.course, found) else None

    @cached_property
    def forecast(self) -> Workload | None:
        return courses.workload(self.answers, self.course.course_id) if self.is_ahead else None

    @property
    def is_ahead(self) -> bool:
        """False for a past term, or a course that no longer runs."""
        return self.course.running and self.term not in self.known_terms

    @property
    def _reported_term(self) -> int | None:
        """The term asked for, if it was evaluated."""
        return self.term if self.report and self.report.term == self.term else None

    @cached_property
    def hours_report(self) -> CourseTerm | None:
        return figures.hours_report(self.evaluated, self._reported_term)

    @cached_property
    def hours(self) -> figures.Hours | None:
        return figures.course_hours(self.answers, self.course, self._reported_term)

    @property
    def taught_in(self) -> int | None:
        if self.term in self.known_terms:
            return self.term
        shown = [(not self.report.short, self.report.term)] if self.report else []
        shown += [(not row.short, row.last_term) for row in self.graded]
        return max(shown)[1] if shown else courses.last_taught(self.answers, self.course.course_id)

    def verdict(self) -> str:
        if not self.hours:
            if not self.is_ahead or not (gpa := figures.course_gpa(self.answers, self.course)):
                return ""
            return f"Its classes average a GPA of {phrases.gpa_text(gpa.value, gpa.scale)}."
        about = self.hours.text.capitalize()
        peers = self.hours.is_forecast and self.answers.get(Peers, self.course.course_id)
        if not peers:
            return f"{about}."
        word, share = max(
            ("heavier", peers.heavier_than), ("lighter", peers.lighter_than), key=lambda p: p[1]
        )
        tenths = min(9, int(share * 10))
        rank = f"{word} than {tenths} in 10" if tenths > 5 else "typical of"
        return f"{about}, {rank} {self.course.department} courses."

    def rows(self) -> dict[str, str]:
        """The card's rows by label, without those of which nothing is known."""
        looks_back = self.term in self.known_terms
        is_named = not looks_back and teams.coming_instructors(self.answers, self.course.course_id)
        rows = {
            "Hours": self._hours(),
            "Ratings": self._ratings(),
            "Grades": self.grades and f"{phrases.grade_figures(self.grades)}.",
            "Reviews": review_figures(self.reviewed),
            "GEM": self._gem(),
            "Mood": self._mood(),
            "Last listed" if is_over(self._listed_term) else "Next": not looks_back
            and self._listing(),
            "Taught by": not is_named and self._teachers(),
        }
        return {name: str(text) for name, text in rows.items() if text}

    def _gem(self) -> str:
        if isinstance(self.gem, ChatGem):
            return f"{self.gem.gem:.0f} of 100, from reviews here. {_LIGHT_AND_LIKED}"
        return f"{self.gem.gem:.0f} of 100. {gem_scale(self.answers)}" if self.gem else ""

    def _mood(self) -> str:
        """Left out if it is low beside a high rating, which is the better guide of the two."""
        polarity, report = self.polarity, self.report
        if not polarity or not (polarity.comments or polarity.summarised):
            return ""
        rating = max(report.rating or 0, report.recommend or 0) if report else 0
        if isinstance(polarity, FromChat):
            return (
                polarity.compared_with and f"In reviews here: {phrases.mood(polarity, self.course)}"
            )
        if polarity.shift_high < 0 and rating >= _HIGH_RATING:
            return ""
        return phrases.mood(polarity, self.course)

    def _hours(self) -> str:
        last = self.hours_report
        if not last or last.hours is None:
            return ""
        reported = f"{last.hours:.1f} reported ({figures.report_basis(last)})."
        is_apart = self.hours and phrases.figure(self.hours.value) != phrases.figure(last.hours)
        apart = (row for row in self.evaluated if row.short and row.hours is not None)
        short = None if last.short or self.term else next(apart, None)
        return joined(
            [
                reported,
                is_apart and figures.WHY_HOURS_DIFFER,
                short and f"{term_name(short.term)}, a short term: {short.hours:.1f}.",
            ]
        )

    def _ratings(self) -> str:
        stars = self.answers.get(CourseStars, self.course.course_id)
        lines = [stars and phrases.star_figures(stars)]
        scales = scales_of(self.answers, self.course.course_id)
        if self.report and (scores := phrases.scores(self.report, scales)):
            basis = (
                self.report is not self.hours_report and f" ({figures.report_basis(self.report)})"
            )
            lines.insert(0, f"{', '.join(scores).capitalize()}{basis or ''}.")
        return joined(lines)

    @cached_property
    def _outlooks(self) -> list[teams.TeamOutlook]:
        return teams.coming(self.answers, self.course.course_id)

    @cached_property
    def _listed_terms(self) -> list[int]:
        """Those that are open, the nearest first; or else those that are past, the last first."""
        terms = [team.term for team in self._outlooks]
        coming = [term for term in terms if term == self.term or is_open(term)]
        past = sorted(self._outlooks, key=lambda team: (team.short, -team.term))
        return list(dict.fromkeys(coming or [team.term for team in past]))

    @property
    def _listed_term(self) -> int:
        """A catalog with no term is taken to be current."""
        return self.term if self.term in self._listed_terms else next(iter(self._listed_terms), 0)

    def _listing(self) -> str:
        """Who teaches it in that term, and when."""
        outlooks, offered, term = self._outlooks, self._listed_terms, self._listed_term
        meetings = courses.meetings(self.answers, self.course.course_id, term)
        people = [
            name for row in outlooks if row.term == term for name in row.instructors.split("; ")
        ]
        who = listed([*filter(None, dict.fromkeys(people))], _MOST_NAMES)
        others = [term_name(each) for each in offered if each != term]
        line = joined([term_name(term), joined([who, summary(choices(meetings))], "; ")], ": ")
        return joined([f"{line}.", others and f"Also {listed(others, 2)}."]) if meetings else ""

    def _teachers(self) -> str:
        if (term := self.taught_in) is None:
            return ""
        names = [
            teacher.name for teacher in courses.teachers(self.answers, self.course.course_id, term)
        ]
        when = names and term and f"({term_name(term)})"
        return joined([listed([*dict.fromkeys(names)], _MOST_NAMES), when])


def gem_scale(answers: Answers) -> str:
    held = holdings(answers)
    if held.hours or (held.reviews and not held.grades):
        return _LIGHT_AND_LIKED
    if held.grades and not held.evaluations:
        is_inverted = grades.campus_scale(answers).is_inverted
        return f"Higher means {'better' if is_inverted else 'higher'} grades."
    return "Higher is better liked."
