"""What a campus's files leave unsaid. A format names the conventions that its records follow."""

import re

from db.schema.levels import Level


class Conventions:
    """Those of most campuses."""

    def level(self, subject: str, number: str, is_undergraduate: bool) -> Level | None:
        """Numbers start from 100 or 1000, and graduate courses from 500 or 5000."""
        if not re.match(r"[0-9]{3}", number):
            return None
        if number < "2":
            return Level.INTRODUCTORY
        return Level.GRADUATE if number >= "5" and not is_undergraduate else Level.INTERMEDIATE

    def division(self, department: str, stated: str) -> str:
        """`stated` is the division that this campus's files most often give the department."""
        return stated


USUAL = Conventions()
