"""A cell's text to its value. Each parser raises ValueError("expected ...") rather than guess."""

import ast
import html
import json
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from dateutil import parser as dates
from selectolax.lexbor import LexborHTMLParser

from db.ingest.term_names import parse_term
from db.schema.keys import split_code, words
from db.schema.scales import Scale
from db.schema.terms import term_name, year_of

EARLIEST_YEAR = 1950
_DAYS_BEGUN_EARLY = 60  # A winter term can begin in the year before its name's.
_DAYS_PLANNED_AHEAD = 730
_SPREADSHEET_DAYS_TO_1970 = 25_569
_BLANKS = frozenset(
    [
        *["", "-", "--", "---", "–", "—", ".", "*", "?", "na", "n/a", "n.a.", "n/r", "nan", "null"],
        *["none", "nrp", "tba", "tbd", "arranged", "not available", "no data", "unknown"],
        *["#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "[]", "{}"],
    ]
)
_NO = frozenset(
    ["", "no", "n", "false", "f", "0", "0.0", "-", "–", "—", "na", "n/a", "null", "none"]
)

_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_BETWEEN_OBJECTS = re.compile(r"\}\s*[;,|]\s*\{")
_ZONE = re.compile(r" (GMT|UTC)\b.*")  # As in "GMT+0000 (Coordinated Universal Time)".
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9:]+)?$")
_DAY_AND_MONTH = re.compile(r"([0-9]{1,2})[./-]([0-9]{1,2})[./-][0-9]{2}")
_HTML_TAG = re.compile(r"(?i)</[a-z][a-z1-6]*>|<(br|p|li|hr|img|div|span)\b[^<>]*>")
_HTML_BREAK = re.compile(r"(?i)<br\b[^<>]*>|</(p|li|div|tr|h[1-6])>")
_NOBODY = re.compile(
    r"(\w+ )?(staff|tb[ad]|faculty)( \w{1,10})?|t b [ad]|to be \w+|various( \w+)?|n a|none|null"
    r"|((unknown|no|not|un|the|assigned|unassigned|available|multiple|instructors?|name) ?)+"
    r"|members? of (the )?department"
)
_BETWEEN_CODES = re.compile("[,;/]")
_HONORIFIC = re.compile(r"\b(?:Dr|Prof|Professor|Mr|Ms|Mrs|Mx)\b\.? ")
_OPENS_A_SURNAME = re.compile(r"(?:van|von|de[lr]?|d[aiu]|dos|la|st\.?|al|el|bin|ten|ter) ", re.I)
# Pronouns; roles such as (co-taught) or (P); ids and addresses.
_ASIDE = re.compile(
    r"\s*\((?:he|she|they|ze|any|co|team|primary|secondary|lead|pi?|si|ta|\d+ ?%)(?![a-z])[^()]*\)"
    r"|\s*(?:\([^()]*[\d@][^()]*\)|\[[^][]*\]|<[^<>]*>)",
    re.IGNORECASE,
)


def is_blank(text: str) -> bool:
    return len(text) < 20 and text.casefold() in _BLANKS


def is_suppressed(text: str) -> bool:
    """A number that a registrar has withheld for being small."""
    return bool(re.fullmatch(r"(?i)(<=?|≤) ?\d+%?|\*+|#+|(suppressed|withheld|redacted)\b.*", text))


def is_no(text: str) -> bool:
    return text.casefold() in _NO


def title(text: str) -> str:
    """A line that may have come through a web page, with its &amp;."""
    return line(unescaped(text))


def unescaped(text: str) -> str:
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)


def line(text: str) -> str:
    return " ".join(prose(text).split())


def text(cell: str) -> str:
    """Without what a program has wrapped it in: ="2.001", ['CS 135'] or HTML."""
    cell = prose(cell)
    if cell[:1] not in "=[{" and "<" not in cell:
        return cell
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1].strip()
    if isinstance(items := literal(cell), list) and not any(map(is_container, items)):
        return "; ".join(prose(str(item)) for item in items if item is not None)
    if "<" in cell and _HTML_TAG.search(cell):
        page = LexborHTMLParser(_HTML_BREAK.sub("\n", cell))
        page.strip_tags(["script", "style"])
        return prose(page.text())
    return cell


def literal(cell: str) -> object:
    """A list or an object, as JSON or as Python prints it. None for any other text."""
    if cell[:1] + cell[-1:] not in ("[]", "{}"):
        return None
    if cell.startswith("{") and _BETWEEN_OBJECTS.search(cell):  # A list without its brackets.
        several = literal("[" + _BETWEEN_OBJECTS.sub("},{", cell) + "]")
        if several:
            return several
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(re.sub(r"(?<=: )nan(?=[,}])", "None", cell))  # As pandas prints a blank.
    return None


def is_container(value: object) -> bool:
    return isinstance(value, list | dict | tuple)


