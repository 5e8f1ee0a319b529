"""The tidy tables: what the sources say, merged. Terms are the numbers of terms.py."""

from db.schema.row import Row


class Tidy(Row):
    """A table that some module of db/campus/tables/ makes from the sources."""


class Course(Tidy, table="courses", key="course_id", counted_as="courses"):
    course_id: str
    code: str  # Its latest.
    title: str
    department: str
    division: str
    description: str
    prerequisites: str
    level: int | None  # A Level.
    running: bool
    seasons: str  # "fall spring"


class Alias(Tidy, table="aliases", key=("key", "course_id"), indexes=["course_id"], search="code"):
    """A code that a course has had."""

    key: str  # The code as it is compared.
    course_id: str
    code: str
    department: str
    last_term: int


class CourseId(Tidy, table="course_ids", key="any_id"):
    """Cross-listed courses have several ids, and one of them names them all."""

    any_id: str
    course_id: str


class Department(Tidy, table="departments", key="department"):
    department: str
    name: str
    division: str


class Class(Tidy):
    """One section of a course in one term."""

    offering_id: int
    course_id: str
    code: str
    title: str
    term: int
    year: int  # Academic.
    section: str
    department: str
    division: str
    enrolled: int | None
    responded: int | None
    comments: int


class Offering(
    Class,
    table="offerings",
    key="offering_id",
    indexes=[("course_id", "term")],
    counted_as="classes",
):
    """A class with its figures. Scores run from 1 to 5."""

    hours: float | None
    hours_count: int | None
    hours_sd: float | None
    rating: float | None
    recommend: float | None
    recommend_sd: float | None
    instructor_rating: float | None
    lowest_instructor_rating: float | None
    # From a published summary of its comments, where the comments themselves are not known.
    summary_polarity: float | None
    summary_polarity_sd: float | None
    summary_gem: float | None


class SmallClass(
    Class,
    table="small_classes",
    key="offering_id",
    indexes=[("course_id", "term")],
    counted_as="classes too small to show",
):
    """A class with fewer than `min_responses`. What its students said is in no table at all."""


class Instructor(Tidy, table="instructors", key="instructor_id"):
    instructor_id: str
    name: str
    identified: bool  # False for a bare surname, which stands for one course's teacher alone.


class Teaching(
    Tidy, table="teaching", key=("instructor_id", "offering_id"), indexes=["offering_id"]
):
    instructor_id: str
    offering_id: int  # Of an Offering or a SmallClass.
    rating: float | None
    responses: int | None


class ClassComment(Tidy, table="comments", key="comment_id", counted_as="comments"):
    comment_id: int
    course_id: str
    offering_id: int | None  # None if its section is not known.
    term: int
    text: str


class Meeting(Tidy, table="schedule", indexes=["course_id"]):
    course_id: str
    term: int
    section: str
    days: str  # "Mon Wed"
    start: int | None  # Minutes after midnight.
    end: int | None
    instructors: str


class AddedRating(Tidy, table="ratings", counted_as="ratings"):
    """A user's latest word on a course, from an added file."""

    user: str
    course_id: str
    course: str  # As the file spells it.
    rating: float | None
    comment: str
    date: str


class Review(Tidy, table="reviews"):
    """The comment of an added rating, if its course has enough of them to show."""

    course_id: str
    text: str


class LabelledPost(Tidy, table="posts", indexes=["tagger"], counted_as="labelled posts"):
    tagger: str
    tag: str
    content: str
