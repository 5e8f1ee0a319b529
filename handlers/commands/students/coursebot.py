"""/coursebot help, status, privacy and forget."""

import time
from datetime import UTC, date, datetime, timedelta
from importlib.resources import files

from db.answers.holdings import census
from db.output import counted
from db.state import reviews
from handlers.core import erasure
from handlers.core.command import Command, command, commands
from handlers.core.context import Context
from handlers.core.reply import Field, Reply
from handlers.core.request import Role
from handlers.views.card import gem_scale
from handlers.views.phrases import joined

_AUDIENCES = {
    Role.STUDENT: "For everyone",
    Role.STAFF: "For a channel's staff",
    Role.ADMIN: "For admins",
}
# What a newcomer needs first. The rest follow by name.
_FIRST = ["course", "ask", "recommend", "gems", "plan", "path", "compare", "grades", "instructors"]
_FIRST += ["tags add", "tags example", "tags watch", "tags test", "tags open"]
_MOST_OPTIONS = 4


@command("coursebot help", "What the bot can do")
def help(context: Context) -> Reply:
    every = [commands()[name] for name in dict.fromkeys([*_FIRST, *commands()])]
    if not context.campus.settings.reviews:
        every = [each for each in every if each.name not in ("review", "reviews")]
    every.sort(key=lambda each: each.name.startswith("coursebot "))
    fields = [
        Field(
            audience, "\n".join(_line(context, c) for c in every if c.role == role and not c.hidden)
        )
        for role, audience in _AUDIENCES.items()
        if role <= context.role
    ]
    finder = context.spelled("recommend")
    lines = [
        f"Start with {context.spelled('course')} and a course's code, or with {finder} easy, no "
        f"fridays. Options can be named too: {finder} days:mon wed after:10.",
        not context.answers.problem
        and f"GEM scores each course from 0 to 100. {gem_scale(context.answers)}",
        "Only you see a reply, unless you press Share.",
    ]
    return Reply("coursebot", joined(lines), fields)


def _line(context: Context, declared: Command) -> str:
    options = declared.usage.split()
    shown = [options[0], "[…]"] if len(options) > _MOST_OPTIONS else options
    return f"{joined([context.spelled(declared.name), *shown])}: {declared.description}"


@command("coursebot status", "What data the bot holds, and how it is doing")
def status(context: Context) -> Reply:
    campus, answers = context.campus, context.answers
    data = answers.problem or f"{answers.derived(census)}.\nBuilt {_built(context)}."
    running = timedelta(seconds=int(time.time() - campus.host.started))
    connections = [f"{name}: {state}" for name, state in campus.host.platforms.items()]
    disk = not campus.disk_lasts and "This host wipes its disk, so ratings and settings are off."
    return Reply(
        "Status",
        fields=[
            Field("Data", data),
            Field("Bot", joined([f"Up for {running}.", *connections, disk], "\n")),
        ],
    )


def _built(context: Context) -> str:
    return (
        f"{datetime.fromtimestamp(context.answers.path.stat().st_mtime, UTC):%d %b %Y, %H:%M} UTC"
    )


@command("coursebot privacy", "What the bot keeps about you")
def privacy(context: Context) -> Reply:
    learns = context.asker.community in context.campus.settings.learn_from_corrections
    here = (
        "Here, a message whose tag is corrected is kept and learned from."
        if learns
        else "Here, no message's text is kept or learned from."
    )
    return Reply("Privacy", here, _privacy_page())


def _privacy_page() -> list[Field]:
    """The published page is the only copy, so that the two cannot differ."""
    _, *sections = (files("handlers") / "privacy.md").read_text(encoding="utf-8").split("\n## ")
    parts = (section.replace("`", "").partition("\n") for section in sections)
    return [Field(name, " ".join(text.split())) for name, _, text in parts]


@command(
    "coursebot forget",
    "Erase your ratings, reviews, plans and all else that the bot keeps about you",
)
def forget(context: Context) -> Reply:
    erased = erasure.erase(context.campus, "user", context.asker.user)
    is_barred = reviews.is_barred(context.state, context.asker.user)
    has_tally = reviews.saved_on(context.state, context.asker.user, date.today().isoformat())
    kept = joined(
        [
            is_barred and "A bar on writing reviews is kept, under a checksum of your id.",
            has_tally and "How many reviews you saved today is kept until midnight, for the limit.",
        ]
    )
    if not erased:
        return Reply(
            text=joined([kept, f"The bot held nothing {'else ' if kept else ''}about you."])
        )
    return Reply(
        "Forgotten",
        f"Erased {counted(erased, 'record')}: your ratings, reviews, plans and profile, "
        "and all that tied a message to you. "
        "The models are being fitted again without them.",
        footer=kept,
    )
