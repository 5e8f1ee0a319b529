"""The fitted models and a student's own ratings, ready for chat and for the command line."""

import json
import weakref
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from db.answers import recommendations as stored
from db.answers.store import Answers
from db.rows import Row
from db.state import ratings as chat_ratings
from handlers.context import Context
from models.recommender.arrays import unpacked
from models.recommender.catalog import Catalog
from models.recommender.history import HISTORY, UNDATED
from models.recommender.picks import POSTING, Recommender
from models.recommender.ranker import LINK, Ranker
from models.stars.comments.predict import DENSE_FEATURES, Network, Predictor
from models.stars.model import StarModel


@dataclass(frozen=True)
class Models:
    course_ids: list[str]
    recommender: Recommender
    stars: StarModel

    @cached_property
    def positions(self) -> dict[str, int]:
        return {course_id: position for position, course_id in enumerate(self.course_ids)}

    def history(self, ratings: Iterable[Row]) -> np.ndarray:
        # The day that a course is rated in chat says little of when it was taken.
        known = {self.positions[r.course_id]: r for r in ratings if r.course_id in self.positions}
        return np.array([(at, r.stars or np.nan, 1, UNDATED) for at, r in known.items()], HISTORY)


def fitted_models(answers: Answers) -> Models:
    return answers.derived(_load_models)


def _load_models(snapshot: Answers) -> Models:
    # The snapshot keeps these models. A strong reference back would keep both after a reload.
    answers = weakref.proxy(snapshot)

    def links(courses: np.ndarray) -> list[np.ndarray]:
        return [np.frombuffer(blob, LINK) for blob in stored.links(answers, courses.tolist())]

    def postings(terms: Collection[str]) -> dict[str, np.ndarray]:
        found = stored.postings(answers, terms)
        return {term: np.frombuffer(blob, POSTING) for term, blob in found.items()}

    parts = stored.model_parts(answers)
    catalog = Catalog(**unpacked(parts["catalog"]))
    recommender = Recommender(catalog, Ranker(links, **unpacked(parts["ranker"])), postings)
    stars = StarModel(**unpacked(parts["stars"]))
    return Models(json.loads(parts["course_ids"]), recommender, stars)


def comment_reader(answers: Answers) -> Predictor:
    network = Network(**unpacked(stored.comment_network(answers)))

    def weights(terms: Collection[str]) -> np.ndarray:
        rows = b"".join(stored.comment_weights(answers, terms))
        return np.frombuffer(rows, np.float32).reshape(
            -1, len(network.direct) - len(DENSE_FEATURES)
        )

    return Predictor(weights, network)


def own_ratings(context: Context) -> list[Row]:
    """The asker's ratings: course_id as it is now, the id that it was `saved_as`, code, stars."""
    saved = chat_ratings.of_user(context.state, context.asker.user)
    current = stored.current_ids(context.answers, [rating.course_id for rating in saved])
    for rating in saved:
        rating.saved_as = rating.course_id
        rating.course_id = current.get(rating.course_id, rating.course_id)
    return saved


def stars_text(stars: float | None) -> str:
    return "taken" if stars is None else f"{stars:g} ★"
