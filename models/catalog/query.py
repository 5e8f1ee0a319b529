"""What a student asks for. Each field's default asks for nothing."""

from dataclasses import dataclass
from typing import Literal

from db.schema.campus import Standing

LevelFilter = Literal["", "introductory", "intermediate", "undergraduate", "graduate", "any"]


@dataclass(frozen=True)
class Query:
    topic: str = ""
    phrase: str = ""  # The topic with its small words, which an encoder reads too.
    unwanted: str = ""  # A topic to avoid.
    like: str = ""  # The id of a course to resemble.

    departments: tuple[str, ...] = ()  # Any one of them.
    outside: tuple[str, ...] = ()  # Departments, divisions or requirements.
    division: str = ""
    requirements: tuple[str, ...] = ()  # Any one of them.
    level: LevelFilter = ""
    hundreds: int | None = None  # 3 for "300-level".
    standing: Standing | None = None  # Whom it is for, if not the asker.
    no_prerequisites: bool = False
    without: tuple[str, ...] = ()  # Chores, such as "exams".

    term: int = 0
    season: str = ""
    year: int | None = None  # A past academic year, for its ranking.
    retired: bool = False  # Courses that have not been seen lately count too.

    days: tuple[str, ...] = ()  # The only days allowed.
    after: int | None = None  # The earliest start and the latest end, in minutes after midnight.
    before: int | None = None
    fits: bool = False  # Around the student's saved plan.

    max_hours: float | None = None
    min_hours: float | None = None
    easy: bool = False
    hard: bool = False
    high_grades: bool = False
    well_liked: bool = False

    unapplied: tuple[str, ...] = ()  # Conditions that the data says nothing of, as they were put.

    @property
    def is_timed(self) -> bool:
        return bool(self.days or self.fits) or self.after is not None or self.before is not None
