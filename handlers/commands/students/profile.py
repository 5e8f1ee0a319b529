"""/coursebot profile: a student's class year, and the times at which they are busy."""

import re
from typing import NamedTuple

from db.errors import UserError
from db.schema.campus import Standing
from db.schema.state import Profile
from handlers.choosing.saved_plans import busy_times
from handlers.core.command import Choice, Option, command
from handlers.core.context import Context
from handlers.core.reply import Button, Reply
from handlers.core.request import call
from handlers.language.busy_times import read_busy
from handlers.language.conditions import (
    inapplicable,
    normalized,
    read_conditions,
    tokens_of,
    window_of,
)
from handlers.language.requests import with_keywords_corrected
from handlers.language.tokens import Kind, Token, Trait
from handlers.views.meeting_times import describe_busy
from handlers.views.phrases import joined, not_applied
from models.catalog.eligibility import STANDING_WORDS
from models.timetable.window import ANY_TIME, TimeWindow

_CLEAR = r"(?i)clear|none|remove|reset|delete|never|nothing"
_CHOICES = [Choice(each.label.capitalize(), each.label) for each in Standing if each]


class _Said(NamedTuple):
    standing: Standing | None
    busy: TimeWindow | None = None
    unapplied: tuple[str, ...] = ()


def _said(_: Context, text: str) -> _Said:
    """A profile holds a class year and busy times, and no other condition."""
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
    tokens = tokens_of(said, years)
    # "Tue 1-5" alone may be when they are busy or when they are free, so it is not applied.
    has_sign = any(token.kind in (Kind.BUSY, Kind.NOT, Kind.OFF) for token in tokens)
    tokens = [
        t if t in years or (has_sign and t.kind != Kind.TRAIT) else inapplicable(t) for t in tokens
    ]
    fields = read_conditions(said, tokens).fields
    if not fields:
        raise ValueError(f"expected {', '.join(choice.value for choice in _CHOICES)}, or clear")
    unwanted = (f"no {words}" for words in fields.get("unwanted", ()))
    return _Said(
        # A "first-year graduate student" is a graduate student.
        max(fields.get("standings", ()), default=None),
        window if (window := window_of(fields)) != ANY_TIME else None,
        (*fields.get("unapplied", ()), *unwanted),
    )


def _busy(context: Context, text: str) -> TimeWindow:
    if re.fullmatch(_CLEAR, text):
        return ANY_TIME
    if not (window := read_busy(with_keywords_corrected(context, text))):
        raise UserError(
            f"I can't tell when “{text}” is, so nothing was changed. Write days and hours, such as "
            "Mon 8am-12pm, Thu 1-5pm; or none."
        )
    return window


@command(
    "coursebot profile",
    "Set your class year and busy times, so that lists and plans suit you",
    Option("year", "Such as first-year or junior", _said, suggest=lambda *_: _CHOICES),
    Option("level", "Undergraduate or graduate", _said, choices=("undergraduate", "graduate")),
    Option("busy", "Times that every plan avoids, such as Mon 8am-12pm, Thu 1-5pm. Or none", _busy),
    stores=True,
    split=lambda _, text: {"busy": text[5:]} if text.lower()[:5] == "busy " else {"year": text},
)
def profile(
    context: Context,
    year: _Said | None = None,
    level: _Said | None = None,
    busy: TimeWindow | None = None,
) -> Reply:
    saved = context.state.get(Profile, context.asker.user)
    standing = Standing(saved.standing) if saved else Standing.UNDERGRADUATE
    if given := [each.standing for each in (year, level) if each and each.standing is not None]:
        is_same = year is None and not any(given) and standing != Standing.GRADUATE
        standing = standing if is_same else max(given)
    new_times = busy or (year and year.busy)
    free = new_times or busy_times(context)
    if given or new_times:
        _save(context, standing, free)

    choices = [choice for choice in _CHOICES if choice.value != standing.label]
    choices += [Choice("Clear", "clear")] if standing else []
    buttons = [Button(label, call("coursebot profile", year=value)) for label, value in choices]
    if free != ANY_TIME:
        buttons.append(Button("Clear busy times", call("coursebot profile", busy="none")))
    lines = [
        f"Your class year: {standing.label}. Lists leave out what is closed to you."
        if standing
        else "No class year is set, so lists leave out graduate courses and all restricted ones.",
        f"You are busy {describe_busy(free)}. Every plan avoids that, and so does “fits my plan”."
        if free != ANY_TIME
        else f"No busy times are set. Add some with {context.spelled('coursebot profile')} "
        "busy:Mon 8am-12pm, Thu 1-5pm.",
        year and not_applied(year.unapplied),
    ]
    return Reply(
        "Your profile",
        joined(lines, "\n"),
        footer=f"Only you can see it. {context.spelled('coursebot forget')} erases it.",
        buttons=buttons,
        replaces=bool(given or new_times),
    )


def _save(context: Context, standing: Standing, free: TimeWindow) -> None:
    asker, busy = context.asker, None if free == ANY_TIME else free.encode()
    if standing or busy:
        context.state.put(Profile(asker.community, asker.user, int(standing), busy))
    else:
        context.state.delete(Profile, "user = ?", asker.user)
