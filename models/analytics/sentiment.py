"""What each comment says: VADER's compound score, and whether it calls the course a gem."""

import re

import pandas as pd
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

# VADER's time is quadratic in a text's length, and its score saturates long before this.
LONGEST_SCORED = 5000

CLAUSE_BREAK = re.compile(r"[.!?;:,()\n—]|\s[-–]+\s|\b(?:but|and|because|though|although)\b")
GEM = re.compile(r"\bgem(?:s|my|mier|miest)?\b")
# Denied, past or only wished for, at most seven words before the gem.
DENIAL = re.compile(
    r"(?:\b(?:not(?! only| just)|no(?! doubt| question)|never|hardly|nor|non|anti|cannot|isnt"
    r"|wasnt|aint|dont|far from|used to|opposite of|thought|expect\w*|hoping)|n['’]t)"
    r"\b(?:\W+\w+){0,7}\W*$"
)
# "She is a gem" and "a gem of a teacher" praise someone, not the course.
PERSON_BEFORE = re.compile(r"\b(?:s?he|prof\w*(?: \w+){0,2})(?: is| was|['’]s)(?: \w+){0,3} $")
PERSON_AFTER = re.compile(r" of an? (?:\w+ )?(?:person|human|prof|teacher|instructor|lecturer|man)")


class _Vader(SentimentIntensityAnalyzer):
    """The same scores, sooner: two of VADER's checks copy the whole text to read a few words."""

    def _negation_check(self, valence: float, words: list[str], distance: int, at: int) -> float:
        start = max(at - 3, 0)
        return super()._negation_check(valence, words[start : at + 1], distance, at - start)

    def _special_idioms_check(self, valence: float, words: list[str], at: int) -> float:
        return super()._special_idioms_check(valence, words[at - 3 : at + 3], 3)


def calls_it_a_gem(text: str) -> bool:
    text = text.lower()
    return "gem" in text and any(
        not DENIAL.search(clause[: gem.start()])
        and not PERSON_BEFORE.search(clause[: gem.start()])
        and not PERSON_AFTER.match(clause, gem.end())
        for clause in CLAUSE_BREAK.split(text)
        for gem in GEM.finditer(clause)
    )


def score_comments(texts: pd.Series) -> pd.DataFrame:
    """`polarity` from -1 to 1 and `gem` as 0 or 1, on the index of `texts`.

    `gem_letters` is the classic test, which "engagement" and "no longer a gem" pass too.
    """
    vader = _Vader()
    texts = texts.astype(str).str.slice(0, LONGEST_SCORED)
    polarity = texts.map(lambda text: vader.polarity_scores(text)["compound"])
    return pd.DataFrame(
        {
            "polarity": polarity.astype(float),
            "gem": texts.map(calls_it_a_gem).astype(int),
            "gem_letters": texts.str.contains("gem", case=False).astype(int),
        }
    )
