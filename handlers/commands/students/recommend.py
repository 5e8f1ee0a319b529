"""/recommend: ten of the finder's courses for this student, each with its reason."""

from dataclasses import replace

import numpy as np

from handlers.choosing.candidates import LEAST_FIT, Candidates
from handlers.choosing.recommender import fitted_models
from handlers.choosing.search import matched_words
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import COURSE
from handlers.core.reply import Field, Reply
from handlers.language.course_names import heading
from handlers.language.filters import FILTERS, query_of, setting
from handlers.language.requests import read_words
from handlers.language.tokens import Fields
from handlers.views import lists
from handlers.views.phrases import joined, listed
from handlers.views.requirements import codes_at

SHOWN = 10
_NO_FIGURES = "No figures yet."
_LIGHTEST_OF, _LIGHTEST_SHOWN = 20, 5
_POPULAR = np.log1p(20)  # Of a course that twenty have taken, not counting low ratings.
_TOP_QUARTER = 0.674  # As a normal score.


@command(
    "recommend",
    "Courses for you, from your ratings or from what you ask for",
    Option(
        "interests",
        "In your own words, such as: easy gen ed, nothing before 11, no fridays",
        lambda context, text: read_words(context, text, prefer_names=False),
    ),
    setting(
        "like",
        replace(COURSE, name="like", description="A course to resemble", required=False),
        lambda course: course.course_id,
    ),
    *FILTERS,
    lists.OFFER,
    split=lambda _, text: {"interests": text},
)
def recommend(context: Context, offer: str = "", **given: Fields) -> Reply:
    search = Candidates(context, query_of(context, given.values()))
    picks = _best(search, search.allowed, SHOWN)
    if not len(picks) and search.query.easy and search.query.max_hours is None:
        search, picks = _lightest(search)

    asked = lists.describe_query(search)
    unlisted = lists.unlisted_note(search, _best(search, search.unlisted, lists.MOST_UNLISTED))
    if not len(picks):
        nothing = f"No course fits: {asked}. Try other words, or fewer limits."
        if search.query.topic and search.relevance is not None and not search.relevance.any():
            nothing = f"No course fits: {asked}. I found none on that topic."
        opening = nothing if asked else "There is no course left to suggest."
        return Reply(
            text=joined([opening, *search.notes, unlisted]), footer=lists.left_out_note(search)
        )
    shown = lists.entries(search, picks.tolist())
    lines = zip(shown, _figures(search, picks), _reasons(search, picks), strict=True)
    hint = f"Rate courses with {context.spelled('rate')} to make these your own."
    taken = "What you have taken, and what comes before it, is left out."
    return Reply(
        title=f"Recommended: {asked}" if asked else "Recommended for you",
        text=joined([*search.notes, unlisted]),
        fields=[
            Field(
                f"{rank}. {heading(course)}",
                joined([figures, particulars, reason], "\n") or _NO_FIGURES,
            )
            for rank, ((course, _, particulars), figures, reason) in enumerate(lines, 1)
        ],
        footer=joined(
            [taken if len(search.progress.history) else hint, lists.left_out_note(search)]
        ),
        buttons=lists.buttons(search, shown, offer),
        replaces=bool(offer),
    )


def _best(search: Candidates, among: np.ndarray, count: int) -> np.ndarray:
    if not among.any():
        return np.empty(0, int)
    if search.query.order:
        if search.relevance is not None:  # Or the order would bring up what is barely on the topic.
            among = among & (search.relevance >= LEAST_FIT * search.relevance[among].max())
        return search.in_order(np.flatnonzero(among))[:count]
    ranker, progress = fitted_models(search.context.answers).ranker, search.progress_after
    return ranker.top(progress.history, among, count, progress.bonus, search.relevance)


def _lightest(easy: Candidates) -> tuple[Candidates, np.ndarray]:
    """The few picks with the fewest hours, for when none is light enough to be easy."""
    search = Candidates(easy.context, replace(easy.query, easy=False))
    hours = search.catalog.hours
    picks = _best(search, search.allowed & ~np.isnan(hours), _LIGHTEST_OF)
    if not len(picks):
        return easy, picks
    closest = f"None is as light as {easy.catalog.easy_hours:g} h a week. These come closest."
    search.notes = [*easy.notes, closest]
    return search, picks[np.argsort(hours[picks], kind="stable")[:_LIGHTEST_SHOWN]]


def _figures(search: Candidates, picks: np.ndarray) -> list[str]:
    models = fitted_models(search.context.answers)
    predicted = models.stars.predict(search.progress.history, picks)
    return [
        joined(
            [
                lists.rating(search, search.ids.by_position[pick]),
                models.is_predictable[pick] and f"Predicted {stars:.1f} ★",
                *lists.hours_and_gpa(search, pick),
            ],
            " · ",
        )
        for pick, stars in zip(picks, predicted, strict=True)
    ]


def _reasons(search: Candidates, picks: np.ndarray) -> list[str]:
    """These name only the student's own words and courses, and figures about everyone."""
    answers, history = search.context.answers, search.progress_after.history
    ranker = fitted_models(answers).ranker
    matches = matched_words(answers, search.query.topic, picks.tolist())
    nearest = ranker.nearest_liked(history, picks)
    named = [*history["course"].tolist(), *([] if search.like is None else [search.like])]
    codes = dict(zip(named, codes_at(search.context, named), strict=True))
    unrated = history["course"][np.isnan(history["stars"])]
    reasons = []
    for pick, words, liked in zip(picks, matches, nearest, strict=True):
        found = [f"Matches “{' '.join(words)}”."] if words else []
        if search.like is not None:
            found.append(f"Similar to {codes[search.like]}.")
        elif earlier := search.progress_after.builds_on(pick):
            found.append(f"Builds on {codes[earlier[0]]}.")
        elif search.following:
            found.append(f"Similar to {listed([codes[each] for each in search.following])}.")
        elif liked is not None:
            verb = "took" if liked in unrated else "liked"
            found.append(f"Goes with {codes[liked]}, which you {verb}.")
        if search.catalog.gem_score[pick] >= _TOP_QUARTER:
            found.append("Its GEM is in the top quarter.")
        is_popular = ranker.popularity[pick] >= _POPULAR
        reasons.append(joined(found) or ("Many take it." if is_popular else ""))
    return reasons
