"""What is drawn from the words of comments."""

from db.schema.row import Row


class Quote(Row):
    course_id: str
    kind: str  # "pro", "con", "advice" or "prior"
    position: int  # Of its point, among those of that kind.
    quote: str
    term: int


class Highlight(Quote, table="highlights", key=("course_id", "kind", "position")):
    """A point, with its best quote."""

    theme: str
    text: str  # Its quote, unless that tells no more than the gist.
    gist: str  # A fixed statement that its comments agree on. Empty for a fact or a complaint.
    support: int  # How many comments make it.
    rank: int  # Among all of the course's points, from the most telling.


class FurtherQuote(Quote, table="highlight_quotes", indexes=["course_id"]):
    pass


class WordCloud(Row, table="cloud_words", key="course_id"):
    course_id: str
    words: str  # JSON: each word's weight.


class Sentence(Row, table="sentences", indexes=["course_id"]):
    """A sentence, or a clause of one, that may be quoted."""

    course_id: str
    comment: int  # Tells one of the course's comments from another.
    term: int
    text: str


class CommentWord(Row, table="comment_words", key="word"):
    word: str
    idf: float  # Over the comments that may be quoted.


class Absence(Row, table="absences", key=("course_id", "chore")):
    """Evidence that a course has none of something, such as exams."""

    course_id: str
    chore: str
    quote: str
    term: int
    in_catalog: bool


class CourseSummary(Row, table="summaries", key="course_id"):
    """What the language model made of its points' quotes."""

    course_id: str
    text: str
