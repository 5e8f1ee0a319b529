"""What the catalog says of a course: its subject, credits, rules and place in a sequence."""

import re
from collections import defaultdict

import numpy as np

from db.answers.recommendations import courses_by_id
from db.schema.campus import Course, Level, Standing
from db.schema.keys import words
from handlers.answering.question import (
    Fact,
    Question,
    about_each,
    intent,
    quoted,
    reply_of,
    sentence,
)
from handlers.choosing.recommender import catalog_of, course_ids
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.language.course_names import heading
from handlers.views.phrases import first_words, joined, listed
from models.catalog.eligibility import STANDING_WORDS
from models.catalog.prerequisites import before_bars
from models.intents.classifier import COURSE

_DESCRIPTION_WORDS, _MOST_OPENED, _MOST_TITLES, _MOST_STEPS = 150, 24, 8, 10
_PREPARATION = r"(?i)\bpre-?req|\brecommended prep|\bbackground\b|\bfamiliar|\bprior \w+|\bassume"
_CONSENT = r"(?i)\b(?:consent|permission|approval|application|lottery|petition)\b"
_HAVE_TAKEN = r"taken|took|done|did|only|just|enough|finished|passed|completed|after|ready"


@intent("What it is about", COURSE)
def description(question: Question) -> Reply:
    def described(_: Question, course: Course) -> Fact:
        lacking = f"I don't have a description of {heading(course)}."
        return Fact(first_words(course.description, _DESCRIPTION_WORDS) or lacking)

    return about_each(question, described)


@intent("Its credits", COURSE)
def credits(question: Question) -> Reply:
    noun = "unit" if question.says("units?") else "credit"

    def counted(_: Question, course: Course) -> Fact:
        if not course.credits:
            return Fact(f"I don't have that: no catalog gives {course.code}'s {noun}s.")
        return Fact(
            f"{course.credits} {noun}{'' if course.credits == '1' else 's'}, by the catalog."
        )

    return about_each(question, counted)


@intent("Who may take it", COURSE)
def consent(question: Question) -> Reply:
    if len(question.courses) > 1 and question.says(_HAVE_TAKEN):
        return prerequisites(question)
    return about_each(question, _consent)


@intent("What it counts for", COURSE)
def requirements(question: Question) -> Reply:
    return about_each(question, _requirements)


@intent("Its prerequisites", COURSE)
def prerequisites(question: Question) -> Reply:
    """Of several courses, it is the latest that is asked about."""
    catalog, order = catalog_of(question.answers), _Order(question)

    def lateness(course: Course) -> tuple[int, float]:
        earlier = sum(order.position(c) in order.before(course) for c in question.courses)
        return earlier, float(np.nan_to_num(catalog.number[order.position(course)]))

    course = max(question.courses, key=lateness)
    others = [each for each in question.courses if each is not course]
    if others and question.says(r"(?:pre ?-?req\w*s) (?:for|of) it and"):
        return about_each(question, lambda _, each: _prerequisites(question, order, each, []))
    return reply_of(course, _prerequisites(question, order, course, others))


@intent("What it leads to", COURSE)
def opens(question: Question) -> Reply:
    return about_each(question, _opens)


def _sentences(text: str, pattern: str) -> str:
    return joined(part for part in re.split(r"(?<=[.!?])\s+", text) if re.search(pattern, part))


def _consent(question: Question, course: Course) -> Fact:
    clauses = re.split(r";\s*", course.prerequisites)
    rules = [course.restrictions]
    rules += [c for c in clauses if re.search(rf"{_CONSENT}|restricted|standing|\bonly\b", c)]
    stated = joined(rules, "; ").rstrip(".")
    in_description = _sentences(course.description, _CONSENT)
    standing = next((s for s, pattern in STANDING_WORDS.items() if question.says(pattern)), None)
    if stated:
        verdict = f"The catalog says: {stated}."
    elif course.description:
        verdict = "The catalog lists no restriction on it, and no need for consent."
    else:
        verdict = f"I don't have a catalog entry for {course.code}, so its rules are not known."
    if standing is not None and (stated or course.description):
        position = course_ids(question.answers).positions[course.course_id]
        open_to = catalog_of(question.answers).open_to[position]
        if open_to >> standing & 1 and not stated:
            verdict = f"Yes: the catalog lists no restriction, so it is open to a {standing.label}."
        elif open_to >> standing & 1:
            verdict = f"It is open to a {standing.label}. {verdict}"
        elif open_to:
            verdict = f"No: it is not open to a {standing.label}. {verdict}"
    is_graduate = course.level == Level.GRADUATE and standing != Standing.GRADUATE
    fields = [
        Field("In its description", in_description),
        Field("Prerequisites", course.prerequisites),
        *(quoted(question, course) if standing is not None or not stated else []),
    ]
    return Fact(joined([verdict, is_graduate and "It is a graduate course."]), fields)


def _requirements(question: Question, course: Course) -> Fact:
    met = [name for name in course.requirements.split("; ") if name]
    if not met and not catalog_of(question.answers).names("requirement"):
        lacking = (
            "I don't have that: this campus's data does not say which requirements courses meet."
        )
        return Fact(lacking, quoted(question, course))
    of_majors = question.says(r"majors?|minors?|concentration|secondary|degree")
    caution = of_majors and "I don't have the rules of majors or minors."
    if not met:
        division = course.division and f"Its division is {course.division}."
        unlisted = f"The catalog lists no requirement that {course.code} meets."
        return Fact(joined([caution, unlisted, division]), quoted(question, course))
    stems = {word[:5] for word in words(question.rest) if len(word) > 4}
    named = [name for name in met if all(w[:5] in stems for w in words(name) if len(w) > 4)]
    verdict = sentence(
        named and not of_majors and "Yes:", f"it counts for {listed(met)}, by the catalog"
    )
    return Fact(joined([caution, verdict]), quoted(question, course) if of_majors else [])


