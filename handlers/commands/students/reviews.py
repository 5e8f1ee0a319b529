"""/reviews: a student's own, and the moderators' work. No reply to a moderator names an author."""

from datetime import date

from db.errors import UserError
from db.output import counted
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.state import ChatReview, CommentStatus, ReviewBar
from db.state import reviews
from handlers.choosing.recommender import stars_text
from handlers.commands.students.review import (
    REVIEW_ID,
    course_of,
    publish_if_due,
    require_reviews,
    reviews_of,
    shown_reviews,
    summary,
)
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import COURSE, PAGE
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.views.paging import page_buttons, page_of
from handlers.views.phrases import joined

PAGE_SIZE = 4  # So that this many of the longest comments fit in one message.
RATINGS_LISTED = BARS_LISTED = 20
_COMMENT_NOTES = {
    "waiting": "Your comment waits for a moderator.",
    "rejected": "A moderator rejected your comment.",
}


@command("reviews", "Your reviews, to edit or remove. Moderators also see those that wait", PAGE)
def list_reviews(context: Context, page: int = 1) -> Reply:
    require_reviews(context)
    own = reviews.written_by(context.state, context.asker.user)
    page = min(page, max(len(own) - 1, 0) // PAGE_SIZE + 1)
    shown, has_more = page_of(own, page, PAGE_SIZE)
    fields, buttons = _queue(context) if context.is_moderator and page == 1 else ([], [])
    for review in shown:
        fields.append(
            Field(f"Yours: {review.code}", f"{summary(review)}\n{_status(context, review)}")
        )
        if course := course_of(context, review):
            edit = call("review", course=handle(course.course_id))
            buttons.append(Button(f"Edit {review.code}", edit))
        buttons.append(Button(f"Remove {review.code}", call("unreview", review=review.review_id)))
    return Reply(
        "Reviews",
        f"You have written {counted(len(own), 'review')}."
        if own
        else f"You have reviewed nothing yet. Type: {context.spelled('review')} COURSE",
        fields,
        footer=f"Only you see this list. {context.spelled('coursebot forget')} erases them all."
        if own
        else "",
        buttons=buttons + page_buttons(call("reviews"), page, has_more),
    )


def _status(context: Context, review: ChatReview) -> str:
    if review not in reviews_of(context, review.course_id):
        return "You also reviewed this course under another code, and only that review counts."
    is_counted = review in shown_reviews(context, review.course_id, "rating")
    is_quoted = review in shown_reviews(context, review.course_id, "comment")
    approved = "Your comment is approved" + ("." if is_quoted else ", and waits for a batch.")
    return joined(
        [
            "Your rating is in the figures." if is_counted else "Your rating waits for a batch.",
            review.comment and _COMMENT_NOTES.get(review.status, approved),
        ]
    )


def _queue(context: Context, skipped: int = 0) -> tuple[list[Field], list[Button]]:
    """One comment, without the term, teacher or time that could point to its writer."""
    waiting = reviews.queue(context.state)
    has_bars = context.state.select(ReviewBar, "LIMIT 1")
    bars = [Button("Bars", call("bars"))] if has_bars else []
    if not waiting:
        return [Field("To moderate", "No comment waits.")], bars
    review = waiting[skipped % len(waiting)]
    about = f"Reported, on {review.code}" if review.status == "reported" else f"On {review.code}"
    buttons = [
        Button(label, call("moderate", review=review.review_id, action=action, seen=review.status))
        for label, action in (("Approve", "approve"), ("Reject", "reject"), ("Bar author", "bar"))
    ]
    if len(waiting) > 1:
        skip = call("moderate", review=review.review_id, action="skip", skipped=skipped + 1)
        buttons.append(Button("Skip", skip))
    field = Field(
        f"To moderate: {counted(len(waiting), 'comment')}", f"{about}: “{review.comment}”"
    )
    return [field], buttons + bars


def _require_moderator(context: Context) -> None:
    require_reviews(context)
    if not context.is_moderator:
        raise UserError("That is only for the moderators and admins named in the bot's config.")


@command(
    "moderate",
    "Approve or reject a review's comment, or bar its author",
    REVIEW_ID,
    Option(
        "action",
        "What to do",
        required=True,
        choices=("approve", "reject", "skip", "bar", "confirm"),
    ),
    Option("skipped", "How many were skipped", PAGE.parse, hidden=True),
    Option("seen", "Its status when the moderator saw it", hidden=True),
    stores=True,
    hidden=True,
)
def moderate(
    context: Context, review: str, action: str, skipped: int = 0, seen: str = "waiting"
) -> Reply:
    _require_moderator(context)
    found, text = reviews.by_id(context.state, review), ""
    if not found:
        text = "That review has been changed or removed meanwhile."
    elif action == "bar":
        return Reply(
            "Bar this review's author?",
            "All their reviews will be removed for good, and they can write no more. "
            "You will not be told who it is.",
            buttons=[
                Button("Bar and remove", call("moderate", review=review, action="confirm")),
                Button("Cancel", call("moderate", review=review, action="skip")),
            ],
        )
    elif action == "confirm":
        reviews.bar(context.state, found, date.today().isoformat())
        context.campus.replaced_reviews.erase("user", found.user)
        context.jobs.refit_soon()
        text = "Its author is barred, and all their reviews are removed."
    elif action != "skip":
        text = _decide(context, found, seen, is_approved=action == "approve")
    fields, buttons = _queue(context, skipped)
    return Reply("Reviews", text, fields, buttons=buttons, replaces=True)


def _decide(context: Context, review: ChatReview, seen: str, is_approved: bool) -> str:
    status: CommentStatus = "approved" if is_approved else "rejected"
    if not reviews.change_status(context.state, review.review_id, seen, status):
        return "That comment was already decided, so nothing was changed."
    publish_if_due(context, review, was_shown=bool(review.comment_batch))
    return "Approved." if is_approved else "Rejected. Its rating and hours still count."


@command("raters", "A course's ratings, for a moderator", COURSE, PAGE, hidden=True)
def raters(context: Context, course: Course, page: int = 1) -> Reply:
    """A review with no comment is in no queue. Only those of whole batches are listed here."""
    _require_moderator(context)
    counted_in = shown_reviews(context, course.course_id, "rating")
    counted_in.sort(key=lambda review: (review.rating, review.review_id))
    shown, has_more = page_of(counted_in, page, RATINGS_LISTED)
    numbered = list(enumerate(shown, (page - 1) * RATINGS_LISTED + 1))
    buttons = [
        Button(
            f"Bar {number}",
            call("moderate", review=review.review_id, action="bar"),
            "Bar an author",
        )
        for number, review in numbered
    ]
    here = call("raters", course=handle(course.course_id))
    return Reply(
        f"{course.code}: the ratings in its figures",
        "\n".join(f"{number}. {stars_text(review.rating)}" for number, review in numbered)
        or "There are none.",
        footer="Only moderators see these. A low rating alone is no reason for a bar.",
        buttons=buttons + page_buttons(here, page, has_more),
    )


@command(
    "bars",
    "The bars on writing reviews",
    Option("lift", "Which to lift", hidden=True),
    PAGE,
    stores=True,
    hidden=True,
)
def bars(context: Context, lift: str = "", page: int = 1) -> Reply:
    _require_moderator(context)
    is_lifted = lift and context.state.delete(ReviewBar, "bar_id = ?", lift)
    every = context.state.select(ReviewBar, "ORDER BY rowid DESC")
    shown, has_more = page_of(list(enumerate(every, 1)), page, BARS_LISTED)
    lines = [f"{number}. Barred on {bar.day}" for number, bar in shown]
    buttons = [
        Button(f"Lift {number}", call("bars", lift=bar.bar_id), "Lift a bar")
        for number, bar in shown
    ]
    return Reply(
        "Bars, the latest first",
        joined([is_lifted and "That bar is lifted.", *(lines or ["Nobody is barred."])], "\n"),
        buttons=buttons + page_buttons(call("bars"), page, has_more),
        replaces=bool(lift),
    )
