"""Which column of a table means what, judged by its header and by its values."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

from db.ingest import cells
from db.ingest.headers import header_words
from db.schema.keys import fold

IGNORE = "ignore"

Fit = Callable[[Sequence[str]], float]

_EXACT, _WITH_EXTRAS, _QUESTION, _BY_VALUES = 3, 2, 1, 0
_BARELY = 0.1
# A question's spread, its count of answers, or a comparison is not its score.
_BESIDE_A_SCORE = re.compile(
    r"\b(sd|std|stdev|stddev|dev|deviation|med|median|mode|count|n|responses|weighted|rank"
    r"|percentile|department|college|school|university|campus|division|min|max|ta|assistants?)\b"
)


def mostly(test: Callable[[str], object], share: float = 0.5) -> Fit:
    """Fits if this share of the values pass the test, without a ValueError."""

    def passes(text: str) -> bool:
        try:
            return test(text) is not False
        except ValueError:
            return False

    return lambda values: sum(map(passes, values)) >= share * len(values)


def _parses(parse: Callable[[str], Any], text: str) -> bool:
    parse(text)
    return True


def like(pattern: str) -> Fit:
    return mostly(lambda text: bool(re.fullmatch(pattern, text, re.DOTALL)))


WORDS = like(r".*[^\W\d_].*")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    synonyms: str = ""  # Separated by commas, the likeliest first. Word order does not matter.
    parse: Callable[[str], Any] | None = None  # Without one the cell is prose, "N/A" included.
    required: bool = False
    # How well a sample of values suits it, where 0 rules it out. By default, most must parse.
    fits: Fit | None = None
    extras: str = ""  # Words that a header may add with no change of meaning.
    question: str = ""  # A pattern for the whole survey questions that ask it.
    # Headers that mean it only over values that leave no doubt: a pattern, and a test of those.
    last_resort: tuple[str, Fit] | None = None
    labels: bool = False  # It says which class a row is about, so "Total" here marks a sum.

    @cached_property
    def spellings(self) -> list[frozenset[str]]:
        names = [self.name, *filter(None, self.synonyms.split(","))]
        return [frozenset(header_words(name)) for name in names]

    def is_called(self, name: str) -> bool:
        return frozenset(header_words(name)) in self.spellings

    def likeness(self, title: str) -> tuple[int, int] | None:
        """How well a header names it. Larger is better."""
        said = frozenset(header_words(title))
        if said in self.spellings:
            return _EXACT, -self.spellings.index(said)
        if extras := said.intersection(self.extras.split()):
            for rank, spelling in enumerate(self.spellings):
                if said - extras <= spelling <= said:
                    return _WITH_EXTRAS, -rank
        text = self.question and " ".join(header_words(title))
        if text and re.search(self.question, text) and not _BESIDE_A_SCORE.search(text):
            return _QUESTION, 0
        return None

    def is_plain_from(self, title: str, sample: Callable[[], Sequence[str]]) -> bool:
        if not self.last_resort:
            return False
        pattern, fits = self.last_resort
        return bool(
            re.search(pattern, " ".join(header_words(title))) and sample() and fits(sample())
        )

    def fit(self, title: str, values: Sequence[str]) -> float:
        if not values:
            return _BARELY
        if self.fits:
            return self.fits(values)
        if not self.parse or mostly(partial(_parses, self.parse))(values):
            return 1
        # Under its very own name it is kept, so that the admin hears what is wrong with it.
        return _BARELY if fold(title) == self.name else 0


class _Claim(NamedTuple):
    """A column's claim to a position. The strongest are granted first."""

    is_stated: bool
    is_required: bool
    fit: float
    likeness: tuple[int, int]
    leftness: int


