"""From a request and the one before it to its likeliest intents, and to the question itself."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from db.answers import instructors, lookup
from db.answers.holdings import holdings
from db.errors import UserError
from db.ingest.term_names import SEASON_WORDS
from db.schema.campus import Course
from db.schema.indexes import Person
from db.schema.keys import handle, name_parts, words
from handlers.answering.question import Question, intents
from handlers.core.command import Unclear
from handlers.core.context import Context
from handlers.core.last_requests import LastRequest
from handlers.language.conditions import normalized, read_conditions
from handlers.language.course_names import MOST_IN_A_LIST, find_course, matching_courses
from handlers.language.intents import ASKS, asking_clause, probabilities
from handlers.language.names import Names, find_names
from handlers.language.people import find_person
from handlers.language.subjects import department_or_subject
from models.intents.classifier import COURSE, PERSON, SUBJECT
from models.text.terms import stems
from models.timetable.window import TimeWindow

FOLLOW_UP = "follow_up"
_TAKE_CONDITIONS = ("similar", "timetable", "times")
_WITHOUT_ITS_SUBJECT = 0.3  # Scales the probability of an intent that has nothing to be about.
# Comments speak of anything, so words that no example has make them the likelier source.
_FOR_EACH_UNKNOWN_WORD, _MOST_UNKNOWN = 2, 3
_MOST_NAMESAKES = 3
_PRONOUNS = {"it", "its", "that", "this", "one", "they", "them", "both", "those", "these"}
_PLAN_WORDS = {"plan", "schedule", "timetable"}
_PERSONAL_PRONOUNS = {"he", "she", "him", "her", "his", "hes", "shes"}
_THE_SAME_COURSE = r"(?i)\b(?:it|its|(?:that|this|the) (?:one|class|course))\b|\b(?:that|there)\W*$"
_BESIDE_THE_LAST = {"than", "with", "vs", "versus", "to", "as", "and"}
_OPENING = re.compile(r"(?i)^(?:\W*\b(?:ok|and|but|now|same|(?:what|how) (?:about|abt))\b)+\W*")


class Reading(NamedTuple):
    """A request whose names are still as they were typed, or are the handles of earlier ones."""

    intent: str
    text: str
    rest: str
    courses: list[str]
    people: list[str]
    department: str

    @property
    def lacks_subject(self) -> bool:
        named = {COURSE: self.courses, PERSON: self.people, SUBJECT: self.department}
        subjects = intents()[self.intent].subjects
        return bool(subjects) and not any(named[kind] for kind in subjects)

    @property
    def guesses_course(self) -> bool:
        """Its course is the last request's, though no word of it points there or to a plan."""
        is_named = not self.courses or self.rest != self.text
        return not is_named and (_PRONOUNS | _PLAN_WORDS).isdisjoint(words(self.text))

    def with_courses(self, courses: list[str]) -> Reading:
        return self._replace(courses=courses)

    def with_people(self, people: list[str]) -> Reading:
        return self._replace(people=people)


class UnclearName(UserError):
    """A name fits several, or nobody. Each retry is the request with one choice in its place."""

    def __init__(self, message: str, retries: list[tuple[str, Reading]]) -> None:
        super().__init__(message)
        self.retries = retries


