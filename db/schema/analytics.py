"""What the statistical models conclude. Every `low` and `high` bounds a 90% interval."""

from typing import Literal

from db.schema.row import Row

PolarityLevel = Literal["campus", "division", "department", "course", "class"]


class TextScore(Row):
    polarity: float  # VADER's compound score.
    gem: int  # 1 if it calls the course a gem.
    gem_letters: int  # 1 if it holds those three letters, which is the classic test.


class CommentScore(TextScore, table="comment_scores", key="comment_id"):
    comment_id: int


class ReviewScore(TextScore, table="review_scores"):
    course_id: str


class Polarity(Row, table="polarity", key=("level", "key")):
    level: PolarityLevel
    key: str  # Its name, its course_id or its offering_id. Empty for the campus.
    mean: float
    sd: float
    low: float
    high: float
    compared_with: str  # The nearest level above that has comments on other courses, if any.
    shift: float  # From that level.
    shift_low: float
    shift_high: float
    comments: int
    summarised: int  # Classes that are known only by a summary's mean.
    first_term: int
    last_term: int


class Workload(Row, table="workload", key="course_id"):
    """Its next class: by those whom the catalog names, or else by its usual instructors."""

    course_id: str
    hours_next: float
    hours_next_low: float
    hours_next_high: float
    term_sd: float  # The uncertainty in log hours that all courses share.
    short: bool  # It has only run in short terms, and this is for one of those.
    responses: int
    first_term: int
    last_term: int


class Forecast(Row):
    median: float
    low: float
    high: float
    classes: int  # The course's own that it rests on. With none, it rests on the department's.


class TeamHours(Forecast, table="team_hours", key="team_id"):
    team_id: int


class TeamGpa(Forecast, table="team_gpas", key="team_id"):
    team_id: int


class CourseGpa(Forecast, table="course_gpas", key="course_id"):
    """For the same class as a Workload."""

    course_id: str


class InstructorWorkload(Row, table="instructor_workload", key="instructor_id"):
    instructor_id: str
    effect: float  # 0.12 is 12% more work.
    low: float
    high: float
    classes: int
    courses: int
    compared: int  # How many of those courses have also run without them.


class InstructorRating(Row, table="instructor_ratings", key="instructor_id"):
    instructor_id: str
    rating: float
    low: float
    high: float


class Fit(Row):
    model: str
    seconds: float
    max_rhat: float
    min_ess: float
    divergences: int


class PolarityFit(Fit, table="fits_polarity"):
    pass


class WorkloadFit(Fit, table="fits_workload"):
    pass


class GradesFit(Fit, table="fits_grades"):
    pass


class Gem(Row, table="gems", key="course_id"):
    """The score is `base` plus the points of six ingredients, each given with its estimate."""

    course_id: str
    gem: float
    rank: int
    gem_classic: float | None
    gem_mentions: int
    base: float
    hours: float | None
    hours_points: float
    grades: float | None
    grades_points: float
    prior: float | None
    prior_points: float
    instructors: float | None
    instructors_points: float
    reception: float | None
    reception_points: float
    recommend: float | None
    recommend_points: float


class ClassGem(Row, table="class_gems", key="offering_id"):
    offering_id: int
    gem: float
    gem_classic: float | None
