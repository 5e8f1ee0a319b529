"""/rate: give a course stars, mark it as taken, or take either back."""

import re
from dataclasses import replace

from db.schema.campus import Course
from db.schema.spelling import handle
from db.schema.state import ChatRating
from db.state import ratings
from handlers.command import Option, command
from handlers.commands.students.ratings import list_ratings
from handlers.context import Context
from handlers.finding.courses import exact_course, heading
from handlers.options import COURSE
from handlers.recommending import OwnRating, own_ratings, star_predictor, stars_text
from handlers.reply import Button, Reply
from handlers.request import call

TAKEN, REMOVE = "taken", "remove"
_SYNONYMS = {TAKEN: TAKEN, "took": TAKEN, REMOVE: REMOVE, "delete": REMOVE, "clear": REMOVE}
_NUMBER = r"[+-]?\d*[.,]?\d+"
_UNIT = r"(?: ?(?:/|out of) ?5)?(?: ?(?:stars?|★))?"
_VERDICT = rf"{_NUMBER}(?: ?/ ?\d+)?{_UNIT}|{'|'.join(_SYNONYMS)}"
_LONGEST_NAME_IN_WORDS = 4


def _verdict(_: Context, text: str) -> float | str:
    if text.casefold() in _SYNONYMS:
        return _SYNONYMS[text.casefold()]
    number = re.fullmatch(f"({_NUMBER}){_UNIT}", text, re.IGNORECASE)
    stars = float(number[1].replace(",", ".")) if number else 0
    if not 0.5 <= stars <= 5 or stars % 0.5:
        raise ValueError(f"expected 0.5 to 5 in half stars, or “{TAKEN}”, or “{REMOVE}”")
    return stars


def _split(context: Context, line: str) -> dict[str, str]:
    """Part a typed line into the course and what is said of it: "CS 124 4.5", "CS124 loved it"."""
    words = line.split()
    text = " ".join(words)
    if text.casefold() == "list":
        return {}
    if quoted := re.fullmatch(r'["“]([^"”]+)["”] ?(.*)', text):
        return {"course": quoted[1]} | _opinion(quoted[2])
    if words[0].casefold() in _SYNONYMS and len(words) > 1:
        return {"course": " ".join(words[1:]), "stars": words[0]}
    ending = re.fullmatch(rf"(.+?),? ({_VERDICT})", text, re.IGNORECASE)
    if exact_course(context, text):
        return {"course": text}
    if ending and exact_course(context, ending[1]):
        return {"course": ending[1], "stars": ending[2]}
    sizes = range(1, _LONGEST_NAME_IN_WORDS + 1)
    codes = [size for size in sizes if exact_course(context, " ".join(words[:size]))]
    if codes:
        # In "MATH 1 a fine class" the course is not MATH 1A.
        size = max(
            (n for n in codes if words[n - 1].casefold() not in ("a", "i")), default=codes[0]
        )
        return {"course": " ".join(words[:size])} | _opinion(" ".join(words[size:]))
    # In "CS 999" the number belongs to a mistaken code.
    if ending and not re.fullmatch(r"\d{2,}", ending[2]):
        return {"course": ending[1], "stars": ending[2]}
    named = re.fullmatch(r"(.+?)(?:[:,]| [-–]) (.+)|(\D{1,12}\d\w*) (.+)", text)
    if named:
        return {"course": named[1] or named[3]} | _opinion(named[2] or named[4])
    return {"course": text}


def _opinion(text: str) -> dict[str, str]:
    return {"stars" if re.fullmatch(_VERDICT, text, re.IGNORECASE) else "comment": text}


@command(
    "rate",
    "Rate a course, in stars or in words, or mark it as taken. Only you see it",
    replace(COURSE, required=False),
    Option("stars", f"0.5 to 5, or “{TAKEN}”, or “{REMOVE}”", _verdict),
    Option("comment", "Instead of stars: say what you thought. It is not kept"),
    stores=True,
    split=_split,
)
def rate(
    context: Context,
    course: Course | None = None,
    stars: float | str | None = None,
    comment: str = "",
) -> Reply:
    if course is None:
        return list_ratings(context)
    earlier = [rating for rating in own_ratings(context) if rating.course_id == course.course_id]
    if stars == REMOVE:
        return _remove(context, course, earlier)
    if stars is not None:
        return _save(context, course, None if stars == TAKEN else float(stars), earlier)
    if comment:
        return _propose(context, course, comment)
    return _offer(course, earlier)


def _save(context: Context, course: Course, stars: float | None, earlier: list[OwnRating]) -> Reply:
    asker, old_ids = context.asker, [rating.saved_as for rating in earlier]
    rating = ChatRating(asker.community, asker.user, course.course_id, course.code, stars)
    ratings.save(context.state, rating, replacing=old_ids)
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
    ratings.remove(context.state, context.asker.user, [rating.saved_as for rating in earlier])
    if earlier:
        context.jobs.refit_soon()
    text = "Removed from your ratings." if earlier else "You had not rated it."
    return Reply(title=heading(course), text=text, replaces=True)


def _propose(context: Context, course: Course, comment: str) -> Reply:
    (read,) = star_predictor(context.answers).stars([comment])
    proposed = round(2 * read) / 2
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
