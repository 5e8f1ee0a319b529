"""Finds people's names that are also ordinary words, such as Grace, Finch and Page.

The dictionary accepts these, so three other things give them away: lists of names, the way that
comments capitalize a word, and the grammar around it.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable
from importlib.resources import files
from itertools import pairwise

from faker.providers.person import en, en_GB, en_IE, en_NZ, en_US
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from models.comments.advice import VERBS
from models.comments.clauses import Words, words
from models.comments.lexicon import VOCABULARY

_SOURCE = tomllib.loads(files(__package__).joinpath("screen.toml").read_text("utf-8"))
WORD_LISTS = {name: frozenset(listed.split()) for name, listed in _SOURCE.items()}

# A capital does not make a name of these: students write "Office Hours" and "Python".
FAMILIAR = (
    ENGLISH_STOP_WORDS
    | VOCABULARY
    | VERBS
    | WORD_LISTS["subjects"]
    | WORD_LISTS["filler"]
    | WORD_LISTS["proper_nouns"]
)
EVERYDAY = FAMILIAR | WORD_LISTS["everyday"] | WORD_LISTS["campus_words"] | WORD_LISTS["staff"]

# The commonest given names and nicknames are withheld wherever they stand.
GIVEN_NAMES = WORD_LISTS["nicknames"] | (
    {name.lower() for name in en_US.Provider.first_names} - EVERYDAY
)
_LISTED_NAMES = WORD_LISTS["nicknames"] | {
    name.lower()
    for locale in (en, en_GB, en_IE, en_NZ, en_US)
    for name in (*locale.Provider.first_names, *locale.Provider.last_names)
}

_NEVER_A_NAME = (ENGLISH_STOP_WORDS - {"will", "may", "bill"}) | WORD_LISTS["proper_nouns"]
_DETERMINERS = frozenset(["a", "an", "the", "your", "each", "every", "any", "no"])
_SUFFIXES_OF_COMMON_WORDS = ("ing", "tion", "ance", "ence", "ness", "ment", "ology")
_CAPITALIZED_AS_NAME = re.compile(
    r"[A-Z](?:(?<=[a-z,] .)[a-z]+|[a-z]+(?=['’]s| is| was| has| makes))"
)

_LOWER_CASE = re.compile(r"\b[a-z]{2,}\b")
_MIN_COURSES, _MAX_CAPITALIZED_RATIO = 4, 0.25

_MEETING = "sections?|labs?|office hours?|ohs?|lectures?|class|course|seminar|tutorial"
# A word after one of these is someone to turn to, or someone who runs part of the course.
_BEFORE_A_PERSON = (
    r"(?:ask|e?mail|text|message|contact|consult|visit|tell|meet|avoid)(?:s|ed|ing)?"
    r"|(?:talk|speak|spoke|chat|meet|met|reach(?:ed|ing)? out|listen|check in)\w* (?:to|with)"
    r"|(?:run|led|held|graded|marked|given|written|hosted|taught|presented|delivered|explained) by"
    rf"|(?:{_MEETING}|take it|take this) (?:with|under)|(?:help|feedback|comments|advice) from"
)
# These take a thing as often as a person, so they count only before a known name.
_BEFORE_A_KNOWN_NAME = (
    r"with|from|by|especially|(?:go|goes|going|went|according) to"
    r"|see|find|get|got|have|had|pick|choose|request|loved?|liked"
)
_PHRASE_END = (
    r"(?:$| [,?]| (?:and|or|but|about|for|if|when|before|after|during|in|at|on|as|because|so|who"
    r"|is|are|was|were|early|often|to|how|what|a|the)\b)"
)
_SUBJECT_START = ",|and|but|because|since|as|so|though|although|when|if|that|how"
_VERB = (
    r"(?:(?:\w+ly|always|never|often|also|just|even) )?"
    r"(?:is|was|has|had|does|did|will|would|can|made|gave|held|ran|led|went|took|wrote|knew|told"
    r"|said|kept|brought|goes|tries|replies|taught|teaches"
    r"|(?:grade|mark|make|give|hold|run|lead|help|answer|take|explain|care|present|deliver"
    r"|write|know|tell|say|keep|bring|let|want|talk|speak|respond|post|assign|curve|set|ask|put"
    r"|lecture|love|like|expect|provide|offer|host|cover|read)(?:s|e?d)"
    r"(?! (?:is|are|were|was|of)\b))\b"  # In "letter grades are", "grades" is a noun.
)
# Each pattern starts with a space, which is much faster to search for than a word boundary.
_PERSON_SLOTS = [
    re.compile(rf" (?:{_BEFORE_A_PERSON})(?= ([a-z]+){_PHRASE_END})"),
    re.compile(rf" (?:{_SUBJECT_START})(?= ([a-z]+) (?:and \w+ (?:are|were)\b|{_VERB}))"),
    re.compile(r" ([a-z]+) 's"),
    re.compile(r" (?:to|of) (will|may)\b"),
]
_KNOWN_NAME_SLOTS = [
    re.compile(rf" (?:{_BEFORE_A_KNOWN_NAME})(?= ([a-z]+){_PHRASE_END})"),
    re.compile(rf" (?:{_MEETING}|exams|psets|feedback) (?!will|may)([a-z]+) {_VERB}"),
]
_POSSESSIVE_WITHOUT_APOSTROPHE = re.compile(rf" (?!this )([a-z]+)s (?:{_MEETING})\b")


def roster_words(roster: Iterable[str]) -> set[str]:
    """The parts of these people's names, without initials."""
    return {word for name in roster for word in words(name) if word[1:].isalpha()}


