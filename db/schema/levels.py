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


# Patterns for what catalogs and students call each.
STANDING_WORDS = {
    Standing.UNDERGRADUATE: r"undergrad\w*",
    Standing.FIRST_YEAR: r"(?:first|1st)[ -]?years?|fresh(?:m[ae]n|ers?)|frosh",
    Standing.SOPHOMORE: r"(?:second|2nd)[ -]?years?|soph(?:omore)?s?",
    Standing.JUNIOR: r"(?:third|3rd)[ -]?years?|juniors?",
    Standing.SENIOR: r"(?:fourth|4th|final)[ -]?years?|seniors?",
    Standing.GRADUATE: r"(?:post-?)?grad(?:uates?)?|doctoral|ph\.?d|master['’]?s",
}
