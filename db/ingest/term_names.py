"""A term as people write it: "Fall 2026", "FA26", "Semester 1 2026" or "2026-27"."""

import re
import unicodedata

from db.schema.terms import SEASONS, TERM_OR_TRIMESTER, WHOLE_YEAR, Term, is_season, term_of

SEASON_WORDS = "|".join([*SEASONS, "autumn"])  # A pattern for those that people type in full.
NUMBERED_WORDS = r"(?:sem(?:ester)?|tri(?:mester)?|term|quarter|session) ?[1-4]"  # Likewise.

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
_ORDINAL = re.compile(r"(?<=\b[1-4])(?:st|nd|rd|th)\b")
_LENGTH = re.compile(r"\b[0-9]{1,2}[ -]?(?:weeks?|wks?)\b")  # "Summer 10-week 2024"

_KIND_OF = {
    **dict.fromkeys(["semester", "sem", "s"], "semester"),
    **dict.fromkeys(["trimester", "trim", "tri"], "trimester"),
    **dict.fromkeys(["quarter", "qtr", "q"], "quarter"),
    **dict.fromkeys(["session", "sess"], "session"),
    "term": "term",
    "t": TERM_OR_TRIMESTER,
}
_NUMBER_OF = {
    word: number
    for number, words in enumerate(
        ["1 i one first", "2 ii two second", "3 iii three third", "4 iv four fourth"], start=1
    )
    for word in words.split()
}
_OF_A_YEAR = {"ay", "sy", "academic", "school", "year", "of"}
_WHOLE = {"full", "whole", "all", "long", "yearlong", "annual"}
_BARE_YEARS = range(1950, 2050)  # Any other number is a term's code, such as 2248.


def parse_term(text: str) -> int:
    """Read "FA26", "Summer II 2026", "Spring 2025-26", "2024 Sem 2", "T3 2023" or "2022-23"."""
    parts = _parts(text)
    if not (term := _seasonal(parts) or _numbered(parts) or _whole_year(parts)):
        raise ValueError(
            "expected a season and a year, such as Fall 2026 or FA26; or a numbered term or a "
            "year, such as Semester 1 2026 or 2026-27"
        )
    return term


def season_named(text: str) -> str:
    """A term without its year, such as "autumn" or "Sem 2", as `season_of` has it. Else empty."""
    match sorted(_parts(text), key=lambda part: part in _NUMBER_OF):
        case [word] if word in SEASON_OF:
            return SEASON_OF[word]
        case [kind, number] if kind in _KIND_OF and number in _NUMBER_OF:
            season = Term(0, _KIND_OF[kind], _NUMBER_OF[number]).season
            return season if is_season(season) else ""
    return ""


def session_of(text: str) -> str:
    """The "II" of "Summer 2 2026"."""
    parts = _parts(text)
    is_seasonal = not SEASON_OF.keys().isdisjoint(parts)
    named = [_SESSIONS[part] for part in parts if is_seasonal and part in _SESSIONS]
    return " ".join([*named[:1], *_LENGTH.findall(text.casefold())])


def _seasonal(parts: list[str]) -> int:
    parts = [part for part in parts if part not in _FILLER and part not in _SESSIONS]
    seasons = list({SEASON_OF.get(part) for part in parts if not part.isdecimal()})
    match seasons, _years(parts):
        case [str(season)], (year, spans_years):
            return term_of(year + 1 if spans_years and season != "fall" else year, season)
    return 0


def _numbered(parts: list[str]) -> int:
    parts = [part for part in parts if part not in _OF_A_YEAR]
    season = season_named(" ".join(part for part in parts if not _year(part)))
    years = _years([part for part in parts if _year(part)])
    return term_of(years[0], season, years[1]) if years and season else 0


def _whole_year(parts: list[str]) -> int:
    numbers = [part for part in parts if part not in _OF_A_YEAR | _WHOLE]
    if not all(map(str.isdecimal, numbers)) or not (years := _years(numbers)):
        return 0
    is_plain = len(numbers[0]) == 4 and years[0] in _BARE_YEARS
    return term_of(years[0], WHOLE_YEAR, years[1]) if is_plain else 0


def _years(parts: list[str]) -> tuple[int, bool] | None:
    """The first year, and whether the next is named too."""
    match [_year(part) for part in parts if part.isdecimal()]:
        case [int(year)]:
            return year, False
        case [int(first), int(second)] if second == first + 1:
            return first, True
    return None


def _parts(text: str) -> list[str]:
    plain = _LENGTH.sub("", unicodedata.normalize("NFKC", text).casefold())
    plain = _ORDINAL.sub("", plain)
    return re.findall(r"[^\W\d_]+|[0-9]+", _SUMMER_SESSION.sub(r"summer \1 \2", plain))


def _year(digits: str) -> int | None:
    if not (digits.isascii() and digits.isdecimal()):
        return None
    if len(digits) == 2:
        return int(digits) + (2000 if int(digits) < 70 else 1900)
    return int(digits) if len(digits) == 4 and 1900 <= int(digits) < 2200 else None
