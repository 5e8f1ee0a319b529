"""What each comment says: VADER's compound score, and whether it calls the course a gem."""

import re
from collections.abc import Callable

import pandas as pd

from db.schema.keys import words
from models.text.english import NEGATION
from models.text.vader import MAX_CHARACTERS, polarity_scores

CLAUSE_BREAK = re.compile(r"[.!?;:,()\n—]|\s[-–]+\s|\b(?:but|and|because|though|although)\b")
GEM = re.compile(r"\bgem(?:s|my|mier|miest)?\b")
# Denied, past or only wished for, at most seven words before the gem.
DENIAL = re.compile(
    rf"\b(?:(?!not only|not just|no doubt|no question){NEGATION}|hardly|non|anti|far from|used to"
    r"|opposite of|thought|expect\w*|hoping)\b(?:\W+\w+){0,7}\W*$"
)
# The subject of "... is a real gem", without the adverbs before its verb.
SUBJECT = re.compile(
    r"(.*?)(?:\b(?:\w+ly|also|most|still|just|all|both|itself|overall|sure) )*"
    r"(?:\b(?:is|was|are|were)|['’]s(?=(?: \w+)? an? ))(?: (?!(?:is|was|it|this|for)\b)\w+){0,4} $"
)
SUBJECT_REACH = 100  # In characters before "gem".
TAUGHT_BY = re.compile(r" (?:with|under|taught by)(?: \S+){1,3} *$")
COURSE_WORDS = frozenset(
    "this it that which one class classes course courses seminar tutorial elective gened".split()  # noqa: SIM905
)
_PERSON = r"(?:person|human|prof\w*|teacher|instructor|lecturer|man|woman|t[af]s?|staff)\b"
PERSON_BEFORE = re.compile(rf"\b{_PERSON} (?:of|for|in) \w+ \w+ $")  # "The TA for this class"
PERSON_AFTER = re.compile(rf" of an? (?:\w+ )?{_PERSON}")
# The aside in "Ada (the TA) is" or "Ada, our TA, is", which would part subject from verb.
APPOSITION = re.compile(r" ?\([^()]*\)(?= (?:is|was) )|, (?:the|our|my) [^,.]*,(?= (?:is|was) )")


def calls_it_a_gem(text: str, course_name: str = "") -> bool:
    """Whether a comment calls the course a gem. `course_name` holds its code and title."""
    text = text.lower()
    return "gem" in text and any(
        not DENIAL.search(clause[: gem.start()])
        and _is_about_course(clause[: gem.start()], course_name)
        and not PERSON_AFTER.match(clause, gem.end())
        for clause in CLAUSE_BREAK.split(APPOSITION.sub("", text))
        for gem in GEM.finditer(clause)
    )


def _is_about_course(before_gem: str, course_name: str) -> bool:
    """No list has every person's name, so a subject counts only if it is known to be the course."""
    found = SUBJECT.match(before_gem[-SUBJECT_REACH:])
    subject = words(TAUGHT_BY.sub("", found[1])) if found else []
    if not found or not subject:
        return True  # A bare "Total gem!" is about the course.
    noun = subject[-1]
    is_code = any(map(str.isdigit, noun))
    is_course = is_code or noun in COURSE_WORDS or noun in words(course_name)
    return is_course and not PERSON_BEFORE.search(found[1])


def compound(text: str) -> float:
    """From -1 to 1."""
    return polarity_scores(text)["compound"]


def with_scores(
    comments: pd.DataFrame, courses: pd.DataFrame, polarity: Callable[[str], float] = compound
) -> pd.DataFrame:
    """`gem_letters` is the classic test, which "engagement" and "no longer a gem" pass too."""
    names = dict(zip(courses["course_id"], courses["code"] + " " + courses["title"], strict=True))
    texts = [text[:MAX_CHARACTERS] for text in comments["text"]]
    return comments.assign(
        polarity=list(map(polarity, comments["text"])),
        gem=list(map(calls_it_a_gem, texts, comments["course_id"].map(names), strict=True)),
        gem_letters=["gem" in text.lower() for text in texts],
    )
