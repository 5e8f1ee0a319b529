"""A term as people write it: "Fall 2026", "FA26" or "Summer II 2026"."""

import re
import unicodedata

from db.schema.terms import SEASONS, term_of

SEASON_WORDS = "|".join([*SEASONS, "autumn"])  # A pattern for those that people type in full.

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
