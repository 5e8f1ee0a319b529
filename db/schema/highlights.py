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
    text: str
    support: int  # How many comments make it.
    by_model: bool


class FurtherQuote(Quote, table="highlight_quotes", indexes=["course_id"]):
    pass


class WordCloud(Row, table="cloud_words", key="course_id"):
    course_id: str
    words: str  # JSON: each word's weight.
