"""The tidy tables: what the sources say, merged. Terms are the numbers of terms.py."""

from enum import IntEnum

from db.schema.row import Row


class Level(IntEnum):
    INTRODUCTORY = 0
    INTERMEDIATE = 1  # Any other undergraduate course.
    GRADUATE = 2


class Standing(IntEnum):
    """How advanced a student is."""

    UNDERGRADUATE = 0  # Of an unknown year. So is anyone who has not said.
    FIRST_YEAR = 1
    SOPHOMORE = 2
    JUNIOR = 3
    SENIOR = 4
    GRADUATE = 5

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")


class Tidy(Row):
    """A table that some module of db/merge/tables/ makes from the sources."""


class Course(Tidy, table="courses", key="course_id", counted_as="courses"):
    course_id: str
    code: str  # Its latest.
    title: str
    department: str
    division: str
    description: str
    prerequisites: str
    level: int | None  # A Level.
    running: bool  # It is in some record of the last two years, or in a later catalog.
    last_term: int
    credits: str
    requirements: str  # That it meets, with "; " between them.
    restrictions: str  # On who may enrol.
    individual: bool  # A thesis, independent study or the like.
    corequisites: str
    antirequisites: str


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


class Renumbering(Tidy, table="renumberings", key="course_id", indexes=["earlier_id"]):
    """A course that looks like an earlier one under a new code. Only the config joins them."""

    course_id: str
    earlier_id: str


class _Class(Tidy):
    """One section of a course in one term."""

    offering_id: int
    course_id: str
    code: str
    title: str
    term: int
    short: bool  # In a summer or January term.
    year: int  # Academic.
    section: str
    department: str
    division: str
    enrolled: int | None
    responded: int | None
    comments: int


class Class(
    _Class,
    table="classes",
    key="offering_id",
    indexes=[("course_id", "term")],
    counted_as="classes",
):
    """Every class, whether or not it has figures."""

    # It did not pass the gate. No table has what its own students said or got.
    too_small: bool


class Offering(_Class, table="offerings", key="offering_id", indexes=[("course_id", "term")]):
    """A class whose evaluation may be shown. Scores run from 1 to 5."""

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
    summary_gem: float | None


class Grades(
    Tidy, table="grades", key="offering_id", indexes=["course_id"], counted_as="classes with grades"
):
    """All of a course's are on one scale: that of its latest."""

    offering_id: int
    course_id: str
    term: int
    short: bool
    graded: int | None  # Those who got a letter.
    gpa: float | None  # From 0 to 4, whatever its own scale.
    letters: str | None  # JSON: how many of `weight` got each letter.
    a_share: float | None  # Of the letters, those from A+ to A-, where the best is an A.
    withdrawn: int | None
    passed: int | None  # Without a letter.
    failed: int | None  # In a pass/fail class.
    weight: int  # In a mean over classes: the nearest that is known to `graded`.
    worst: float  # Of its own scale.
    best: float
    comparable: bool  # That is the campus's scale. No model or mean over courses takes the others.


class EarlierGrades(Grades, table="earlier_grades", key="offering_id", indexes=["course_id"]):
    """On a scale that their course has left. They are exported, and are in no figure."""


class GradeLabel(Tidy, table="grade_labels", key=("worst", "best", "label")):
    """A grade on some scale. Each scale's are stored from the best down."""

    worst: float
    best: float
    label: str
    points: float  # On that scale.


class ScoreScale(Tidy, table="scales", key=("course_id", "figure")):
    """How a score was last asked for: on the campus, and for each course that differs from it."""

    course_id: str  # Empty for the campus.
    figure: str
    worst: float
    best: float


class Instructor(Tidy, table="instructors", key="instructor_id"):
    instructor_id: str
    name: str
    identified: bool  # False without a full name: it then holds for one course or department.


class Teaching(
    Tidy, table="teaching", key=("instructor_id", "offering_id"), indexes=["offering_id"]
):
    instructor_id: str
    offering_id: int  # Of a Class.
    rating: float | None
    responses: int | None


class ClassComment(Tidy, table="comments", key="comment_id", counted_as="comments"):
    comment_id: int
    course_id: str
    offering_id: int | None  # None if its section is not known, or too few of that wrote.
    term: int  # 0 likewise.
    text: str


class Meeting(Tidy, table="schedule", indexes=["course_id", "class_number"]):
    """One weekly meeting of a section, or its exam. With no days, its time is unknown."""

    course_id: str
    code: str
    term: int
    section: str
    kind: str
    days: str  # "Mon Wed"
    start: int | None  # Minutes after midnight.
    end: int | None  # After that same midnight, even if it runs into the next day.
    part: str  # Of the term.
    first_day: str
    last_day: str
    once: bool  # On `first_day`, as an exam is.
    instructors: str
    instructor_ids: str  # One on each line.
    # As in a Listing. A meeting in two rooms, or with two class numbers, has a row for each.
    class_number: str = ""
    room: str = ""
    campus: str = ""
    status: str = ""
    capacity: int | None = None
    seats: int | None = None
    as_of: str = ""
    restrictions: str = ""
    weeks: str = ""
    linked: str = ""
    week_one: str = ""  # The Monday of the term's week 1, if it has `weeks` and dates.


class Team(Tidy, table="teams", key="team_id", indexes=["course_id"]):
    """Instructors who share a class, in a catalog term that is later than every report."""

    team_id: int
    course_id: str
    term: int
    short: bool
    instructors: str  # As the catalog has them. Empty if it names nobody.


class TeamMember(
    Tidy, table="team_members", key=("team_id", "instructor_id"), indexes=["instructor_id"]
):
    team_id: int
    instructor_id: str  # Of an Instructor, unless they are new.
    name: str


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
