"""The fitted recommender and star models. Arrays come back as the bytes that were stored."""

import json
from collections.abc import Collection, Iterable

from db.answers.store import Answers
from db.rows import Row

_GIVEN = "(SELECT value FROM json_each(?))"


def model_parts(answers: Answers) -> dict[str, bytes]:
    return dict(answers.tuples("SELECT part, data FROM recommender"))


def links(answers: Answers, positions: list[int]) -> list[bytes]:
    """Each course's links from text and from ratings, end to end, in the order asked."""
    found = answers.tuples(
        """SELECT t.links, c.links FROM json_each(?) asked
           JOIN text_links t ON t.position = asked.value
           JOIN crowd_links c ON c.position = asked.value ORDER BY asked.key""",
        json.dumps(positions),
    )
    return [text + crowd for text, crowd in found]


def postings(answers: Answers, terms: Collection[str]) -> dict[str, bytes]:
    sql = f"SELECT term, postings FROM topic_terms WHERE term IN {_GIVEN}"
    return dict(answers.tuples(sql, json.dumps(list(terms))))


def comment_network(answers: Answers) -> bytes:
    return answers.rows("SELECT arrays FROM comment_network")[0].arrays


def comment_weights(answers: Answers, terms: Collection[str]) -> list[bytes]:
    sql = f"SELECT weights FROM comment_terms WHERE term IN {_GIVEN} ORDER BY term"
    return [weights for (weights,) in answers.tuples(sql, json.dumps(list(terms)))]


def added_histories(answers: Answers) -> dict[str, bytes]:
    """The history of each user in the added ratings files. Chat ratings are never here."""
    return dict(answers.tuples("SELECT user, history FROM histories"))


def spellings(answers: Answers) -> list[Row]:
    """Each course as the added ratings files spell it."""
    return answers.rows("SELECT course, course_id FROM course_spellings")


def current_ids(answers: Answers, ids: Iterable[str]) -> dict[str, str]:
    sql = f"SELECT any_id, course_id FROM course_ids WHERE any_id IN {_GIVEN}"
    return dict(answers.tuples(sql, json.dumps(list(ids))))


def names(answers: Answers, ids: Iterable[str]) -> dict[str, Row]:
    sql = f"SELECT course_id, code, title FROM courses WHERE course_id IN {_GIVEN}"
    return {course.course_id: course for course in answers.rows(sql, json.dumps(list(ids)))}


def ids_by_code(answers: Answers) -> dict[str, str]:
    """A code that was reused means the course that had it last."""
    return dict(answers.tuples("SELECT key, course_id FROM aliases ORDER BY last_term"))
