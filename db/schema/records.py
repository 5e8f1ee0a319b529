"""All that is kept of a source. Entries store fields by name, so add new ones with a default."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

type Record = NamedTuple

NOUNS: dict[type, str] = {}  # Every kind of record, with what messages call it.


def record[Kind: type](noun: str) -> Callable[[Kind], Kind]:
    """Declare a kind of record, in any module of this package. Its class name is stored."""

    def declare(kind: Kind) -> Kind:
        NOUNS[kind] = noun
        return kind

    return declare


class AboutCourse(Protocol):
    """A record that has these fields is matched to its course, and can introduce one."""

    @property
    def codes(self) -> Sequence[str]: ...
    @property
    def course_id(self) -> str: ...
    @property
    def term(self) -> int: ...


@record("report")
class Report(NamedTuple):
    """One class's evaluation or grades, as one page or row gives them. Scores run from 1 to 5."""

    origin: Literal["page", "table", "summary"]  # A whole report, a row, or a third party's digest.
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
    rating_count: int | None = None
    recommend: float | None = None
    recommend_count: int | None = None
    recommend_sd: float | None = None
    summary_polarity: float | None = None
    summary_polarity_sd: float | None = None
    summary_gem: float | None = None
    comments: Sequence[str] = ()
    conventions: str = ""
    session: str = ""  # Summer I and Summer II are one term, but not one class.
    # The source's own worst and best, for each score that is not from 1 to 5 and a gpa not 0 to 4.
    scales: Mapping[str, Sequence[float]] | None = None
    grades: Mapping[str, float] | None = None  # Students for each letter, or else their shares.
    points: Mapping[str, float] | None = None  # Of each grade, best first, if not American.
    graded: int | None = None  # Those who got a letter.
    gpa: float | None = None  # On the source's own scale.
    withdrawn: int | None = None
    passed: int | None = None  # Without a letter.
    failed: int | None = None  # In a pass/fail class.
    gpa_count: int | None = None  # The students behind a mean, where `graded` is not stated.
    table: int = 0  # Tells the tables of one folder, archive or workbook apart.
    averaged: bool = False  # From a row for each student.
    withheld: Sequence[str] = ()  # The figures that db/merge/gate.py has erased.

    @property
    def is_evaluation(self) -> bool:
        """Otherwise it has grades at most."""
        if self.origin != "table" or self.responded is not None or self.comments:
            return True
        return any(getattr(self, name) is not None or name in self.withheld for name in COUNT_OF)

    @property
    def size(self) -> int | None:
        """How many students its class had, if it says."""
        if self.enrolled is not None or self.graded is None:
            return self.enrolled
        return self.graded + sum(filter(None, (self.passed, self.failed, self.withdrawn)))


# Each figure of a report, and the field that says how many answered that question.
COUNT_OF = {
    "hours": "hours_count",
    "rating": "rating_count",
    "recommend": "recommend_count",
    "instructor_rating": "instructor_responses",
}


@record("listing")
class Listing(NamedTuple):
    """A course in a catalog, or one meeting of one of its sections."""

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
    conventions: str = ""  # The name of those in db/merge/conventions.py that it follows.
    subject_name: str = ""
    kind: str = ""  # Of the meeting: see meetings.py.
    part: str = ""  # Of the term, as the campus names it.
    first_day: str = ""  # ISO. A meeting that happens once, such as an exam, has both the same.
    last_day: str = ""
    credits: str = ""
    requirements: Sequence[str] = ()  # That it meets.
    restrictions: str = ""  # On who may enrol.
    corequisites: str = ""
    antirequisites: str = ""
    class_number: str = ""  # What a student registers with.
    room: str = ""  # With its building.
    campus: str = ""
    status: str = ""  # Such as "Closed".
    capacity: int | None = None
    seats: int | None = None  # That are free.
    as_of: str = ""  # The ISO date of its file, if it has a status or seats.
    weeks: str = ""  # "odd", "even", "alternate", such as "1-6, 8", or other words. Empty for all.
    linked: str = ""  # What ties a lab to its lecture: a shared label, or its section.


@record("comment")
class Comment(NamedTuple):
    codes: Sequence[str]
    text: str
    course_id: str = ""
    term: int = 0
    section: str = ""
    session: str = ""
    instructors: Sequence[str] = ()
    table: int = 0


@record("rating")
class Rating(NamedTuple):
    user: str
    course: str
    rating: float | None = None
    comment: str = ""
    date: str = ""


@record("post")
class Post(NamedTuple):
    """A post in several folders is one of these for each."""

    tag: str
    content: str
    role: str = ""  # "instructor" or "student", where the export says.
