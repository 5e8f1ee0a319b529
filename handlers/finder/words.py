"""A request in a student's own words. The conditions are taken out, and the rest is the topic."""

import re

from db.errors import UserError
from handlers.context import Context
from handlers.finder.conditions import read_conditions
from handlers.finder.reading import Fields, Reading
from handlers.finder.times import read_times
from handlers.finder.vocabulary import read_places, read_requirement_names
from handlers.finding.courses import code_length, exact_course, find_course, title_speller
from handlers.finding.slang import spelled_out
from handlers.recommending import fitted_models
from models.recommender.words import stems

_MOST_WORDS = 60
_SHORTEST_MENDED = 5
_LIKE = (
    r"\b(?<!\bi )(?<!would )(?<!d )(?<!n.t )(?<!not )(?<!nt )(?:like|similar to|after(?= \D+\d)) "
    r"((?:(?! (?:but|with|without|that|which|no|not|outside)\b)[^,;?!])+)"
)
# Words that hold a request together, and say nothing of its topic.
_GLUE = re.compile(
    r"(?i)\b(?:only|offered|available|meets?|meeting|starts?|starting|fun|cool|nice|best|great"
    r"|electives?|days?|times?(?! series)|week|level|next|looking|taught|fits?|either|both|no)\b"
)


def read_words(context: Context, text: str, eagerly: bool) -> Fields:
    """With `eagerly`, "music" is the department and not a topic."""
    if len(text.split()) > _MOST_WORDS:
        raise UserError(f"That is over {_MOST_WORDS} words. Ask for less at once.")
    reading = Reading(text)
    read_requirement_names(context, reading)
    read_times(reading)
    read_conditions(reading)
    _read_example(context, reading)
    read_places(context, reading, eagerly)
    # Titles say "Introduction to".
    topic = re.sub(
        r"(?i)\bintro to\b", "introduction to", _GLUE.sub(" ", spelled_out(reading.rest))
    )
    typed = [w for w in re.findall(r"[^\s,;]+", topic) if stems(w) or _has_digit(w)]
    return reading.fields | {"topic": " ".join(_mended(context, word) for word in typed)}


def _read_example(context: Context, reading: Reading) -> None:
    for found in reading.take(_LIKE):
        typed = found[1].strip(" .").split()
        size = code_length(context, typed) or len(typed)
        name = " ".join(typed[:size])
        reading.rest += f", {' '.join(typed[size:])}"
        try:
            reading.fields["like"] = find_course(context, name).course_id
        except UserError:
            if _has_digit(name):
                raise UserError(f"No one course matches “{name}”. Check its code.") from None
            reading.rest += f", {name}"
    left = " ".join(w for w in re.findall(r"[^\s,;]+", reading.rest) if stems(w) or _has_digit(w))
    if "like" not in reading.fields and _has_digit(left) and (code := exact_course(context, left)):
        reading.fields["like"], reading.rest = code.course_id, ""


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _mended(context: Context, word: str) -> str:
    if len(word) < _SHORTEST_MENDED or fitted_models(context.answers).recommender.knows(word):
        return word
    return next(iter(context.answers.derived(title_speller).near(word.casefold())), word)
