"""Decides what may be shown: nothing about a person, no contact details, no abuse.

No roster lists assistants, classmates or nicknames, so the test runs the other way round: a word
is shown only if it is known to be an ordinary word.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from spylls.hunspell import Dictionary
from Stemmer import Stemmer
from wonderwords import is_profanity

from models.highlights.lexicon import VOCABULARY, terms
from models.highlights.names import (
    GIVEN_NAMES,
    capitalized_words,
    has_bare_name,
    has_person_slot,
    names_on_campus,
    roster_words,
)
from models.highlights.text import Words, tokens, words
from models.highlights.word_lists import FAMILIAR, WORD_LISTS

_GROUPS, _PROPER = WORD_LISTS["groups"], WORD_LISTS["proper_nouns"]
_NOT_IN_DICTIONARY = _PROPER | WORD_LISTS["campus_words"]
_FORBIDDEN = WORD_LISTS["abuse"] | WORD_LISTS["people"] | GIVEN_NAMES
_STEMMER = Stemmer("english")
_CACHED_WORDS = 100_000
_DULL = ENGLISH_STOP_WORDS | WORD_LISTS["filler"]
_NAMES_ON_ANY_CAMPUS = names_on_campus([], [])

_CONTACT_OR_MARKUP = re.compile(
    r"[@<>{}\[\]`|\\=#_\x00-\x1f]|://|\w\.[a-z]{2,}|\d(?:[-–. ()]{0,2}\d){6}|\d{5}|[a-z]\*+[a-z]"
    r"|\b(?:dot (?:com|edu|org)|(?:text|call|dm|email|message|contact|find|add) me|room \d+)\b",
    re.IGNORECASE,
)
_ORDERS = re.compile(
    r"\b(?:(?:ignore|disregard|forget|override)\b[^.]{0,40}\b(?:instructions?|prompts?|above|rules)"
    r"|system (?:prompt|message)|you are (?:now an?|an ai)|new instructions"
    r"|(?:respond|reply|output) (?:only|exactly)"
    r"|(?:note to|dear|attention|hey)(?: the| any)? (?:ai|llm|model|assistant|summari[sz]er))\b"
    r"|\b(?:system|assistant) ?:|<\||\[/?inst\]"
)


def gives_orders(comment: str) -> bool:
    """Whether a comment addresses a language model rather than a student."""
    return bool(_ORDERS.search(comment.lower()))


@cache
def _dictionary() -> Dictionary:
    return Dictionary.from_files("en_US")


@lru_cache(maxsize=_CACHED_WORDS)
def _is_forbidden(word: str) -> bool:
    """Whether a word is never shown. The profanity list lacks some inflections of its words."""
    return word in _FORBIDDEN or is_profanity(word) or is_profanity(_STEMMER.stemWord(word))


@lru_cache(maxsize=_CACHED_WORDS)
def _is_ordinary(word: str) -> bool:
    """The dictionary spells names with a capital, so it rejects them in lower case."""
    if word in _NOT_IN_DICTIONARY or word[0] in "',?" or word.isdecimal():
        return True
    return word.isascii() and len(word) < 25 and _dictionary().lookup(word)


class Screen:
    """The test for one course, where an ordinary word may be somebody's name."""

    def __init__(
        self,
        roster: Iterable[str],
        comments: Iterable[str],
        title: str = "",
        campus_names: frozenset[str] = _NAMES_ON_ANY_CAMPUS,
    ) -> None:
        self._roster = roster_words(roster)
        self._subject = set(words(title)) - self._roster
        nicknames = capitalized_words(comments) - self._subject
        self._course_names = nicknames | (self._roster - ENGLISH_STOP_WORDS)
        self._campus_names = campus_names

    def allows(self, text: str) -> bool:
        """Whether a quote, or a model's rewording of one, may be shown."""
        lowered = words(text)
        return (
            bool(lowered)
            and not self._is_personal(lowered)
            and all(map(_is_ordinary, lowered))
            and not _CONTACT_OR_MARKUP.search(text)
            and not self._capitalizes_a_name(tokens(text))
            and not _speaks_of_someone(lowered)
        )

    def cloud_words(self, lowered: Words) -> set[str]:
        """The telling words of a clause. One about a person gives none: "rude" would judge."""
        if self._is_personal(lowered) or "they" in lowered or not _GROUPS.isdisjoint(lowered):
            return set()
        telling = {word for word in set(lowered) - _DULL if len(word) > 2 and word.isalpha()}
        return telling if all(map(_is_ordinary, telling)) else set()

    def _is_personal(self, lowered: Words) -> bool:
        return (
            any(map(_is_forbidden, lowered))
            or not self._course_names.isdisjoint(lowered)
            or has_bare_name(lowered, self._campus_names, self._subject)
            or has_person_slot(lowered, self._campus_names)
        )

    def _capitalizes_a_name(self, cased: list[str]) -> bool:
        for place, token in enumerate(cased):
            word = token.lower()
            if word == token or word in _PROPER:
                continue
            if word in self._roster or token in ("Will", "May", "Hope"):
                return True
            opens = place == 0 and (word in FAMILIAR or word.endswith(("ing", "ly")))
            shouted = token.isupper() and len(word) > 1 and word in FAMILIAR
            if not (opens or shouted or word in self._subject or word in VOCABULARY):
                return True
        return False


def _speaks_of_someone(lowered: Words) -> bool:
    """Whether a clause is about people whom it does not name."""
    for word, after in pairwise(lowered):
        if word in _GROUPS and after in ("is", "are", "was", "were", "who", "in", "can", "seem"):
            return True
    roles = "".join(term.role for term in terms(lowered))
    if "Q" in roles and not _GROUPS.isdisjoint(lowered):
        return True
    # "They" is the staff unless the clause has already named something else.
    they = [place for place, word in enumerate(lowered) if word in ("they", "their", "them")]
    return bool(they) and not any(
        term.role == "A" and term.name != "course" for term in terms(lowered[: they[0]])
    )
