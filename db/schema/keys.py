"""The forms in which words, codes and names are stored and compared, however they were typed."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from string import ascii_uppercase

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not split into a base and an accent.
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# Accents, and the vowel signs of Indic scripts, belong to a word although \w leaves them out.
_MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"
WORD = re.compile(rf"[^\W_]+(?:[{_MARKS}]+[^\W_]*)*[+#]*")  # The ending is for C++ and C#.


def fold(text: str) -> str:
    """Lower case, without accents or width variants."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_LETTERS)


def words(text: str) -> list[str]:
    """Only the words, folded and without apostrophes, so that "Don't" equals "dont"."""
    return WORD.findall(fold(text).replace("'", "").replace("’", ""))


_CODES = [
    re.compile(
        r"([A-Z][A-Z0-9&/_ -]*[A-Z]|[A-Z]{3,5}\d) ([A-Z]{0,2}\d[\w./-]{0,7})"
    ),  # IN4MATX 113, CS W4111
    re.compile(r"([^\W\d_][^\d_]*?)[\s_-]*(\d[\w./-]{0,7})"),
    re.compile(r"([A-Z][A-Z&-]*)\s+([A-Z.]{1,8})"),  # CHNSE BA
    re.compile(r"(?:\d\d:)?(\d{1,3}[A-Z]?)[.:-]([A-Z]?\d{3,4}[A-Z]{0,2})"),  # 15-213, 21M.011
]
_GENERATIONS = {"jr", "sr", "ii", "iii", "iv"}


@lru_cache(2**15)
def code_key(code: str) -> str:
    """Without case, spacing or padding zeros. A break in digits stays: 6.006 is not 60.06."""
    joined = re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words(code)))
    return re.sub(r"^0+(?=\d)|(?<=[a-z])0+(?=\d+[a-z]{0,2}$)", "", joined)


@lru_cache(2**15)
def split_code(code: str) -> tuple[str, str]:
    """Subject and number of "cs 124" or "CHNSE BA". A slug or a bare number has neither."""
    match = next(filter(None, (pattern.fullmatch(code) for pattern in _CODES)), None)
    if not match:
        return "", ""
    subject, number = match.groups()
    is_slug = len(subject) > 12 or ("-" in subject and subject.islower() and " " not in code)
    return ("", "") if is_slug else (subject.strip().upper(), number.upper())


def letter_sequence(code: str) -> list[str]:
    """The courses of "CHIN 186A-B-C" or "129A–F". Any other code is alone."""
    letters = re.fullmatch(r"(\D*\d+) ?([A-Z]{1,2}(?:[-–][A-Z]{1,2})+)", code)
    if not letters:
        return [code]
    endings = re.split("[-–]", letters[2])
    if len(letters[2]) == len("A-F") and endings[0] == "A":
        endings = list(ascii_uppercase[: ascii_uppercase.index(endings[1]) + 1])
    return [letters[1] + ending for ending in endings]


def short_keys(code: str) -> set[str]:
    """What else students type: 15213 for 15-213, 198:111 for 01:198:111, CSC148 for CSC148H1,
    DATA 100 for DATA C100."""
    key = code_key(code)
    groups = key.split()
    shorter = ["".join(groups), re.sub(r"(?<=\d{3})[a-z]\d$", "", key)]
    subject, number = split_code(code)
    if re.match(r"[A-Z]{1,2}\d", number):
        shorter.append(code_key(subject + re.sub(r"^\D+", "", number)))
    return {*shorter, "".join(groups[1:]) if len(groups) > 2 else key} - {key}


def name_parts(name: str) -> list[str]:
    """With the surname last, even if it was written first or has a Jr after it."""
    surname, _, given = name.partition(",")
    parts = words(f"{given} {surname}")
    if len(parts) > 2 and parts[-1] in _GENERATIONS:
        parts[-2:] = parts[-1], parts[-2]
    return parts


def given_name_first(name: str) -> str:
    """ "Rook, Ana" as it is said, and so as it can stand in a list with commas."""
    surname, _, given = name.partition(",")
    return " ".join(f"{given} {surname}".replace(",", " ").split())


def surnames(names: Iterable[str]) -> set[str]:
    return set(filter(None, map(_surname, names)))


def may_share_a_person(one: Iterable[str], other: Iterable[str]) -> bool:
    """By a surname, unless both give a first name and those begin differently."""
    return any(
        first[-1] == second[-1]
        and (min(len(first), len(second)) == 1 or first[0][0] == second[0][0])
        for first, second in product(
            *(filter(None, map(name_parts, each)) for each in (one, other))
        )
    )


@lru_cache(2**15)
def _surname(name: str) -> str:
    return "".join(name_parts(name)[-1:])


@lru_cache(2**12)
def handle(identifier: str) -> str:
    """A short, stable stand-in for an id of any length, to fit in a button."""
    return "~" + hashlib.blake2s(identifier.encode(), digest_size=5).hexdigest()
