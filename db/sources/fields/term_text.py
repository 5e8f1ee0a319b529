"""A term as it is written, alone or among other words."""

import re
from typing import NamedTuple

from db.schema.terms import SEASON_OF, SEASON_WORDS, parse_term, session_of, year_of
from db.sources.columns import mostly

# In a name, January is more often the date of the export than a term.
_SEASON = "|".join(sorted(SEASON_OF.keys() - {"january", "jan", "j"}, key=len, reverse=True))
_YEARS = r"(?:19|20)\d\d(?:[_ -](?:20)?\d\d(?![\d_-]\d))?"
_IN_A_NAME = re.compile(
    rf"(?<![a-z0-9])(?:(?:{_SEASON})[ _-]?(?:(?:i+|[1-3ab])[ _-])?{_YEARS}"
    rf"|(?:{SEASON_WORDS})[ _'-]+\d\d|(?:{_SEASON}|s[1-3])\d\d)(?!\d)"
    rf"|(?<![0-9])(?:{_YEARS}[ _-]?|\d\d)(?:{_SEASON})(?![a-z])"
)
_SPELLED_OUT = re.compile(
    rf"(?i)\b(?:(?:{SEASON_WORDS})(?: (?:semester|quarter|term|i+|[1-3ab]))? "
    rf"(?:19|20)\d\d(?:-\d\d)?|(?:19|20)\d\d (?:{SEASON_WORDS}))\b"
)


class When(NamedTuple):
    term: int = 0
    session: str = ""


def read_when(text: str) -> When:
    """It may stand among other words, as in "2248 - Fall 2024 (View Only)"."""
    try:
        return When(parse_term(text), session_of(text))
    except ValueError:
        if len(spelled_out := set(_SPELLED_OUT.findall(text))) != 1:
            raise
        return When(parse_term(*spelled_out), session_of(*spelled_out))


def is_term(text: str) -> bool:
    return bool(mostly(read_when)([text]))


def in_name(name: str) -> When | None:
    """The term in a file's name or a caption. One that spans several gives the unknown term."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name).casefold()
    plain = re.sub(r"[ _](semester|quarter|term|session)(?![a-z])", "", spaced)
    found = [read_when(text) for text in _IN_A_NAME.findall(plain) if is_term(text)]
    if not found:
        return None
    years = map(int, re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", plain))
    is_range = len(set(found)) > 1 or any(abs(y - year_of(found[0].term)) > 1 for y in years)
    return When() if is_range else found[0]
