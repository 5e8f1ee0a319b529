"""The one normalisation and the one tokeniser. Callers filter the tokens, or add what they need."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not split into a base and an accent.
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# Accents, and the vowel signs of Indic scripts, belong to a word although \w leaves them out.
_MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(rf"[^\W_]+(?:[{_MARKS}]+[^\W_]*)*[+#]*")  # The ending is for C++ and C#.
_TOKEN = re.compile(rf"{_WORD.pattern}|'[a-z]+|\S")


def fold(text: str) -> str:
    """Lower case, without accents or width variants."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_LETTERS)


def tokens(text: str) -> list[str]:
    """Words, clitics such as 's, and single marks of punctuation, with their case kept."""
    return _TOKEN.findall(text.replace("’", "'"))


def words(text: str) -> list[str]:
    """Only the words, folded and without apostrophes, so that "Don't" equals "dont"."""
    return _WORD.findall(fold(text).replace("'", "").replace("’", ""))


def counted(number: float, noun: str) -> str:
    plural = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number:,.0f} {noun}{plural}"
