"""Predicts a student's stars from their own ratings, so one given a second ago counts.

    user_bias, user_factors = ridge regression of (their stars - mean - bias) on (1, factors)
    stars[j] = mean + bias[j] + user_bias + factors[j] . user_factors
               + the mean of their residuals at j's neighbours, weighted by similarity

Every model in the contest is put in this one form, and is scored in it. Only SVD has factors, and
only KNN has neighbours.
"""

from dataclasses import dataclass, field

import numpy as np

from models.recommend.ratings import BEST, WORST

NEIGHBOUR = np.dtype([("course", "<i4"), ("similarity", "<f4")])
UNKNOWN = -1  # In place of a course's position.


@dataclass(frozen=True)
class StarModel:
    mean: float
    biases: np.ndarray  # How far above the mean each course is rated.
    factors: np.ndarray  # courses x any number, even none
    penalty: float  # Of the ridge regression.
    neighbours: np.ndarray = field(default_factory=lambda: np.empty((0, 0), NEIGHBOUR))
    # See chat.py. They are added last, so that no course's shift can reach another's prediction.
    chat_shifts: np.ndarray = field(default_factory=lambda: np.empty(0))

    def predict(self, history: np.ndarray, courses: np.ndarray) -> np.ndarray:
        rated = history[~np.isnan(history["stars"])]
        residuals = rated["stars"] - self.mean - self.biases[rated["course"]]
        user_bias, user_factors = self._fit_user(rated, residuals)

        known = courses[courses != UNKNOWN]
        effects = self.biases[known] + self.factors[known] @ user_factors
        if self.neighbours.size:
            effects += self._from_neighbours(rated, residuals - user_bias, known)
        if len(self.chat_shifts):
            effects += self.chat_shifts[known]
        stars = np.full(len(courses), self.mean + user_bias)
        stars[courses != UNKNOWN] += effects
        return np.clip(stars, WORST, BEST)

    def _fit_user(self, rated: np.ndarray, residuals: np.ndarray) -> tuple[float, np.ndarray]:
        design = np.column_stack([np.ones(len(rated)), self.factors[rated["course"]]])
        weighted = design.T * rated["trust"]
        gram = weighted @ design + self.penalty * np.eye(design.shape[1])
        fitted = np.linalg.solve(gram, weighted @ residuals)
        return fitted[0], fitted[1:]

    def _from_neighbours(
        self, rated: np.ndarray, residuals: np.ndarray, courses: np.ndarray
    ) -> np.ndarray:
        near = self.neighbours[courses]
        trust, by_course = np.zeros((2, len(self.biases)))
        trust[rated["course"]], by_course[rated["course"]] = rated["trust"], residuals
        weights = near["similarity"] * trust[near["course"]]
        total = np.maximum(weights.sum(axis=1), 1e-9)
        return (weights * by_course[near["course"]]).sum(axis=1) / total
