"""A campus's own names in a student's words: its requirements, departments and divisions."""

import re
from collections.abc import Iterator
from itertools import takewhile

from db.schema.keys import code_key, words
from handlers.choosing.recommender import catalog_of
from handlers.core.command import Choice, Unclear
from handlers.core.context import Context
from handlers.language.subjects import department_or_subject, exact_department, exact_division
from handlers.language.tokens import Kind, Token, Trait
from handlers.language.traits import SUBJECT
from models.catalog.attributes import GENERAL_EDUCATION
from models.text.english import LINKING_WORDS, any_of
from models.text.terms import stems

_GENERAL = r"\b(?:gen[ -]?eds?|general education|ges?)\b(?! ?\d)"
CUE = re.compile(
    r"(?i)\b(?:requirements?|reqs?|distribution(?:al)?(?= req)|(?:satisf|fulfil)\w*"
    r"|counts? (?:for|as|towards?))\b"
)
_SMALL_WORDS = LINKING_WORDS | {"with"}
_LONGEST_NAME = 6  # In words.
_LONGEST_SHORTHAND = 4  # "CS" and "econ" are departments. "Music" is a topic that others teach too.


def requirements_named(context: Context, text: str) -> list[str]:
    """The one with that name or those initials; or else all whose names hold those words."""
    known, typed = catalog_of(context.answers).names("requirement"), _main_words(text)
    if re.fullmatch(_GENERAL, text, re.IGNORECASE):
        return [name for name in known if name == GENERAL_EDUCATION]
    same = [name for name in known if _main_words(name) == typed]
    same = same or [name for name in known if _initials(name) == "".join(typed)]
    return same or [
        name
        for name in known
        if typed and all(any(_is_short_for(t, own) for own in words(name)) for t in typed)
    ]


def find_requirements(context: Context, text: str) -> tuple[str, ...]:
    if found := requirements_named(context, text):
        return tuple(found)
    choices = suggest_requirements(context, "")
    hint = "Choose one:" if choices else "This campus's catalog names no requirements."
    raise Unclear(f"No requirement is called “{text}”. {hint}", choices)


def suggest_requirements(context: Context, text: str) -> list[Choice]:
    known = catalog_of(context.answers).names("requirement")
    return [Choice(name, name) for name in known if code_key(text) in code_key(name)][:25]


def requirement_tokens(context: Context, text: str) -> Iterator[Token]:
    """Long names and initials. They are found first, as one may hold a word such as "non"."""
    catalog = catalog_of(context.answers)
    # A division holds the courses that no catalog lists too, so it is the better reading.
    divisions = () if CUE.search(text) else catalog.names("division")
    typed = {*words(text)}
    for name in sorted(catalog.names("requirement"), key=len, reverse=True):
        own, initials = _main_words(name), _initials(name)
        if name in (*divisions, GENERAL_EDUCATION) or len(own) < 2:
            continue
        if typed.isdisjoint([own[0], initials]):
            continue
        spellings = [rf"\W+(?:{any_of(_SMALL_WORDS)}\W+)*".join(map(re.escape, own))]
        if len(initials) > 2 and not exact_department(context, initials):
            spellings.append(re.escape(initials))
        for found in re.finditer(rf"(?i)\b(?:{'|'.join(spellings)})\b", text):
            yield Token(Kind.TRAIT, *found.span(), found[0], _scope("requirements", name))
    is_known = GENERAL_EDUCATION in catalog.names("requirement")
    general = _scope("requirements", GENERAL_EDUCATION) if is_known else Trait(SUBJECT)
    for found in re.finditer(_GENERAL, text, re.IGNORECASE):
        yield Token(Kind.TRAIT, *found.span(), found[0], general)
    # "Non-CS" leaves a department out, but "non-fiction" is a topic.
    for found in re.finditer(r"(?i)\bnon[ -](?=(\w+))", text):
        if _place(context, found[1], prefer_names=False):
            yield Token(Kind.NOT, *found.span(), "non")


