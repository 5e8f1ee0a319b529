"""Any campus's evaluations: a row for each class, or for each student's response."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter
from statistics import fmean, median

from db.ingest import cells
from db.ingest.batches import Batch
from db.ingest.columns import Match, like
from db.ingest.fields import classes, counts, grading, letters, reviews, scores, times
from db.ingest.formats import catalog
from db.ingest.formats.grades import GRADE
from db.ingest.preview import quoted
from db.ingest.tables import SourceTable, TableFormat, Values
from db.schema.records import COUNT_OF, Comment, Record, Report
from db.schema.scales import SCORES
from db.settings import Settings

FIGURES = tuple(COUNT_OF)
_CLASS = ("codes", "title", "term", "session", "section", "instructors")
_WHOSE = attrgetter(*_CLASS)
_FIGURES = attrgetter("responded", "gpa", *FIGURES)
_MOST_REPEATS = 0.3
_FEWEST_ANSWERS = 5
_MOST_TIMES_THE_MEDIAN, _PLAUSIBLE_HOURS = 4, 20
_FEWEST_REPEATS_TO_DOUBT = 10
_UNCOUNTED = "Nothing says how many answered. Leave out any class where too few did to be shown."
_ARE_MEANS = like(r"(\d*[.,]\d+|\d\d?|100) ?%?( \(n=\d+\))?|\D+")
_WHOLE_OR_HALF = re.compile(r"\d+([.,][05]0*)?")


def records(table: SourceTable, settings: Settings) -> Iterable[Record]:
    _drop_dividers(table)
    sizes = counts.read_counts(table)
    is_counted = any(count is not None for count in sizes["responded"])
    reviews.leave_out_teachers_means(table)
    figures, scales = scores.read_scores(table, settings, sizes["responded"])
    _ask_for_figures(table)
    fields = {**classes.read_classes(table), **sizes, **figures, **letters.read_grades(table)}
    own_scales = {name: list(scale) for name, scale in scales.items()}
    fields["scales"] = [own_scales | (grading.scales(table.hints) or {}) or None] * len(table)
    if "date" in table and not any(fields["term"]):
        fields["term"] = reviews.terms_of(table, fields, settings.min_responses)
    elif "date" in table:
        table.leave_out("date", "")
    if "comment" in table:
        fields["comments"] = [(text,) if text else () for text in table.text("comment")]
    reports = table.records(Report, fields)
    rows_by_class = Counter(reports.rows(*_CLASS))
    shared = {key for key, rows in rows_by_class.items() if rows > 1}
    repeated = _by_class(reports.where(map(shared.__contains__, reports.rows(*_CLASS))))
    if _are_single_responses(table, repeated, is_counted):
        table.remarks.append("Each row is one student's response, so a class's rows are averaged.")
        return map(_pooled, _by_class(reports))
    _check_repeats(table, repeated, len(rows_by_class))
    if not is_counted:
        counts.ask_about_unread(table, counts.RESPONDED, "how many students answered")
        counts.ask_if_students_answered(table)
        table.remarks.append(_UNCOUNTED)
    if "comment" not in table:
        return classes.without_totals(table, reports)
    # Here a class's figures repeat beside each comment.
    once = {(_WHOSE(r), _FIGURES(r)): r._replace(comments=()) for r in reports}
    said = table.records(Comment, fields | {"text": table.text("comment")})
    return [*once.values(), *(comment for comment in said if comment.text)]


def _by_class(reports: Batch[Report]) -> list[list[Report]]:
    by_class = defaultdict(list)
    for report in reports:
        by_class[_WHOSE(report)].append(report)
    return list(by_class.values())


def _drop_dividers(table: SourceTable) -> None:
    """A row with nothing beside its first cell, such as "Spring 2026"."""
    others = [texts for name, texts in table.cells.items() if name != "course"]
    if all("" in texts for texts in others):
        table.keep([not all(map(cells.is_blank, row)) for row in zip(*others, strict=True)])


def _ask_for_figures(table: SourceTable) -> None:
    if not table.cells.keys().isdisjoint([*FIGURES, "gpa", "A", "comment"]):
        return
    if means := list(filter(_ARE_MEANS, table.match.unread_for(scores.RATING))):
        doubt = (
            "no column is known as hours, rating, recommend or instructor_rating. These hold "
            f"figures: {quoted(values.title for values in means)}"
        )
        table.ask_which(doubt, scores.RATING, means)


def _are_single_responses(
    table: SourceTable, repeated: list[list[Report]], is_counted: bool
) -> bool:
    """To take one student's row for a class's would show it."""
    crowded = [own for own in repeated if len(own) >= _FEWEST_ANSWERS]
    texts = [text for name in SCORES for text in table.distinct(name)]
    # Two sections may well have whole hours. As many rows as a class has students are its answers.
    if not texts and crowded:
        texts = list(table.distinct("hours"))
    are_answers = bool(repeated and texts) and all(map(_WHOLE_OR_HALF.fullmatch, texts))
    if is_counted:  # Then each student's row would repeat the count of them all.
        has_one_count = all(len({row.responded for row in own}) == 1 for own in repeated)
        differ = any(len(set(map(_FIGURES, own))) > 1 for own in repeated)
        return are_answers and has_one_count and differ
    is_mostly_crowded = 2 * sum(len(own) for own in crowded if own[0].term) > len(table)
    return are_answers or is_mostly_crowded or "comment" in table


def _pooled(responses: list[Report]) -> Report:
    given = {name: [getattr(response, name) for response in responses] for name in FIGURES}
    known = {name: [v for v in values if v is not None] for name, values in given.items()}
    known["hours"] = _winsorised(known["hours"])
    means: Values = {name: fmean(values) for name, values in known.items() if values}
    comments = [comment for response in responses for comment in response.comments]
    answers: Values = {COUNT_OF[name]: len(known[name]) for name in means}
    first = responses[0]
    if any((each.gpa, each.grades) != (first.gpa, first.grades) for each in responses):
        first = first._replace(**letters.GradeFields()._asdict())  # They are one student's own.
    pooled = first._replace(responded=len(responses), comments=comments, averaged=True)
    return pooled._replace(**means, **answers)


def _winsorised(hours: list[float]) -> list[float]:
    """An answer such as "100 hours" is a protest or a slip. It counts as the next highest."""
    if not hours:
        return []
    limit = max(_MOST_TIMES_THE_MEDIAN * median(hours), _PLAUSIBLE_HOURS)
    highest = max(answer for answer in hours if answer <= limit)
    return [min(answer, highest) for answer in hours]


def _check_repeats(table: SourceTable, repeated: list[list[Report]], in_all: int) -> None:
    """A few sections share a name. If many do, an unread column is what tells the rows apart."""
    differing = [
        own for own in repeated if len({(r.hours, r.rating, r.recommend) for r in own}) > 1
    ]
    stated = [own for own in differing if own[0].section and own[0].term]
    # Without sections, rows that share their count of responses are still one class.
    alike = [
        own for own in differing if len(own) > 2 and len({r.responded for r in own} - {None}) == 1
    ]
    if max(len(stated), len(alike)) > max(_FEWEST_REPEATS_TO_DOUBT, _MOST_REPEATS * in_all):
        example = (stated or alike)[0][0].codes[0]
        doubt = (
            f"many classes have several rows that disagree, such as {example}. Another column must "
            "tell them apart, as a question, a section or the instructors"
        )
        varied = [each for each in table.match.unread if 1 < each.variety < len(each.cells) / 2]
        choices = [
            f"{each.title}={name}" for each in varied[:2] for name in ("question", "section")
        ]
        table.ask(doubt, "column", *choices, example=next(iter(choices), "HEADER=question"))


def _is_something_else(match: Match) -> bool:
    """Beside grades or in a catalog, `hours` are credits. A catalog's `rating` rests on nothing."""
    names, header = match.names, match.header
    is_counted = "responded" in names
    if not is_counted and header.has(times.DAYS_COLUMN, times.START, times.MEETINGS):
        return names.isdisjoint(SCORES) or "comment" in names or header.has(catalog.DESCRIPTION)
    if not names.isdisjoint(SCORES) or (is_counted and "hours" in names):
        course = header.samples[next(at for c, at in match.positions.items() if c.name == "course")]
        is_reviewed = is_counted or "comment" in names or 2 * course.variety < len(course.cells)
        return not is_reviewed and "description" in map(str.casefold, header.titles)
    if letters.LETTERS in names or "gpa" in names or (header.has(GRADE) and "comment" not in names):
        return True
    return not is_counted and header.has(catalog.DESCRIPTION)


FORMAT = TableFormat(
    "evaluations",
    [
        *classes.COLUMNS,
        *counts.COLUMNS,
        *scores.COLUMNS,
        *letters.COLUMNS,
        classes.COMMENT,
        reviews.DATE,
    ],
    ["course", "rating|hours|recommend|instructor_rating|responded"],
    records,
    rank=3,
    unless=_is_something_else,
    adapt=letters.on_its_scale,
)
