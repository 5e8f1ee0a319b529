"""What courses and people are looked up by. A handle is a short id that fits in a button."""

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
