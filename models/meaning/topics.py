"""How well each course fits a topic, by meaning.

    course = 0.4 x its title + 0.6 x its title, department and description
    score  = cosine(course, topic) + WORDS x its match by words - UNDESCRIBED if it has only a title
             + FEEDBACK x cosine(course, the best three by that), about the mean of all courses

The feedback brings in the courses that are about the same thing under other words.
"""

from dataclasses import dataclass

import numpy as np

from models.meaning.encoder import Encoder, unit

TITLE_WEIGHT = 0.4
WORDS, UNDESCRIBED, FEEDBACK = 0.08, 0.15, 0.4
FEEDBACK_COURSES = 3
FALL_OFF = 0.17  # The fit falls by a factor of e with each such step below the best score.
LEAST_COSINE = 0.2


def course_texts(title: str, department: str, description: str) -> tuple[str, str]:
    return title, f"{title}. {department}. {description}"


def course_vectors(titles: np.ndarray, wholes: np.ndarray) -> np.ndarray:
    return unit(TITLE_WEIGHT * titles + (1 - TITLE_WEIGHT) * wholes)


@dataclass(frozen=True)
class Topics:
    encoder: Encoder
    vectors: np.ndarray  # By position in the catalog. Zero for a course that has none.
    is_described: np.ndarray
    mean: np.ndarray  # Of the vectors.

    def fit(self, topic: str, by_words: np.ndarray) -> np.ndarray:
        """From 1 for the best course to 0 for those that do not fit. So is `by_words`."""
        # Titles are more like the second wording than like a request.
        wanted = unit(self.encoder.vectors([topic, f"Introduction to {topic}"]).sum(axis=0))
        cosines = self.vectors @ wanted
        score = cosines + WORDS * by_words - UNDESCRIBED * ~self.is_described
        best = np.argsort(-score)[:FEEDBACK_COURSES]
        score += FEEDBACK * (self.vectors @ unit(self.vectors[best].mean(axis=0) - self.mean))
        fit = np.exp((score - score.max()) / FALL_OFF)
        return np.where((cosines >= LEAST_COSINE) | (by_words > 0), fit, 0)

    def resemblance(self, course: int) -> np.ndarray:
        """From 1 for its nearest other course, to 0 for those that are far."""
        cosines = self.vectors @ self.vectors[course]
        cosines[course] = 0
        return np.where(cosines >= LEAST_COSINE, np.exp((cosines - cosines.max()) / FALL_OFF), 0)
