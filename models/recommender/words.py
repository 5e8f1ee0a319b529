"""The terms by which courses are compared and searched. The build and chat share them."""

from functools import lru_cache

from db.schema.text import fold, tokens
from models.text.terms import stem

# Words that name no subject, in a catalog or in a request.
_STOP_WORDS = frozenset(
    """a about after all also am an and any anything are as at be been but by can class classes
    could course courses do does find for from get give good had has have how i if im in interest
    interested interesting into is it its just like ll looking m me more most my need not of on one
    or other our please really recommend s semester should show so some something student students
    stuff such suggest t take than that the their them there these they thing things this those
    through to up us ve very want was we were what when which while who will with would you your
    """.split()  # noqa: SIM905
)


def stems(text: str) -> list[str]:
    """Without stop words, numbers or punctuation."""
    return list(filter(None, map(_term, tokens(fold(text)))))


@lru_cache(maxsize=100_000)
def _term(token: str) -> str | None:
    word = token.lstrip("'")
    return stem(word) if word[:1].isalpha() and word not in _STOP_WORDS else None
