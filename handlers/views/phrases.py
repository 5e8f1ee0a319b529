"""Figures in words, the same way in every reply."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress

from db.answers.grades import PooledGrades, classes_on_earlier_scales, courses_on_other_scales
from db.answers.store import Answers
from db.output import counted
from db.schema.analytics import (
    Polarity,
)
from db.schema.campus import Course, Department
from db.schema.recommender import CourseStars
from db.schema.reviews import FromChat
from db.schema.scales import (
    FOUR_POINT,
    SCORES,
    Scale,
    gpa_out_of,
    gpa_range,
    out_of,
    own_gpa,
    score_phrase,
    shown,
)
from db.schema.standings import Pooled, ScopeYear, Summary
from db.schema.terms import SEASON, is_whole_year, term_name, term_span, unpack
from handlers.core.reply import Table

UNKNOWN = "–"
# A forecast's interval that is wider than this does not help anyone choose.
_MAX_HOURS_RATIO = 2.5  # Of its ends.
_MAX_GPA_WIDTH = 1.0  # As stored: one letter.
_ROUGH = "a rough guess"


def figure(value: float | None, digits: int = 1) -> str:
    return UNKNOWN if value is None else f"{value:z.{digits}f}"


def joined(parts: Iterable[object], separator: str = " ") -> str:
    """The parts that are there."""
    return separator.join(map(str, filter(None, parts)))


def listed(items: Sequence[str], most: int = 6) -> str:
    comma = "; " if any("," in item for item in items) else ", "  # For "Rook, Ana".
    named = [*items[:most], f"{len(items) - most} more"] if len(items) > most else list(items)
    return joined([comma.join(named[:-1]), *named[-1:]], " and ")


def short_term(term: int) -> str:
    """ "Sp 24", "S1 24" or "S1 23–24", for a table on a phone."""
    if not term or is_whole_year(term):
        return term_name(term) or UNKNOWN
    _, kind, number, _ = unpack(term)
    name = term_name(term)
    part = name[:2] if kind == SEASON else f"{name[0]}{number}"
    return f"{part} {name.split()[-1][2:]}"


def response_basis(responses: float | None, first: int | None, last: int | None) -> str:
    """What an average rests on: "189 responses, Spring 2022"."""
    count = counted(responses, "response") if responses else "responses not counted"
    return joined([count, term_span(first, last)], ", ")


def reviews_here(count: int) -> str:
    """What a figure rests on, if that is reviews written in chat."""
    return f"{counted(count, 'review')} here"


def basis_of(pooled: Pooled | Summary) -> str:
    """Its responses; or its grades, where nobody was surveyed."""
    if pooled.graded and not pooled.responded:
        span = term_span(pooled.first_term, pooled.last_term)
        return joined([counted(pooled.graded, "grade"), span], ", ")
    return response_basis(pooled.responded, pooled.first_term, pooled.last_term)


def score(value: float | None, scale: Scale) -> str:
    return UNKNOWN if value is None else shown(value, scale)


def scores(figures: Pooled, scales: Mapping[str, Scale]) -> list[str]:
    """ "overall 4.20", "93% recommend". Those on one scale name it once, at the end."""
    known = {name: value for name in SCORES if (value := getattr(figures, name)) is not None}
    phrases = [score_phrase(name, value, scales[name]) for name, value in known.items()]
    if len({scales[name] for name in known}) == 1:
        ending = out_of(scales[next(iter(known))])
        phrases[:-1] = (phrase.removesuffix(ending) for phrase in phrases[:-1])
    return phrases


def not_applied(conditions: Sequence[str]) -> str:
    quoted = ", ".join(f"“{condition}”" for condition in conditions)
    return f"Not applied: {quoted}." if conditions else ""


def percent(share: float | None) -> str:
    return UNKNOWN if share is None else f"{share:.0%}"


def likely(low: float | None, high: float | None, digits: int = 1) -> str:
    return f"likely between {figure(low, digits)} and {figure(high, digits)}"


def is_too_wide(low_hours: float, high_hours: float) -> bool:
    return high_hours > _MAX_HOURS_RATIO * low_hours


def likely_hours(low: float, high: float, digits: int = 1) -> str:
    return _ROUGH if is_too_wide(low, high) else likely(low, high, digits)


def hours_forecast(median: float, low: float, high: float) -> str:
    return f"about {median:.1f} h a week, {likely_hours(low, high)}"


def first_words(text: str, most: int) -> str:
    words = text.split()
    is_cut = 0 < most < len(words)
    return " ".join(words[:most]).rstrip(",;:.") + "…" if is_cut else " ".join(words[:most])


def gpa_figure(stored: float | None, scale: Scale) -> str:
    return UNKNOWN if stored is None else figure(own_gpa(stored, scale), 2)


def gpa_text(stored: float, scale: Scale) -> str:
    """ "3.32", "7.85 out of 10" or "1.85 (1 is best)"."""
    return gpa_figure(stored, scale) + gpa_out_of(scale)


def gpa_forecast(median: float, low: float, high: float, scale: Scale) -> str:
    least, most = sorted(own_gpa(end, scale) for end in (low, high))
    interval = _ROUGH if high - low > _MAX_GPA_WIDTH else likely(least, most, 2)
    return f"GPA about {gpa_text(median, scale)}, {interval}"


def gpa_axis(scale: Scale) -> str:
    return f"GPA{gpa_out_of(scale)}"


def gpa_column(gpas: Sequence[tuple[float | None, Scale]]) -> tuple[list[str], str]:
    """A table's cells, and a note on their scale. Where scales differ, each cell names its own."""
    scales = {scale for gpa, scale in gpas if gpa is not None}
    if len(scales) > 1:
        cells = [
            UNKNOWN if gpa is None else f"{gpa_figure(gpa, scale)} ({gpa_range(scale)})"
            for gpa, scale in gpas
        ]
        return cells, "These GPAs are on different scales, given from worst to best."
    note = joined(gpa_note(scale) for scale in scales)
    return [gpa_figure(gpa, scale) for gpa, scale in gpas], note


