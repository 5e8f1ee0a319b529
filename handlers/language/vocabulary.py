"""A campus's own names in a student's words: its requirements, departments and divisions."""

import re

from db.schema.keys import code_key, words
from handlers.choosing.recommender import catalog_of
from handlers.core.command import Choice, Unclear
from handlers.core.context import Context
from handlers.language.conditions import CLASS, FILLER, NOT, Reading
from handlers.language.subjects import exact_department, exact_division
from models.catalog.attributes import GENERAL_EDUCATION
from models.text.english import LINKING_WORDS, any_of
from models.text.terms import stems

_GENERAL = r"\b(?:gen[ -]?eds?|general education|ges?)\b(?! ?\d)"
_CUE = (
    r"\b(?:requirements?|reqs?|distribution(?:al)?(?= req)|(?:satisf|fulfil)\w*"
    r"|counts? (?:for|as|towards?))\b"
)
_OUTSIDE = (
    rf"(?:(?!never){NOT}{FILLER} |\b(?:outside(?: of)?|other than|besides|anything but){FILLER} )"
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


def read_requirement_names(context: Context, reading: Reading) -> None:
    """Long names and initials. They are read first, as one may hold a word such as "non"."""
    catalog = catalog_of(context.answers)
    is_cued = re.search(_CUE, reading.rest, re.IGNORECASE)
    # A division holds the courses that no catalog lists too, so it is the better reading.
    divisions = () if is_cued else catalog.names("division")
    typed = {*words(reading.rest)}
    for name in sorted(catalog.names("requirement"), key=len, reverse=True):
        own, initials = _main_words(name), _initials(name)
        if name in (*divisions, GENERAL_EDUCATION) or len(own) < 2:
            continue
        if typed.isdisjoint([own[0], initials]):
            continue
        spellings = [rf"\W+(?:{any_of(_SMALL_WORDS)}\W+)*".join(map(re.escape, own))]
        if len(initials) > 2 and not exact_department(context, initials):
            spellings.append(re.escape(initials))
        for found in reading.take(rf"({_OUTSIDE})?\b(?:{'|'.join(spellings)})\b"):
            reading.add("outside" if found[1] else "requirements", name)


def read_scopes(context: Context, reading: Reading, prefer_names: bool) -> None:
    """With `prefer_names`, words that name a department or the like are never a topic."""
    # "Non-CS" leaves a department out, but "non-fiction" is a topic.
    reading.rest = re.sub(
        r"(?i)\bnon[ -](\w+)",
        lambda found: f"not {found[1]}," if _scope(context, found[1]) else found[0],
        reading.rest,
    )
    item = r"[\w&-]+(?: [\w&-]+)?"
    reading.rest = re.sub(
        rf"(?i){_OUTSIDE}(?:{item}, )+(?={item} n?or |n?or )",
        lambda found: found[0].replace(",", " or"),
        reading.rest,
    ).replace(" or or ", " or ")
    general = reading.take(rf"({_OUTSIDE})?{_GENERAL}")
    cues = reading.take(_CUE)
    for found in reading.take(rf"{_OUTSIDE}([^,;.]+)"):
        _read_unwanted(context, reading, found[1])
    left = [
        _without_scopes(context, reading, part.split(), prefer_names, is_cued=bool(general or cues))
        for part in re.split(r"[,;]", reading.rest)
    ]
    reading.rest = ", ".join(left)
    is_known = requirements_named(context, GENERAL_EDUCATION)
    for found in general:
        if not is_known:
            reading.add("unapplied", found[0])
        elif found[1]:
            reading.add("outside", GENERAL_EDUCATION)
        elif "requirements" not in reading.fields:
            reading.add("requirements", GENERAL_EDUCATION)
    if cues and not general and "requirements" not in reading.fields:
        reading.add("unapplied", cues[0][0])


def _read_unwanted(context: Context, reading: Reading, phrase: str) -> None:
    """Departments and divisions are left out. What follows one is wanted again."""
    ending = rf"(?i)\b(?:the|departments?|depts?|division|{CLASS})\b"
    for part in re.split(rf"(?i) (?:or|nor)(?: no)? |/| (?:and )?{NOT} ", phrase):
        name, after = re.sub(ending, "", part).split(), list[str]()
        while name and not (place := _scope(context, " ".join(name))):
            after.insert(0, name.pop())
        if name:
            reading.add("outside", str(place))
            reading.rest += f", {' '.join(after)}"
        else:
            reading.fields["unwanted"] = " ".join(
                [reading.fields.get("unwanted", ""), *after]
            ).strip()


def _scope(context: Context, name: str) -> str | None:
    department = exact_department(context, name)
    return department.department if department else _division(context, name, prefer_names=False)


def _without_scopes(
    context: Context, reading: Reading, typed: list[str], prefer_names: bool, is_cued: bool
) -> str:
    """The words that name nothing. Of two names that start at one word, the longer is read."""
    left = []
    while typed:
        for size in range(min(_LONGEST_NAME, len(typed)), 0, -1):
            is_marked = bool(re.match(r"(?i)dep(artmen)?t|division", " ".join(typed[size:])))
            name = " ".join(typed[:size])
            if _read_scope(context, reading, name, prefer_names or is_marked, is_cued):
                typed = typed[size + 1 :] if is_marked else typed[size:]
                break
        else:
            left.append(typed.pop(0))
    return " ".join(left)


def _read_scope(
    context: Context, reading: Reading, name: str, prefer_names: bool, is_cued: bool
) -> bool:
    typed = name.split()
    if not (name.isupper() and len(name) > 1) and not all(map(stems, (typed[0], typed[-1]))):
        return name.isdigit() and prefer_names and _read_department(context, reading, name)
    is_shorthand = name.replace("-", "").isalnum() and (
        name.isupper() or len(name) <= _LONGEST_SHORTHAND
    )
    requirements = requirements_named(context, name)
    if requirements and is_cued:
        reading.add("requirements", *requirements)
    elif (prefer_names or is_shorthand) and _read_department(context, reading, name):
        pass
    elif division := _division(context, name, prefer_names):
        reading.fields["division"] = division
    elif requirements and (prefer_names or len(typed) > 1):
        reading.add("requirements", *requirements)
    else:
        return False
    return True


def _read_department(context: Context, reading: Reading, name: str) -> bool:
    if department := exact_department(context, name):
        reading.add("departments", department.department)
    return bool(department)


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
