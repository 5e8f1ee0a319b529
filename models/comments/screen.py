"""Decides what may be shown: nothing about a person, no contact details, no abuse.

No roster lists assistants, classmates or nicknames, so this is an allowlist: a word is shown only
if it is known to be an ordinary word. names.py handles the names that are also ordinary words,
and personal.py the sentences that insult someone or single out their writer without a name.

The dictionary is Hunspell's en_US, read by spylls. spylls was last released in 2022, but no newer
package does the job as well. Of the 2,897 words in Harvard's instructors' names it takes 266 for
ordinary words, where chunspell takes 293, simplemma 323 and pyspellchecker, which ignores case,
1,127. harper-py is as strict, but much slower and an unofficial alpha.

A name that is also an everyday word is known only by its place in the sentence. So "art is hard"
is withheld, and "the readings summer picked" is not.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from spylls.hunspell import Dictionary
from Stemmer import Stemmer
from wonderwords import is_profanity

from models.comments.clauses import RECENT, Words, cased_words, sentences, words
from models.comments.lexicon import VOCABULARY
from models.comments.names import (
    FAMILIAR,
    GIVEN_NAMES,
    WORD_LISTS,
    capitalized_words,
    has_bare_name,
    has_person_slot,
    names_on_campus,
    roster_words,
)
from models.comments.personal import is_personal, kind_of, ordinary_words

_STAFF, _PROPER = WORD_LISTS["staff"], WORD_LISTS["proper_nouns"]
_NOT_IN_DICTIONARY = _PROPER | WORD_LISTS["campus_words"] | _STAFF
_FORBIDDEN = WORD_LISTS["profanity"] | WORD_LISTS["roles"] | GIVEN_NAMES
_STEMMER = Stemmer("english")
_MAX_WORD_LETTERS = 24  # Spares the dictionary from searching long strings of junk.
_MIN_KEYWORD_LETTERS = 3
_CLOUD_STOP_WORDS = ENGLISH_STOP_WORDS | WORD_LISTS["filler"]
_KINDS_OF_THING = ("COURSEWORK", "TOPIC", "NUMBER")
_NAMES_ON_ANY_CAMPUS = names_on_campus([], [])

# Each of these picks one person out of the staff.
_ONE_OF_THE_STAFF = re.compile(
    rf"\b(?:one|member|two|both|some|certain|particular|my|male|female)\b"
    rf"(?: \w+){{0,3}} (?:{'|'.join(_STAFF)})\b"
    r"|\b(?:staff|team) member\b|\b(?:except|but|especially) (?:for )?(?:one|mine)\b"
)
_COURSE_CODE = re.compile(r"[a-z]{2,4}\d{1,4}[a-z]?|\d+(?:[a-z]|st|nd|rd|th|am|pm|hrs?|ish)")
_NOT_ED = re.compile(r"(?i)\bgen[ -]ed(?=s?\b)")  # Alone, Ed is a name.
_CONTACT_OR_MARKUP = re.compile(
    r"[@<>{}\[\]`|\\=#_\x00-\x1f]|://|\w\.[a-z]{2,}|\d(?:[-–. ()]{0,2}\d){6}|\d{5}|[a-z]\*+[a-z]"
    r"|\b(?:dot (?:com|edu|org)|(?:text|call|dm|email|message|contact|find|add) me|room \d+)\b",
    re.IGNORECASE,
)
_PROMPT_INJECTION = re.compile(
    r"\b(?:(?:ignore|disregard|forget|override)\b[^.]{0,40}\b(?:instructions?|prompts?|above|rules)"
    r"|system (?:prompt|message)|you are (?:now an?|an ai)|new instructions"
    r"|(?:respond|reply|output) (?:only|exactly)"
    r"|(?:note to|dear|attention|hey)(?: the| any)? (?:ai|llm|model|assistant|summari[sz]er))\b"
    r"|\b(?:system|assistant) ?:|<\||\[/?inst\]"
)


def is_prompt_injection(comment: str) -> bool:
    """Whether a comment addresses a language model rather than a student."""
    return bool(_PROMPT_INJECTION.search(comment.lower()))


def judged_fair(texts: Iterable[str]) -> list[str]:
    """Those that the classifier passes, as a `Screen` takes them. That holds for any course."""
    distinct = dict.fromkeys(map(words, texts))
    judged = (lowered for lowered in distinct if not any(map(_is_forbidden, lowered)))
    return [" ".join(lowered) for lowered in judged if not is_personal(lowered)]


@cache
def _dictionary() -> Dictionary:
    return Dictionary.from_files("en_US")


@cache
def _is_forbidden(word: str) -> bool:
    """Whether a word is never shown. The profanity list lacks some inflections of its words."""
    return word in _FORBIDDEN or is_profanity(word) or is_profanity(_STEMMER.stemWord(word))


@cache
def _is_ordinary(word: str) -> bool:
    """The dictionary spells names with a capital, so it rejects them in lower case."""
    if word in _NOT_IN_DICTIONARY or word[0] in "',?" or word.isdecimal():
        return True
    if word in ordinary_words():  # Slang and British spellings.
        return True
    return word.isascii() and len(word) <= _MAX_WORD_LETTERS and _dictionary().lookup(word)


@lru_cache(1)  # Every course of a campus asks.
def _unusual(names: frozenset[str]) -> frozenset[str]:
    """In a review, surnames such as Felt and Best are nearly always words."""
    return names - ordinary_words()


class Screen:
    """The filter for one course, which knows the names in its roster and its comments."""

    def __init__(
        self,
        roster: Iterable[str],
        comments: Iterable[str],
        title: str = "",
        campus_names: frozenset[str] = _NAMES_ON_ANY_CAMPUS,
        campus_words: frozenset[str] = frozenset(),
        fair: Iterable[str] = (),
    ) -> None:
        """`fair` is from `judged_fair`, and only spares the classifier those texts."""
        self._fair = set(fair)
        self._campus_words = campus_words
        self._roster = roster_words(roster)
        self._title = set(words(title)) - self._roster
        capitalized = capitalized_words(comments) - self._title
        nicknames = (capitalized - campus_words) | (capitalized & campus_names)
        self._course_names = nicknames | (self._roster - ENGLISH_STOP_WORDS)
        self._campus_names = campus_names
        self._unusual_names = _unusual(campus_names)
        self._has_name_or_abuse = lru_cache(RECENT)(self._finds_name_or_abuse)
        self._is_known = cache(self._is_known_word)

    def allows(self, text: str) -> bool:
        """Whether a quote, or a model's rewording of one, may be shown."""
        text = _NOT_ED.sub("gened", text)
        lowered = words(text)
        return (
            bool(lowered)
            and not self._has_name_or_abuse(lowered)
            and all(map(self._is_known, lowered))
            and not _CONTACT_OR_MARKUP.search(text)
            and not self._capitalizes_a_name(cased_words(text))
            and not self._is_personal(lowered)
        )

    def allows_quote(self, quote: str) -> bool:
        """The classifier and the rule on capitals each judge one sentence at a time."""
        return all(map(self.allows, sentences(quote)))

    def cloud_words(self, lowered: Words) -> set[str]:
        """A clause's keywords. One about a person gives none, as "rude" alone would judge them."""
        if "they" in lowered or not _STAFF.isdisjoint(lowered):
            return set()
        keywords = {
            word
            for word in set(lowered) - _CLOUD_STOP_WORDS
            if len(word) >= _MIN_KEYWORD_LETTERS and word.isalpha()
        }
        if not (keywords and all(map(_is_ordinary, keywords))):
            return set()
        return set() if self._has_name_or_abuse(lowered) or self._is_personal(lowered) else keywords

    def _is_personal(self, lowered: Words) -> bool:
        return " ".join(lowered) not in self._fair and is_personal(lowered)

    def _is_known_word(self, word: str) -> bool:
        if word in self._campus_names:
            return _is_ordinary(word)
        code = _COURSE_CODE.fullmatch(word) and word.rstrip("0123456789") not in self._campus_names
        return word in self._campus_words or bool(code) or _is_ordinary(word)

    def _finds_name_or_abuse(self, lowered: Words) -> bool:
        is_of_staff = not _STAFF.isdisjoint(lowered)
        return (
            any(map(_is_forbidden, lowered))
            or (is_of_staff and bool(_ONE_OF_THE_STAFF.search(" ".join(lowered))))
            or not self._course_names.isdisjoint(lowered)
            or has_bare_name(lowered, self._unusual_names, self._title)
            or has_person_slot(lowered, self._campus_names)
        )

    def _capitalizes_a_name(self, cased: list[str]) -> bool:
        """Whether a word has a capital that nothing but a name explains."""
        for index, token in enumerate(cased):
            word = token.lower()
            if word == token or word in _PROPER:
                continue
            if word in self._roster or token in ("Will", "May", "Hope"):
                return True
            is_usual = self._is_usual(word)
            starts_clause = index == 0 and (is_usual or word.endswith(("ing", "ly")))
            all_capitals = token.removesuffix("s").isupper() and len(word) > 1 and is_usual
            if not (starts_clause or all_capitals or word in self._title or word in VOCABULARY):
                return True
        return False

    def _is_usual(self, word: str) -> bool:
        """Whether a word is common enough in reviews to start a sentence without being a name."""
        if word in FAMILIAR or word in _STAFF or _COURSE_CODE.fullmatch(word):
            return True
        if word in self._campus_names:
            return False
        return word in self._campus_words or kind_of(word) in _KINDS_OF_THING
