"""Terms as numbers that sort: year * 10 + season, so Spring 2022 is 20222. Zero is unknown."""

import re
import unicodedata

SEASONS = ("winter", "spring", "summer", "fall")

SEASON_WORDS = "|".join([*SEASONS, "autumn"])  # A pattern for those that people type in full.

_YEAR = 10
_SPELLINGS = {
    "winter": "winter win wint wtr wi wn w january jan j jterm iap intersession wintersession "
    "interterm interim wintermester",
    "spring": "spring spr sprg spng sp",
    "summer": "summer summ sum smr su sm maymester",
    "fall": "fall fal fa fl f autumn aut au",
}
SEASON_OF = {word: season for season, words in _SPELLINGS.items() for word in words.split()}
_FILLER = {"term", "semester", "quarter", "session", "sess", "trimester", "qtr", "sem", "ay"}
_SESSIONS = {
    **dict.fromkeys(["i", "1", "one", "first"], "I"),
    **dict.fromkeys(["ii", "2", "two", "second"], "II"),
    **dict.fromkeys(["iii", "3", "three", "third"], "III"),
    **{word: word.title() for word in ["a", "b", "c", "d", "mini", "full", "special", "may"]},
}
_SUMMER_SESSION = re.compile(r"\bs([1-3])([0-9]{2})\b")  # S122 is Summer I 2022.
_LENGTH = re.compile(r"\b[0-9]{1,2}[ -]?(?:weeks?|wks?)\b")  # "Summer 10-week 2024"


def parse_term(text: str) -> int:
    """Read "Fall 2026", "2026 fall", "FA26", "Summer II 2026" or "Spring 2025-26"."""
    parts = [part for part in _parts(text) if part not in _FILLER and part not in _SESSIONS]
    years = [_year(part) for part in parts if part.isdecimal()]
    seasons = list({SEASON_OF.get(part) for part in parts if not part.isdecimal()})
    match seasons, years:
        case [str(season)], [int(year)]:
            pass
        case [str(season)], [int(first), int(second)] if second == first + 1:
            year = first if season == "fall" else second
        case _:
            raise ValueError("expected a season and a year, such as Fall 2026 or FA26")
    return term_of(year, season)


def session_of(text: str) -> str:
    """The "II" of "Summer 2 2026"."""
    named = [_SESSIONS[part] for part in _parts(text) if part in _SESSIONS]
    return " ".join([*named[:1], *_LENGTH.findall(text.casefold())])


def _parts(text: str) -> list[str]:
    plain = _LENGTH.sub("", unicodedata.normalize("NFKC", text).casefold())
    return re.findall(r"[^\W\d_]+|[0-9]+", _SUMMER_SESSION.sub(r"summer \1 \2", plain))


def _year(digits: str) -> int | None:
    if not digits.isascii():
        return None
    if len(digits) == 2:
        return int(digits) + (2000 if int(digits) < 70 else 1900)
    return int(digits) if len(digits) == 4 and 1900 <= int(digits) < 2200 else None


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
