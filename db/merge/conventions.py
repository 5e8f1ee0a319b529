"""What a campus's files leave unsaid. A format names the conventions that its records follow."""

import re
from collections import Counter
from collections.abc import Sequence

from db.schema.campus import Level

_FEWEST_SHORT_NUMBERS, _LEAST_SHORT_SHARE = 5, 0.05


class Conventions:
    """The conventions of most campuses."""

    def level(self, subject: str, number: str, is_undergraduate: bool) -> Level | None:
        """Numbers start from 100 or 1000, and graduate courses from 500 or 5000."""
        if not re.match(r"[0-9]{3}", number):
            return None
        if number < "2":
            return Level.INTRODUCTORY
        return Level.GRADUATE if number >= "5" and not is_undergraduate else Level.INTERMEDIATE

    def restriction(self, subject: str) -> str:
        """Who may take a course, where no catalog says."""
        return ""

    def division(self, department: str, stated: str) -> str:
        """`stated` is the division that this campus's files most often give the department."""
        return stated


class FromOne(Conventions):
    """Where numbers start from 1, upper courses start from 100 and graduate ones from 200."""

    def level(self, subject: str, number: str, is_undergraduate: bool) -> Level | None:
        if not (digits := re.match(r"[0-9]+", number)):
            return None
        if int(digits[0]) < 100:
            return Level.INTRODUCTORY
        is_graduate = int(digits[0]) >= 200 and not is_undergraduate
        return Level.GRADUATE if is_graduate else Level.INTERMEDIATE


USUAL = Conventions()


def conventions_of(numbers: Sequence[str]) -> Conventions:
    """The conventions that a campus's course numbers show it to follow."""
    short = sum(bool(re.match(r"[1-9][0-9]?(?![0-9])", number)) for number in numbers)
    hundreds = Counter(number[0] for number in numbers if re.match(r"[0-9]{3}", number))
    starts_from_one = short >= max(_FEWEST_SHORT_NUMBERS, _LEAST_SHORT_SHARE * len(numbers))
    # Where 300 and 400 are undergraduates' upper courses, there are more of them than of 200.
    return FromOne() if starts_from_one and hundreds["3"] + hundreds["4"] < hundreds["2"] else USUAL
