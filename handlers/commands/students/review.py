"""/review: writing a review, and taking it back."""

from dataclasses import replace
from datetime import date

from db import limits
from db.answers import recommendations as stored
from db.answers.holdings import calendar_of
from db.answers.reviews import known_teachers
from db.errors import UserError
from db.output import counted
from db.schema.campus import Course
from db.schema.keys import handle, name_parts
from db.schema.state import ChatRating, ChatReview
from db.schema.terms import stored_term, term_name
from db.state import reviews, students
from handlers.choosing.default_term import has_begun, recent_terms
from handlers.choosing.recommender import own_ratings, stars_text
from handlers.commands.students.rate import rate
from handlers.core.command import Choice, Option, command
from handlers.core.context import Context
from handlers.core.options import COURSE, TERM, find_term
from handlers.core.reply import Button, Form, Input, Reply
from handlers.core.request import call
from handlers.language.course_names import heading
from handlers.language.people import name_words
from handlers.language.review_lines import hours_or_middle, split_review
from handlers.language.verdicts import REMOVE, TAKEN, Verdict, verdict
from handlers.views.phrases import joined, listed

UNNAMED = "Someone else, or not sure"
_MOST_CHOICES = 23  # Of a form's 25, besides UNNAMED and the one that is chosen.
_STARS = ("5", "4", "3", "2", "1")

REVIEW_ID = Option("review", "Which review", required=True, hidden=True)


def _term(context: Context, text: str) -> int:
    if not has_begun(term := find_term(context, text)):
        raise ValueError("expected the term in which you took it, and that one has not begun")
    return term


def _rating(context: Context, text: str) -> float:
    try:
        stars = verdict(context, text)
    except ValueError:
        stars = 0
    if isinstance(stars, str) or stars < 1:
        raise ValueError("expected 1 to 5, in whole or half stars")
    return stars


def _hours(_: Context, text: str) -> float:
    try:
        if (hours := hours_or_middle(text)) <= limits.REVIEW_HOURS:
            return hours
    except ValueError:
        pass
    raise ValueError(f"expected one number of hours a week, from 0 to {limits.REVIEW_HOURS}")


def _comment(_: Context, text: str) -> str:
    if len(text) > limits.REVIEW_CHARACTERS:
        raise UserError(f"A comment can have up to {limits.REVIEW_CHARACTERS:,} characters.")
    return " ".join(text.split())


def _suggest_terms(context: Context, typed: str) -> list[Choice]:
    names = map(term_name, recent_terms(context))
    return [Choice(name, name) for name in names if typed.casefold() in name.casefold()]


@command(
    "review",
    "Review a course that you took. It is public and anonymous",
    COURSE,
    replace(
        TERM,
        description="When you took it, such as Fall 2025",
        parse=_term,
        suggest=_suggest_terms,
    ),
    Option("instructor", "Who taught it"),
    Option("rating", "Overall, from 1 to 5", _rating),
    Option("hours", "Hours a week outside class", _hours),
    Option(
        "comment", "What should others know? A moderator reads it first", _comment, is_prose=True
    ),
    Option("confirm", "Open the form even if nothing is missing", hidden=True),
    stores=True,
    split=split_review,
)
def review(
    context: Context,
    course: Course,
    term: int | None = None,
    instructor: str = "",
    rating: float | None = None,
    hours: float | None = None,
    comment: str = "",
    confirm: str = "",
) -> Reply:
    require_reviews(context)
    asker, today = context.asker, date.today().isoformat()
    if reviews.is_barred(context.state, asker.user):
        raise UserError("A moderator has barred you from writing reviews.")
    if reviews.saved_on(context.state, asker.user, today) >= limits.REVIEWS_A_DAY:
        raise UserError(
            f"You can write or edit {limits.REVIEWS_A_DAY} reviews a day. Do this one tomorrow. "
            f"{context.spelled('reviews')} can still remove one."
        )
    pooled = reviews_of(context, course.course_id)
    earlier = next((each for each in pooled if each.user == asker.user), None)
    if term is None or rating is None or confirm:
        return _form(context, course, earlier)
    written = ChatReview(
        asker.community,
        asker.user,
        earlier.course_id if earlier else course.course_id,
        course.code,
        reviews.new_id(),
        stored_term(term),
        _teacher(context, course, instructor),
        rating,
        hours,
        comment,
    )
    return _save(context, course, written, earlier)


