"""What courses are filtered by. Bytes are NumPy arrays, by each course's position in id order."""

from db.schema.row import Row


class StoredCatalog(Row, table="catalog"):
    course_ids: str  # JSON, by position.
    arrays: bytes


class StoredTerm(Row, table="term_schedules", key="term"):
    term: int
    arrays: bytes
