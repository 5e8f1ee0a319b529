"""The terms by which courses are compared and searched. The build and chat share them."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

import snowballstemmer

_WORD = re.compile(r"\w+[+#]*")
_ACCENTS = re.compile("[\u0300-\u036f]")

# "No exams" is one term, and the opposite of "exams".
CHORES = r"(exam|midterm|final|test|quiz|pset|homework|paper|essay|reading|prereq)\w*"
_FREE_OF = re.compile(rf"no[ -]{CHORES}")

# Words that name no subject, in a catalog or in a request.
_FILLER = frozenset(
    """a about after all also am an and any anything are as at be been but by can class classes
    could course courses do does find for from get give good had has have how i if im in interest
    interested interesting into is it its just like ll looking m me more most my need not of on one
    or other our please really recommend s semester should show so some something student students
    stuff such suggest t take than that the their them there these they thing things this those
    through to up us ve very want was we were what when which while who will with would you your
    """.split()  # noqa: SIM905
)


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    if word in _FILLER or not word[0].isalpha():
        return ""
    # A stemmer must not be shared between threads, so each new word gets its own.
    return snowballstemmer.stemmer("english").stemWord(word)


def stems(text: str) -> list[str]:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return list(filter(None, map(_stem, _WORD.findall(_FREE_OF.sub(r"no_\1", plain)))))


def pairs(words: list[str]) -> list[str]:
    """Each two adjacent stems, so that "machine learning" is more than its words."""
    return [f"{first} {second}" for first, second in pairwise(words)]