def require_reviews(context: Context) -> None:
    if not context.campus.settings.reviews:
        raise UserError("Reviews are turned off here.")


def course_of(context: Context, review: ChatReview) -> Course | None:
    """As it is now. None if it has left the data."""
    ids = stored.current_ids(context.answers, [review.course_id]).values()
    return next(iter(stored.courses_by_id(context.answers, ids).values()), None)


def reviews_of(context: Context, course_id: str) -> list[ChatReview]:
    """One for each person, under any id that the course has had."""
    current = stored.current_ids(context.answers, [course_id]).get(course_id, course_id)
    return reviews.of_course(context.state, [course_id, *stored.all_ids(context.answers, current)])


def shown_reviews(context: Context, course_id: str, part: reviews.Part) -> list[ChatReview]:
    least = context.campus.settings.min_responses
    return reviews.shown(reviews_of(context, course_id), part, least)


def summary(review: ChatReview) -> str:
    """For its author alone."""
    hours = review.hours is not None and f"{review.hours:g} h a week"
    facts = [stars_text(review.rating), term_name(review.term), review.instructor, hours]
    return joined([joined(facts, " · "), review.comment and f"“{review.comment}”"], "\n")


def _teacher(context: Context, course: Course, typed: str) -> str:
    """The course's own spelling of a name. Any other is dropped, as no moderator reads it."""
    if not typed or typed == UNNAMED:
        return ""
    known, wanted = known_teachers(context.answers, course.course_id), name_words(typed)
    same = [name for name in known if name_parts(name) == wanted][:1]
    # A surname may follow part of a first name, but a word alone must be the surname.
    fitting = same or [
        name
        for name in known
        if wanted and {*wanted} <= {*name_parts(name)} and name_parts(name)[-1] in wanted
    ]
    if len({tuple(name_parts(name)) for name in fitting}) > 1:
        raise UserError(f"“{typed}” could be {listed(fitting)}. Give the whole name.")
    return fitting[0] if fitting else ""


def _form(context: Context, course: Course, earlier: ChatReview | None) -> Reply:
    """It opens with what was typed, or else with their earlier review."""
    values = dict.fromkeys(("term", "instructor", "rating", "hours", "comment"), "")
    if earlier:
        values = {
            "term": term_name(calendar_of(context.answers).own(earlier.term)),
            "instructor": earlier.instructor,
            "rating": f"{earlier.rating:g}",
            "hours": "" if earlier.hours is None else f"{earlier.hours:g}",
            "comment": earlier.comment,
        }
    typed = {name: text.strip() for name, text in context.call.arguments.items() if text.strip()}
    values |= typed
    if "term" in typed:
        values["term"] = term_name(find_term(context, typed["term"]))
    for name, parse in (("rating", _rating), ("hours", _hours)):
        if name in typed:
            values[name] = f"{parse(context, typed[name]):g}"
    if "instructor" in typed:
        values["instructor"] = _teacher(context, course, typed["instructor"])

    def pick(name: str, label: str, choices: list[str], required: bool = True) -> Input:
        has_own = values[name] and values[name] not in choices
        choices = [values[name], *choices] if has_own else choices
        return Input(name, label, values[name], choices, required=required)

    teachers = known_teachers(context.answers, course.course_id)[:_MOST_CHOICES]
    inputs = [
        pick("term", "When did you take it?", list(map(term_name, recent_terms(context)))),
        *([pick("instructor", "Who taught it?", [*teachers, UNNAMED], False)] if teachers else []),
        pick("rating", "Overall rating (5 is best)", list(_STARS)),
        Input("hours", "Hours a week outside class", values["hours"], hint="Such as 6", most=10),
        Input(
            "comment",
            "What should others know?",
            values["comment"],
            hint="Sentences that name or judge a person are not shown.",
            long=True,
            most=limits.REVIEW_CHARACTERS,
        ),
    ]
    text = joined(
        [
            "Your review will be public and anonymous, wherever this bot answers.",
            "Your term is never shown, and a moderator reads your comment first.",
            earlier and "It replaces your earlier review.",
        ]
    )
    here = call("review", course=handle(course.course_id))
    return Reply(heading(course), text, form=Form(f"Review {course.code}", text, inputs, here))


