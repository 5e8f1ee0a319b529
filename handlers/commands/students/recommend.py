"""/recommend: ten courses for this student, each with its reason."""

from dataclasses import replace

import numpy as np

from db.answers import recommendations as stored
from db.schema.campus import Course, Department
from db.schema.spelling import handle
from handlers import recommend_query
from handlers.command import Option, command
from handlers.context import Context
from handlers.finding.courses import heading
from handlers.options import COURSE, DEPARTMENT, MAX_HOURS, SEASON
from handlers.phrases import joined
from handlers.recommending import Models, fitted_models, own_ratings
from handlers.reply import Button, Field, Reply
from handlers.request import call
from models.recommender.query import LEVELS, Query
from models.recommender.ranker import TRAITS

_POPULAR = np.log1p(20)  # The trait of a course that twenty have taken.
_TOP_QUARTER = 0.75


@command(
    "recommend",
    "Courses for you, from your ratings or from what you ask for",
    Option("interests", "In your own words, such as: easy music class in the fall"),
    replace(COURSE, name="like", description="A course to resemble", required=False),
    DEPARTMENT,
    SEASON,
    MAX_HOURS,
    Option("level", "Graduate courses are left out unless you ask", choices=tuple(LEVELS)),
    split=lambda _, text: {"interests": text},
)
def recommend(
    context: Context,
    interests: str = "",
    like: Course | None = None,
    department: Department | None = None,
    season: str = "",
    max_hours: float | None = None,
    level: str = "",
) -> Reply:
    models = fitted_models(context.answers)
    recommender, catalog = models.recommender, models.recommender.catalog
    query, named = recommend_query.understood(context, recommender, interests)
    like = like or named
    query = replace(
        query,
        department=department.department if department else query.department,
        season=season or query.season,
        max_hours=query.max_hours if max_hours is None else max_hours,
        level=LEVELS.get(level, query.level),
    )
    query, caveat = recommend_query.possible(query, catalog)
    history = models.history(own_ratings(context))
    example = models.positions[like.course_id] if like else None
    picks = recommender.picks(history, query, example)
    if not len(picks) and query.easy and query.max_hours is None:
        picks = recommender.lightest(history, query, example)
        if len(picks):
            caveat = f"None is as light as {catalog.easy_hours:g} h a week. These come closest."
            query = replace(query, easy=False)

    asked = recommend_query.described(query, like, catalog)
    if not len(picks):
        nothing = f"No course fits {asked}. Try other words, or fewer limits."
        return Reply(text=nothing if asked else "There is no course left to suggest.")
    ids = [models.course_ids[course] for course in [*picks, *history["course"]]]
    courses = stored.courses_by_id(context.answers, ids)
    shown = [courses[course_id] for course_id in ids[: len(picks)]]
    reasons = _reasons(models, history, picks, query, like, courses)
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


def _figures(models: Models, history: np.ndarray, picks: np.ndarray) -> list[str]:
    catalog = models.recommender.catalog
    predicted = models.stars.predict(history, picks)
    return [
        joined(
            [grounded and f"Predicted {stars:.1f} ★", hours >= 0 and f"about {hours:.1f} h a week"],
            " · ",
        )
        for grounded, stars, hours in zip(
            catalog.grounded[picks], predicted, catalog.hours[picks], strict=True
        )
    ]


def _reasons(
    models: Models,
    history: np.ndarray,
    picks: np.ndarray,
    query: Query,
    like: Course | None,
    courses: dict[str, Course],
) -> list[str]:
    """These name only the student's own words and courses, and figures about everyone."""
    recommender = models.recommender
    matches = recommender.matched_words(query.topic, picks)
    prompts = recommender.prompts(history, picks)
    unrated = history["course"][np.isnan(history["stars"])]
    reasons = []
    for pick, words, prompt in zip(picks, matches, prompts, strict=True):
        found = [f"Matches “{' '.join(words)}”."] if words else []
        if like:
            found.append(f"Similar to {like.code}.")
        elif prompt is not None:
            verb = "took" if prompt in unrated else "liked"
            found.append(f"Goes with {courses[models.course_ids[prompt]].code}, which you {verb}.")
        if recommender.catalog.gem_share[pick] >= _TOP_QUARTER:
            found.append("Its GEM is in the top quarter.")
        is_popular = recommender.ranker.traits[pick, TRAITS.index("popularity")] >= _POPULAR
        reasons.append(joined(found) or ("Many take it." if is_popular else "The next best fit."))
    return reasons
