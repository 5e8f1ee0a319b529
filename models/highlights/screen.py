"""Decides what may be shown: nothing about a person, no contact details, no abuse.

No roster lists assistants, classmates or nicknames, so the test runs the other way round: a word
is shown only if it is known to be an ordinary word.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from spylls.hunspell import Dictionary

from models.highlights.advice import VERBS
from models.highlights.lexicon import VOCABULARY, terms
from models.highlights.text import Words, tokens, words

_SOURCE = tomllib.loads(files(__package__).joinpath("screen.toml").read_text("utf-8"))
_LISTS = {name: frozenset(listed.split()) for name, listed in _SOURCE.items()}
_PEOPLE, _GROUPS, _PROPER = _LISTS["people"], _LISTS["groups"], _LISTS["proper_nouns"]
_FAMILIAR = ENGLISH_STOP_WORDS | VOCABULARY | VERBS | _LISTS["filler"] | _PROPER
_DULL = ENGLISH_STOP_WORDS | _LISTS["filler"]

_CONTACT_OR_MARKUP = re.compile(
    r"[@<>{}\[\]`|\\=#_\x00-\x1f]|://|\w\.[a-z]{2,}|\d(?:[-–. ()]{0,2}\d){6}|\d{5}|[a-z]\*+[a-z]"
    r"|\b(?:dot (?:com|edu|org)|(?:text|call|dm|email|message|contact|find|add) me|room \d+)\b",
    re.IGNORECASE,
)
_VERB_AS_NAME = re.compile(
    r"\b(?:will|hope|may) (?:is|was|has|'s|makes|made|and)\b"
    r"|\b(?:with|to|from|by|ask|of) (?:will|may)\b"
)
_ORDERS = re.compile(
    r"\b(?:(?:ignore|disregard|forget|override)\b[^.]{0,40}\b(?:instructions?|prompts?|above|rules)"
    r"|system (?:prompt|message)|you are (?:now an?|an ai)|new instructions"
    r"|(?:respond|reply|output) (?:only|exactly)"
    r"|(?:note to|dear|attention|hey)(?: the| any)? (?:ai|llm|model|assistant|summari[sz]er))\b"
    r"|\b(?:system|assistant) ?:|<\||\[/?inst\]"
)
_USED_AS_NAME = re.compile(r"[A-Z](?:(?<=[a-z,] .)[a-z]+|[a-z]+(?=['’]s| is| was| has| makes))")


def gives_orders(comment: str) -> bool:
    """Whether a comment addresses a language model rather than a student."""
    return bool(_ORDERS.search(comment.lower()))


@cache
def _dictionary() -> Dictionary:
    return Dictionary.from_files("en_US")


@cache
def _forbidden() -> frozenset[str]:
    profanity = files("better_profanity").joinpath("profanity_wordlist.txt").read_text("utf-8")
    abuse = (_LISTS["abuse"] | set(profanity.splitlines())) - _LISTS["not_abuse"]
    return abuse | _PEOPLE | _LISTS["names"]


@lru_cache(maxsize=100_000)
def _is_ordinary(word: str) -> bool:
    """The dictionary spells names with a capital, so it rejects them in lower case."""
    if word in _PROPER or word in _LISTS["campus_words"] or word[0] in "',?" or word.isdecimal():
        return True
    return word.isascii() and len(word) < 25 and _dictionary().lookup(word)


class Screen:
    """The test for one course, where an ordinary word may be somebody's name."""

    def __init__(self, roster: Iterable[str], comments: Iterable[str], title: str = "") -> None:
        text = "\n".join(comments)
        capitalized = Counter(word.lower() for word in _USED_AS_NAME.findall(text))
        lower_case = Counter(text.split())
        nicknames = {word for word, count in capitalized.items() if count > lower_case[word]}
        listed = {word for name in roster for word in words(name) if word[1:].isalpha()}
        self._subject = set(words(title)) - listed
        self._listed = listed
        self._names = (nicknames - _FAMILIAR - self._subject) | (listed - ENGLISH_STOP_WORDS)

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
        return not (_forbidden().isdisjoint(lowered) and self._names.isdisjoint(lowered))

    def _capitalizes_a_name(self, cased: list[str]) -> bool:
        for place, token in enumerate(cased):
            word = token.lower()
            if word == token or word in _PROPER:
                continue
            if word in self._listed or token in ("Will", "May", "Hope"):
                return True
            opens = place == 0 and (word in _FAMILIAR or word.endswith(("ing", "ly")))
            shouted = token.isupper() and len(word) > 1 and word in _FAMILIAR
            if not (opens or shouted or word in self._subject or word in VOCABULARY):
                return True
        return False


def _speaks_of_someone(lowered: Words) -> bool:
    """Catches people who go unnamed, or whose name is an ordinary word in lower case."""
    if _VERB_AS_NAME.search(" ".join(lowered)):
        return True
    for (before, word), (_, after) in pairwise(pairwise(["and", *lowered, ""])):
        bare_subject = before in ("and", ",", "but", "because") and after in ("is", "was", "has")
        if word not in _FAMILIAR and (after == "'s" or bare_subject) and not word.endswith("ing"):
            return True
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