@dataclass(frozen=True)
class Header:
    """A header row, and the first rows under it."""

    titles: Sequence[str]
    rows: Sequence[Sequence[str]]
    stated: Mapping[str, str]  # The admin's word on some titles.
    _samples: dict[int, list[str]] = field(default_factory=dict)
    _fits: dict[tuple[Column, int], float] = field(default_factory=dict)

    def sample(self, index: int) -> list[str]:
        """Its distinct values, without the blanks."""
        if index not in self._samples:
            texts = dict.fromkeys(row[index] for row in self.rows if index < len(row))
            cleaned = map(cells.prose, list(texts)[:200])
            self._samples[index] = [text for text in cleaned if not cells.is_blank(text)]
        return self._samples[index]

    def statement(self, index: int) -> str:
        """What the admin called this column. A colon may follow, and then its scale."""
        return stated_field(self.titles[index], self.stated)

    def has(self, *columns: Column) -> bool:
        return any(self.sample(index) for index in self.match(columns).positions.values())

    def match(self, columns: Sequence[Column]) -> Match:
        claims = [
            (claim, column, index)
            for index in range(len(self.titles))
            for column in columns
            if (claim := self._claim(column, index))
        ]
        claims.sort(key=lambda entry: entry[0], reverse=True)
        granted: dict[Column, tuple[_Claim, int]] = {}
        taken: set[int] = set()
        for claim, column, index in claims:
            if column not in granted and index not in taken:
                granted[column] = claim, index
                taken.add(index)
        rivals = [
            (column, granted[column][1], index)
            for claim, column, index in claims
            if index not in taken
            and claim[:-1] == granted[column][0][:-1]
            and self._is_rival(claim, granted[column][1], index)
        ]
        return Match(self, {c: granted[c][1] for c in columns if c in granted}, rivals)

    def _claim(self, column: Column, index: int) -> _Claim | None:
        statement = self.statement(index).partition(":")[0]
        title = statement or self.titles[index]
        if statement and not column.is_called(title):
            return None
        if not (likeness := column.likeness(title)):
            is_plain = column.is_plain_from(title, partial(self.sample, index))
            return _Claim(False, column.required, 1, (_BY_VALUES, 0), -index) if is_plain else None
        if (column, index) not in self._fits:  # Formats share most of their columns.
            self._fits[column, index] = 1 if statement else column.fit(title, self.sample(index))
        fit = self._fits[column, index]
        return _Claim(bool(statement), column.required, fit, likeness, -index) if fit else None

    def _is_rival(self, claim: _Claim, chosen: int, other: int) -> bool:
        """Two headers that are the same, or two questions, cannot be told apart."""
        is_twin = fold(self.titles[chosen]) == fold(self.titles[other])
        is_unclear = is_twin or claim.is_stated or claim.likeness[0] == _QUESTION
        return is_unclear and self.sample(chosen) != self.sample(other)


class Match(NamedTuple):
    header: Header
    positions: dict[Column, int]
    rivals: list[tuple[Column, int, int]]  # A column, its position, and one with an equal claim.

    @property
    def names(self) -> set[str]:
        return {column.name for column in self.positions}

    @property
    def statements_kept(self) -> int:
        return sum(bool(self.header.statement(index)) for index in self.positions.values())

    @property
    def unread(self) -> list[int]:
        titles, read = self.header.titles, set(self.positions.values())
        return [index for index, title in enumerate(titles) if title and index not in read]

    def unread_like(self, fits: Fit) -> list[str]:
        """Headers that were not understood, over values of this sort."""
        header = self.header
        unsettled = (i for i in self.unread if header.sample(i) and not header.statement(i))
        return [header.titles[index] for index in unsettled if fits(header.sample(index))]


def stated_field(title: str, stated: Mapping[str, str]) -> str:
    """The latest statement wins, so an option overrides the config."""
    return next((stated[each] for each in reversed(list(stated)) if is_same(each, title)), "")


def is_same(one: str, other: str) -> bool:
    return re.sub(r"[\s_.]", "", fold(one)) == re.sub(r"[\s_.]", "", fold(other))
