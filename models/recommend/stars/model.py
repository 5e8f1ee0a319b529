"""Predicts a student's stars from their own ratings, so one given a second ago counts.

    leniency, taste = ridge regression of (their stars - mean - offset) on (1, factors)
    stars[j]        = mean + weights . TERMS[j]

Every candidate in the contest is put in this one form, and is scored in it.
"""

from dataclasses import dataclass, field

import numpy as np

from models.recommend.history import BEST, WORST

TERMS = (
    "offset",  # How far above the mean the course is rated.
    "leniency",  # How far above the mean the student rates.
    "taste",
    "neighbours",  # The student's surprise at similar courses.
    # Five stars is a ceiling, so effects do not simply add up. These let the sum bend.
    "leniency x offset",
    "leniency squared",
    "full marks",
    "full marks x offset",
    "experience",
)
PLAIN_SUM = np.array([1.0] * 4 + [0.0] * 5)
NEIGHBOUR = np.dtype([("course", "<i4"), ("similarity", "<f4")])
UNKNOWN = -1  # In place of a course's position.


@dataclass(frozen=True)
class StarModel:
    mean: float
    offsets: np.ndarray
    factors: np.ndarray  # courses x any number, even none
    shrinkage: np.ndarray  # The ridge penalty on leniency, then on each factor.
    neighbours: np.ndarray = field(default_factory=lambda: np.empty((0, 0), NEIGHBOUR))
    weights: np.ndarray = field(default_factory=PLAIN_SUM.copy)
    # See chat.py. They are added last, so that no course's shift can reach another's prediction.
    chat_shifts: np.ndarray = field(default_factory=lambda: np.empty(0))

    def predict(self, history: np.ndarray, courses: np.ndarray) -> np.ndarray:
        stars = self.mean + self.weights @ self.terms(history, courses)
        if len(self.chat_shifts):
            stars += np.where(courses == UNKNOWN, 0, self.chat_shifts[courses])
        return np.clip(stars, WORST, BEST)

    def terms(self, history: np.ndarray, courses: np.ndarray) -> np.ndarray:
        """TERMS x courses."""
        rated = history[~np.isnan(history["stars"])]
        known = courses != UNKNOWN
        offsets, taste, neighbours = np.zeros((3, len(courses)))
        offsets[known] = self.offsets[courses[known]]
        if not len(rated):
            return np.vstack([offsets, np.zeros((len(TERMS) - 1, len(courses)))])

        trust = rated["trust"]
        surprise = rated["stars"] - self.mean - self.offsets[rated["course"]]
        design = np.column_stack([np.ones(len(rated)), self.factors[rated["course"]]])
        weighted = design.T * trust
        fitted = np.linalg.solve(weighted @ design + np.diag(self.shrinkage), weighted @ surprise)
        leniency, own_factors = fitted[0], fitted[1:]
        taste[known] = self.factors[courses[known]] @ own_factors
        if self.neighbours.size:
            neighbours[known] = self._from_neighbours(rated, surprise - leniency, courses[known])
        shrunken_count = trust.sum() + self.shrinkage[0]
        full_marks = trust @ (rated["stars"] == BEST) / shrunken_count
        experience = trust.sum() / shrunken_count
        sums = offsets, leniency, taste, neighbours
        bends = leniency * offsets, leniency**2, full_marks, full_marks * offsets, experience
        return np.array(np.broadcast_arrays(*sums, *bends))

    def _from_neighbours(
        self, rated: np.ndarray, surprise: np.ndarray, courses: np.ndarray
    ) -> np.ndarray:
        near = self.neighbours[courses]
        trust, surprises = np.zeros((2, len(self.offsets)))
        trust[rated["course"]], surprises[rated["course"]] = rated["trust"], surprise
        weight = near["similarity"] * trust[near["course"]]
        return (weight * surprises[near["course"]]).sum(axis=1) / np.maximum(
            weight.sum(axis=1), 1e-9
        )
