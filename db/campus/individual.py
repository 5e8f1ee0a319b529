"""Theses, independent study and the like: an arrangement with a supervisor, not a class.

One person is often named on all of a department's, so their figures say nothing of that person.
"""

import re
from collections.abc import Sequence

_ARRANGED = re.compile(
    r"""\b(?: thes[ie]s | dissertat\w* | internships? | supervision$
        | (?: indep(?:\w*t)? | individual | directed | supervised | guided )
          \W+ (?:\w+\W+)? (?: stud\w* | stdy | res\w*rch | readings? | projects? | work | topics )
        | special \W+ (?: studies | study | reading )
        | (?: undergrad\w* | graduate | doctoral | honors | senior | laboratory | lab ) \W+ research
          (?! \s+ (?!in\b|for\b|or\b|and\b)\w )
        | readings? \W+ (?:and\W+)? research | graduate \W+ reading | reading \W+ course
        | (?: apprentice | graduate ) \W+ teaching
        | teaching \W+ (?: apprentice | assistant | fellow )\w*
        | senior \W+ tutorial | tutorial \W+ senior
        )\b
        | ^ (?: research | teaching ) $""",
    re.IGNORECASE | re.VERBOSE,
)
# "Thesis Writing Seminar" meets as any class does.
_TAUGHT = re.compile(r"(?i)\b(?:(?:pro)?seminar|workshop|colloquium|methods|intro\w*|prep\w*)\b")


def is_individual(title: str, kinds: Sequence[str]) -> bool:
    """`kinds` are those of its meetings in the catalogs, if nothing else is known of it."""
    if kinds and all(map(_ARRANGED.search, kinds)):
        return True
    return bool(_ARRANGED.search(title)) and not _TAUGHT.search(title)
