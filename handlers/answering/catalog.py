"""What the catalog says of a course: its subject, credits, rules and place in a sequence."""

import re

import numpy as np

from db.schema.campus import Course, Level, Standing
from db.schema.keys import handle, words
from handlers.answering.question import (
    Fact,
    Question,
    about_each,
    intent,
    quoted,
    reply_of,
    sentence,
)
from handlers.choosing.recommender import catalog_of, course_ids, progress_of
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import Call, call
from handlers.language.course_names import heading
from handlers.views.phrases import first_words, joined, listed
from handlers.views.requirements import Requirements, Wording, courses_at
from models.catalog.eligibility import STANDING_WORDS
from models.catalog.rules import Written, conjuncts, leaves, positions, takes, without
from models.intents.classifier import COURSE

_DESCRIPTION_WORDS, _MOST_OPENED, _MOST_TITLES = 150, 24, 8
_PREPARATION = r"(?i)\bpre-?req|\brecommended prep|\bbackground\b|\bfamiliar|\bprior \w+|\bassume"
_CONSENT = r"(?i)\b(?:consent|permission|approval|application|lottery|petition)\b"
_HAVE_TAKEN = r"taken|took|done|did|only|just|enough|finished|passed|completed|after|ready"
_HAVE_NOT_TAKEN = r"without|skip\w*|\w*n['’]t|not|never|havent"
_MAY_I = r"(?:can|could|may|am) i|do i (?:have what|meet|qualify)|eligible"
_THE_WHOLE_WAY = r"path|route|way|chain|get to|reach|soon(?:est)?|terms|quarters|semesters"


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
def consent(question: Question) -> Reply | Call:
    if len(question.courses) > 1 and question.says(_HAVE_TAKEN):
        return prerequisites(question)
    return about_each(question, _consent)


@intent("What it counts for", COURSE)
def requirements(question: Question) -> Reply:
    return about_each(question, _requirements)


@intent("Its prerequisites", COURSE)
def prerequisites(question: Question) -> Reply | Call:
    """Of several courses, it is the latest that is asked about."""
    progress = progress_of(question.context)
    every = [Requirements.of(question.context, each, progress) for each in question.courses]

    def lateness(needs: Requirements) -> tuple[int, float]:
        before = progress.catalog.graph.before([needs.position])
        number = progress.catalog.number[needs.position]
        return sum(each.position in before for each in every), float(np.nan_to_num(number))

    latest = max(every, key=lateness)
    others = [each.course for each in every if each is not latest]
    if not others and question.says(_THE_WHOLE_WAY):
        return _path_button(latest.course).call
    if others and question.says(r"(?:pre ?-?req\w*s) (?:for|of) it and"):
        return about_each(
            question, lambda _, c: _prerequisites(question, every[question.courses.index(c)], [])
        )
    return reply_of(latest.course, _prerequisites(question, latest, others))


@intent("What it leads to", COURSE)
def opens(question: Question) -> Reply:
    return about_each(question, _opens)


def _sentences(text: str, pattern: str) -> str:
    return joined(part for part in re.split(r"(?<=[.!?])\s+", text) if re.search(pattern, part))


def _consent(question: Question, course: Course) -> Fact:
    needs = Requirements.of(question.context, course)
    written = [leaf.text for leaf in leaves(needs.rule) if isinstance(leaf, Written)]
    rules = [course.restrictions]
    rules += [c for c in written if re.search(rf"{_CONSENT}|restricted|standing|\bonly\b", c)]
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
        open_to = needs.progress.catalog.open_to[needs.position]
        if open_to >> standing & 1 and not stated:
            verdict = f"Yes: the catalog lists no restriction, so it is open to a {standing.label}."
        elif open_to >> standing & 1:
            verdict = f"It is open to a {standing.label}. {verdict}"
        elif open_to:
            verdict = f"No: it is not open to a {standing.label}. {verdict}"
    elif question.says(_MAY_I):
        verdict = joined([needs.verdict(), verdict])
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


def _prerequisites(question: Question, needs: Requirements, others: list[Course]) -> Fact:
    course, rule, say = needs.course, needs.rule, Wording(needs.progress)
    notes = [f"“{note}”" for note in needs.requisites.notes]
    fields = [Field("The catalog adds", "\n".join(notes))]
    if rule:
        stated = f"{course.code} needs: {say(rule)}."
        if needs.requisites.is_loose:
            fields.append(Field("As the catalog has it", course.prerequisites))
    else:
        stated = f"The catalog lists no prerequisites for {course.code}."
        if not course.description and not course.prerequisites:
            stated = (
                f"I don't have a catalog entry for {course.code}, so no prerequisites are listed."
            )
        if advised := _sentences(course.description, _PREPARATION):
            stated += f" Its description says: {advised}"
            fields = [
                Field(
                    "The catalog adds", joined((n for n in notes if n[1:-1] not in advised), "\n")
                )
            ]
        named = " or ".join(each.code for each in others)
        wording = (
            f"do I need {named} first" if others else "what background or prerequisites do I need"
        )
        fields += quoted(question, course, wording)
    has_others = others and question.says(_HAVE_TAKEN) and not question.says(_HAVE_NOT_TAKEN)
    is_about_them = has_others or (not others and question.says(_MAY_I))
    if has_others:
        had = [Requirements.of(question.context, each, needs.progress).position for each in others]
        verdict = Requirements(
            question.context, needs.progress.having(had), needs.position
        ).verdict()
    elif others:
        verdict = joined(_relation(needs, other) for other in others if takes(rule))
    else:
        verdict = needs.verdict() if is_about_them else ""
    if rule and is_about_them and verdict:  # It names what is left.
        stated, fields = "", [fields[0], Field("As the catalog has it", course.prerequisites)]
    return Fact(
        joined([verdict, stated]),
        [*fields, Field("No credit after", listed(needs.barring))],
        footer="" if others else needs.how_to_record(),
        buttons=[_path_button(course)] if takes(rule) else [],
    )


def _relation(needs: Requirements, other: Course) -> str:
    graph, code = needs.progress.catalog.graph, needs.course.code
    at = Requirements.of(needs.context, other, needs.progress).position
    if at not in graph.before([needs.position]):
        return f"{other.code} is not a prerequisite of {code}."
    part = next(
        (each for each in conjuncts(graph.needs(needs.position)) if at in positions(each)), None
    )
    if not part:
        return f"{other.code} comes before one of {code}'s prerequisites."
    is_beside = any(take.concurrent for take in takes(part) if take.course == at)
    instead = Wording(needs.progress)(without(part, at))
    unless = instead and f", unless you have {instead}"
    return f"{other.code} is a {'co' if is_beside else 'pre'}requisite of {code}{unless}."


def _path_button(course: Course) -> Button:
    return Button("Path", call("path", course=handle(course.course_id)))


def _opens(question: Question, course: Course) -> Fact:
    catalog = catalog_of(question.answers)
    position = course_ids(question.answers).positions[course.course_id]
    needing = catalog.opened_by(position)
    following = catalog.nearest_first(
        position, catalog.follows[catalog.follows[:, 1] == position, 0]
    )
    named = courses_at(
        question.context, [at for at in following if at not in needing][:_MOST_OPENED]
    )
    opened = courses_at(question.context, needing)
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
