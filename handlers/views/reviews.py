"""How reviews written in chat are shown and offered, the same way in every reply."""

from collections.abc import Iterable

from db.answers import reviews
from db.answers.recommendations import courses_by_id
from db.answers.store import Answers
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.reviews import Reviewed
from handlers.core.context import Context
from handlers.core.reply import Button
from handlers.core.request import call
from handlers.views.phrases import joined, reviews_here

_MOST_LINES = 8
FROM_A_REVIEW = "(a review here)"
ROBUST_NOTE = "Reviews are pooled over terms, and a few extreme ones count for less."


def review_buttons(context: Context, courses: Iterable[Course]) -> list[Button]:
    """One for each course, or none if reviews are off."""
    offered = list(courses) if context.campus.settings.reviews and context.campus.disk_lasts else []
    return [
        Button(
            f"Review {course.code}" if len(offered) > 1 else "Review",
            call("review", course=handle(course.course_id)),
            "Review a course" if len(offered) > 1 else "",
        )
        for course in offered
    ]


def reviewed_button(answers: Answers, course: Course) -> list[Button]:
    """To all that its reviews say, if they say anything."""
    key = course.course_id
    has_any = reviews.figures(answers, key) or reviews.sentences(answers, key)
    return [Button("Read reviews", call("reviewed", course=handle(key)))] if has_any else []


def report_button(course: Course) -> Button:
    """For any reply that quotes a review."""
    return Button("Report", call("reviewed", course=handle(course.course_id), report="yes"))


def review_figures(figures: Reviewed | None) -> str:
    """ "Overall 4.2 out of 5, 9.5 h a week (12 reviews here)." """
    if not figures:
        return ""
    counts = figures.rating_count, figures.hours_count
    is_apart = all(counts) and len(set(counts)) > 1
    parts = [
        figures.rating is not None and f"Overall {figures.rating:.1f} out of 5",
        figures.hours is not None and f"{figures.hours:.1f} h a week reported",
    ]
    if is_apart:
        return f"{parts[0]} ({reviews_here(counts[0])}), {parts[1]} (by {counts[1]})."
    return f"{joined(parts, ', ')} ({reviews_here(max(counts))})."


def teacher_lines(answers: Answers, course: Course) -> str:
    rows = reviews.by_teacher(answers, course.course_id)
    return "\n".join(f"{row.instructor}: {review_figures(row)}" for row in rows[:_MOST_LINES])


def course_lines(answers: Answers, instructor_id: str) -> str:
    rows = reviews.of_teacher(answers, instructor_id)[:_MOST_LINES]
    courses = courses_by_id(answers, [row.course_id for row in rows])
    return "\n".join(f"{courses[row.course_id].code}: {review_figures(row)}" for row in rows)
