"""Evidence that a course has none of some chore: "There are no exams, just a final project."

"No pset solutions" and "if only there were no exams" do not count. Nor does a denial if as many
sentences, from its term or later, speak of the chore as if there were some.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from models.comments.facets import spaced
from models.text.english import NEGATION

# What a student may want a course to be without, and a pattern for the names of each.
CHORES = {
    "final exam": r"finals?(?: exam(?:ination)?s?)?(?! (?:paper|project|essay|presentation))",
    "exams": r"(?<!final )(?<!midterm )exam(?:ination)?s?|tests",
    "midterms": r"mid ?terms?(?: exams?)?",
    "quizzes": r"quiz(?:zes)?",
    "problem sets": r"p ?sets|problem sets|homeworks?|hw",
    "papers": r"papers|essays",
    "readings": r"readings?",
    "labs": r"labs?",
    "group work": r"group (?:projects?|work)",
    "attendance": r"attendance(?: requirement| policy)?",
}

_ANY = "|".join(CHORES.values())
_KINDS = (
    r"(?:(?:weekly|written|formal|traditional|actual|real|mandatory|required|in class|in person) )?"
)
_DENIAL = (
    r"(?<!almost)(?<!basically)(?<!little to)(?<!practically) (?:no|without(?: any)?|instead of"
    rf"|in lieu of|{NEGATION}(?: have)? any)"
)
# "No psets, quizzes or exams". A word after it must not make it part of a longer noun.
_LISTED = rf"(?: {_KINDS}(?:{_ANY})(?: or| nor)?){{0,3}}?"
_ENDS = (
    r"(?= $| (?:or|nor|and|but|so|just|only|which|at all|either|whatsoever|there|you|we|it|the"
    rf"|in (?:this|the (?:class|course))|for this|no|is|makes?|made|means?|{_ANY})\b)"
)
# A sentence with one of these is hypothetical, or is about only part of the course.
_QUALIFIED = re.compile(
    r" (?:if|wish|would|should|could|unlike|other|than|weeks?|days?|when|except|besides|apart|aside"
    r"|after|until|during) "
)
_DENIALS = {
    chore: re.compile(rf"{_DENIAL}{_LISTED} {_KINDS}(?:{pattern}){_ENDS}")
    for chore, pattern in CHORES.items()
}
_OPTIONAL_ATTENDANCE = re.compile(
    rf" attendance (?:is |was )?{NEGATION} (?:mandatory|required|taken)"
    rf"| attendance (?:is|was) optional| {NEGATION} take attendance"
)
# Any other mention of a chore is evidence that the course has it. A midterm is an exam.
_MENTIONS = {chore: re.compile(f" (?:{pattern}) ") for chore, pattern in CHORES.items()}
_MENTIONS["exams"] = re.compile(rf" (?:(?:final )?exam\w*|tests|{CHORES['midterms']}) ")


class DatedSentence(NamedTuple):
    term: int
    text: str
    in_catalog: bool = False


def absences(sentences: Iterable[DatedSentence]) -> Iterator[tuple[str, DatedSentence]]:
    """Each chore that these deny, with the latest and shortest sentence that does."""
    plain = [(said, spaced(said.text)) for said in sentences]
    for chore, mention in _MENTIONS.items():
        about = [(said, text) for said, text in plain if mention.search(text)]
        denials = [said for said, text in about if "?" not in said.text and _denies(chore, text)]
        if not denials:
            continue
        best = max(denials, key=lambda said: (said.term, -len(said.text)))
        against = [said for said, _ in about if said not in denials and said.term >= best.term]
        if len(against) < len(denials):
            yield chore, best


def _denies(chore: str, plain: str) -> bool:
    is_optional = chore == "attendance" and _OPTIONAL_ATTENDANCE.search(plain)
    return bool(is_optional or _DENIALS[chore].search(plain)) and not _QUALIFIED.search(plain)
