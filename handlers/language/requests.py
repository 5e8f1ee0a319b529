"""A request in a student's own words. The conditions are taken out, and the rest is the topic."""

import re
from itertools import pairwise

from db.errors import UserError
from db.ingest.term_names import SEASON_WORDS
from handlers.choosing.search import is_known_word, is_title_phrase
from handlers.core.context import Context
from handlers.core.vectors import encoder_of
from handlers.language.conditions import Fields, Reading, read_conditions
from handlers.language.course_names import code_length, exact_course, find_course, title_speller
from handlers.language.subjects import exact_department, expand_slang
from handlers.language.time_conditions import KEYWORDS, read_times
from handlers.language.typos import Speller
from handlers.language.vocabulary import read_requirement_names, read_scopes
from models.text.terms import stems

_MOST_WORDS = 60
_SHORTEST_CORRECTED = 5
_KEYWORD_SPELLER = Speller(KEYWORDS)
_TWO_SENSES = re.compile(rf"(?i){SEASON_WORDS}|\w+day|light|hard|heavy|nights?|morning|evening")
_TIE = "_"
_LIKE = (
    r"\b(?<!\bi )(?<!would )(?<!d )(?<!n.t )(?<!not )(?<!nt )(?:like|similar to|after(?= \D+\d)) "
    r"((?:(?! (?:but|with|without|that|which|no|not|outside)\b)[^,;?!])+)"
)
_WISH = re.compile(
    r"(?i)\b(?:i(?:['’]?d|['’]?m| am| would)? )?(?:(?:want|like|love|need|hope|looking) to"
    r"|wanna|interested in)"
    r"(?: (?:learn|know|study|understand|get into|take))?(?: (?:more )?about)?\b"
    r"|\b(?:learn about|(?:an? )?(?:class(?:es)?|courses?|something|stuff) (?:about|on))\b"
)
# Filler words, which say nothing of the topic.
_GLUE = re.compile(
    r"(?i)\b(?:only|offered|available|meets?|meeting|starts?|starting|fun|cool|nice|best|great"
    r"|electives?|days?|times?(?! series)|week|level|next|looking|taught|fits?|either|both|no)\b"
)


def read_words(context: Context, text: str, prefer_names: bool) -> Fields:
    """With `prefer_names`, "music" is the department and not a topic."""
    if len(text.split()) > _MOST_WORDS:
        raise UserError(f"That is over {_MOST_WORDS} words. Ask for less at once.")
    reading = Reading(re.sub(r"[^\W\d_]{6,}", lambda word: _keyword(context, word[0]), text))
    if not prefer_names:
        reading.rest = _protect_title_phrases(context, reading.rest)
    read_requirement_names(context, reading)
    read_times(reading)
    read_conditions(reading)
    _read_like_course(context, reading)
    read_scopes(context, reading, prefer_names)
    typed = [
        _corrected(context, word)
        for word in re.findall(r"[^\s,;]+", reading.rest.replace(_TIE, " "))
    ]
    phrase = _WISH.sub("", expand_slang(" ".join(typed)))
    # Titles say "Introduction to".
    phrase = re.sub(r"(?i)\bintro to\b", "introduction to", phrase)
    bare = _GLUE.sub(" ", phrase)
    # With no conditions, filler words may be part of the topic, as in "start my own company".
    phrase = bare if any(reading.fields.values()) else phrase
    topic = " ".join(word for word in bare.split() if stems(word) or _has_digit(word))
    return reading.fields | {"topic": topic, "phrase": " ".join(phrase.split()) if topic else ""}


def _keyword(context: Context, word: str) -> str:
    near = _KEYWORD_SPELLER.near(re.sub(r"^wen\w*day", "wednesday", word.lower()).removesuffix("s"))
    is_typo = near and near[0] not in word.lower()
    return near[0] if is_typo and not is_known_word(context.answers, word) else word


def _protect_title_phrases(context: Context, text: str) -> str:
    """In "arab spring" and "hard power" no word is a condition, if some title has that phrase."""
    typed = text.split()
    for index, pair in enumerate(pairwise(typed)):
        if (
            any(_TWO_SENSES.fullmatch(word) for word in pair)
            and not any(exact_department(context, word) or "," in word for word in pair)
            and is_title_phrase(context.answers, " ".join(pair))
        ):
            return " ".join([*typed[:index], _TIE.join(pair), *typed[index + 2 :]])
    return text


def _read_like_course(context: Context, reading: Reading) -> None:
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
    typed = re.findall(r"[^\s,;]+", reading.rest)
    kept = [index for index, word in enumerate(typed) if stems(word) or _has_digit(word)]
    left = " ".join(typed[kept[0] : kept[-1] + 1]) if kept else ""
    if "like" not in reading.fields and _has_digit(left) and (code := exact_course(context, left)):
        reading.fields["like"], reading.rest = code.course_id, ""


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _corrected(context: Context, word: str) -> str:
    if len(word) < _SHORTEST_CORRECTED or not stems(word) or expand_slang(word) != word:
        return word
    if _GLUE.match(word) or is_known_word(context.answers, word):
        return word
    if (encoder := encoder_of(context)) and encoder.knows(word):
        return word
    return next(iter(context.answers.derived(title_speller).near(word.casefold())), word)
