"""How relevant each course is to a topic or an example: by its words, and by meaning if it can."""

import numpy as np

from db.answers import recommendations as stored
from db.answers.store import Answers
from handlers.choosing.recommender import catalog_of, course_ids, fitted_models
from handlers.core.context import Context
from handlers.core.vectors import topics_of
from models.text.terms import bigrams, search_terms

_PASSING_MENTION = 0.2  # Of the best match's score, whether or not that passes the filters.
_CLEARLY_ABOUT = 0.4
_MEANING_WEIGHT = 0.5  # Beside 1 for a typical course's best link by text.
_SAME_DEPARTMENT = 0.01  # A course of which nothing is written still has its department.


def topic_relevance(context: Context, topic: str) -> np.ndarray:
    """From 1 for the best course to 0."""
    by_words, topics = _match_words(context.answers, topic), topics_of(context)
    if not topics:
        return by_words
    if (by_meaning := topics.relevance(topic, by_words)) is not None:
        return by_meaning
    # No course is about it, but a catalog entry may still name it.
    naming = stored.entries_with_all(context.answers, search_terms(topic))
    return by_words * np.isin(np.arange(len(by_words)), naming)


def is_about(context: Context, topic: str) -> np.ndarray:
    return topic_relevance(context, topic) >= _CLEARLY_ABOUT


def similarity_to(context: Context, course: int) -> np.ndarray:
    similarity = fitted_models(context.answers).ranker.similarity(course).astype(float)
    departments = catalog_of(context.answers).departments
    if departments[course]:
        similarity[departments == departments[course]] += _SAME_DEPARTMENT
    if topics := topics_of(context):
        similarity += _MEANING_WEIGHT * topics.similarity(course)
    similarity[course] = 0
    return similarity


def matched_words(answers: Answers, topic: str, courses: list[int]) -> list[list[str]]:
    """For each course, the topic's words that were found in it."""
    found = {word: stored.courses_with(answers, search_terms(word)) for word in topic.split()}
    return [[word for word in found if course in found[word]] for course in courses]


def is_known_word(answers: Answers, word: str) -> bool:
    return bool(stored.courses_with(answers, search_terms(word)))


def is_title_phrase(answers: Answers, pair: str) -> bool:
    """Whether some title has these two words together."""
    return stored.any_title_has(answers, bigrams(search_terms(pair)))


def _match_words(answers: Answers, topic: str) -> np.ndarray:
    """Neighbouring words count again as a phrase: "machine learning" is more than its words."""
    terms = search_terms(topic)
    scores = np.zeros(len(course_ids(answers).by_position))
    for course, score in stored.bm25_scores(answers, [*terms, *bigrams(terms)]):
        scores[course] += score
    if scores.any():
        scores /= scores.max()
    return np.where(scores >= _PASSING_MENTION, scores, 0)
