"""Courses, by code or title. A wrong number or a wrong word is offered as a choice, not assumed."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Protocol

import numpy as np
from rapidfuzz.distance import OSA, Prefix

from db.answers import lookup
from db.answers.lookup import CodeHolder, CodeMatch, TitledCourse
from db.answers.recommendations import courses_by_id
from db.answers.store import Answers
from db.errors import UserError
from db.ingest import cells
from db.schema.campus import Course
from db.schema.keys import code_key, handle, words
from handlers.choosing.recommender import course_ids
from handlers.choosing.search import topic_relevance
from handlers.core.command import Choice, Unclear, find_each
from handlers.core.context import Context
from handlers.core.vectors import topics_of
from handlers.language.subjects import expand_slang, subjects
from handlers.language.typos import Speller

MOST_CHOICES = 5
MOST_IN_A_LIST = 8
_LONGEST_CODE_IN_WORDS = 4
_MOST_TITLE_WORDS = 8
_SHORTEST_STEM = 4
_ROMAN = {"1": "i", "2": "ii", "3": "iii", "4": "iv", "5": "v", "6": "vi"}
_OTHER_NUMERALS = _ROMAN | {roman: arabic for arabic, roman in _ROMAN.items()}
_LINKS = {"and", "vs", "vs.", "versus", "with", "or", "+", "&"}


class HasHeading(Protocol):
    @property
    def code(self) -> str: ...
    @property
    def title(self) -> str: ...


Match = Course | CodeMatch


def heading(course: HasHeading) -> str:
    return f"{course.code}: {course.title}" if course.title else course.code


def exact_course(context: Context, text: str) -> Course | None:
    """The course with this code or id. For a reused code, the course that has it now."""
    holders = _code_holders(context, text)
    if len(holders) > 1 and holders[0].held_until == holders[1].held_until:
        return None
    return holders[0] if holders else lookup.course_by_id(context.answers, text)


def find_course(context: Context, text: str) -> Course:
    if course := exact_course(context, text):
        return course
    if re.fullmatch(r"~[0-9a-f]{10}", text):
        raise UserError("That course is no longer in the data.")
    matches = matching_courses(context, text)
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Unclear(f"Several courses match “{text}”. Which one?", _choices(matches, 10))
    near: list[Match] = [*_near_codes(context, text), *_near_titles(context, text)]
    choices = _choices([*near, *_near_in_meaning(context, text)], MOST_CHOICES)
    hint = (
        f"Did you mean {choices[0].label}?" if choices else "Try its code, or words from its title."
    )
    raise Unclear(f"No course matches “{text}”. {hint}", choices)


def matching_courses(context: Context, text: str) -> Sequence[Course]:
    """Those that it could mean, by the strictest reading that finds any."""
    readings = (
        _code_holders,
        _by_slang,
        _title_matches,
        _by_part_number,
        _by_short_form,
        _loose_codes,
        _loose_titles,
    )
    return next(filter(None, (read(context, text) for read in readings)), [])


def find_courses(context: Context, text: str) -> list[Course]:
    """Several, each once: "CS 124 stat110" or "CS124, game theory"."""
    pieces = [name for part in re.split(r"[,;]", text)[:20] for name in _split_names(context, part)]
    too_many = UserError(f"That is more than {MOST_IN_A_LIST} courses.")
    if len(pieces) > 2 * MOST_IN_A_LIST:  # One may be named twice, as by a code and a class number.
        raise too_many
    found = {course.course_id: course for course in find_each(context, pieces, find_course, ",")}
    if len(found) > MOST_IN_A_LIST:
        raise too_many
    return list(found.values())


def leading_course(context: Context, text: str) -> tuple[str, str]:
    """The code that a line opens with, and the rest. Without one, all up to a comma or "with"."""
    tokens = text.replace(",", ", ").split()
    if size := code_length(context, [token.rstrip(",") for token in tokens]):
        return " ".join(tokens[:size]).rstrip(","), " ".join(tokens[size:])
    title, rest, *_ = [*re.split(r",| with ", text, maxsplit=1), ""]
    return title.strip(), rest


def suggest_courses(context: Context, text: str, allow_typos: bool = True) -> list[Choice]:
    exact = exact_course(context, text)
    keys = [*_keys(context, text), *subjects(context, text)]
    begun = [row for key in keys[:4] for row in lookup.codes_starting(context.answers, key, 50)]
    begun.sort(key=lambda row: (not row.running, len(row.key)))
    titled = lookup.courses_with_words(context.answers, lookup.unfinished(words(text)))
    found: list[Match] = [*filter(None, [exact]), *begun, *titled]
    if allow_typos and not found:
        found = [*_near_titles(context, text)]
    return _choices(found, lookup.MOST_MATCHES)


def _choices(courses: Iterable[Match], most: int) -> list[Choice]:
    distinct: dict[str, Choice] = {}
    for course in courses:
        label = heading(course) + ("" if course.running else " (not seen lately)")
        distinct.setdefault(course.course_id, Choice(label, handle(course.course_id)))
    return list(distinct.values())[:most]


def _subject_and_number(text: str) -> tuple[str, str]:
    """ "cs 124" and "ec10a" part at the first digit; "chinese ba" at the last space."""
    spaced = " ".join(words(text))
    match = re.fullmatch(r"(\D+?) ?(\d.*)", spaced) or re.fullmatch(r"(.+) (\S+)", spaced)
    return (match[1], code_key(match[2])) if match else ("", "")


def _keys(context: Context, text: str) -> list[str]:
    subject, number = _subject_and_number(text)
    return list(
        dict.fromkeys(
            [code_key(text), *(code_key(key + number) for key in subjects(context, subject))]
        )
    )


def _code_holders(context: Context, text: str) -> list[CodeHolder]:
    as_typed, *expanded = _keys(context, text)
    return (
        lookup.holders_of_code(context.answers, as_typed)
        or [row for key in expanded for row in lookup.holders_of_code(context.answers, key)]
        or _cross_listed(context, text)
    )


def _cross_listed(context: Context, text: str) -> list[CodeHolder]:
    """The course that has every code of "CS/STAT 184", where CS/STAT is not itself a subject."""
    if "/" not in text or len(codes := cells.codes(text.upper())) < 2:
        return []
    first, *others = (lookup.holders_of_code(context.answers, code_key(code)) for code in codes)
    ids = [{row.course_id for row in holders} for holders in others]
    return [row for row in first if all(row.course_id in own for own in ids)]


def _by_short_form(context: Context, text: str) -> list[Course]:
    """A code without its dash, or with one that the campus's files leave out; or initials."""
    key = code_key(text).replace(" ", "")
    is_code = any(map(str.isdigit, key))
    if not is_code and (" " in text.strip() or subjects(context, text)):
        return []
    undashed = lookup.holders_of_code(context.answers, key) if is_code else []
    keys = [key, *_keys(context, text)[1:]]
    return [*undashed] or [
        c for k in dict.fromkeys(keys) for c in lookup.courses_nicknamed(context.answers, k)
    ]


