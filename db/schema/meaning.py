"""The sentence encoder's vectors. They are written after all else, so may lag behind."""

from db.schema.row import Row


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