def with_scopes(
    context: Context, text: str, tokens: list[Token], prefer_names: bool
) -> Iterator[Token]:
    """Makes a trait of each run of words that is a name. Of two, the longer is read.

    With `prefer_names`, words that name a department or the like are never a topic.
    """
    is_cued = bool(CUE.search(text) or re.search(_GENERAL, text, re.IGNORECASE))
    every = tokens
    while tokens:
        run = list(takewhile(_may_be_in_a_name, tokens[:_LONGEST_NAME]))
        for size in range(len(run), 0, -1):
            start, end = run[0].start, run[size - 1].end
            is_marked = bool(re.match(r"(?i) (?:dep(artmen)?t|division)", text[end:]))
            name = text[start:end]
            if size > 1 and re.match(r"(?i) (?:class|course|elective)", text[end:]):
                is_marked |= exact_department(context, name) is not None
            if found := _named(context, name, prefer_names or is_marked, is_cued):
                trait, is_weak = found
                is_weak |= not prefer_names and _is_in_topic(text, every, start, end)
                yield Token(Kind.TRAIT, start, end, name, trait, is_weak)
                tokens = tokens[size:]
                break
        else:
            yield tokens[0]
            tokens = tokens[1:]


def _is_in_topic(text: str, tokens: list[Token], start: int, end: int) -> bool:
    """In "philosophy of math" and "math behind music", a department's name is no filter."""
    gaps = (
        text[token.end : start] or text[end : token.start]
        for token in tokens
        if token.kind == Kind.WORD and not CUE.match(token.text)
    )
    return any(gap.strip().casefold() in ("of", "of the", "behind", "behind the") for gap in gaps)


def _may_be_in_a_name(token: Token) -> bool:
    return token.is_weak or token.kind in (Kind.FILLER, Kind.AND)


def _named(
    context: Context, name: str, prefer_names: bool, is_cued: bool
) -> tuple[Trait, bool] | None:
    """The trait, and whether it is weak: "music" is a topic, but "not music" is a department."""
    typed = name.split()
    if not (name.isupper() and len(name) > 1) and not all(map(stems, (typed[0], typed[-1]))):
        numbered = name.isdigit() and prefer_names and exact_department(context, name)
        return (_scope("departments", numbered.department), False) if numbered else None
    is_shorthand = name.replace("-", "").isalnum() and (
        name.isupper() or len(name) <= _LONGEST_SHORTHAND
    )
    requirements = requirements_named(context, name)
    place = _place(context, name, prefer_names)
    if requirements and is_cued:
        return _scope("requirements", *requirements), False
    if place and (prefer_names or is_shorthand or _division(context, name, prefer_names)):
        division = not (prefer_names or is_shorthand) and _division(context, name, prefer_names)
        return _in_division(division) if division else place, False
    if requirements and (prefer_names or len(typed) > 1):
        return _scope("requirements", *requirements), False
    return (place, True) if place else None


def _place(context: Context, name: str, prefer_names: bool) -> Trait | None:
    if department := department_or_subject(context, name):
        return _scope("departments", department.department)
    division = _division(context, name, prefer_names)
    return _in_division(division) if division else None


def _scope(field: str, *names: str) -> Trait:
    return Trait(SUBJECT, {field: names}, {"outside": names})


def _in_division(division: str) -> Trait:
    return Trait(SUBJECT, {"division": division}, {"outside": (division,)})


def _division(context: Context, name: str, prefer_names: bool) -> str | None:
    """Usually by its whole name or its last word: "art" is not Arts and Humanities."""
    division = exact_division(context, name)
    is_whole = division and words(division)[-len(words(name)) :] == words(name)
    return division if prefer_names or is_whole else None


def _main_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _SMALL_WORDS]


def _initials(name: str) -> str:
    return "".join(word[0] for word in _main_words(name))


def _is_short_for(typed: str, own: str) -> bool:
    """Either may be cut short: a catalog has "Sci", and a student types "quant"."""
    shorter, longer = sorted([typed, own], key=len)
    return shorter == longer or (len(shorter) > 2 and longer.startswith(shorter))
