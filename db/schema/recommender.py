"""The fitted recommender and star models. Bytes are NumPy arrays, and never pickles.

A course's `position` is its place among all courses, in the order of their ids.
"""

from db.schema.row import Row


class CourseLinks(Row):
    position: int
    links: bytes


class TextLinks(CourseLinks, table="text_links", key="position"):
    pass


class CrowdLinks(CourseLinks, table="crowd_links", key="position"):
    pass


class CatalogText(
    Row, table="catalog_texts", key="position", search=("title", "subject", "description")
):
    """Each field is search terms, joined by spaces."""

    position: int
    title: str
    subject: str
    description: str


class CommentText(Row, table="comment_texts", key="position", search="comments"):
    """Apart from CatalogText, where BM25 would count many comments against a course's title."""

    position: int
    comments: str


class CommentTerm(Row, table="comment_terms", key="term"):
    term: str
    weights: bytes


class CommentNetwork(Row, table="comment_network"):
    source: str  # What it learned from.
    arrays: bytes


class ReadStars(Row, table="read_stars", key="row"):
    """The stars read from an added rating that has only a comment."""

    row: int
    stars: float


class FittedStars(Row, table="star_model"):
    arrays: bytes


class StarContestant(Row, table="star_contest"):
    model: str
    rmse: float | None
    rows: int
    note: str


class FittedRecommender(Row, table="recommender"):
    is_predictable: bytes  # Whether enough is known of each course to show predicted stars.
    ranker: bytes
    chat_shifts: bytes  # What the ratings given in chat add to each prediction.


class History(Row, table="histories", key="user"):
    """Of a user in the added ratings files. Nobody's chat ratings are here."""

    user: str
    history: bytes


class CourseStars(Row, table="course_stars", key="course_id"):
    course_id: str
    stars: float | None  # None if they would rest on too few people.
    ratings: int
    enrolments: int


class CourseSpelling(Row, table="course_spellings", key="course"):
    course: str  # As the added ratings files spell it.
    course_id: str
