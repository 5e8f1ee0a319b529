"""What a request in plain words is for, by the classifier that the build trained."""

from collections import Counter

from db.answers.store import Answers
from db.schema.indexes import IntentsByMeaning, IntentsByWords
from handlers.core.context import Context
from handlers.core.vectors import encoder_of
from models.arrays import unpacked
from models.intents.classifier import Classifier, for_encoder


def probabilities(context: Context, maskings: set[str]) -> Counter[str]:
    """By intent: the mean over the ways in which the request's names may be read."""
    encoder = encoder_of(context)
    by_meaning = context.answers.derived(_by_meaning) if encoder else None
    found: Counter[str] = Counter()
    for masked in sorted(maskings):
        if encoder and by_meaning:
            own = by_meaning.probabilities(masked, encoder.vector(for_encoder(masked)))
        else:
            own = context.answers.derived(_by_words).probabilities(masked)
        found.update({intent: share / len(maskings) for intent, share in own.items()})
    return found


def asking_words(answers: Answers) -> frozenset[str]:
    """The words with which people ask about a course, which are therefore not its name."""
    return frozenset(answers.derived(_by_words).asking_words.tolist())


def _by_words(answers: Answers) -> Classifier:
    (row,) = answers.select(IntentsByWords)
    return Classifier(**unpacked(row.arrays))


def _by_meaning(answers: Answers) -> Classifier | None:
    rows = answers.select(IntentsByMeaning)
    return Classifier(**unpacked(rows[0].arrays)) if rows else None
