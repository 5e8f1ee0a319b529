"""Classes pooled by course, department, division and campus."""

from typing import Literal, NamedTuple

from db.schema.row import Row

ScopeLevel = Literal["campus", "division", "department"]


class Scope(NamedTuple):
    level: ScopeLevel
    name: str


CAMPUS = Scope("campus", "")


class Pooled(Row):
    """Each figure is the mean over the classes that report it, weighted by their students."""

    classes: int
    responded: int | None
    enrolled: int | None
    first_term: int
    last_term: int
    hours: float | None
    rating: float | None
    recommend: float | None
    instructor_rating: float | None
    graded: int | None
    gpa: float | None
    gem: float | None


class CourseTerm(Pooled, table="course_terms", key=("course_id", "term")):
    """A term in which it was evaluated."""

    course_id: str
    term: int
    short: bool


class ScopeYear(
    Pooled, table="scopes", key=("level", "name", "year"), indexes=[("level", "year", "hours")]
):
    """The bins count its classes, as models.analytics.bins defines them."""

    level: ScopeLevel
    name: str
    year: int
    hours_bins: bytes
    gpa_bins: bytes
    gem_bins: bytes
    recommend_bins: bytes
    instructor_rating_bins: bytes


class Summary(Row):
    """What a list says of a course."""

    course_id: str
    running: bool
    gem: float | None
    hours: float | None
    responded: int | None
    gpa: float | None
    graded: int | None
    first_term: int | None
    last_term: int | None


class CourseTotal(Summary, table="course_totals", key="course_id"):
    """Over all years, with its pooled GEM and the hours to expect."""


class Ranking(
    Summary,
    table="ranking",
    indexes=[
        ("level", "name", "year", "season", "gem"),
        ("level", "name", "year", "season", "hours"),
        ("course_id", "year"),
    ],
):
    """A course within a scope and a period. A cross-listed one is in each of its departments."""

    level: ScopeLevel
    name: str
    year: int
    season: str  # Empty for all seasons.


class Peers(Row, table="peers", key="course_id"):
    """The shares of its department's other courses that are forecast lighter, and heavier."""

    course_id: str
    heavier_than: float
    lighter_than: float
