"""Which column of a table means what, judged by its header and by its values.

A field takes a column whose header names it, if the values suit. Failing that it takes one whose
values leave no doubt, or whose values are likely and whose header has one of its keywords.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from functools import cached_property, partial
from typing import Any, NamedTuple

from rapidfuzz import fuzz

from db.ingest import cells
from db.ingest.headers import header_words, untwinned
from db.ingest.hints import IGNORE, Hints
from db.schema.keys import fold

LIKELY, CERTAIN = 0.5, 1  # How far values alone point to a field.

type Fit = Callable[[Sample], float]
type Spellings = Collection[frozenset[str]]
type Test = Callable[[Sequence[str]], bool]

EXACT, WITH_EXTRAS, AS_A_QUESTION, BY_KEYWORD, BY_VALUES = 4, 3, 2, 1, 0
_BARELY = 0.1
_MOST_SAMPLED = 100
_LONGEST_SAMPLE = 300  # Which also bounds what any pattern can cost.
_FEWEST_WITH_A_PREFIX = 5
_FEWEST_OF_A_GROUP = 3
_NEVER = "url link email uuid updated modified retrieved"


def mostly(test: Callable[[str], object], least: float = 0.5) -> Test:
    """Whether this share of the values pass the test, without a ValueError."""

    def holds(values: Sequence[str]) -> bool:
        may_fail = (1 - least) * len(values) + 1e-9
        for judged, text in enumerate(values):
            if may_fail >= len(values) - judged:  # The rest cannot change it.
                break
            try:
                may_fail -= test(text) is False
            except ValueError:
                may_fail -= 1
            if may_fail < 0:
                return False
        return bool(values)

    return holds


def like(pattern: str, least: float = 0.5) -> Test:
    compiled = re.compile(pattern, re.DOTALL)
    return mostly(lambda text: bool(compiled.fullmatch(text)), least)


def likely(test: Test) -> Fit:
    return lambda values: LIKELY if test(values) else 0


WORDS = like(r".*[^\W\d_].*")


class Sample(list[str]):
    """Distinct values from the first rows of a column, without the blanks."""

    def __init__(self, header: Header, index: int) -> None:
        self.header, self.position, self.title = header, index, header.titles[index]
        self._texts = [row[index] if index < len(row) else "" for row in header.rows]
        distinct = list(dict.fromkeys(self._texts))
        self._judged: dict[Fit, float] = {}
        self.variety = len(distinct)
        cleaned = map(cells.text, distinct[:: len(distinct) // _MOST_SAMPLED + 1])
        super().__init__(
            dict.fromkeys(t[:_LONGEST_SAMPLE] for t in cleaned if not cells.is_blank(t))
        )

    def judged(self, fit: Fit) -> float:
        """Many fields share a test, as the letters do."""
        if fit not in self._judged:
            self._judged[fit] = fit(self)
        return self._judged[fit]

    @cached_property
    def cells(self) -> list[str]:
        """One for each of those rows. A blank is empty."""
        cleaned = {text: cells.text(text) for text in set(self._texts)}
        return ["" if cells.is_blank(cleaned[text]) else cleaned[text] for text in self._texts]

    @property
    def filled(self) -> float:
        return 1 - self.cells.count("") / max(len(self.cells), 1)

    @cached_property
    def words(self) -> frozenset[str]:
        """Of its header. Of a path, only the last two names say what it holds."""
        return frozenset(header_words(self.header.names(self.title)[0]))


class Likeness(NamedTuple):
    """How well a header names a field. Larger is better."""

    level: int
    depth: int = 0  # Less one for each outer name of a nested header that had to be dropped.
    rank: int = 0


@dataclass(frozen=True, eq=False)
class Column:
    """A field, and how to know the column that holds it."""

    name: str
    synonyms: str = ""  # Separated by commas, the likeliest first. Word order does not matter.
    parse: Callable[[str], Any] | None = None  # Without one the cell is prose, "N/A" included.
    required: bool = False
    # How well a sample of values suits it, where 0 rules it out. By default, most must parse.
    fits: Fit | None = None
    extras: str = ""  # Words that a header may add with no change of meaning.
    asks: Callable[[Sequence[str]], bool] | None = None  # Whether a survey's question asks for it.
    looks: Fit | None = None  # CERTAIN, LIKELY or less.
    keywords: str = ""
    never: str = ""  # Words that rule out any header but its own spellings.
    # For a field that only the whole table can place. It gives the position, if there is one.
    locate: Callable[[Header], int | None] | None = None
    labels: bool = False  # It says which class a row is about, so "Total" here marks a sum.
    group: str = ""  # Such as "letters". One column called A is no distribution, but three are.
    clean: Callable[[str], str] = cells.text
    private: bool = False  # A student's words or id, of which no sample is shown.

    @cached_property
    def spellings(self) -> list[frozenset[str]]:
        names = [self.name, *filter(None, self.synonyms.split(","))]
        return [frozenset(header_words(name)) for name in names]

    @cached_property
    def _ruling_out(self) -> set[str]:
        """A link is no title or score, but it is what the field of linked sections holds."""
        return {*self.never.split(), *set(_NEVER.split()).difference(*self.spellings)}

    def is_called(self, name: str) -> bool:
        return frozenset(header_words(name)) in self.spellings

    def likeness(self, values: Sample) -> Likeness | None:
        """None if the header rules it out."""
        if values.words in self.spellings:
            return Likeness(EXACT, rank=-self.spellings.index(values.words))
        if not values.words.isdisjoint(self._ruling_out):
            return None
        for depth, name in enumerate(values.header.names(values.title)):
            if named := self._named(header_words(name)):
                return named._replace(depth=-depth)
        has_keyword = not values.words.isdisjoint(self.keywords.split())
        return Likeness(BY_KEYWORD if has_keyword else BY_VALUES)

    def _named(self, in_order: Sequence[str]) -> Likeness | None:
        said = frozenset(in_order)
        extras = said.intersection(self.extras.split())
        for rank, spelling in enumerate(self.spellings):
            if said - extras <= spelling <= said:
                return Likeness(WITH_EXTRAS, rank=-rank)
        return Likeness(AS_A_QUESTION) if self.asks and self.asks(in_order) else None

    def fit(self, values: Sample) -> float:
        if not values:
            return _BARELY
        if self.fits:
            return values.judged(self.fits)
        if not self.parse or mostly(partial(_parses, self.parse))(values):
            return 1
        # Under its very own name it is kept, so that the admin hears what is wrong with it.
        return _BARELY if fold(values.title) == self.name else 0


def _parses(parse: Callable[[str], Any], text: str) -> bool:
    parse(text)
    return True


class _Claim(NamedTuple):
    """A field's claim to a position. The strongest are granted first."""

    basis: _Basis
    is_required: bool
    fit: float
    likeness: Likeness
    looks: float
    leftness: int