class _Order:
    """The catalog's prerequisites, by each course's position in its arrays."""

    def __init__(self, question: Question) -> None:
        self._answers = question.answers
        self._ids, self._needs = course_ids(self._answers), catalog_of(self._answers).needs

    def position(self, course: Course) -> int:
        return self._ids.positions[course.course_id]

    def groups(self, position: int) -> list[list[int]]:
        """One course of each is needed."""
        found = defaultdict(list)
        for _, group, needed in self._needs[self._needs[:, 0] == position].tolist():
            found[group].append(needed)
        return list(found.values())

    def before(self, course: Course) -> list[int]:
        """All that it may rest on, the nearest first."""
        found = [self.position(course)]
        for position in found:
            found += {at for group in self.groups(position) for at in group} - set(found)
        return found[1:]

    def courses(self, positions: list[int]) -> list[Course]:
        ids = [self._ids.by_position[at] for at in positions]
        found = courses_by_id(self._answers, ids)
        return [found[course_id] for course_id in ids]

    def in_words(self, groups: list[list[int]]) -> str:
        return "; and ".join(" or ".join(c.code for c in self.courses(group)) for group in groups)

    def chain(self, course: Course) -> list[str]:
        """What its prerequisites need in turn. Of alternatives, the first is followed."""
        steps = [self.position(course)]
        for position in steps:
            steps += [group[0] for group in self.groups(position) if group[0] not in steps]
        return [
            f"{each.code} needs {self.in_words(groups)}"
            for each in self.courses(steps[1:])
            if (groups := self.groups(self.position(each)))
        ][:_MOST_STEPS]


def _prerequisites(question: Question, order: _Order, course: Course, others: list[Course]) -> Fact:
    groups = order.groups(order.position(course))
    stated = re.sub(r"(?i)^(?:pre\W?)?req\w*: *", "", course.prerequisites).rstrip(". ")
    beside = course.corequisites and f"Take with it: {course.corequisites}."
    fields = []
    if before_bars(stated).strip() and stated.casefold() != "none":
        verdict = f"{course.code} needs: {stated}."
        fields.append(Field("Before those", "\n".join(order.chain(course))))
    else:
        verdict = f"The catalog lists no prerequisites for {course.code}."
        if not course.description and not stated:
            verdict = (
                f"I don't have a catalog entry for {course.code}, so no prerequisites are listed."
            )
        if advised := _sentences(course.description, _PREPARATION):
            verdict += f" Its description says: {advised}"
        elif stated and stated.casefold() != "none":
            verdict += f" It says: {stated}."
        named = " or ".join(each.code for each in others)
        wording = (
            f"do I need {named} first" if others else "what background or prerequisites do I need"
        )
        fields += quoted(question, course, wording)
    relation = others and groups and _relation(question, order, course, others)
    return Fact(joined([relation, verdict, beside]), fields)


def _relation(question: Question, order: _Order, course: Course, others: list[Course]) -> str:
    """Whether these courses are enough for it, or else whether it needs them."""
    groups = order.groups(order.position(course))
    if question.says(_HAVE_TAKEN) and not question.says(r"without|skip\w*|n[o'’]t|never|havent"):
        covered = {at for each in others for at in [order.position(each), *order.before(each)]}
        if unmet := [group for group in groups if covered.isdisjoint(group)]:
            return f"No: you would still need {order.in_words(unmet)}."
        return f"Yes: that covers the courses that {course.code} asks for."
    lines = []
    for other in others:
        at = order.position(other)
        if group := next((group for group in groups if at in group), None):
            instead = order.in_words([[each for each in group if each != at]])
            unless = instead and f", unless you have {instead}"
            lines.append(f"{other.code} is a prerequisite of {course.code}{unless}.")
        elif at in order.before(course):
            lines.append(f"{other.code} comes before one of {course.code}'s prerequisites.")
        else:
            lines.append(f"{other.code} is not a prerequisite of {course.code}.")
    return joined(lines)


def _opens(question: Question, course: Course) -> Fact:
    catalog, order = catalog_of(question.answers), _Order(question)
    position = order.position(course)

    def running(positions: np.ndarray) -> list[int]:
        kept = [at for at in set(positions.tolist()) if catalog.running[at]]
        own = catalog.departments[position]
        return sorted(
            kept,
            key=lambda at: (
                catalog.departments[at] != own,
                catalog.level[at],
                catalog.number[at],
                at,
            ),
        )

    needing = running(catalog.needs[catalog.needs[:, 2] == position, 0])
    following = running(catalog.follows[catalog.follows[:, 1] == position, 0])
    named = order.courses([at for at in following if at not in needing][:_MOST_OPENED])
    opened = order.courses(needing)
    of_opened, of_named = (listed([c.code for c in own], _MOST_OPENED) for own in (opened, named))
    text = [
        opened and f"It is a prerequisite of {of_opened}.",
        named and f"Students name it in their comments on {of_named}.",
        not opened and f"No catalog entry lists {course.code} as a prerequisite.",
    ]
    titles = "\n".join(map(heading, [*opened, *named][:_MOST_TITLES]))
    return Fact(
        joined(text),
        [Field("The nearest", titles)],
        footer="They may have other prerequisites too." if opened else "",
        buttons=[Button("What to take next", call("recommend", interests=f"after {course.code}"))],
    )
