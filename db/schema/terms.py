"""Terms as numbers that sort. Zero is unknown.

A season is year * 10 + its place in the year, so Spring 2022 is 20222. That leaves no room for
numbered terms and whole years, so those have a long form: the year, the month by which it sorts,
and a digit each for the kind, the number, and whether its academic year spans two calendar years.
Long sorts only with long, so a campus that has any uses it for its seasons too: see `Calendar`.
"""

from collections.abc import Iterable, Set
from functools import lru_cache
from typing import NamedTuple

SEASONS = ("winter", "spring", "summer", "fall")
SEASON, WHOLE_YEAR = "season", "full year"
TERM_OR_TRIMESTER = "t"  # "T3" is Term 3 on some campuses and Trimester 3 on others.

# For each kind, the months into its year at which its terms are placed. Semester 1 is February in
# Australia and September in Britain, so these only order and space terms, and are never shown.
# A kind's position here is stored, so new ones go last.
_MONTHS = {
    SEASON: (0, 3, 6, 9),
    WHOLE_YEAR: (5,),
    "semester": (3, 9, 11),
    "trimester": (2, 6, 9),
    "term": (2, 6, 9, 11),
    TERM_OR_TRIMESTER: (2, 6, 9, 11),
    "quarter": (2, 5, 8, 11),
    "session": (3, 9, 11),
}
_KINDS = tuple(_MONTHS)
_SPANNING_YEAR_OPENS = 6  # In months.
_YEAR, _LONG_YEAR = 10, 100_000
_FIRST_LONG = 1000 * _LONG_YEAR


class Term(NamedTuple):
    """What a term's number stands for."""

    year: int  # As it is named: of 2023-24, the first.
    kind: str
    number: int = 1
    spans_years: bool = False  # Its academic year does, as 2023-24.

    @property
    def is_numbered(self) -> bool:
        return self.kind not in (SEASON, WHOLE_YEAR)

    @property
    def months(self) -> int:
        """Since the year 0."""
        opens = _SPANNING_YEAR_OPENS if self.spans_years and self.kind != SEASON else 0
        return 12 * self.year + opens + _MONTHS[self.kind][self.number - 1]

    @property
    def long(self) -> int:
        year, month = divmod(self.months, 12)
        return int(f"{year}{month:02}{_KINDS.index(self.kind)}{self.number}{self.spans_years:d}")

    @property
    def stored(self) -> int:
        """As sources and plans keep it, whatever else the campus has."""
        return self.year * _YEAR + self.number if self.kind == SEASON else self.long

    @property
    def season(self) -> str:
        if self.kind == SEASON:
            return SEASONS[self.number - 1]
        if self.kind == WHOLE_YEAR:
            return WHOLE_YEAR
        return f"{self.kind}{'' if self.kind == TERM_OR_TRIMESTER else ' '}{self.number}"


# Each part of a year by its name, in order.
_PARTS = {
    Term(0, kind, number).season: Term(0, kind, number)
    for kind, months in _MONTHS.items()
    for number in range(1, len(months) + 1)
}


