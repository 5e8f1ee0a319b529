"""What may be quoted of a course's comments, and what is known of their words."""

from collections.abc import Collection

from db.answers.store import Answers
from db.database import IN_LIST, as_list
from db.schema.highlights import Sentence

# Past this many, the earlier ones go unread, so that an answer takes a bounded time.
MOST_SENTENCES = 4_000


def sentences(answers: Answers, course_id: str) -> list[Sentence]:
    """The latest first."""
    clauses = "WHERE course_id = ? ORDER BY term DESC, rowid LIMIT ?"
    return answers.select(Sentence, clauses, course_id, MOST_SENTENCES)


def idf(answers: Answers, words: Collection[str]) -> dict[str, float]:
    sql = f"SELECT word, idf FROM comment_words WHERE word {IN_LIST}"
    return dict(answers.tuples(sql, as_list(words)))


def word_vectors(answers: Answers, words: Collection[str]) -> dict[str, bytes]:
    sql = f"SELECT word, vector FROM word_vectors WHERE word {IN_LIST}"
    return dict(answers.tuples(sql, as_list(words)))
