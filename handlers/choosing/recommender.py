"""The fitted models and a student's own ratings, ready for chat and for the command line."""

import json
import weakref
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from db.answers import recommendations as stored
from db.answers.holdings import holdings
from db.answers.store import Answers
from db.schema.campus import Standing
from db.schema.indexes import StoredCatalog, StoredTerm
from db.schema.recommender import CommentNetwork, FittedRecommender, FittedStars
from db.schema.reviews import ChatGem
from db.schema.state import Profile
from db.state import students
from handlers.core.context import Context
from models.arrays import unpacked
from models.catalog.attributes import Catalog, credit_values
from models.catalog.progress import Progress
from models.recommend.comment_model import DENSE_FEATURES, Network, Predictor
from models.recommend.ranker import LINK, Ranker
from models.recommend.ratings import HISTORY, UNDATED
from models.recommend.star_model import StarModel
from models.timetable.term import TermSchedule

# Where a campus has grades but no hours, "easy" goes by grades until this many courses have hours.
_ENOUGH_HOURS = 50


class OwnRating(NamedTuple):
    course_id: str  # As it is now.
    saved_as: str
    code: str
    stars: float | None


@dataclass(frozen=True)
class CourseIds:
    """The models know a course by its position in this list."""

    by_position: list[str]

    @cached_property
    def positions(self) -> dict[str, int]:
        return {course_id: position for position, course_id in enumerate(self.by_position)}

    def history(self, ratings: Iterable[OwnRating]) -> np.ndarray:
        # The day that a course is rated in chat says little of when it was taken.
        known = {self.positions[r.course_id]: r for r in ratings if r.course_id in self.positions}
        return np.array([(at, r.stars or np.nan, 1, UNDATED) for at, r in known.items()], HISTORY)


class Models(NamedTuple):
    ranker: Ranker
    stars: StarModel
    is_predictable: np.ndarray  # Whether enough is known of each course to show predicted stars.


def course_ids(answers: Answers) -> CourseIds:
    return answers.derived(_load_catalog)[0]


def catalog_of(answers: Answers) -> Catalog:
    return answers.derived(_load_catalog)[1]


def _load_catalog(answers: Answers) -> tuple[CourseIds, Catalog]:
    (row,) = answers.select(StoredCatalog)
    ids, arrays = CourseIds(json.loads(row.course_ids)), unpacked(row.arrays)
    return ids, Catalog(**arrays | _filled_from_reviews(answers, ids, arrays))


def _filled_from_reviews(
    answers: Answers, ids: CourseIds, arrays: Mapping[str, np.ndarray]
) -> dict[str, Any]:
    """The catalog's figures, with those of reviews wherever a course has no official one."""
    gems, held = answers.select(ChatGem), holdings(answers)
    names = ["gem", "gem_score", "praise_score"]
    if held.hours or not held.grades or sum(g.hours is not None for g in gems) >= _ENOUGH_HOURS:
        names += ["hours", "hours_score"]
    filled = {name: arrays[name].copy() for name in names}
    for gem in gems:
        at = ids.positions[gem.course_id]
        for name, figures in filled.items():
            if np.isnan(figures[at]) and (figure := getattr(gem, name)) is not None:
                figures[at] = figure
    return filled


def credits_of(answers: Answers) -> list[set[float]]:
    """By position: each number of credits that a course may be taken for."""
    return answers.derived(_load_credits)


def _load_credits(answers: Answers) -> list[set[float]]:
    written = stored.credits(answers)
    return [credit_values(written[key]) for key in course_ids(answers).by_position]


def schedule_of(answers: Answers, term: int) -> TermSchedule:
    """For one of the catalog's terms."""
    loaded = answers.derived(_schedules)
    if term not in loaded:
        (row,) = answers.select(StoredTerm, "WHERE term = ?", term)
        loaded[term] = TermSchedule(**unpacked(row.arrays))
    return loaded[term]


def _schedules(_: Answers) -> dict[int, TermSchedule]:
    return {}


def fitted_models(answers: Answers) -> Models:
    return answers.derived(_load_models)


def _load_models(snapshot: Answers) -> Models:
    # The snapshot keeps these models. A strong reference back would keep both after a reload.
    answers = weakref.proxy(snapshot)

    def links(courses: np.ndarray) -> list[np.ndarray]:
        return [np.frombuffer(blob, LINK) for blob in stored.links(answers, courses.tolist())]

    (fitted,), (star_model,) = answers.select(FittedRecommender), answers.select(FittedStars)
    ranker = Ranker(links, **unpacked(fitted.ranker))
    stars = replace(
        StarModel(**unpacked(star_model.arrays)), chat_shifts=np.frombuffer(fitted.chat_shifts)
    )
    return Models(ranker, stars, np.frombuffer(fitted.is_predictable, bool))


def star_predictor(answers: Answers) -> Predictor:
    network = Network(**unpacked(answers.select(CommentNetwork)[0].arrays))

    def weights(terms: Collection[str]) -> np.ndarray:
        rows = b"".join(row.weights for row in stored.comment_terms(answers, terms))
        return np.frombuffer(rows, np.float32).reshape(
            -1, len(network.direct) - len(DENSE_FEATURES)
        )

    return Predictor(weights, network)


def own_ratings(context: Context) -> list[OwnRating]:
    saved = students.ratings_of(context.state, context.asker.user)
    current = stored.current_ids(context.answers, [rating.course_id for rating in saved])
    return [
        OwnRating(current.get(r.course_id, r.course_id), r.course_id, r.code, r.stars)
        for r in saved
    ]


def progress_of(context: Context) -> Progress:
    """A shared reply is the same for everyone, so that it gives away no rating or class year."""
    ratings = own_ratings(context) if context.is_personal else []
    profile = context.is_personal and context.state.get(Profile, context.asker.user)
    return Progress(
        catalog_of(context.answers),
        course_ids(context.answers).history(ratings),
        Standing(profile.standing) if profile else Standing.UNDERGRADUATE,
    )


def top_ten(answers: Answers, stored_history: bytes) -> np.ndarray:
    """For a user of the added ratings files: what /recommend would give with no conditions."""
    progress = Progress(catalog_of(answers), np.frombuffer(stored_history, HISTORY))
    allowed = progress.catalog.open_to_all & ~progress.ruled_out & ~progress.outgrown
    return fitted_models(answers).ranker.top(progress.history, allowed, bonus=progress.bonus)


def stars_text(stars: float | None) -> str:
    return "taken" if stars is None else f"{stars:g} ★"