def prose(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _UNSEEN.sub("", unicodedata.normalize("NFC", text)).replace("\xa0", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def identifier(text: str) -> str:
    """An id. One that a spreadsheet has rounded to 1.2E+15 would merge with its neighbours."""
    if "E+" in text and re.fullmatch(r"\d[.,]\d+E\+\d+", text):
        raise ValueError("expected the whole id; format the column as text and export it again")
    return line(text)


def codes(text: str) -> tuple[str, ...]:
    """One course code, or the several of a cross-listing: "CS 184 / STAT 184"."""
    if not _BETWEEN_CODES.search(text):
        return (identifier(text),)
    parts = [line(part) for part in _BETWEEN_CODES.split(text)]
    if number := split_code(parts[-1])[1]:  # "CS/STAT 184"
        parts = [f"{part} {number}" if part.isalpha() else part for part in parts]
    if subject := split_code(parts[0])[0]:  # "HIST 160/260"
        parts = [f"{subject} {p}" if re.fullmatch(r"\d{2,4}[A-Z]?", p) else p for p in parts]
    return tuple(parts) if all(split_code(part)[0] for part in parts) else (identifier(text),)


def number(text: str) -> float:
    """With a point or a comma. No figure here reaches a thousand, so neither can be a grouping."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").replace(",", ".")
    if not re.fullmatch(r"[+-]?([0-9]{1,9}\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?", plain):
        raise ValueError("expected a number")
    return float(plain)


def count(text: str) -> int:
    plain = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,]000", plain):
        raise ValueError("expected a whole number without a separator, which could be a decimal")
    if re.fullmatch(r"[1-9][0-9]{0,2}([,. '][0-9]{3}){1,2}", plain):
        return int(re.sub(r"\D", "", plain))
    if whole := re.fullmatch(r"\+?([0-9]{1,9})([.,]0*)?", plain):
        return int(whole[1])
    raise ValueError("expected a whole number")


def hours(text: str) -> float:
    value = number(re.sub(r"(?i)(?<=\d) ?(h|hrs?|hours?)$", "", text))
    if not 0 <= value <= 168:
        raise ValueError("expected hours a week, from 0 to 168")
    return value


def score(scale: Scale, onto: Scale, fix: str = "") -> Callable[[str], float]:
    """`fix` says how to state another scale."""

    def parse(text: str) -> float:
        value = number(text)
        if not min(scale) <= value <= max(scale):
            raise ValueError(f"expected {scale}" + (f"; for another scale, {fix}" if fix else ""))
        return scale.onto(onto, value)

    return parse


def person(text: str) -> str:
    return line(_ASIDE.sub("", text))


@lru_cache(2**12)
def people(text: str, surname_first: bool = False) -> tuple[str, ...]:
    """Names in a cell. "Okafor, Ada" and "Van Dyke, Mary Ann" are one person, kept as written."""
    text = _HONORIFIC.sub("", _ASIDE.sub("", unescaped(text)))
    text = re.sub(r"(?i)\bN/A\b|^instructors?:|,? ?\b(Ph\.?D|M\.D|Esq)\b\.?|(?-i:, ?MD$)", "", text)
    text = re.sub(r", ?(?=(Jr|Sr|II|III|IV)\b)", " ", text)
    names: list[str] = []
    for part in re.split(r"[;|/&\n]|\band\b", text):
        pieces = [line(piece) for piece in part.split(",") if words(piece)]
        is_inverted = surname_first or ";" in text or _OPENS_A_SURNAME.match(part.strip())
        if surname_first and len(pieces) % 2 == 0:
            names += map(", ".join, zip(pieces[::2], pieces[1::2], strict=True))
        elif len(pieces) > 2 or (not is_inverted and all(" " in piece for piece in pieces)):
            names += pieces
        else:
            names.append(", ".join(pieces))
    return tuple(dict.fromkeys(n for n in names if n and not _NOBODY.fullmatch(" ".join(words(n)))))


def date(text: str, day_first: bool) -> str:
    """ISO text. `day_first` settles 01/02/2024."""
    try:
        if _ISO_DATE.match(text):
            moment = datetime.fromisoformat(text)
        elif re.fullmatch(r"[0-9]{9,10}(\.[0-9]+)?|[0-9]{12,13}", text):
            seconds = float(text) / (1000 if float(text) > 1e11 else 1)
            moment = datetime.fromtimestamp(seconds, UTC)
        elif re.fullmatch(r"[2-6][0-9]{4}(\.[0-9]+)?", text):  # A spreadsheet's count of days.
            moment = datetime.fromtimestamp(
                round((float(text) - _SPREADSHEET_DAYS_TO_1970) * 86400), UTC
            )
        else:
            first = day_first and bool(day_and_month(text))
            moment = dates.parse(
                _ZONE.sub("", text), dayfirst=first, ignoretz=True, default=datetime(1, 1, 1)
            )
        if moment.year < EARLIEST_YEAR:
            raise ValueError
    except ValueError, OverflowError:
        raise ValueError("expected a date, such as 2026-09-30") from None
    return moment.isoformat(" ", "seconds").removesuffix("+00:00").removesuffix(" 00:00:00")


def first_impossible_day() -> str:
    """It is tomorrow somewhere, so that is allowed."""
    return (datetime.now() + timedelta(days=2)).date().isoformat()


def is_possible_date(iso: str) -> bool:
    return str(EARLIEST_YEAR) <= iso < first_impossible_day()


def is_possible_term(term: int, is_planned: bool) -> bool:
    """Campuses disagree on when a season is, so any of this year's may have been reported."""
    ahead = timedelta(days=_DAYS_PLANNED_AHEAD if is_planned else _DAYS_BEGUN_EARLY)
    return EARLIEST_YEAR <= year_of(term) <= (datetime.now() + ahead).year


def check_term(term: int, is_planned: bool) -> int:
    if not is_possible_term(term, is_planned):
        years = f"{EARLIEST_YEAR} to {'two years from now' if is_planned else 'now'}"
        raise ValueError(f"expected a term from {years}, not {term_name(term)}")
    return term


def past_term(text: str) -> int:
    return check_term(parse_term(text), is_planned=False)


def day_and_month(text: str) -> tuple[int, int] | None:
    """The first two numbers of a date that ends in its year, in the order written."""
    match = _DAY_AND_MONTH.match(text)
    return (int(match[1]), int(match[2])) if match else None
