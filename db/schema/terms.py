"""Terms as numbers that sort: year * 10 + season, so Spring 2022 is 20222. Zero is unknown."""

SEASONS = ("winter", "spring", "summer", "fall")

_YEAR = 10


def term_of(year: int, season: str) -> int:
    return year * _YEAR + SEASONS.index(season) + 1


def year_of(term: int) -> int:
    return term // _YEAR


def as_years(term: int) -> float:
    """Spring 2022 is 2022.25."""
    return year_of(term) + SEASONS.index(season_of(term)) / len(SEASONS)


def years_between(earlier: int, later: int) -> float:
    return as_years(later) - as_years(earlier)


def season_of(term: int) -> str:
    return SEASONS[term % _YEAR - 1] if term else ""


def term_name(term: int) -> str:
    return f"{season_of(term).title()} {year_of(term)}" if term else ""


def academic_year(term: int) -> int:
    """The calendar year of the fall that opens this term's academic year."""
    if not term or season_of(term) == "fall":
        return year_of(term)
    return year_of(term) - 1


def year_name(year: int) -> str:
    return f"{year}–{(year + 1) % 100:02}"


def term_span(first: float | None, last: float | None) -> str:
    names = dict.fromkeys(term_name(int(term)) for term in (first, last) if term)
    return " to ".join(names)