def _title_matches(context: Context, text: str) -> list[TitledCourse]:
    """Titles that equal these words, or else that contain them. One that stands out is alone."""
    typed = words(text)
    if same := lookup.courses_titled(context.answers, typed):
        return [course for course in same if course.running] or same
    subject, number = _subject_and_number(text)
    if not re.search(r"[^\W\d]", text) or (number[:1].isdigit() and subjects(context, subject)):
        return []  # A code that does not exist is not a title.
    matches = lookup.courses_with_words(context.answers, lookup.exactly(typed))
    matches = [course for course in matches if not course.individual] or matches
    named = [c for c in matches if c.running and words(c.title.partition(":")[0]) == typed]
    if len(named) == 1:
        return named
    opening = [c for c in matches if c.running and c.words.split()[: len(typed)] == typed]
    stands_out = len(opening) == 1 and len(typed) > 1 and len(matches) < lookup.MOST_MATCHES
    return opening if stands_out else sorted(matches, key=lambda course: course not in opening)


def _by_part_number(context: Context, text: str) -> list[TitledCourse]:
    """ "calculus 2" and "calc 2" for Calculus II, and "mechanics ii" for Mechanics 2."""
    *title, number = words(expand_slang(text)) or [""]
    other = _OTHER_NUMERALS.get(number)
    if not title or not other or subjects(context, _subject_and_number(text)[0]):
        return []
    typed = [*title, other]
    found = lookup.courses_titled(context.answers, typed) or lookup.courses_with_words(
        context.answers, lookup.exactly(typed)
    )
    return [course for course in found if course.running] or found


def _by_slang(context: Context, text: str) -> list[TitledCourse]:
    return _loose_titles(context, text) if expand_slang(text) != text else []


def _loose_codes(context: Context, text: str) -> list[Course]:
    """The number must be right: "ec10" for ECON 10A and 10B, "comsci 124", or a bare "124"."""
    subject, number = _subject_and_number(text)
    if re.fullmatch(r"\d\w*", text):
        rows = lookup.codes_numbered(context.answers, text.casefold())
    elif number[:1].isdigit():
        rows = [
            row
            for key in subjects(context, subject, allow_typos=True)
            for row in lookup.codes_starting(context.answers, code_key(key + number), 200)
            if not row.key.removeprefix(code_key(key + number))[:1].isdigit()
        ]
    else:
        return []
    ids = [row.course_id for row in rows if row.running] or [row.course_id for row in rows]
    found = courses_by_id(context.answers, ids)
    return [found[course_id] for course_id in dict.fromkeys(ids)]


