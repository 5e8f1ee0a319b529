"""Instructors' names. The order of a name is decided for the whole column."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, partial

from db.ingest import cells
from db.ingest.columns import CERTAIN, LIKELY, WORDS, Column, Sample, like, mostly
from db.ingest.tables import SourceTable
from db.schema.keys import words

_ROLE = "primary main lead full display course class section module unit"
_MOST_COLUMNS = 9
_INITIALS_LAST = re.compile(r"([^\s,]{2,}(?: [^\s,]{2,})?)((?: [A-Z]\.?){1,3})")
SURNAME_FIRST = mostly(lambda text: bool(re.fullmatch(r"[^\s,]+, ?[^\s,]+( [^\s,]+)?", text)), 0.75)


# Words that titles and departments have, and people's names do not.
ACADEMIC = like(
    r"(?i).*\b(and|of|to|in|the|for|i{1,3}|intro\w*|advanced|topics?|seminar|lab|studies|study"
    r"|research|design|theory|systems|history|arts?|\w{3,}(ics|logy|tions?|ment|ences?|ysis|ture"
    r"|istry|eering))\b.*",
    0.4,
)
_SHARE_WITH_GIVEN_NAMES = 0.4
_FEWEST_TO_KNOW_BY_VALUES = 3


def _names_fit(values: Sequence[str]) -> float:
    """Names have spaces or commas more often than user names and job codes do."""
    are_addresses = like(r"\S*(@|://)\S*")(values)
    if (
        not like(r"\W*[^\W\d_].*")(values)
        or are_addresses
        or (len(values) > 5 and ACADEMIC(values))
    ):
        return 0
    return 1.5 if like(".*[ ,].*")(values) else 1


def are_names(values: Sequence[str]) -> bool:
    if len(values) < _FEWEST_TO_KNOW_BY_VALUES or _names_fit(values) <= 1:
        return False
    if not like(r"[^\d:]{4,120}", 0.8)([cells.person(text) for text in values]):
        return False
    has_given_name = mostly(
        lambda t: not _given_names().isdisjoint(words(t)), _SHARE_WITH_GIVEN_NAMES
    )
    return like(r"[A-Z]\.? \S{3,}|\S{3,},? [A-Z]\.?")(values) or has_given_name(values)


@cache
def _given_names() -> frozenset[str]:
    # Slow to import, and few files need it.
    from faker.providers.person.en_US import Provider

    return frozenset(map(str.casefold, Provider.first_names))


def _looks_like_teachers(values: Sample) -> float:
    """A name on one row alone may be a student's, so without its header a name must recur."""
    if not _names_fit(values) or like(r"\S*\d\S*|.{1,2}|(?i:true|false|yes)")(values):
        return 0
    recurs = values.variety < 0.85 * len(values.cells)
    return CERTAIN if recurs and are_names(values) else LIKELY


# The HR of "HR name" is taken for hours, like any other.
INSTRUCTORS = Column(
    "instructors",
    "instructor name, instructor 1, instructor name 1, instructor record, taught, inst name, "
    "hours name, faculty name, leader, coordinator, convenor, staff, faculty",
    fits=_names_fit,
    extras=_ROLE,
    looks=_looks_like_teachers,
    keywords="instructor faculty staff taught inst",
    never="id last first middle student user reviewer author responses submitted posted rater "
    "evaluator participant learner ta assistant advisor chair contact building room location "
    "campus title type role rank status comment comments",
    labels=True,
)
_FURTHER = [
    Column(
        f"instructor_{number}",
        f"instructor name {number}"
        + (
            ", secondary instructor, co instructor, other instructor, additional instructor"
            if number == 2
            else ""
        ),
        fits=WORDS,
    )
    for number in range(2, _MOST_COLUMNS + 1)
]
COLUMNS = (
    INSTRUCTORS,
    *_FURTHER,
    Column(
        "last_name",
        "surname, family name, lname, instructor last",
        fits=WORDS,
        extras=f"instructor faculty {_ROLE}",
        labels=True,
    ),
    Column(
        "first_name",
        "given name, fname, instructor first",
        fits=WORDS,
        extras=f"instructor faculty {_ROLE}",
    ),
)


def read_people(table: SourceTable) -> list[tuple[str, ...]]:
    if "last_name" in table and ("first_name" in table or "instructors" not in table):
        return table.read(_from_two_columns, "last_name", "first_name")
    names = [column.name for column in (INSTRUCTORS, *_FURTHER) if column.name in table]
    if not names:
        return [()] * len(table)
    parse = _parser({text for name in names for text in table.distinct(name)})
    if len(names) == 1:
        return table.read(parse, *names)
    return table.read(lambda *row: tuple(dict.fromkeys(n for t in row for n in parse(t))), *names)


def _from_two_columns(last: str, first: str) -> tuple[str, ...]:
    """A first name alone is nobody in particular."""
    surname, given = (cells.people(text.replace(",", " ")) for text in (last, first))
    if len(surname) != 1:
        return surname
    return cells.people(" ".join([*given[:1], *surname]))


def _parser(texts: Collection[str]) -> Callable[[str], tuple[str, ...]]:
    if sum(map(bool, map(_INITIALS_LAST.fullmatch, texts))) > len(texts) / 2:  # "ROOK A M"
        return lambda text: cells.people(_INITIALS_LAST.sub(r"\1,\2", text), surname_first=True)
    return partial(cells.people, surname_first=_is_surname_first(texts))


def _is_surname_first(texts: Collection[str]) -> bool:
    """Is "Serra Lobo, Ana Rita" one person or two? The cells that leave no doubt decide."""
    inverted = direct = 0
    for text in texts:
        pieces = [piece.split() for piece in re.split(r"[;|/&\n]", text)[0].split(",")]
        if len(pieces) > 1 and any(
            len(piece) == 1 or len("".join(piece[-1:])) == 1 for piece in pieces
        ):
            inverted += 1
        elif len(pieces) != 2 and len(pieces[0]) > 1 and cells.people(text):
            direct += 1
    return inverted >= direct
