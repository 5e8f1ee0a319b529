"""How advanced a course is, and a student."""

from enum import IntEnum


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
