"""/coursebot profile: a class year, so that lists leave out what one cannot take."""

import re

from db.schema.levels import STANDING_WORDS, Standing
from db.schema.state import Profile
from handlers.command import Choice, Option, command
from handlers.context import Context
from handlers.reply import Button, Reply
from handlers.request import call

_CLEAR = r"clear|none|remove|reset|delete"
_CHOICES = [Choice(each.label.capitalize(), each.label) for each in Standing if each]


def _standing(_: Context, text: str) -> Standing:
    said = text.casefold()
    named = [each for each, words in STANDING_WORDS.items() if re.search(rf"\b(?:{words})\b", said)]
    if named:  # A "first-year graduate student" is a graduate student.
        return max(named)
    if year := re.fullmatch(r"(?:year ?)?([1-4])(?:st|nd|rd|th)?", said):
        return Standing(int(year[1]))
    if re.fullmatch(_CLEAR, said):
        return Standing.UNDERGRADUATE
    raise ValueError(f"expected {', '.join(choice.value for choice in _CHOICES)}, or clear")


@command(
    "coursebot profile",
    "Set your class year, so that lists leave out what you cannot take",
    Option("year", "Such as first-year or junior", _standing, suggest=lambda *_: _CHOICES),
    Option("level", "Undergraduate or graduate", _standing, choices=("undergraduate", "graduate")),
    stores=True,
    split=lambda _, text: {"year": text},
)
def profile(context: Context, year: Standing | None = None, level: Standing | None = None) -> Reply:
    asker, state = context.asker, context.state
    saved = state.get(Profile, asker.user)
    standing = Standing(saved.standing) if saved else Standing.UNDERGRADUATE
    if given := [each for each in (year, level) if each is not None]:
        is_same = year is None and not level and standing != Standing.GRADUATE
        standing = standing if is_same else max(given)
        if standing:
            state.put(Profile(asker.community, asker.user, int(standing)))
        else:
            state.delete(Profile, "user = ?", asker.user)

    choices = [choice for choice in _CHOICES if choice.value != standing.label]
    choices += [Choice("Clear", "clear")] if standing else []
    return Reply(
        "Your profile",
        f"Your class year: {standing.label}. Lists leave out what is closed to you."
        if standing
        else "No class year is set, so lists leave out graduate courses and all restricted ones.",
        footer=f"Only you can see it. {context.spelled('coursebot forget')} erases it.",
        buttons=[Button(label, call("coursebot profile", year=value)) for label, value in choices],
        replaces=bool(given),
    )
