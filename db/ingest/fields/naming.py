"""Which columns name the course: a whole code, or a subject and a number, and then the title.

Headers mislead here more than anywhere, and a room has the shape of a code. So each way to name
the course is scored by its headers, its values, and how well it agrees with the titles.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from db.ingest import cells
from db.ingest.columns import (
    BY_KEYWORD,
    BY_VALUES,
    EXACT,
    WORDS,
    Column,
    Header,
    Sample,
    like,
    mostly,
)
from db.ingest.fields import codes, people, terms

SUBJECT_CODES = like(r"[A-Z][A-Z0-9&/_ -]{0,9}|[a-z&]{2,6}", 0.75)
ARE_NUMBERS = like(rf"{codes.NUMBER}(\.0)?")
ARE_SHORT_NUMBERS = like(r"[A-Za-z]{0,2}\d{1,4}(?:[.-]\d{1,2})?[A-Za-z]{0,3}")

# What a header adds to a score. One that spells a field adds from _NAMED up to 1.
_STATED, _NAMED, _HINTED, _RULED_OUT = 5, 0.6, 0.4, -0.6
_A_DEPARTMENT = 0.7  # For a subject.
# What the values add. A pair of subject and number can earn more, in `_as_subject`.
_A_WHOLE_CODE, _A_PAIR, _AN_ID, _A_MERE_NAME = 1, 0.2, 0.2, -0.4
_NO_TITLES = 0.5  # Neither for nor against.
_LEAST_FOR_A_CODE = 1.3
ROWS_OF_NOTES = 4  # That may stand between a header and its first course.
_MOST_TITLES_A_COURSE = 3
_MOST_TERMS = 20
MOST_SHARED_NUMBERS = 0.1
_OTHER_THINGS = (
    "room building location prerequisites corequisites requisites cross equivalent term semester "
    "exam instructor grade date time user student students campus attribute attributes"
)


def _title_fit(values: Sample) -> float:
    is_prose = like(r".{40,}[.!?]|.{160,}")(values)
    is_short = like(r"[A-Z&]{1,5}|[A-Z]{1,8} ?\d{2,5}[A-Z]?", 0.9)(values)
    return WORDS(values) and not (is_prose or is_short or people.SURNAME_FIRST(values))


COURSE = Column(
    "course",
    "course code, subject course, subject course id, subject course number, code, catalog number, "
    "course number, subject number, subject catalog, subject catalog number, "
    "course catalog number, catalog, class, class code, number, module, module code, unit code, "
    "course section, course id, catalog id, class number, course name, class name, course title",
    cells.codes,
    required=True,
    fits=lambda values: mostly(codes.is_code)(values) + ARE_NUMBERS(values) / 2 + 0.5,
    extras="and full listing",
    keywords="course code catalog number key id module class",
    never=_OTHER_THINGS,
    locate=lambda header: header.once(_naming).course,
    labels=True,
)
SUBJECT = Column(
    "subject",
    "subject code, course subject, course subject code, subject area, subject area code, "
    "subject id, prefix, course prefix, subject prefix, mnemonic, rubric, course abbreviation, "
    "department abbreviation, subject abbreviation, subject short name, discipline",
    fits=lambda values: 2 * SUBJECT_CODES(values) or WORDS(values) or like(r"\d{1,3}")(values),
    extras="course short name",
    looks=lambda values: SUBJECT_CODES(values) / 2,
    keywords="subject department prefix course program major key",
    never=f"{_OTHER_THINGS} type status career level mode method college school day",
    locate=lambda header: header.once(_naming).subject,
    labels=True,
)
DEPARTMENT = Column(
    "department",
    "department code, department name, course department, academic department, department id",
    cells.line,
    fits=lambda values: 1.5 * SUBJECT_CODES(values) or WORDS(values),
)
TITLE = Column(
    "title",
    "course title, course name, class title, class name, name, course, module title, module name, "
    "catalog title, title short description, unit name, class, description, course description, "
    "class description",
    cells.title,
    fits=_title_fit,
    extras="long short full official english en",
    keywords="title name description",
    never=f"{_OTHER_THINGS} department school college type comment comments note notes question "
    "first last status review reviews feedback",
    locate=lambda header: header.once(_naming).title,
)


class Naming(NamedTuple):
    course: int | None = None
    subject: int | None = None
    title: int | None = None


class _Way(NamedTuple):
    """One way to name the course."""

    by_values: float
    course: Sample
    subject: Sample | None
    keys: Sequence[Hashable]  # The course of each row.
    is_bare: bool = False  # An id, a slug or a name, which only its header speaks for.


def _naming(header: Header) -> Naming:
    titles = [values for values in _open_to(TITLE, header) if _may_be_titles(values)]
    scored = [(_score(way, titles), way) for way in _ways(header)]
    sound = [(score, way) for score, way in scored if score >= _LEAST_FOR_A_CODE or way.is_bare]
    if not sound:
        return Naming(title=titles[0].position if titles else None)
    _, best = max(sound, key=lambda pair: pair[0])
    others = [
        values for values in titles if values is not best.course and values is not best.subject
    ]
    title = max(others, key=partial(_as_title, best), default=None)
    return Naming(
        best.course.position,
        None if best.subject is None else best.subject.position,
        title.position if title is not None and _as_title(best, title) else None,
    )


def _score(way: _Way, titles: list[Sample]) -> float:
    course = way.course
    others = [
        t for t in titles if t is not course and t is not way.subject and not t.judged(_is_packed)
    ]
    # There are more titles than departments.
    likeliest = max(others, key=lambda t: (_named(TITLE, t) > 0, t.variety), default=None)
    agreement = _NO_TITLES if likeliest is None else _agreement(way.keys, likeliest)
    if course.judged(_has_own_titles):
        agreement = max(agreement, _NO_TITLES)
    # A pivot table has gaps too, but not at its top.
    gaps = (1 - course.filled) * (0.3 if any(course.cells[:ROWS_OF_NOTES]) else 1.5)
    return way.by_values + _named(COURSE, course) + agreement - gaps


def _as_title(way: _Way, values: Sample) -> float:
    """Without its header, a column must agree with codes that have no titles beside them."""
    named, agreement = _named(TITLE, values), _agreement(way.keys, values)
    if named < _NAMED and (agreement < _NO_TITLES or way.course.judged(_has_own_titles)):
        return 0
    if named != _STATED and is_each_rows_own(way.keys, values.cells):
        return 0
    return (named + agreement) * (1 + values.filled)


def is_each_rows_own(keys: Sequence[Hashable], texts: Sequence[str]) -> bool:
    """As a reviewer's name or headline is, where a course's rows would repeat its title."""
    pairs = [pair for pair in zip(keys, texts, strict=True) if all(pair)]
    courses = {key for key, _ in pairs}
    return len(set(pairs)) >= max(1, 0.8 * len(pairs), _MOST_TITLES_A_COURSE * len(courses))


def _is_packed(values: Sample) -> bool:
    return bool(codes.packing(values))


def _has_own_titles(values: Sample) -> bool:
    packing = codes.packing(values)
    return mostly(lambda text: bool(codes.unpack_or_none(text, packing).title))(values)


def _open_to(column: Column, header: Header) -> list[Sample]:
    """The one that the admin gave it, or else any of which the admin said nothing."""
    pairs = list(zip(header.samples, header.statements, strict=True))
    stated = [values for values, statement in pairs if statement == column.name]
    return stated or [values for values, statement in pairs if values and not statement]


def _named(column: Column, values: Sample) -> float:
    """How well its header names the field, up to 1."""
    if values.header.statements[values.position]:
        return _STATED
    if not (likeness := column.likeness(values)):
        return _RULED_OUT
    if likeness.level <= BY_KEYWORD:
        return 0 if likeness.level == BY_VALUES else _HINTED
    first = 1 if likeness.level == EXACT else 0.95
    return max(first + (likeness.rank + likeness.depth) / 50, _NAMED)


def _may_be_titles(values: Sample) -> bool:
    named = _named(TITLE, values)
    if named == _STATED:
        return True
    if (
        named < 0
        or not _title_fit(values)
        or (named < _NAMED and values.words in values.header.known)
    ):
        return False
    if named >= _NAMED:
        return values.words != {"description"} or not like(r".*\.")(values)
    are_terms = values.variety < _MOST_TERMS and terms.are_terms(values)
    # A title is shown to everyone, so a student's short comment must not pass for one.
    is_evident = people.ACADEMIC(values) and like(r"[^a-z]+|[A-Z].* [A-Z].*[^.!?]")(values)
    return (named > 0 or is_evident) and not (are_terms or people.are_names(values))


def _may_be_subjects(values: Sample) -> bool:
    named = max(_named(SUBJECT, values), _named(DEPARTMENT, values))
    return (
        named == _STATED or SUBJECT_CODES(values) or (named >= _NAMED and SUBJECT.fit(values) >= 1)
    )


def _ways(header: Header) -> Iterator[_Way]:
    subjects = list(filter(_may_be_subjects, _open_to(SUBJECT, header)))
    for values in _open_to(COURSE, header):
        named, packing = _named(COURSE, values), codes.packing(values)
        unpacked = [codes.unpack_or_none(text, packing).code for text in values]
        is_whole = mostly(codes.is_plainly_a_code, 0.7)(unpacked) and not terms.are_terms(values)
        # Any column of small numbers could pass, so one that is named for another field does not.
        is_another = named <= 0 and values.words in header.known
        is_number = ARE_NUMBERS(unpacked) and not (is_another or _are_scores(values))
        if not (is_whole or is_number or named >= _NAMED):
            continue
        own = {text: codes.unpack_or_none(text, packing).code for text in set(values.cells)}
        keys = [own[text] for text in values.cells]
        others = [subject for subject in subjects if subject is not values]
        if is_whole:
            # It may yet be a number with letters before it, as the UN1105 of ECON UN1105 is.
            prefixes = (s for s in others if _named(SUBJECT, s) >= _NAMED and SUBJECT_CODES(s))
            subject = next((s for s in prefixes if _covers(s, values)), None)
            yield _Way(_A_WHOLE_CODE, values, subject, _pairs(subject, keys) if subject else keys)
            continue
        if named >= _NAMED or (named > 0 and not values.words.isdisjoint(["key", "code"])):
            is_id = like(r"\S*[\d_-]\S*")(unpacked) and not _are_scores(values)
            yield _Way(_AN_ID if is_id else _A_MERE_NAME, values, None, keys, is_bare=True)
        for subject in others if is_number or like(".{1,8}")(values) else ():
            if by_values := _as_subject(subject, values, keys):
                yield _Way(by_values, values, subject, _pairs(subject, keys))


def _pairs(subject: Sample, numbers: Sequence[str]) -> list[Hashable]:
    return [number and (own, number) for own, number in zip(subject.cells, numbers, strict=True)]


def _as_subject(subject: Sample, number: Sample, keys: Sequence[str]) -> float:
    """What it adds to the score of these numbers. Nothing, if it is not their subject."""
    named, are_short = _named(SUBJECT, subject), ARE_SHORT_NUMBERS(list(filter(None, set(keys))))
    is_beside = subject.position + 1 == number.position
    if named < _NAMED:
        is_department = _named(DEPARTMENT, subject) >= _NAMED
        named = _A_DEPARTMENT if is_department else named
        is_plain = is_department or (SUBJECT_CODES(subject) and (named > 0 or is_beside))
        # Long numbers are codes in themselves, unless they run from one subject into another.
        is_needed = are_short or share_with_several(keys, subject.cells) > MOST_SHARED_NUMBERS
        if named < 0 or not is_plain or not is_needed:
            return 0
    if not _covers(subject, number) and named != _STATED:
        return 0
    has_hundreds = like(r"\D*0*[1-9]\d\d.*")(number)  # As few sections or credits have.
    shapes = SUBJECT_CODES(subject) / 5 + are_short / 10 + has_hundreds / 5 + is_beside / 10
    return _A_PAIR + named / 2 + shapes


def _covers(subject: Sample, number: Sample) -> bool:
    """It is filled wherever the number is, or else from the first row on, as in a pivot table."""
    first = next((row for row, text in enumerate(number.cells) if text), 0)
    return subject.filled > 0.8 * number.filled or bool(subject.cells[first])


def _are_scores(values: Sample) -> bool:
    return any("." in text for text in values) and like(r"\d(\.\d\d?)?", 0.9)(values)


def _agreement(keys: Sequence[Hashable], titles: Sample) -> float:
    """1 if each course has one title and each title one course."""
    pairs = {(key, title) for key, title in zip(keys, titles.cells, strict=True) if key and title}
    if not pairs:
        return 0
    each_key, each_title = map(set, zip(*pairs, strict=True))
    return len(each_key) * len(each_title) / len(pairs) ** 2


def share_with_several(keys: Sequence[Hashable], values: Sequence[str]) -> float:
    """Of the keys, those that stand beside more than one value."""
    seen: dict[Hashable, set[str]] = {}
    for key, value in set(zip(keys, values, strict=True)):
        seen.setdefault(key, set()).add(value)
    return sum(len(own) > 1 for own in seen.values()) / max(len(seen), 1)