def capitalized_words(comments: Iterable[str]) -> set[str]:
    """The words that these comments write as a name more often than in lower case."""
    text = "\n".join(comments)
    as_name = Counter(word.lower() for word in _CAPITALIZED_AS_NAME.findall(text))
    as_typed = Counter(text.split())
    return {word for word, count in as_name.items() if count > as_typed[word]} - FAMILIAR


def names_on_campus(roster: Iterable[str], comments: Iterable[str]) -> frozenset[str]:
    """The listed names, with those that a whole campus's rosters and comments add."""
    return (_LISTED_NAMES | roster_words(roster) | capitalized_words(comments)) - _NEVER_A_NAME


def has_bare_name(lowered: Words, names: frozenset[str], title: set[str]) -> bool:
    """Whether one of these names has no determiner: "a stone" is a thing, "stone" may not be."""
    return any(
        word in names and before not in _DETERMINERS and not (word in EVERYDAY or word in title)
        for before, word in pairwise(("", *lowered))
    )


def has_person_slot(lowered: Words, names: frozenset[str]) -> bool:
    """Whether a word stands where a person would, as in "ask X" or "X grades harshly"."""
    text = " , " + " ".join(lowered)  # The start of a clause counts as a comma.
    return (
        any(
            word in names or _could_be_nickname(word)
            for slot in _PERSON_SLOTS
            for word in slot.findall(text)
        )
        or any(word in names for slot in _KNOWN_NAME_SLOTS for word in slot.findall(text))
        or not names.isdisjoint(set(_POSSESSIVE_WITHOUT_APOSTROPHE.findall(text)) - EVERYDAY)
    )


def _could_be_nickname(word: str) -> bool:
    return not (word in EVERYDAY or word.endswith(_SUFFIXES_OF_COMMON_WORDS))


def words_on_campus(comments: Iterable[tuple[str, str]]) -> dict[str, float]:
    """The words that several courses' comments write in lower case, and hardly ever as a name.

    Takes (course id, comment) pairs, and gives each word the share of courses that use it. This
    finds a campus's own words, such as "pset".
    """
    by_course: dict[str, list[str]] = defaultdict(list)
    for course, text in comments:
        by_course[course].append(text)
    courses, lower, as_name = Counter[str](), Counter[str](), Counter[str]()
    for text in map("\n".join, by_course.values()):
        found = _LOWER_CASE.findall(text)
        lower.update(found)
        courses.update(set(found))
        as_name.update(word.lower() for word in _CAPITALIZED_AS_NAME.findall(text))
    return {
        word: count / len(by_course)
        for word, count in courses.items()
        if count >= _MIN_COURSES and as_name[word] <= _MAX_CAPITALIZED_RATIO * lower[word]
    }
