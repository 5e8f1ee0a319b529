"""/ratings: a student's own ratings, each a button away from being changed."""

from db.answers import recommendations as stored
from db.schema.spelling import handle
from db.schema.text import counted
from handlers.command import command
from handlers.context import Context
from handlers.finding.courses import heading
from handlers.options import PAGE
from handlers.paging import page_buttons, page_of
from handlers.recommending import own_ratings, stars_text
from handlers.reply import Button, Reply
from handlers.request import call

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
