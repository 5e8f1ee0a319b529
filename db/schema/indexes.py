"""What courses and people are looked up and filtered by. Bytes are NumPy arrays.

A handle is a short id that fits in a button. The encoder's vectors are written after all else.
"""

from db.schema.row import Row


class CourseHandle(Row, table="handles", indexes=["handle"]):
    handle: str
    course_id: str


class Title(Row, table="titles", indexes=["words"], search="words"):
    """Stored likeliest course first, so that a search can stop at its first few matches."""

    course_id: str
    words: str


class TitleWord(Row, table="title_words", key="word"):
    """Stored commonest first."""

    word: str


class Person(Row, table="people", key="instructor_id", indexes=["handle"], search="words"):
    instructor_id: str
    name: str
    identified: bool
    code: str  # Of the course that they taught last.
    label: str  # Tells them from everyone else: "Chen (STAT 110)".
    words: str
    handle: str


class Nickname(Row, table="nicknames", indexes=["key"]):
    """A shorter form of a course's code, or its title's initials."""

    key: str
    course_id: str


class StoredCatalog(Row, table="catalog"):
    course_ids: str  # JSON, by position.
    arrays: bytes


class StoredTerm(Row, table="term_schedules", key="term"):
    term: int
    arrays: bytes


class EncodedBy(Row, table="encoded_by"):
    """One row, if there are vectors."""

    identity: str


class CourseVector(Row, table="course_vectors", key="course_id"):
    course_id: str
    is_described: bool
    vector: bytes


class WordVector(Row, table="word_vectors", key="word"):
    """Of the words in sentences that may be quoted."""

    word: str
    vector: bytes


class IntentsByWords(Row, table="intents_by_words"):
    """One row: the classifier of requests."""

    arrays: bytes


class IntentsByMeaning(IntentsByWords, table="intents_by_meaning"):
    """One row, if there are vectors: the classifier that also reads a request's own."""