def _save(
    context: Context, course: Course, written: ChatReview, earlier: ChatReview | None
) -> Reply:
    rated = [each.stars for each in own_ratings(context) if each.course_id == course.course_id]
    with context.state.transaction():
        saved = reviews.save(context.state, written, earlier.review_id if earlier else "")
        reviews.delete_others(
            context.state, saved, stored.all_ids(context.answers, course.course_id)
        )
        reviews.count_save(context.state, saved, date.today().isoformat())
        _rate_for_author(context, course, saved.rating)
    if earlier:
        context.state.clear_log()
        context.campus.replaced_reviews.hold(saved.review_id, earlier)
    publish_if_due(context, saved, was_shown=earlier is not None and reviews.has_batch(earlier))
    least = context.campus.settings.min_responses
    typed_name = context.call.arguments.get("instructor", "").strip()
    text = [
        "Saved, in place of your earlier review." if earlier else "Saved.",
        "It is public and anonymous, and counts as your rating too.",
        least > 1
        and f"Reviews appear in batches of at least {counted(least, 'new one')}, so that nobody "
        "can tell which is yours.",
        typed_name not in ("", UNNAMED)
        and not saved.instructor
        and "The data lists no such instructor for this course, so your review names none.",
        saved.comment and saved.status == "waiting" and "A moderator reads your comment first.",
    ]
    undo = call(
        "unreview",
        review=saved.review_id,
        stars=(rated[0] or TAKEN) if rated else REMOVE,
        restore=earlier and "yes",
    )
    return Reply(
        heading(course),
        f"{joined(text)}\n\n{summary(saved)}",
        buttons=[
            Button("Undo", undo),
            Button("Edit", call("review", course=handle(course.course_id))),
            Button("My reviews", call("reviews")),
        ],
    )


def _rate_for_author(context: Context, course: Course, stars: float) -> None:
    asker, ids = context.asker, stored.all_ids(context.answers, course.course_id)
    rating = ChatRating(
        asker.community, asker.user, course.course_id, course.code, stars, is_from_review=True
    )
    students.save_rating(context.state, rating, replacing=ids)


def publish_if_due(context: Context, changed: ChatReview, was_shown: bool) -> None:
    """Refit if a batch is ready, or if replies may hold what has changed."""
    same_course = reviews_of(context, changed.course_id)
    if was_shown or reviews.is_due(same_course, context.campus.settings.min_responses):
        context.jobs.refit_soon()


@command(
    "unreview",
    "Remove a review of yours, or undo its last change",
    REVIEW_ID,
    Option("stars", "Your rating before it", verdict, hidden=True),
    Option("restore", "Put back the review that it replaced", hidden=True),
    stores=True,
    hidden=True,
)
def unreview(
    context: Context, review: str, stars: Verdict | None = None, restore: str = ""
) -> Reply:
    own = reviews.by_id(context.state, review)
    if not own or own.user != context.asker.user:
        raise UserError(f"That review has changed or is gone. See {context.spelled('reviews')}.")
    replaced = context.campus.replaced_reviews.take(review)
    if restore and not replaced:
        raise UserError(f"It is too late to undo. {context.spelled('reviews')} can edit it.")
    course = course_of(context, own)
    if restore and replaced:
        reviews.save(context.state, replaced, replacing=review)
    else:
        context.state.delete(ChatReview, "review_id = ?", review)
    context.state.clear_log()
    # Stars that they have changed since, with /rate, are no longer the review's.
    rated = [(each.course_id, each.stars) for each in own_ratings(context)]
    if course and (course.course_id, own.rating) in rated:
        if restore and replaced and stars == replaced.rating:
            _rate_for_author(context, course, replaced.rating)
        else:
            rate(context, course, stars or REMOVE)
    publish_if_due(
        context, own, was_shown=any(map(reviews.has_batch, filter(None, [own, replaced])))
    )
    return Reply(
        heading(course) if course else own.code,
        f"Your earlier review is back.\n\n{summary(replaced)}"
        if restore and replaced
        else "Your review is removed. If it was shown, it leaves replies in a few seconds.",
        buttons=[Button("My reviews", call("reviews"))],
        replaces=True,
    )
