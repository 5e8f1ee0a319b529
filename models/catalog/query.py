"""What a student asks for. Each field's default asks for nothing."""

from dataclasses import dataclass
from typing import Literal

from db.schema.campus import Standing
from models.timetable.window import ANY_TIME, TimeWindow

LevelFilter = Literal["", "introductory", "intermediate", "undergraduate", "graduate", "any"]
Order = Literal["", "rating", "grades", "fewest hours", "most hours"]


@dataclass(frozen=True)
class Query:
    topic: str = ""
    phrase: str = ""  # The topic with its small words, which an encoder reads too.
    unwanted: tuple[str, ...] = ()  # Topics to avoid.
    like: str = ""  # The id of a course to resemble.
    following: tuple[str, ...] = ()  # The ids of courses to go on from.

    departments: tuple[str, ...] = ()  # Any one of them.
    outside: tuple[str, ...] = ()  # Departments, divisions or requirements.
    division: str = ""
    requirements: tuple[str, ...] = ()  # Any one of them.
    level: LevelFilter = ""
    hundreds: int | None = None  # 3 for "300-level".
    standing: Standing | None = None  # Whom it is for, if not the asker.
    reserved: bool = False  # For that class year alone, as first-year seminars are.
    credits: float | None = None
    no_prerequisites: bool = False
    without: tuple[str, ...] = ()  # Chores, such as "exams".

    term: int = 0
    season: str = ""
    avoided_seasons: tuple[str, ...] = ()
    year: int | None = None  # A past academic year, for its ranking.
    retired: bool = False  # Courses that have not been seen lately count too.

    window: TimeWindow = ANY_TIME
    fits: bool = False  # Around the student's saved plan.

    max_hours: float | None = None
    min_hours: float | None = None
    easy: bool = False
    hard: bool = False
    high_grades: bool = False
    well_liked: bool = False
    order: Order = ""  # In place of the list's own.

    unapplied: tuple[str, ...] = ()  # Conditions that the data says nothing of, as they were put.

    @property
    def is_timed(self) -> bool:
        return self.fits or self.window != ANY_TIME
