"""What a request in plain words is for, by the classifier that the build trained."""

import re
from collections import Counter, defaultdict

from db.answers.store import Answers
from db.schema.indexes import IntentsByMeaning, IntentsByWords
from handlers.core.context import Context
from handlers.core.vectors import encoder_of
from models.arrays import unpacked
from models.intents.classifier import COURSE, Classifier, for_encoder

_CLAUSE_BREAK = (
    rf"[;.?!]+ |,(?! (?:and )?{COURSE}) "
    r"|(?i: (?:so|but|because|bc|and (?=i |my )|(?=i(?:'?m| am| gotta) ))\b)"
)
ASKS = re.compile(
    r"(?i)\W*(?:(?:ok|so|but|and|like|honestly) )*(?:am|any|are|can|could|do|does|hows?|is|should"
    r"|whats?|whens?|wheres?|which|whos?|will|would)\b"
)
_SHORT_REQUEST = 9  # In words.


def asking_clause(text: str) -> str:
    """Of a long request, the clause that asks. The others tell of the student."""
    clauses = [clause.strip() for clause in re.split(_CLAUSE_BREAK, text)]
    asking = [each for each in clauses if ASKS.match(each) and len(each.split()) > 2]
    is_whole = not asking or len(text.split()) <= _SHORT_REQUEST
    return text if is_whole else asking[-1]


def probabilities(context: Context, maskings: list[str]) -> dict[str, float]:
    """By intent, the likeliest first: the mean over the ways to read the request's names, each
    taken whole and by its asking clause."""
    encoder = encoder_of(context)
    by_meaning = context.answers.derived(_by_meaning) if encoder else None
    wordings = Counter(
        _course_last(wording) for masked in maskings for wording in (masked, asking_clause(masked))
    )
    found: dict[str, float] = defaultdict(float)
    for masked, count in sorted(wordings.items()):
        if encoder and by_meaning:
            own = by_meaning.probabilities(masked, encoder.vector(for_encoder(masked)))
        else:
            own = context.answers.derived(_by_words).probabilities(masked)
        for intent, share in own.items():
            found[intent] += share * count / wordings.total()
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
