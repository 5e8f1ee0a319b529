"""The fitted recommender and star models. Arrays come back as the bytes that were stored."""

from collections.abc import Iterable

from db.answers.store import Answers
from db.database import IN_LIST, as_list
from db.schema.campus import Alias, Course, CourseId
from db.schema.recommender import CommentTerm, CourseSpelling, History, TopicTerm


def links(answers: Answers, positions: list[int]) -> list[bytes]:
    """Each course's links from text and from ratings, end to end, in the order asked."""
    found = answers.tuples(
        """SELECT t.links, c.links FROM json_each(?) asked
           JOIN text_links t ON t.position = asked.value
           JOIN crowd_links c ON c.position = asked.value ORDER BY asked.key""",
        as_list(positions),
    )
    return [text + crowd for text, crowd in found]


def topic_terms(answers: Answers, terms: Iterable[str]) -> list[TopicTerm]:
    return answers.select(TopicTerm, f"WHERE term {IN_LIST}", as_list(terms))


def comment_terms(answers: Answers, terms: Iterable[str]) -> list[CommentTerm]:
    return answers.select(CommentTerm, f"WHERE term {IN_LIST} ORDER BY term", as_list(terms))


def added_histories(answers: Answers) -> dict[str, bytes]:
    return {row.user: row.history for row in answers.select(History)}


def spellings(answers: Answers) -> dict[str, str]:
    """The course_id of each name in the added ratings files."""
    return {row.course: row.course_id for row in answers.select(CourseSpelling)}


def current_ids(answers: Answers, ids: Iterable[str]) -> dict[str, str]:
    found = answers.select(CourseId, f"WHERE any_id {IN_LIST}", as_list(ids))
    return {row.any_id: row.course_id for row in found}


def courses_by_id(answers: Answers, ids: Iterable[str]) -> dict[str, Course]:
    found = answers.select(Course, f"WHERE course_id {IN_LIST}", as_list(ids))
    return {course.course_id: course for course in found}


def ids_by_code(answers: Answers) -> dict[str, str]:
    """A code that was reused means the course that had it last."""
    return {row.key: row.course_id for row in answers.select(Alias, "ORDER BY last_term")}
