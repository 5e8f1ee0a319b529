"""Figures in words, the same way in every reply."""

from collections.abc import Iterable, Sequence

from db.schema.analytics import (
    Polarity,
)
from db.schema.campus import Meeting
from db.schema.recommender import CourseStars
from db.schema.standings import ScopeYear
from db.schema.terms import term_name, term_span

UNKNOWN = "–"


def figure(value: float | None, digits: int = 1) -> str:
    return UNKNOWN if value is None else f"{value:z.{digits}f}"


def counted(number: float, noun: str) -> str:
    plural = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,.0f} {noun}{plural}"


def joined(parts: Iterable[object], separator: str = " ") -> str:
    """The parts that are there."""
    return separator.join(str(part) for part in parts if part)


def listed(items: Sequence[str], most: int = 6) -> str:
    shown = [*items[:most], f"{len(items) - most} more"] if len(items) > most else list(items)
    return joined([", ".join(shown[:-1]), *shown[-1:]], " and ")


def short_term(term: int) -> str:
    """ "Sp 24", for a table on a phone."""
    name = term_name(term)
    return f"{name[:2]} {name[-2:]}" if name else UNKNOWN


def resting_on(responses: float | None, first: int | None, last: int | None) -> str:
    """What an average rests on: "189 responses, Spring 2022"."""
    count = counted(responses, "response") if responses else "responses not counted"
    return joined([count, term_span(first, last)], ", ")


def clock(minutes: float) -> str:
    hour, minute = divmod(int(minutes), 60)
    return f"{(hour - 1) % 12 + 1}:{minute:02}{'am' if hour < 12 else 'pm'}"


def meeting(row: Meeting) -> str:
    times = "–".join(clock(time) for time in (row.start, row.end) if time is not None)
    return joined([row.days, times or "time unknown"], " " if times else ", ")


def mood(posterior: Polarity, parent: str) -> str:
    """How comments compare with the level above. A difference is stated only if it is clear."""
    if not posterior.comments and not posterior.summarised:
        return f"There are no comments to go on, so this is only what is usual in {parent}."
    if posterior.shift_high < 0:
        return f"Comments are clearly less positive than is usual in {parent}."
    if posterior.shift_low > 0:
        return f"Comments are clearly more positive than is usual in {parent}."
    return f"Comments show no detectable difference from what is usual in {parent}."


def polarity_figures(posterior: Polarity) -> str:
    evidence = joined(
        [
            posterior.comments and counted(posterior.comments, "comment"),
            posterior.summarised and f"the summaries of {counted(posterior.summarised, 'class')}",
        ],
        " and ",
    )
    basis = joined(
        [evidence, evidence and term_span(posterior.first_term, posterior.last_term)], ", "
    )
    estimate = (
        f"{posterior.mean:z.2f}, likely between {posterior.low:z.2f} and {posterior.high:z.2f}"
    )
    return f"{estimate} ({basis or 'no comments of its own'})"


def averages(summary: ScopeYear) -> str:
    """A department's or a division's year in a line."""
    figures = [
        summary.hours is not None and f"{summary.hours:.1f} h a week",
        summary.recommend is not None and f"recommend {summary.recommend:.2f}",
        summary.rating is not None and f"overall {summary.rating:.2f}",
        summary.instructor_rating is not None and f"instructors {summary.instructor_rating:.2f}",
        summary.gem is not None and f"GEM {summary.gem:.0f}",
    ]
    basis = resting_on(summary.responded, summary.first_term, summary.last_term)
    classes = counted(summary.classes, "class")
    return f"On average {joined(figures, ', ') or 'unknown'} ({classes}, {basis})."


def star_figures(stars: CourseStars) -> str:
    if stars.stars is not None:
        return f"{stars.stars:.1f} stars from {counted(stars.ratings, 'rating')}."
    return f"{counted(stars.enrolments, 'enrolment')}; too few ratings to show stars."
