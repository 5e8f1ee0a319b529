"""All that is kept of a source. Entries store fields by name, so add new ones with a default."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Report(NamedTuple):
    """One class's evaluation, as one page or row gives it. Scores run from 1 to 5."""

    origin: Literal["page", "table", "summary"]
    codes: Sequence[str]  # Several, if cross-listed.
    course_id: str = ""
    title: str = ""
    term: int = 0
    section: str = ""
    department: str = ""
    division: str = ""
    instructors: Sequence[str] = ()
    surnames_only: bool = False
    instructor_rating: float | None = None
    instructor_responses: int | None = None
    enrolled: int | None = None
    responded: int | None = None
    hours: float | None = None
    hours_count: int | None = None
    hours_sd: float | None = None
    rating: float | None = None
    recommend: float | None = None
    recommend_sd: float | None = None
    summary_polarity: float | None = None
    summary_polarity_sd: float | None = None
    summary_gem: float | None = None
    comments: Sequence[str] = ()


class Listing(NamedTuple):
    """A course in a catalog."""

    codes: Sequence[str]
    course_id: str = ""
    title: str = ""
    term: int = 0
    section: str = ""
    department: str = ""
    division: str = ""
    instructors: Sequence[str] = ()
    description: str = ""
    prerequisites: str = ""
    graduate: bool | None = None
    days: str = ""  # "Mon Wed"
    start: int | None = None  # Minutes after midnight.
    end: int | None = None
    harvard: bool = False
    subject_name: str = ""


class Comment(NamedTuple):
    codes: Sequence[str]
    text: str
    course_id: str = ""
    term: int = 0
    section: str = ""


class Rating(NamedTuple):
    user: str
    course: str
    rating: float | None = None
    comment: str = ""
    date: str = ""


class Post(NamedTuple):
    """A post in several folders is one of these for each."""

    tag: str
    content: str
    role: str = ""  # "instructor" or "student", where the export says.


Record = Report | Listing | Comment | Rating | Post