def _loose_titles(context: Context, text: str) -> list[TitledCourse]:
    """Every word is there, but may be slang, cut short or mistyped."""
    if any(map(str.isdigit, text)):
        return []
    wanted = _spellings(context, text)
    # One mistyped word is too little to go on.
    found = lookup.courses_with_words(
        context.answers, wanted if wanted[1:] else [w[:1] for w in wanted]
    )
    return [course for course in found if course.running and not course.individual] or found


def _spellings(context: Context, text: str) -> list[list[str]]:
    speller = context.answers.derived(title_speller)
    return [
        [f"{word}*" if len(word) >= _SHORTEST_STEM else word, *speller.near(word)]
        for word in words(expand_slang(text))[:_MOST_TITLE_WORDS]
    ]


def _near_codes(context: Context, text: str) -> list[CodeMatch]:
    subject, number = _subject_and_number(text)
    near = []
    for key in subjects(context, subject, allow_typos=True)[:3]:
        for row in lookup.codes_starting(context.answers, key + number[:1], 200):
            own = row.key.removeprefix(key)
            # CS 124 became 1240, and MATH 21 is 21A and 21B.
            is_extended = own != number and own.startswith(number)
            slips = 0.5 if is_extended else OSA.distance(own, number)
            if slips <= 1:
                near.append(
                    (slips, -Prefix.similarity(own, number), not row.running, len(own), row)
                )
    ranked = [row for *_, row in sorted(near, key=lambda entry: entry[:-1])]
    beginning = [*subjects(context, text), code_key(text) or text][0]
    return ranked or lookup.codes_starting(context.answers, beginning, MOST_CHOICES)


def _near_in_meaning(context: Context, text: str) -> list[Course]:
    if not text.strip() or any(map(str.isdigit, text)) or not topics_of(context):
        return []
    answers = context.answers
    relevance = topic_relevance(context, expand_slang(text))
    best = [at for at in np.argsort(-relevance)[:MOST_CHOICES] if relevance[at] > 0]
    ids = [course_ids(answers).by_position[at] for at in best]
    found = courses_by_id(answers, ids)
    return [found[course_id] for course_id in ids]


def title_speller(answers: Answers) -> Speller:
    return Speller(lookup.title_words(answers))


def _near_titles(context: Context, text: str) -> list[TitledCourse]:
    """As `_loose_titles`. Failing that, one word may be wrong altogether."""
    wanted = _spellings(context, text)
    with_one_less = combinations(wanted, len(wanted) - 1) if len(wanted) > 2 else ()
    searches = (lookup.courses_with_words(context.answers, w) for w in [wanted, *with_one_less])
    return next(filter(None, searches), [])


def _split_names(context: Context, text: str) -> list[str]:
    """Split at each run of words that is a code. What lies between is taken for a title."""
    tokens, names, loose = text.split()[:40], [], list[str]()
    while tokens:
        if size := code_length(context, tokens):
            names += [_without_conjunctions(loose), " ".join(tokens[:size])]
            loose = []
        else:
            loose.append(tokens[0])
        tokens = tokens[size or 1 :]
    return list(filter(None, [*names, _without_conjunctions(loose)]))


def code_length(context: Context, tokens: Sequence[str]) -> int:
    """How many of the first words are a course's code."""
    sizes = range(min(_LONGEST_CODE_IN_WORDS, len(tokens)), 0, -1)
    return next((size for size in sizes if _is_code(context, " ".join(tokens[:size]))), 0)


def title_length(context: Context, tokens: Sequence[str]) -> int:
    """How many of the first words are a course's whole title."""
    for size in range(min(_MOST_TITLE_WORDS, len(tokens)), 1, -1):
        if lookup.courses_titled(context.answers, words(" ".join(tokens[:size]))):
            return size
    return 0


def _is_code(context: Context, text: str) -> bool:
    """A course's code or id, or a known subject with a mistaken number."""
    spelled_as_one = re.fullmatch(r"(\D+?)[ -]?\d+[A-Za-z]{0,2}", text)
    is_short_form = text[:1].isdigit() and " " not in text and _by_short_form(context, text)
    return bool(
        exact_course(context, text)
        or is_short_form
        or (spelled_as_one and subjects(context, spelled_as_one[1]))
    )


def _without_conjunctions(tokens: list[str]) -> str:
    kept = [index for index, token in enumerate(tokens) if token.casefold() not in _LINKS]
    return " ".join(tokens[kept[0] : kept[-1] + 1]) if kept else ""
