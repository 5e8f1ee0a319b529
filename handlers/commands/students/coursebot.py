"""/coursebot help, status, profile, privacy and forget."""

import re
import time
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import NamedTuple

from db.answers.holdings import census
from db.output import counted
from db.schema.campus import Standing
from db.schema.state import Profile
from db.state import reviews
from handlers.core import erasure
from handlers.core.command import Choice, Command, Option, command, commands
from handlers.core.context import Context
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import Role, call
from handlers.language.conditions import inapplicable, normalized, read_conditions, tokens_of
from handlers.language.tokens import Kind, Token, Trait
from handlers.views.card import gem_scale
from handlers.views.phrases import joined, not_applied
from models.catalog.eligibility import STANDING_WORDS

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
    kept = is_barred and "A bar on writing reviews is kept, under a checksum of your id."
    if not erased:
        return Reply(
            text=joined([kept, f"The bot held nothing {'else ' if kept else ''}about you."])
        )
    return Reply(
        "Forgotten",
        f"Erased {counted(erased, 'record')}: your ratings, reviews, plans and profile, "
        "and all that tied a message to you. "
        "The models are being fitted again without them.",
        footer=kept or "",
    )


_CLEAR = r"clear|none|remove|reset|delete"
_CHOICES = [Choice(each.label.capitalize(), each.label) for each in Standing if each]


class _Said(NamedTuple):
    standing: Standing | None
    unapplied: tuple[str, ...] = ()


def _said(_: Context, text: str) -> _Said:
    """A profile holds a class year, and no other condition."""
    said = normalized(text).casefold()
    if year := re.fullmatch(r"(?:year ?)?([1-4])(?:st|nd|rd|th)?", said):
        return _Said(Standing(int(year[1])))
    if re.fullmatch(_CLEAR, said):
        return _Said(Standing.UNDERGRADUATE)
    years = [
        Token(Kind.TRAIT, *found.span(), found[0], Trait("year", {"standings": (standing,)}))
        for standing, words in STANDING_WORDS.items()
        for found in re.finditer(rf"\b(?:{words})\b", said)
    ]
    tokens = [t if t in years else inapplicable(t) for t in tokens_of(said, years)]
    fields = read_conditions(said, tokens).fields
    unwanted = (f"no {words}" for words in fields.get("unwanted", ()))
    unapplied = (*fields.get("unapplied", ()), *unwanted)
    if not fields:
        raise ValueError(f"expected {', '.join(choice.value for choice in _CHOICES)}, or clear")
    # A "first-year graduate student" is a graduate student.
    return _Said(max(fields.get("standings", ()), default=None), unapplied)


@command(
    "coursebot profile",
    "Set your class year, so that lists leave out what you cannot take",
    Option("year", "Such as first-year or junior", _said, suggest=lambda *_: _CHOICES),
    Option("level", "Undergraduate or graduate", _said, choices=("undergraduate", "graduate")),
    stores=True,
    split=lambda _, text: {"year": text},
)
def profile(context: Context, year: _Said | None = None, level: _Said | None = None) -> Reply:
    asker, state = context.asker, context.state
    saved = state.get(Profile, asker.user)
    standing = Standing(saved.standing) if saved else Standing.UNDERGRADUATE
    if given := [each.standing for each in (year, level) if each and each.standing is not None]:
        is_same = year is None and not any(given) and standing != Standing.GRADUATE
        standing = standing if is_same else max(given)
        if standing:
            state.put(Profile(asker.community, asker.user, int(standing)))
        else:
            state.delete(Profile, "user = ?", asker.user)

    choices = [choice for choice in _CHOICES if choice.value != standing.label]
    choices += [Choice("Clear", "clear")] if standing else []
    text = (
        f"Your class year: {standing.label}. Lists leave out what is closed to you."
        if standing
        else "No class year is set, so lists leave out graduate courses and all restricted ones."
    )
    if year and year.unapplied:
        text += f" {not_applied(year.unapplied)} A profile holds only a class year."
    return Reply(
        "Your profile",
        text,
        footer=f"Only you can see it. {context.spelled('coursebot forget')} erases it.",
        buttons=[Button(label, call("coursebot profile", year=value)) for label, value in choices],
        replaces=bool(given),
    )