class _Basis(IntEnum):
    """What a claim rests on, the weakest first."""

    HEADER_AGAINST_VALUES = auto()
    KEYWORD = auto()
    HEADER = auto()
    VALUES = auto()
    HEADER_AND_VALUES = auto()
    WHOLE_TABLE = auto()
    STATEMENT = auto()


@dataclass(frozen=True, eq=False)
class Header:
    """A header row, and the first rows under it."""

    titles: Sequence[str]
    rows: Sequence[Sequence[str]]
    hints: Hints
    is_nested: bool = False  # Its titles are paths, such as "meetings.room".
    known: Spellings = ()  # Of every field of every format.
    _claims: dict[tuple[Column, int], _Claim | None] = field(default_factory=dict)
    _worked_out: dict[Callable, Any] = field(default_factory=dict)

    @cached_property
    def samples(self) -> list[Sample]:
        return [Sample(self, index) for index in range(len(self.titles))]

    @cached_property
    def statements(self) -> list[str]:
        """What the admin called each column. A colon may follow, and then its scale."""
        return [stated_field(title, self.hints.columns) for title in self.titles]

    def names(self, title: str) -> list[str]:
        """A path is known by its last two names, and by its last. CSM_ROOM is also ROOM."""
        if self.is_nested:
            parts = title.split(".")[-2:]
            return [".".join(parts[start:]) for start in range(len(parts))]
        prefix, _, rest = title.partition("_")
        return [title, rest] if rest and prefix in self._prefixes else [title]

    @cached_property
    def _prefixes(self) -> set[str]:
        """The names of the database's tables, which many of its headers begin with."""
        opening = Counter(title.partition("_")[0] for title in self.titles if "_" in title)
        return {
            prefix
            for prefix, count in opening.items()
            if count >= _FEWEST_WITH_A_PREFIX and re.fullmatch("[A-Z]{2,7}", prefix)
        }

    def once[T](self, work_out: Callable[[Header], T]) -> T:
        if work_out not in self._worked_out:
            self._worked_out[work_out] = work_out(self)
        return self._worked_out[work_out]

    def has(self, *columns: Column) -> bool:
        return any(self.samples[index] for index in self.match(columns).positions.values())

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
            if index not in taken and self._is_rival(column, claim, index, *granted[column])
        ]
        return Match(self, columns, {c: granted[c][1] for c in columns if c in granted}, rivals)

    def candidates(self, column: Column) -> list[Sample]:
        """The columns whose values could be this field, the likeliest first."""

        def likelihood(values: Sample) -> float:
            said = " ".join(values.words)
            alike = max(fuzz.token_set_ratio(said, " ".join(each)) for each in column.spellings)
            likeness = column.likeness(values)
            level = likeness.level if likeness else -1
            return (
                (values.judged(column.looks) if column.looks else 0) + alike / 200 + level / EXACT
            )

        suited = [values for values in self.samples if values and column.fit(values) > _BARELY]
        return sorted(suited, key=likelihood, reverse=True)

    def _claim(self, column: Column, index: int) -> _Claim | None:
        if (column, index) not in self._claims:  # Formats share most of their columns.
            self._claims[column, index] = self._weigh(column, self.samples[index])
        return self._claims[column, index]

    def _weigh(self, column: Column, values: Sample) -> _Claim | None:
        def claim(basis: _Basis, fit: float, likeness: Likeness, looks: float = 0) -> _Claim:
            return _Claim(basis, column.required, fit, likeness, looks, -values.position)

        if statement := self.statements[values.position].partition(":")[0]:
            return claim(_Basis.STATEMENT, 1, Likeness(EXACT)) if statement == column.name else None
        if column.locate:
            is_here = self.once(column.locate) == values.position
            return claim(_Basis.WHOLE_TABLE, 1, Likeness(EXACT)) if is_here else None
        if not (likeness := column.likeness(values)):
            return None
        if likeness.level > BY_KEYWORD:
            fit = column.fit(values)
            if fit <= _BARELY:
                return claim(_Basis.HEADER_AGAINST_VALUES, fit, likeness) if fit else None
            return claim(_Basis.HEADER_AND_VALUES if fit >= 1 else _Basis.HEADER, fit, likeness)
        looks = values.judged(column.looks) if column.looks and values else 0
        if looks >= CERTAIN:
            return claim(_Basis.VALUES, 1, likeness, looks)
        is_hinted = looks >= LIKELY and likeness.level == BY_KEYWORD
        return claim(_Basis.KEYWORD, 1, likeness, looks) if is_hinted else None

    def _is_rival(self, column: Column, claim: _Claim, at: int, won: _Claim, chosen: int) -> bool:
        """Two headers that are the same, or two questions, cannot be told apart."""
        if claim[:-1] != won[:-1] or self.samples[chosen] == self.samples[at]:
            return False
        # A second F stands beside P, apart from the letters.
        is_twin = not column.group and untwinned(self.titles[at]) == self.titles[chosen]
        return is_twin or claim.basis == _Basis.STATEMENT or claim.likeness.level == AS_A_QUESTION


