"""How advanced a course is."""

from enum import IntEnum


class Level(IntEnum):
    INTRODUCTORY = 0
    INTERMEDIATE = 1  # Any other undergraduate course.
    GRADUATE = 2
