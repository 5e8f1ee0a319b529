"""A request in a student's own words. The conditions are taken out, and the rest is the topic."""

import re
from collections.abc import Iterator
from itertools import pairwise

from db.errors import UserError
from db.ingest.term_names import SEASON_WORDS
from handlers.choosing.search import is_known_word, is_title_phrase
from handlers.core.context import Context
from handlers.core.vectors import encoder_of
from handlers.language.conditions import normalized, read_conditions, tokens_of
from handlers.language.course_names import code_length, exact_course, find_course, title_speller
from handlers.language.story import in_plain_terms, without_story, without_workplaces
from handlers.language.subjects import exact_department, expand_slang
from handlers.language.time_conditions import KEYWORDS
from handlers.language.tokens import Fields, Kind, Token, Trait
from handlers.language.typos import Speller
from handlers.language.vocabulary import CUE, requirement_tokens, with_scopes
from models.catalog.attributes import GENERAL_EDUCATION
from models.text.terms import stems

_SHORTEST_CORRECTED = 5
_KEYWORD_SPELLER = Speller(KEYWORDS)
_TWO_SENSES = re.compile(rf"(?i){SEASON_WORDS}|\w+day|light|hard|heavy|nights?|morning|evening")
_LIKE = re.compile(
    r"(?i)\b(?:(?<!\bi )(?<!would )(?<!'d )(?<!\bid )(?<!n't )(?<!not )(?<!nt )(?:like|similar to)"
    r"|(?P<after>after(?: taking)?|builds? on|(?:i(?:'ve| have)? )?(?:already |just )?"
    r"(?:took|taken|finished))) "
    r"(?=(?P<name>(?:(?! (?:but|with|without|that|which|no|not|outside|on|in)\b)[^,;?!])+))"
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
    r"|electives?|days?|times?(?! series)|week|level|next|looking|taught|fits?|either|both"
    r"|prefer\w*|ideally|thats|whats|still|actually|sci(?![ -]fi)"
    r"|ways? to|knock out|ok(?:ay)?|left for me|where|(?:those|these) days)\b"
)


def read_words(context: Context, text: str, prefer_names: bool) -> Fields:
    """With `prefer_names`, "music" is the department and not a topic."""
    text = with_keywords_corrected(context, text)
    known = [*requirement_tokens(context, text), *_example_tokens(context, text)]
    if not prefer_names:
        known += _title_phrases(context, text)
    tokens = with_scopes(context, text, tokens_of(text, known), prefer_names)
    fields, rest = read_conditions(text, list(without_workplaces(tokens)))
    if fields:
        rest = without_story(text, rest)
    if particular := [name for name in fields.get("requirements", ()) if name != GENERAL_EDUCATION]:
        fields["requirements"] = tuple(particular)  # As in "ethics gen ed".
    if (cue := CUE.search(rest)) and "requirements" not in fields:
        fields["unapplied"] = (*fields.get("unapplied", ()), cue[0])
    typed = [_corrected(context, word) for word in re.findall(r"[^\s,;]+", CUE.sub("", rest))]
    phrase = _WISH.sub("", expand_slang(" ".join(typed)))
    # Titles say "Introduction to".
    phrase = re.sub(r"(?i)\bintro to\b", "introduction to", phrase)
    bare = _GLUE.sub(" ", phrase)
    # With no conditions, filler words may be part of the topic, as in "start my own company".
    phrase = bare if fields else phrase
    topic = " ".join(word for word in bare.split() if stems(word) or _has_digit(word))
    return fields | {"topic": topic, "phrase": " ".join(phrase.split()) if topic else ""}


def with_keywords_corrected(context: Context, text: str) -> str:
    return re.sub(
        r"[^\W\d_]{6,}",
        lambda word: _keyword(context, word[0]),
        in_plain_terms(normalized(text)),
    )


def _keyword(context: Context, word: str) -> str:
    near = _KEYWORD_SPELLER.near(re.sub(r"^wen\w*day", "wednesday", word.lower()).removesuffix("s"))
    is_typo = near and near[0] not in word.lower()
    return near[0] if is_typo and not is_known_word(context.answers, word) else word


def _title_phrases(context: Context, text: str) -> Iterator[Token]:
    """In "arab spring" and "hard power" no word is a condition, if some title has that phrase."""
    for first, second in pairwise(re.finditer(r"\S+", text)):
        pair = first[0], second[0]
        if (
            any(_TWO_SENSES.fullmatch(word) for word in pair)
            and not any(exact_department(context, word) or "," in word for word in pair)
            and is_title_phrase(context.answers, phrase := " ".join(pair))
        ):
            yield Token(Kind.WORD, first.start(), second.end(), phrase, is_weak=True)


def _example_tokens(context: Context, text: str) -> Iterator[Token]:
    """ "like CS50", "after CS50", or a code alone."""

    def token(start: int, end: int, fields: Fields) -> Token:
        return Token(Kind.TRAIT, start, end, text[start:end], Trait("example", fields))

    listed_to = -1  # Where the courses to go on from end.
    for found in _LIKE.finditer(text):
        typed = found["name"].strip(" .").split()
        size = code_length(context, typed)
        if found["after"] and not (size and re.match(r"\D+\d", " ".join(typed[:size]))):
            continue
        name = " ".join(typed[: size or None])
        try:
            key = find_course(context, name).course_id
        except UserError:
            if size or re.match(r"\D+\d", name):
                raise UserError(f"No one course matches “{name}”. Check its code.") from None
            continue
        fields = {"following": (key,)} if found["after"] else {"like": key}
        yield token(found.start(), found.end() + len(name), fields)
        listed_to = found.end() + len(name) if found["after"] else listed_to
    for found in re.finditer(r"(?i)\b(?:[a-z&-]+ ?)?\d[\w.-]*(?<!\.)", text):
        # In "math 9-12" and "stat 5 hours" the number is a condition's.
        number = tokens_of(text[found.start() + found[0].find(" ") + 1 :])[0]
        if number.kind == Kind.WORD and (course := exact_course(context, found[0])):
            if listed_to > 0 and re.fullmatch(r",? (?:and |& )?", text[listed_to : found.start()]):
                listed_to = found.end()
                yield token(*found.span(), {"following": (course.course_id,)})
            else:
                yield token(*found.span(), {"like": course.course_id})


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
