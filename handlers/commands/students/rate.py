"""/rate and /ratings: a student's stars and the courses that they have taken."""

import re
from dataclasses import replace

from db.answers import recommendations as stored
from db.output import counted
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.state import ChatRating
from db.state import students
from handlers.choosing.recommender import OwnRating, own_ratings, star_predictor, stars_text
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import COURSE, PAGE
from handlers.core.reply import Button, Reply
from handlers.core.request import call
from handlers.language.course_names import heading
from handlers.language.verdicts import REMOVE, TAKEN, Verdict, find_verdicts, split_line, verdict
from handlers.views.paging import page_buttons, page_of
from models.text.vader import polarity_scores

PAGE_SIZE = 20


@command("ratings", "List, change or remove your own ratings", PAGE)
def list_ratings(context: Context, page: int = 1) -> Reply:
    own = own_ratings(context)
    if not own:
        return Reply(
            text=f"You have rated nothing yet. Type: {context.spelled('rate')} COURSE STARS"
        )
    page = min(page, (len(own) - 1) // PAGE_SIZE + 1)
    shown, has_more = page_of(own, page, PAGE_SIZE)
    courses = stored.courses_by_id(context.answers, [rating.course_id for rating in shown])
    lines, buttons = [], []
    for rating in shown:
        course = courses.get(rating.course_id)
        name = heading(course) if course else f"{rating.code} (no longer in the data)"
        lines.append(f"{stars_text(rating.stars)} · {name}")
        if course:
            change = call("rate", course=handle(course.course_id))
            buttons.append(Button(f"Change {course.code}", change))
    return Reply(
        title=f"Your ratings: {counted(len(own), 'course')}",
        text="\n".join(lines),
        footer=f"Only you can see them. {context.spelled('coursebot forget')} erases them all.",
        buttons=buttons + page_buttons(call("ratings"), page, has_more),
    )


# VADER's compound score. Words that show less feeling than this say nothing of stars.
_CLEAR_FEELING = 0.2
_MIDDLING_STARS = 3


@command(
    "rate",
    "Rate a course, in stars or in words, or mark it as taken. Only you see it",
    replace(COURSE, required=False),
    Option("stars", f"0.5 to 5, or “{TAKEN}”, or “{REMOVE}”", verdict),
    Option("comment", "Instead of stars: say what you thought. It is not kept", is_prose=True),
    Option("courses", "Several at once, such as: CS50 5, CS61 4.5, STAT 110 taken", find_verdicts),
    stores=True,
    split=split_line,
)
def rate(
    context: Context,
    course: Course | None = None,
    stars: Verdict | None = None,
    comment: str = "",
    courses: list[tuple[Course, Verdict]] | None = None,
) -> Reply:
    if courses:
        return _several(context, courses)
    if course is None:
        return list_ratings(context)
    earlier = [rating for rating in own_ratings(context) if rating.course_id == course.course_id]
    if stars == REMOVE:
        return _remove(context, course, earlier)
    if stars is not None:
        return _save(context, course, None if stars == TAKEN else float(stars), earlier)
    if comment:
        return _propose(context, course, comment, earlier)
    return _offer(course, earlier)


def _several(context: Context, verdicts: list[tuple[Course, Verdict]]) -> Reply:
    lines = []
    for course, said in verdicts:
        rate(context, course, said)
        outcome = (
            "removed" if said == REMOVE else stars_text(None if said == TAKEN else float(said))
        )
        lines.append(f"{outcome} · {heading(course)}")
    return Reply(
        "Saved",
        "\n".join(lines),
        footer="Nobody else can see your ratings.",
        buttons=[Button("Recommend", call("recommend")), Button("My ratings", call("ratings"))],
    )


def _save(context: Context, course: Course, stars: float | None, earlier: list[OwnRating]) -> Reply:
    asker, old_ids = context.asker, [rating.saved_as for rating in earlier]
    rating = ChatRating(asker.community, asker.user, course.course_id, course.code, stars)
    students.save_rating(context.state, rating, replacing=old_ids)
    is_change = earlier and earlier[0].stars != stars
    was = f" (before: {stars_text(earlier[0].stars)})" if is_change else ""
    return Reply(
        title=heading(course),
        text=f"Saved: {stars_text(stars)}{was}. It already counts in your recommendations.",
        footer="Nobody else can see your ratings.",
        buttons=[
            Button("Recommend", call("recommend")),
            Button("Change", call("rate", course=handle(course.course_id))),
            Button("My ratings", call("ratings")),
        ],
        replaces=True,
    )


def _remove(context: Context, course: Course, earlier: list[OwnRating]) -> Reply:
    students.remove_ratings(
        context.state, context.asker.user, [rating.saved_as for rating in earlier]
    )
    if earlier:
        context.jobs.refit_soon()
    text = "Removed from your ratings." if earlier else "You had not rated it."
    return Reply(title=heading(course), text=text, replaces=True)


def _propose(context: Context, course: Course, comment: str, earlier: list[OwnRating]) -> Reply:
    (read,) = star_predictor(context.answers).stars([comment])
    proposed, feeling = round(2 * read) / 2, polarity_scores(comment)["compound"]
    is_contrary = feeling * (proposed - _MIDDLING_STARS) < 0
    # A number among the words may be their stars, or may count something else.
    has_stars = re.search(r"(?<![\w.])(?:[0-5](?:[.,]5)?|\d+ ?/ ?\d+)(?![\w.]?\d|\w)", comment)
    if abs(feeling) < _CLEAR_FEELING or is_contrary or has_stars:
        offer = _offer(course, earlier)
        return replace(offer, text=f"I can't tell the stars from those words. {offer.text}")
    others = {1, 2, 3, 4, 5, proposed - 0.5, min(proposed + 0.5, 5)} - {proposed}
    return Reply(
        title=heading(course),
        text=f"That reads like {stars_text(proposed)}. Confirm it, or pick another rating.",
        footer="Nothing is saved until you choose, and your comment is never kept.",
        buttons=[
            _button(f"Confirm {stars_text(proposed)}", course, f"{proposed:g}"),
            *(_button(stars_text(stars), course, f"{stars:g}") for stars in sorted(others)),
        ],
    )


def _offer(course: Course, earlier: list[OwnRating]) -> Reply:
    now = f"You have it as {stars_text(earlier[0].stars)}. " if earlier else ""
    steps = (1, 2, 2.5, 3, 3.5, 4, 4.5, 5)
    return Reply(
        title=heading(course),
        text=f"{now}How many stars?",
        footer="Nobody else can see your ratings.",
        buttons=[
            *(_button(stars_text(stars), course, f"{stars:g}") for stars in steps),
            _button("Taken, no stars", course, TAKEN),
            *([_button("Remove", course, REMOVE)] if earlier else []),
        ],
    )


def _button(label: str, course: Course, stars: str) -> Button:
    return Button(label, call("rate", course=handle(course.course_id), stars=stars))