def gpa_note(scale: Scale) -> str:
    """For under a table of bare GPAs."""
    if scale == FOUR_POINT:
        return ""
    return f"GPA runs from {scale.worst:g} (worst) to {scale.best:g} (best)."


def grade_figures(grades: PooledGrades, dated: bool = True, names_scale: bool = True) -> str:
    scale = grades.scale
    kind, one = ("letter grades", "letter") if scale == FOUR_POINT else ("grades", "grade")
    no_gpa = f"No {kind}" if grades.graded == 0 else f"Too few {kind} to show"
    # The basis is in brackets, so an inverted scale is not.
    ending = f" where {scale.best:g} is best" if scale.is_inverted else gpa_out_of(scale)
    gpa = f"GPA {gpa_figure(grades.gpa, scale)}{ending if names_scale else ''}"
    figures = [
        no_gpa if grades.gpa is None else gpa,
        grades.a_share is not None and f"{percent(grades.a_share)} A's",
        grades.withdrawn_share is not None and f"{percent(grades.withdrawn_share)} withdrew",
    ]
    basis = [
        dated and term_span(grades.first_term, grades.last_term),
        grades.graded and counted(grades.graded, "grade"),
        grades.passed and f"{_passes(grades)} passed without a {one}",
        grades.withdrawn and counted(grades.withdrawn, "withdrawal"),
    ]
    return joined([joined(figures, ", "), any(basis) and f"({joined(basis, ', ')})"])


def _passes(grades: PooledGrades) -> str:
    passed = grades.passed or 0
    return f"{passed:,} of {passed + grades.failed:,}" if grades.failed else f"{passed:,}"


def other_scales_note(answers: Answers) -> str:
    """For a reply that averages or ranks many courses' grades."""
    others = courses_on_other_scales(answers)
    if not others:
        return ""
    return f"GPA and GEM leave out the grades of {counted(others, 'course')} on another scale."


def earlier_scales_note(answers: Answers, course_id: str) -> str:
    classes = classes_on_earlier_scales(answers, course_id)
    return f"Left out: {counted(classes, 'class')} graded on an earlier scale." if classes else ""


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Table | None:
    """Without the columns of which nothing is known."""
    kept = [
        index == 0 or any(row[index] != UNKNOWN for row in rows) for index in range(len(header))
    ]
    narrowed = [tuple(compress(row, kept)) for row in rows]
    return Table(tuple(compress(header, kept)), narrowed) if rows else None


def mood(posterior: Polarity, subject: Course | Department) -> str:
    """How comments compare with the level above. A difference is stated only if it is clear."""
    if not posterior.compared_with:
        where = " in reviews here" if isinstance(posterior, FromChat) else ""
        return f"There are no comments on other courses{where} to compare with."
    names = {"department": subject.department, "division": subject.division}
    parent = names.get(posterior.compared_with) or "this catalog"
    if not posterior.comments and not posterior.summarised:
        return f"There are no comments to go on, so this is only what is usual in {parent}."
    if posterior.shift_high < 0:
        return f"Comments are clearly less positive than is usual in {parent}."
    if posterior.shift_low > 0:
        return f"Comments are clearly more positive than is usual in {parent}."
    return f"Comments show no detectable difference from what is usual in {parent}."


def polarity_figures(posterior: Polarity) -> str:
    where = " in reviews here" if isinstance(posterior, FromChat) else ""
    evidence = joined(
        [
            posterior.comments and counted(posterior.comments, "comment") + where,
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


def averages(summary: ScopeYear, scales: Mapping[str, Scale], gpa_scale: Scale) -> str:
    """A department's or a division's year in a line."""
    figures = [
        summary.hours is not None and f"{summary.hours:.1f} h a week",
        *scores(summary, scales),
        summary.gpa is not None and f"GPA {gpa_text(summary.gpa, gpa_scale)}",
        summary.gem is not None and f"GEM {summary.gem:.0f}",
    ]
    basis = basis_of(summary)
    classes = counted(summary.classes, "class")
    return f"On average {joined(figures, ', ') or 'unknown'} ({classes}, {basis})."


def star_figures(stars: CourseStars) -> str:
    if stars.stars is not None:
        return f"{stars.stars:.1f} stars from {counted(stars.ratings, 'rating')}."
    return f"{counted(stars.enrolments, 'enrolment')}; too few ratings to show stars."


def duration(seconds: float) -> str:
    minutes = max(seconds, 0) / 60
    if minutes < 90:
        return f"{minutes:.0f} min"
    return f"{minutes / 60:.0f} h" if minutes < 48 * 60 else f"{minutes / (24 * 60):.0f} days"
