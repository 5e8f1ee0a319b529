"""How relevant each course is to a topic, by meaning.

    course = its title + its title, department and description together + its sentences' mean
    score  = cosine(course, topic) + WORDS x its match by words - UNDESCRIBED if it has only a title
             + FEEDBACK x cosine(course, the best three by that), about the mean of all courses

The feedback brings in the courses that are about the same thing under other words.
"""

import re
from dataclasses import dataclass

import numpy as np

from models.text.encoder import Encoder, unit

MOST_SENTENCES = 8
SHORTEST_SENTENCE = 30  # In characters.
WORDS, UNDESCRIBED, FEEDBACK = 0.08, 0.15, 0.4
FEEDBACK_COURSES = 3
FALL_OFF = 0.17  # Relevance falls by a factor of e with each such step below the best score.
# Under a strict filter the best that is left may be far off, and is better left out.
LEAST_RELEVANCE, LEAST_COSINE, SURE_COSINE = 0.025, 0.2, 0.45
# Any request has a nearest course, and the best of n chance cosines grows as sqrt(ln n). Below
# CHANCE times that, or 0.5 for 5,000 courses, one of the nearest must share its words too.
CHANCE, LEAST_COSINE_ALONE, NEAREST = 0.172, 0.33, 5


def course_texts(title: str, department: str, description: str, is_graduate: bool) -> list[str]:
    """A graduate course is seldom searched for, so its sentences are not worth their time."""
    sentences = [] if is_graduate else re.split(r"(?<=[.?!]) ", description)[:MOST_SENTENCES]
    long_enough = (sentence for sentence in sentences if len(sentence) > SHORTEST_SENTENCE)
    return [title, f"{title}. {department}. {description}", *long_enough]


def course_vector(of_texts: np.ndarray) -> np.ndarray:
    title, whole, *sentences = of_texts
    return unit(title + whole + (unit(np.mean(sentences, axis=0)) if sentences else whole))


@dataclass(frozen=True)
class Topics:
    encoder: Encoder
    vectors: np.ndarray  # By position in the catalog. Zero for a course that has none.
    is_described: np.ndarray
    mean: np.ndarray  # Of the vectors.

    def relevance(self, topic: str, by_words: np.ndarray) -> np.ndarray | None:
        """From 1 for the best course to 0, as `by_words` is. None if no course is on that topic."""
        # Titles are more like the second wording than like a request.
        wanted = unit(self.encoder.vectors([topic, f"Introduction to {topic}"]).sum(axis=0))
        cosines = self.vectors @ wanted
        nearest = np.argsort(-cosines)[:NEAREST]
        by_chance = CHANCE * np.sqrt(np.log(max(1, int(np.count_nonzero(cosines)))))
        if cosines.max() < max(by_chance, LEAST_COSINE_ALONE) and not by_words[nearest].any():
            return None
        score = cosines + WORDS * by_words - UNDESCRIBED * ~self.is_described
        near = np.flatnonzero((cosines >= LEAST_COSINE) | (by_words > 0))
        best = near[np.argsort(-score[near])[:FEEDBACK_COURSES]]
        towards = unit(self.vectors[best].mean(axis=0) - self.mean)
        score = score[near] + FEEDBACK * (self.vectors[near] @ towards)
        relevance = np.zeros(len(cosines))
        relevance[near] = np.exp((score - score.max()) / FALL_OFF)
        return np.where((relevance >= LEAST_RELEVANCE) | (cosines >= SURE_COSINE), relevance, 0)

    def similarity(self, course: int) -> np.ndarray:
        """From 1 for its nearest other course, to 0 for those that are far."""
        cosines = self.vectors @ self.vectors[course]
        cosines[course] = 0
        return np.where(cosines >= LEAST_COSINE, np.exp((cosines - cosines.max()) / FALL_OFF), 0)
