"""What is made of the reviews written in chat. No official figure is computed from any of it."""

from db.schema.analytics import Gem, Polarity, Workload
from db.schema.indexes import WordVector
from db.schema.quotes import CommentWord, FurtherQuote, Highlight, Sentence
from db.schema.row import Row


class Reviewed(Row, table="chat_figures", key=("course_id", "instructor")):
    """The figures of a course's reviews that passed the gate, pooled over terms."""

    course_id: str
    instructor: str  # Empty for the whole course.
    rating: float | None
    rating_count: int
    hours: float | None
    hours_count: int


class ChatComment(Row, table="chat_comments"):
    """Approved and through the gate, but not yet screened. Replies show only ChatSentence."""

    course_id: str
    text: str


class FromChat:
    """Marks a model's result as resting on reviews, which a reply must then say."""


class ChatWorkload(Workload, FromChat, table="chat_workload", key="course_id"):
    pass


class ChatPolarity(Polarity, FromChat, table="chat_polarity", key=("level", "key")):
    pass


class ChatGem(Gem, FromChat, table="chat_gems", key="course_id"):
    # As in the Catalog.
    gem_score: float
    hours_score: float | None
    praise_score: float | None


class ChatHighlight(
    Highlight, FromChat, table="chat_highlights", key=("course_id", "kind", "position")
):
    pass


class ChatQuote(FurtherQuote, FromChat, table="chat_highlight_quotes", indexes=["course_id"]):
    pass


class ChatSentence(Sentence, FromChat, table="chat_sentences", indexes=["course_id"]):
    source: str  # The handle of its comment's whole text, by which that is reported.


class ChatWord(CommentWord, table="chat_comment_words", key="word"):
    pass


class ChatWordVector(WordVector, table="chat_word_vectors", key="word"):
    pass