class Match(NamedTuple):
    header: Header
    columns: Sequence[Column]  # That were looked for.
    positions: dict[Column, int]
    rivals: list[tuple[Column, int, int]]  # A column, its position, and one with an equal claim.

    @property
    def names(self) -> set[str]:
        """Of the fields that were found, and of each group of them."""
        groups = Counter(column.group for column in self.positions if column.group)
        whole = {group for group, size in groups.items() if size >= _FEWEST_OF_A_GROUP}
        return {column.name for column in self.positions} | whole

    @property
    def statements_kept(self) -> int:
        return sum(bool(self.header.statements[index]) for index in self.positions.values())

    @property
    def unread(self) -> list[Sample]:
        """The columns with values that neither a field nor the admin has accounted for."""
        read, statements = set(self.positions.values()), self.header.statements
        return [
            values
            for index, values in enumerate(self.header.samples)
            if values and index not in read and not statements[index]
        ]

    def unread_for(self, column: Column) -> list[Sample]:
        """Those that could be this field, the likeliest first."""
        unread = {values.position for values in self.unread}
        return [each for each in self.header.candidates(column) if each.position in unread]


def with_own_names(hints: Hints, columns: Sequence[Column]) -> Hints:
    """An admin may call a field by any of its headers. A field's own name never means another."""

    def own(statement: str) -> str:
        name, colon, scale = statement.partition(":")
        called = [column.name for column in columns if column.is_called(name)]
        exact = [each for each in [IGNORE, *called] if header_words(each) == header_words(name)]
        return (name if name in called else next(iter(exact + called), name)) + colon + scale

    return replace(hints, columns={title: own(name) for title, name in hints.columns.items()})


def stated_field(title: str, stated: Mapping[str, str]) -> str:
    """The latest statement wins, so an option overrides the config."""
    return next((stated[each] for each in reversed(list(stated)) if is_same(each, title)), "")


def is_same(one: str, other: str) -> bool:
    return re.sub(r"[\s_.]", "", fold(one)) == re.sub(r"[\s_.]", "", fold(other))
