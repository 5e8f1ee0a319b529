"""Reviews from chat as reports and remarks, through the same gate as evaluations.

However wild an answer is, it counts as near the rest. A rating is Huber's robust mean: the m at
which the ratings, each pulled in to within a star of m, average m. Hours are averaged once each is
pulled in to between half and twice their median.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, median

from db.merge.gate import Gate, Remark
from db.schema.keys import name_parts
from db.schema.records import Report
from db.schema.reviews import ChatComment, Reviewed
from db.state.reviews import ShownAnswer

RATING_REACH = 1.0
HOURS_RATIO = 2.0
LEAST_HOURS_REACH = 2.0  # A ratio leaves no room near zero.
_ROUNDS = 50


def merge_reviews(
    answers: Iterable[ShownAnswer], current_ids: Mapping[str, str], gate: Gate
) -> tuple[list[Reviewed], list[ChatComment]]:
    """Those of a course that has left the data are left out."""
    groups: dict[tuple[str, ...], list[ShownAnswer]] = defaultdict(list)
    for answer in answers:
        if course_id := current_ids.get(answer.course_id):
            groups[course_id,].append(answer)
            if answer.instructor and answer.part != "comment":
                groups[course_id, *name_parts(answer.instructor)].append(answer)

    figures, remarks = [], []
    for (course_id, *teacher), own in sorted(groups.items()):
        report = gate.report(_report(course_id, own))
        if report.rating is not None or report.hours is not None:
            figures.append(_figures(report, own[0].instructor if teacher else ""))
        texts = report.comments
        remarks += [Remark(course_id, 0, None, text, len(texts)) for text in texts]
    return figures, [ChatComment(each.course_id, each.text) for each in gate.remarks(remarks)]


def _report(course_id: str, answers: Sequence[ShownAnswer]) -> Report:
    """It has no term, which could point to a writer, and no more digits than a reply shows."""
    ratings = [float(each.value) for each in answers if each.part == "rating"]
    hours = [float(each.value) for each in answers if each.part == "hours"]
    return Report(
        "table",
        codes=(),
        course_id=course_id,
        rating=round(_robust_rating(ratings), 1) if ratings else None,
        rating_count=len(ratings),
        hours=round(_robust_hours(hours), 1) if hours else None,
        hours_count=len(hours),
        comments=[str(each.value) for each in answers if each.part == "comment"],
    )


def _figures(report: Report, instructor: str) -> Reviewed:
    return Reviewed(
        report.course_id,
        instructor,
        report.rating,
        0 if report.rating is None else report.rating_count or 0,
        report.hours,
        0 if report.hours is None else report.hours_count or 0,
    )


def _robust_rating(ratings: Sequence[float]) -> float:
    centre = median(ratings)
    for _ in range(_ROUNDS):
        centre = _clipped_mean(ratings, centre - RATING_REACH, centre + RATING_REACH)
    return centre


def _robust_hours(hours: Sequence[float]) -> float:
    """Around the median: a limit that followed the mean would rise with each wild answer."""
    middle = median(hours)
    highest = max(middle * HOURS_RATIO, middle + LEAST_HOURS_REACH)
    return _clipped_mean(hours, middle / HOURS_RATIO, highest)


def _clipped_mean(values: Sequence[float], low: float, high: float) -> float:
    return fmean(min(max(value, low), high) for value in values)