def readings(context: Context, text: str) -> list[tuple[Reading, float]]:
    """One for each intent, with its probability, the likeliest first."""
    names = find_names(context, text)
    if not names.found and _is_only_conditions(text) and not ASKS.match(text):
        return [(_read_as(context, FOLLOW_UP, text, names), 1.0)]
    unknown = set(names.unknown) & set(words(asking_clause(text)))
    has_comments = holdings(context.answers).comments or holdings(context.answers).review_comments
    found: dict[str, tuple[Reading, float]] = {}
    for intent, probability in probabilities(context, names.maskings).items():
        reading = _read_as(context, intent, text, names)
        if reading.lacks_subject:
            probability *= _WITHOUT_ITS_SUBJECT
        elif intent == "help":  # It is asked in few words, so any other tells against it.
            probability /= _FOR_EACH_UNKNOWN_WORD ** min(len(unknown), _MOST_UNKNOWN)
        elif intent == "comments" and has_comments and len(reading.courses) == 1:
            probability *= _FOR_EACH_UNKNOWN_WORD ** min(len(unknown), _MOST_UNKNOWN)
        likelier, earlier = found.get(reading.intent, (reading, 0.0))
        found[reading.intent] = likelier, earlier + probability
    total = sum(probability for _, probability in found.values())
    ranked = sorted(found.values(), key=lambda pair: -pair[1])
    return [(reading, probability / total) for reading, probability in ranked]


def _read_as(context: Context, intent: str, text: str, names: Names) -> Reading:
    own = Reading(
        intent,
        text,
        without_courses(names),
        [name.text for name in names.courses],
        [name.text for name in names.of(PERSON)],
        next((name.text for name in names.of(SUBJECT)), ""),
    )
    last = context.last_request
    if intent == FOLLOW_UP:
        if last and last.intent in intents():
            return _asked_again(context, own, last)
        own = own._replace(intent="overview" if names.found else "search")
    if own.intent == "overview" and _is_topic(context, names):
        return own._replace(intent="search")
    return _with_last_subject(own, names, last) if last else own


def without_courses(names: Names) -> str:
    """ "cs50 is it curved" and "is it curved in cs50" are both "is it curved"."""
    rest = names.replaced(dict.fromkeys(names.courses, COURSE))
    rest = re.sub(rf"^{COURSE}\W+|\W+(?:in|for|of|with) {COURSE}\W*$", "", rest)
    return rest.replace(COURSE, "it")


def _is_topic(context: Context, names: Names) -> bool:
    """Words such as "data science", which are in the titles of several courses and ask nothing."""
    if not names.courses or any(name.is_sure or name.text[0].isdigit() for name in names.found):
        return False
    is_compared = len(names.courses) > 1 and not names.courses[0].start
    return not is_compared and len(matching_courses(context, names.courses[0].text)) > 1


def _is_only_conditions(text: str) -> bool:
    """As "cant do mondays" is. No example could list all of these."""
    with suppress(UserError):
        fields, rest = read_conditions(normalized(text))
        return bool(fields.keys() & {*TimeWindow._fields, "season"}) and not stems(rest)
    return False


def _with_last_subject(own: Reading, names: Names, last: LastRequest) -> Reading:
    """For "who teaches it", "is he good" and "is it harder than cs51"."""
    said = set(words(own.text))
    if not intents()[own.intent].subjects:
        return own
    if said & _PERSONAL_PRONOUNS and not own.people:
        own = own._replace(people=list(last.people))
    points_back = bool(said & _PRONOUNS)
    is_sure = any(name.is_sure for name in names.courses)
    if is_sure:
        is_beside = names.word_before(names.courses[0]) in _BESIDE_THE_LAST
        if points_back and is_beside and len(own.courses) == 1:
            return own._replace(courses=[*last.courses[:1], *own.courses])
        return own
    if any(name.is_sure for name in names.of(PERSON)) or said & _PERSONAL_PRONOUNS:
        is_in_last = points_back or not own.people
        return own._replace(courses=list(last.courses)) if is_in_last and not own.courses else own
    # Any other name may be an ordinary word: "are there group projects", "does it use python".
    is_new_subject = (names.found or names.unknown) and own.intent != "comments"
    if is_new_subject and not re.search(_THE_SAME_COURSE, own.text):
        return own
    if own.intent == "comments" and names.courses and not points_back and not last.courses:
        return own
    people = [] if last.courses else list(last.people)
    return own._replace(
        rest=own.text, courses=list(last.courses), people=people, department=last.department
    )


