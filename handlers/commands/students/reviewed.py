"""The card's Read reviews button: all that a course's reviews say, and Report."""

from collections import defaultdict

from db.answers import reviews as published
from db.errors import UserError
from db.schema.campus import Course
from db.schema.keys import handle
from db.state import reviews
from handlers.commands.students.review import require_reviews, shown_reviews
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import COURSE, PAGE
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.views.paging import page_buttons, page_of
from handlers.views.phrases import joined
from handlers.views.reviews import ROBUST_NOTE, review_buttons, review_figures, teacher_lines

PAGE_SIZE = 4


@command(
    "reviewed",
    "What the reviews written here say of a course",
    COURSE,
    Option("report", "Offer to report each comment", hidden=True),
    PAGE,
    hidden=True,
)
def reviewed(context: Context, course: Course, report: str = "", page: int = 1) -> Reply:
    require_reviews(context)
    answers, key = context.answers, handle(course.course_id)
    comments: dict[str, dict[str, None]] = defaultdict(dict)  # Two people may write the same.
    for sentence in published.sentences(answers, course.course_id):
        comments[sentence.source][sentence.text] = None
    shown, has_more = page_of(list(enumerate(comments, 1)), page, PAGE_SIZE)
    fields = [
        Field(f"Comment {number}", " ".join(f"“{text}”" for text in comments[source]))
        for number, source in shown
    ]
    here = call("reviewed", course=key, report=report)
    pages = page_buttons(here, page, has_more)
    if report and shown:
        flags = [Button(f"Report {n}", call("flag", course=key, comment=s)) for n, s in shown]
        text = "Which comment should a moderator look at again?"
        return Reply(f"{course.code}: report", text, fields, buttons=flags + pages)

    figures = review_figures(published.figures(answers, course.course_id))
    if page == 1 and (teachers := teacher_lines(answers, course)):
        fields.insert(0, Field("By instructor", teachers))
    buttons = review_buttons(context, [course])
    if shown:
        buttons.append(Button("Report", call("reviewed", course=key, report="yes", page=page)))
    if context.is_moderator and figures and not context.call.shared:
        buttons.append(Button("Moderate ratings", call("raters", course=key)))
    return Reply(
        f"{course.code}: reviews here",
        figures or ("" if fields else "None can be shown yet."),
        fields,
        footer=joined([figures and ROBUST_NOTE, shown and "Some sentences may be left out."]),
        buttons=buttons + pages,
        replaces=page > 1,
        share=call("reviewed", course=key, page=page),
    )


@command(
    "flag",
    "Report a review's comment to the moderators",
    COURSE,
    Option("comment", "Which comment", required=True, hidden=True),
    stores=True,
    hidden=True,
)
def flag(context: Context, course: Course, comment: str) -> Reply:
    """It stays until they decide, or anyone could hide what they dislike."""
    require_reviews(context)
    shown = shown_reviews(context, course.course_id, "comment")
    found = [review for review in shown if handle(review.comment) == comment]
    if not found:
        raise UserError("That comment is no longer shown.")
    for review in found:
        reviews.change_status(context.state, review.review_id, "approved", "reported")
    return Reply(text="Reported. A moderator will look at it, and is not told who reported it.")
