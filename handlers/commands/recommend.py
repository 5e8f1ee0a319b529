"""/recommend: ten courses for this student, each with its reason."""

from dataclasses import replace

import numpy as np

from db.answers import recommendations as stored
from db.errors import UserError
from db.rows import Row
from db.spelling import handle
from handlers.command import Option, command
from handlers.context import Context
from handlers.finding.courses import exact_course, find_course, heading
from handlers.finding.subjects import exact_department
from handlers.options import COURSE, DEPARTMENT, MAX_HOURS, SEASON
from handlers.phrases import joined, listed
from handlers.recommending import Models, fitted_models, own_ratings
from handlers.reply import Button, Field, Reply
from handlers.request import call
from models.recommender.catalog import Catalog
from models.recommender.ranker import TRAITS
from models.recommender.wishes import GRADUATE, INTRODUCTORY, Wish, read_wish
from models.recommender.words import stems

_LEVELS = {"introductory": INTRODUCTORY, "graduate": GRADUATE}


@command(
    "recommend",
    "Courses for you, from your ratings or from what you ask for",
    Option("interests", "In your own words, such as: easy music class in the fall"),
    replace(COURSE, name="like", description="A course to resemble", required=False),
    DEPARTMENT,
    SEASON,
    MAX_HOURS,
    Option("level", "Graduate courses are left out unless you ask", choices=tuple(_LEVELS)),
    split=lambda _, text: {"interests": text},
)
def recommend(
    context: Context,
    interests: str = "",
    like: Row | None = None,
    department: Row | None = None,
    season: str = "",
    max_hours: float | None = None,
    level: str = "",
) -> Reply:
    models = fitted_models(context.answers)
    wish, named = _understood(context, interests)
    like = like or named
    wish = replace(
        wish,
        department=department.department if department else wish.department,
        season=season or wish.season,
        max_hours=wish.max_hours if max_hours is None else max_hours,
        level=_LEVELS.get(level, wish.level),
    )
    wish, caveat = _possible(wish, models.recommender.catalog)
    history = models.history(own_ratings(context))
    picks = models.recommender.picks(history, wish, like and models.positions[like.course_id])
    asked = _described(wish, like, models.recommender.catalog)
    if not len(picks):
        advice = "Try other words, or fewer limits." if asked else ""
        return Reply(
            text=joined([f"No course that still runs fits: {asked or 'you'}.", advice, caveat])
        )

    ids = [models.course_ids[course] for course in [*picks, *history["course"]]]
    courses = stored.names(context.answers, ids)
    shown = [courses[course_id] for course_id in ids[: len(picks)]]
    reasons = _reasons(models, history, picks, wish, like, courses)
    lines = zip(shown, _figures(models, history, picks), reasons, strict=True)
    hint = f"Rate courses with {context.spelled('rate')} to make these your own."
    return Reply(
        title=f"Recommended: {asked}" if asked else "Recommended for you",
        text=caveat,
        fields=[
            Field(f"{rank}. {heading(course)}", joined([figures, reason], "\n"))
            for rank, (course, figures, reason) in enumerate(lines, 1)
        ],
        footer="Courses that you have taken are left out." if len(history) else hint,
        buttons=[Button(c.code, call("course", course=handle(c.course_id))) for c in shown],
    )


def _understood(context: Context, interests: str) -> tuple[Wish, Row | None]:
    """The wish, and the course to resemble, with this campus's codes and subjects recognised."""
    wish = read_wish(interests)
    like = None
    if wish.like:
        try:
            like = find_course(context, wish.like)
        except UserError:
            if any(character.isdigit() for character in wish.like):
                raise UserError(f"No one course matches “{wish.like}”. Check its code.") from None
            wish = replace(wish, topic=joined([wish.topic, wish.like]))
    words = [word for word in wish.topic.split() if stems(word) or word[:1].isdigit()]
    topic = " ".join(words)
    if not like and any(map(str.isdigit, topic)) and (like := exact_course(context, topic)):
        words = []
    for word in words[:12]:
        # "CS" is a department. "Music" is one too, but also a topic that others teach.
        found = exact_department(context, word)
        if (
            found
            and not set(stems(word)) & set(stems(found.name))
            and (word.isupper() or len(words) == 1 or len(word) == 2)
        ):
            words.remove(word)
            wish = replace(wish, department=found.department)
            break
    return replace(wish, topic=" ".join(words)), like


def _possible(wish: Wish, catalog: Catalog) -> tuple[Wish, str]:
    """Drop a filter that no course has data for, and say so."""
    unknown = []
    if (wish.easy or wish.max_hours is not None or wish.min_hours) and catalog.easy_hours is None:
        wish = replace(wish, easy=False, max_hours=None, min_hours=None)
        unknown.append("hours")
    if wish.season and not catalog.seasons.any():
        wish = replace(wish, season="")
        unknown.append("seasons")
    caveat = f"The data has no {listed(unknown)}, so these are not filtered by them."
    return wish, caveat if unknown else ""


def _described(wish: Wish, like: Row | None, catalog: Catalog) -> str:
    limit = catalog.hours_limit(wish)
    parts = [
        wish.topic and f"“{wish.topic}”",
        like and f"like {like.code}",
        wish.unwanted and f"not “{wish.unwanted}”",
        wish.department,
        *(name for name, level in _LEVELS.items() if level == wish.level),
        wish.season,
        wish.min_hours and f"at least {wish.min_hours:g} h a week",
        limit is not None and f"up to {limit:g} h a week",
    ]
    return joined(parts, ", ")


def _figures(models: Models, history: np.ndarray, picks: np.ndarray) -> list[str]:
    catalog = models.recommender.catalog
    return [
        joined(
            [
                catalog.grounded[course] and f"Predicted {stars:.1f} ★",
                not np.isnan(catalog.hours[course])
                and f"about {catalog.hours[course]:.1f} h a week",
            ],
            " · ",
        )
        for course, stars in zip(picks, models.stars.predict(history, picks), strict=True)
    ]


def _reasons(
    models: Models,
    history: np.ndarray,
    picks: np.ndarray,
    wish: Wish,
    like: Row | None,
    courses: dict[str, Row],
) -> list[str]:
    """These name only the student's own words and courses, and figures about everyone."""
    recommender = models.recommender
    matches, prompts = (
        recommender.matched_words(wish.topic, picks),
        recommender.prompts(history, picks),
    )
    stars = dict(zip(history["course"].tolist(), history["stars"], strict=True))
    reasons = []
    for pick, words, prompt in zip(picks, matches, prompts, strict=True):
        traits = dict(zip(TRAITS, recommender.ranker.traits[pick], strict=True))
        own = None if prompt is None else courses[models.course_ids[prompt]]
        verb = "took" if np.isnan(stars.get(prompt, 0)) else "liked"
        found = [
            words and f"Matches “{' '.join(words)}”.",
            like and f"Similar to {like.code}.",
            own and not like and f"Goes with {own.code}, which you {verb}.",
            traits["quality"] >= 1 and "Its GEM is in the top quarter.",
        ]
        fallback = "Popular with learners." if traits["popularity"] > 3 else "Fits what you asked."
        reasons.append(joined(found) or fallback)
    return reasons