def _asked_again(context: Context, own: Reading, last: LastRequest) -> Reading:
    """For "what about cs51" and "and in spring?": the last request, with that part changed."""
    earlier = find_names(context, last.text)
    has_season = re.search(rf"(?i)\b(?:{SEASON_WORDS})\b", own.text)
    change = _OPENING.sub("", own.text)

    def changed(text: str) -> str:
        old_term = rf"(?i)\b(?:in (?:the )?)?(?:{SEASON_WORDS})(?: ?20\d\d)?\b"
        return re.sub(old_term, "", text) if has_season else text

    if not intents()[last.intent].subjects:
        if own.courses or own.people:
            return own._replace(intent="overview")
        kept = earlier.replaced(dict.fromkeys(earlier.of(SUBJECT) if own.department else [], ""))
        text = f"{changed(kept)}, {change}"
        return own._replace(intent=last.intent, text=text, rest=text)
    is_new = bool(own.courses or own.department)
    rest = changed(without_courses(earlier))
    is_condition = not has_season and _is_only_conditions(change)
    if is_condition and not is_new and last.intent not in _TAKE_CONDITIONS:
        return own._replace(intent="search")
    if has_season or last.intent in _TAKE_CONDITIONS:
        rest = f"{rest}, {_OPENING.sub('', own.rest)}"
    return Reading(
        last.intent,
        rest,
        rest,
        own.courses if is_new else list(last.courses),
        own.people or ([] if is_new else list(last.people)),
        own.department if is_new or own.people else last.department,
    )


def looked_up(context: Context, reading: Reading) -> Question:
    if not intents()[reading.intent].subjects:
        return Question(context, reading.text, reading.rest, [], [], None)
    found = _each(reading.courses, partial(find_course, context), reading.with_courses)
    courses = list({course.course_id: course for course in found}.values())
    if reading.intent == "teachers" and not courses:
        # Each of a few namesakes is listed under their own label, which guesses nothing.
        named = [key for name in reading.people for key in _namesakes(context, name)]
        reading = reading.with_people(named)
    if PERSON in intents()[reading.intent].subjects:
        people = _each(reading.people, partial(_person, context, courses), reading.with_people)
    else:  # A name only narrows the answer, and may have been an ordinary word.
        people = []
        for name in reading.people:
            with suppress(Unclear):
                people.append(_person(context, courses, name))
    department = department_or_subject(context, reading.department) if reading.department else None
    return Question(
        context, reading.text, reading.rest, courses, list(dict.fromkeys(people)), department
    )


def _each[T](
    names: list[str], find: Callable[[str], T], retry: Callable[[list[str]], Reading]
) -> list[T]:
    if len(names) > MOST_IN_A_LIST:
        raise UserError(f"That is more than {MOST_IN_A_LIST} names. Ask about fewer at once.")
    found = []
    for at, name in enumerate(names):
        try:
            found.append(find(name))
        except Unclear as unclear:
            retries = [
                (label, retry([*names[:at], value, *names[at + 1 :]]))
                for label, value in unclear.choices
            ]
            raise UnclearName(str(unclear), retries) from None
    return found


def _namesakes(context: Context, name: str) -> list[str]:
    found = lookup.people_with_words(context.answers, lookup.exactly(name_parts(name)))
    return [person.handle for person in found] if 1 < len(found) <= _MOST_NAMESAKES else [name]


def _person(context: Context, courses: list[Course], name: str) -> Person:
    """Of several called Jones, it is the one who has taught the course that is named."""
    typed = set(name_parts(name))
    teachers = {
        record.instructor_id
        for course in courses
        for record in instructors.of_course(context.answers, course.course_id)
        if typed and typed <= set(name_parts(record.name))
    }
    return find_person(context, handle(teachers.pop()) if len(teachers) == 1 else name)


def to_remember(intent: str, question: Question) -> LastRequest:
    return LastRequest(
        intent,
        question.text,
        tuple(handle(course.course_id) for course in question.courses),
        tuple(person.handle for person in question.people),
        question.department.department if question.department else "",
    )
