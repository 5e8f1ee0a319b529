"""Keywords, which make a tag usable before it has any examples.

The tag's name counts as a keyword, and English endings are ignored. Keywords cannot tell one
subject from another: with an everyday one such as "list", a question on something else is often
tagged.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from models.tagger import features
from models.text.english import FUNCTION_WORDS, any_of
from models.text.terms import stem

_SEPARATOR = re.compile(r"[,;\n，、；]")
# These tell a sentence from a list of keywords, which seldom has any.
_FUNCTION_WORD = re.compile(
    rf"\b(?:{any_of(FUNCTION_WORDS)}|anyone|where|why)\b|[?？的了吗呢是我]", re.IGNORECASE
)
_MAX_LISTED_WORDS = 30
_MAX_WORDS_A_ROW = 2
_MAX_FUNCTION_WORDS = 1 / 6  # As a share of a list's words.
# A stem this long may also begin a longer word: "matrix" finds MatrixTest, "exam" not "example".
_SHORTEST_PREFIX = 5


def split(listed: str) -> list[str]:
    """Keywords as people type them: between commas, or failing those between spaces."""
    parts = _SEPARATOR.split(listed) if _SEPARATOR.search(listed) else listed.split()
    return list(dict.fromkeys(" ".join(part.split()) for part in parts if features.words(part)))


def split_lists(
    rows: Sequence[tuple[str, str]],
) -> tuple[list[tuple[str, str]], dict[str, list[str]]]:
    """A training file's posts (tag and content), and the tags for which it only lists keywords."""
    by_tag = defaultdict(list)
    for tag, content in rows:
        by_tag[tag].append(content)
    lists = {
        tag: [word for word in split("\n".join(contents)) if not _FUNCTION_WORD.fullmatch(word)]
        for tag, contents in by_tag.items()
        if _is_list(contents)
    }
    return [row for row in rows if row[0] not in lists], lists


def _is_list(rows: list[str]) -> bool:
    """Keywords come all in one row, or one to a row."""
    listed = "\n".join(rows)
    size = features.length(features.words(listed))
    has_short_rows = len(rows) == 1 or size <= _MAX_WORDS_A_ROW * len(rows)
    has_no_sentences = len(_FUNCTION_WORD.findall(listed)) <= _MAX_FUNCTION_WORDS * size
    return 0 < size <= _MAX_LISTED_WORDS and has_short_rows and has_no_sentences


class Keywords:
    """Finds keywords and key phrases in a message, whatever their English endings."""

    def __init__(self, keywords: Mapping[str, Sequence[str]]) -> None:
        self._by_start: dict[str, dict[tuple[tuple[str, ...], str], str]] = {}
        for tag, listed in keywords.items():
            for keyword in listed:
                if phrase := stem_each(features.words(keyword)):
                    self._by_start.setdefault(phrase[0][:_SHORTEST_PREFIX], {})[phrase, tag] = (
                        keyword
                    )

    def find(self, words: list[str]) -> dict[str, set[str]]:
        """The keywords present, by tag."""
        found: dict[str, set[str]] = {}
        stemmed = stem_each(words) if self._by_start else ()
        for start, first in enumerate(stemmed):
            for (phrase, tag), keyword in self._by_start.get(first[:_SHORTEST_PREFIX], {}).items():
                here = stemmed[start : start + len(phrase)]
                if len(here) == len(phrase) and all(map(_matches, here, phrase, strict=True)):
                    found.setdefault(tag, set()).add(keyword)
        return found


def stem_each(words: list[str]) -> tuple[str, ...]:
    return tuple(map(stem, words))


def _matches(word: str, keyword: str) -> bool:
    """Both are stems."""
    may_be_prefix = len(keyword) >= _SHORTEST_PREFIX and keyword.isalpha()
    return word.startswith(keyword) if may_be_prefix else word == keyword
