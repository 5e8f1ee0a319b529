"""What a request in plain words is for, by the classifier that the build trained."""

import re
from collections import defaultdict

from db.answers.store import Answers
from db.schema.indexes import IntentsByMeaning, IntentsByWords
from handlers.core.context import Context
from handlers.core.vectors import encoder_of
from models.arrays import unpacked
from models.intents.classifier import COURSE, Classifier, for_encoder


def probabilities(context: Context, maskings: set[str]) -> dict[str, float]:
    """By intent, the likeliest first: the mean over the ways to read the request's names."""
    encoder = encoder_of(context)
    by_meaning = context.answers.derived(_by_meaning) if encoder else None
    found: dict[str, float] = defaultdict(float)
    for masked in sorted(map(_course_last, maskings)):
        if encoder and by_meaning:
            own = by_meaning.probabilities(masked, encoder.vector(for_encoder(masked)))
        else:
            own = context.answers.derived(_by_words).probabilities(masked)
        for intent, share in own.items():
            found[intent] += share / len(maskings)
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def asking_words(answers: Answers) -> frozenset[str]:
    """The words with which people ask about a course, which are therefore not its name."""
    return frozenset(answers.derived(_by_words).asking_words.tolist())


def _course_last(masked: str) -> str:
    """ "COURSE: are the TAs good" is worded as the examples are, with "in COURSE" at its end."""
    found = re.fullmatch(rf"{COURSE}\W+(?!(?:is an?|is how|with|in|like) )(\S+ \S+ .*?)\W*", masked)
    return f"{found[1]} in {COURSE}" if found and COURSE not in found[1] else masked


def _by_words(answers: Answers) -> Classifier:
    (row,) = answers.select(IntentsByWords)
    return Classifier(**unpacked(row.arrays))


def _by_meaning(answers: Answers) -> Classifier | None:
    rows = answers.select(IntentsByMeaning)
    return Classifier(**unpacked(rows[0].arrays)) if rows else None