@lru_cache(2**12)
def unpack(term: int) -> Term:
    term = int(term)
    if term < _FIRST_LONG:
        return Term(term // _YEAR, SEASON, term % _YEAR, spans_years=True)
    kind, number, spans_years = map(int, str(term)[-3:])
    placed = Term(term // _LONG_YEAR, _KINDS[kind], number, bool(spans_years))
    is_in_second_year = placed.months // 12 > placed.year
    return placed._replace(year=placed.year - 1) if is_in_second_year else placed


def is_season(name: str) -> bool:
    return name in _PARTS


def term_of(year: int, season: str, spans_years: bool = False) -> int:
    """`season` is as `season_of` gives it."""
    return _PARTS[season]._replace(year=year, spans_years=spans_years).stored


def years_later(term: int, years: int) -> int:
    return term + years * (_YEAR if term < _FIRST_LONG else _LONG_YEAR)


def stored_term(term: int) -> int:
    return unpack(term).stored if term else 0


def year_of(term: int) -> int:
    return term // (_YEAR if term < _FIRST_LONG else _LONG_YEAR)


def as_years(term: int) -> float:
    """Spring 2022 is 2022.25."""
    return unpack(term).months / 12


def years_between(earlier: int, later: int) -> float:
    return (unpack(later).months - unpack(earlier).months) / 12


def season_of(term: int) -> str:
    """The part of its year, as the campus calls it: "fall", "semester 1" or "full year"."""
    return unpack(term).season if term else ""


def season_name(season: str) -> str:
    """Within a sentence."""
    if season == WHOLE_YEAR:
        return "the full year"
    return season if season in SEASONS else season.title()


def is_whole_year(term: int) -> bool:
    return season_of(term) == WHOLE_YEAR


def term_name(term: int) -> str:
    if not term:
        return ""
    year, kind, _, spans_years = unpack(term)
    years = _year_name(year, spans_years and kind != SEASON)
    return years if kind == WHOLE_YEAR else f"{season_of(term).title()} {years}"


def academic_year(term: int) -> int:
    """The calendar year in which this term's academic year opens."""
    if not term:
        return 0
    year, kind, _, spans_years = unpack(term)
    return year - 1 if kind == SEASON and spans_years and season_of(term) != "fall" else year


def _year_name(year: int, spans_years: bool) -> str:
    return f"{year}–{(year + 1) % 100:02}" if spans_years else str(year)


def term_span(first: float | None, last: float | None) -> str:
    names = dict.fromkeys(term_name(int(term)) for term in (first, last) if term)
    return " to ".join(names)


def terms_within(whole_year: int, beside: Iterable[int]) -> list[int]:
    """Those of `beside` that are in the year, and those that they imply, as a spring a fall."""
    year, found = academic_year(whole_year), set()
    for term in beside:
        if term and academic_year(term) == year and not is_whole_year(term):
            each = unpack(term)
            if each.kind == SEASON:
                fall = each._replace(year=year, number=_PARTS["fall"].number)
                spring = each._replace(number=_PARTS["spring"].number)
                main = [fall, spring._replace(year=year + 1 if each.spans_years else year)]
            else:
                main = [each._replace(number=1), each._replace(number=2)]
            found |= {term, *(one.long for one in main)}
    return sorted(found)


class Calendar:
    """How one campus divides and names its years, from the terms that it has."""

    def __init__(self, terms: Set[int]) -> None:
        known = [unpack(term) for term in terms if term]
        # In order: those of `season_of` that it has.
        self.seasons = [name for name in _PARTS if any(name == each.season for each in known)]
        self._numbered = {(each.kind, each.spans_years) for each in known if each.is_numbered}
        self._is_long = any(term >= _FIRST_LONG for term in terms)
        # A summer or a winter comes in either kind of year, and a stray row must not decide.
        telling = [each for each in known if each.kind != SEASON or each.season == "fall"]
        self.spans_years = 2 * sum(each.spans_years for each in telling) >= len(telling)

    def year_name(self, year: int) -> str:
        return _year_name(year, self.spans_years)

    def own(self, term: int) -> int:
        """The number that a stored term has in this campus's tables."""
        if not term or not self._is_long:
            return term
        found = unpack(term)
        if found.kind == SEASON:
            return found._replace(spans_years=self.spans_years).long
        kinds = [kind for kind in ("term", "trimester") if self._has(found._replace(kind=kind))]
        if found.kind == TERM_OR_TRIMESTER and len(kinds) == 1:
            return found._replace(kind=kinds[0]).long
        return term

    def meant(self, term: int) -> int:
        """A student's "Term 1 2024" is Semester 1 2024–25 where all terms are named that way."""
        typed = unpack(term := self.own(term))
        if not typed.is_numbered or self._has(typed):
            return term
        ways = [typed._replace(kind=kind, spans_years=spans) for kind, spans in self._numbered]
        ways = [way for way in ways if way.kind == typed.kind] or ways
        return ways[0].long if len(ways) == 1 and self._has(ways[0]) else term

    def season_meant(self, season: str) -> str:
        """Empty if the campus does not divide its years that way."""
        typed, own = _PARTS[season], [_PARTS[name] for name in self.seasons]
        if season in self.seasons or {each.kind for each in own} == {typed.kind} == {SEASON}:
            return season
        if not typed.is_numbered:
            return ""
        numbered = [each for each in own if each.is_numbered]
        alike = [each.season for each in numbered if each.number == typed.number]
        return alike[0] if len(alike) == 1 else ""

    def _has(self, term: Term) -> bool:
        return (term.kind, term.spans_years) in self._numbered and is_season(term.season)
