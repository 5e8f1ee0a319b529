"""The gate for keywords: whether a message asks about its topic, or only mentions it.

A tag without examples has no posts to compare a message with, so this goes by wording alone:

    score = 2 if it is a question or a request
            + 1 for each coursework cue, and for each keyword after the first
            - 2 for each social cue

A message passes with 2 or more. The cues are listed in cues.toml. The same wording lets a plain
question past a trained gate, and tells a question from chatter for the queue of open ones.
"""

import re
import tomllib
from collections.abc import Collection
from importlib.resources import files

from models.tagger import features
from models.tagger.keywords import stem_each

QUESTION_SCORE = 2
SOCIAL_PENALTY = 2
PASSING_SCORE = 2

# Chat often leaves out the question mark, so word order counts too. Words have no apostrophes.
_VERB = "(?:is|are|was|has|do|does|did|should|would|could)(?:nt)?|can|will"
_WH_WORD = "(?:what|how|when|where)s?|why|which"
_OPENING = "^(?:(?:hi|hey|hello|guys|all|everyone|so|also|but|and|ok|wait|sorry) )*"
_QUESTION_FORMS = (
    f"{_OPENING}(?:{_VERB})(?! (?:be|have|so|just|really|never|not|gonna) )",  # Not "will be late".
    f"{_OPENING}(?:{_WH_WORD})(?! an? )",  # Not "what a day".
    f"(?:{_WH_WORD}|who) (?:{_VERB}|to|many|much)",
    f"(?:{_VERB}|am|were) (?:i|we|there|(?:any|some)(?:one|body))",
    "(?:does|should|would) (?:the|this|that|it|my|our)",
    f"(?:but|question) (?:{_VERB})",
    "right$",
    "什 么|怎 么|请 问|如 何|哪|吗",
)
_QUESTION = re.compile(rf"\b(?:{'|'.join(_QUESTION_FORMS)})\b")
_QUESTION_MARK = re.compile(r"[?؟](?!\w)|[？¿]")  # Not the one inside a link.

_LISTS = tomllib.loads(files(__package__).joinpath("cues.toml").read_text("utf-8"))
_REQUESTS, _COURSEWORK, _COURSE_PARTS, _SOCIAL = (
    frozenset(stem_each(features.words(cue)) for cue in _LISTS[name].split(","))
    for name in ("requests", "coursework", "course_parts", "social")
)
_CUE_LENGTHS = {len(cue) for cue in _REQUESTS | _COURSEWORK | _COURSE_PARTS | _SOCIAL}


def asks(message: str, keywords: Collection[str] = ()) -> bool:
    """`keywords` are those that were found in the message."""
    words = features.words(message)
    phrases = _phrases(words)
    # A course may be about sleep or football, so its own keywords are never cues.
    topics = {stem_each(features.words(keyword)) for keyword in keywords}
    phrases -= topics
    score = (
        len(phrases & _COURSEWORK)
        + max(len(topics) - 1, 0)
        - SOCIAL_PENALTY * len(phrases & _SOCIAL)
    )
    if _QUESTION_MARK.search(message) or _QUESTION.search(" ".join(words)) or phrases & _REQUESTS:
        score += QUESTION_SCORE
    return score >= PASSING_SCORE


def names_a_course_part(words: list[str]) -> bool:
    """Something that any course has, such as a midterm."""
    return not _COURSE_PARTS.isdisjoint(_phrases(words))


def _phrases(words: list[str]) -> set[tuple[str, ...]]:
    stemmed = stem_each(words)
    return {stemmed[i : i + length] for i in range(len(words)) for length in _CUE_LENGTHS}
