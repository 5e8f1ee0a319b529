"""When and where a course meets: its seasons, times, rooms, exams and seats."""

from collections import defaultdict
from collections.abc import Callable

from db.answers import courses
from db.schema.campus import Course, Meeting
from db.schema.meetings import COMPANIONS, EXAMS, when
from db.schema.terms import season_name, season_of, term_name
from handlers.answering.people import coming_names
from handlers.answering.question import Fact, Question, about_each, intent, quoted, sentence
from handlers.choosing.default_term import by_likelihood, coming_terms
from handlers.choosing.recommender import catalog_of
from handlers.core.reply import Field, Reply
from handlers.views.phrases import joined, listed
from handlers.views.sections import dated_time, day_text
from models.intents.classifier import COURSE

_MOST_LISTED, _MOST_TERMS = 6, 3
_KIND_WORDS = {"lab": r"labs?", "discussion": r"discussions?|sections?|recitations?"}


@intent("When it is offered", COURSE)
def seasons(question: Question) -> Reply:
    return about_each(question, _seasons)


@intent("When it meets", COURSE)
def times(question: Question) -> Reply:
    return about_each(question, _times)


@intent("Where it meets", COURSE)
def rooms(question: Question) -> Reply:
    return about_each(question, _rooms)


@intent("Its exam dates", COURSE)
def exams(question: Question) -> Reply:
    def or_comments(question: Question, course: Course) -> Fact:
        lacking = f"I don't have exam dates for {course.code}: no catalog lists them."
        return exam_dates(question, course) or Fact(lacking, quoted(question, course))

    return about_each(question, or_comments)


@intent("Its seats", COURSE)
def seats(question: Question) -> Reply:
    return about_each(question, _seats)


def _by_term(question: Question, course: Course) -> dict[int, list[Meeting]]:
    """The term that is asked about first. If a person is named, only their sections."""
    rows = courses.schedule(question.answers, course.course_id)
    named = {person.instructor_id for person in question.people}
    theirs = [row for row in rows if named & set(row.instructor_ids.split("\n"))]
    found: dict[int, list[Meeting]] = defaultdict(list)
    for row in theirs or rows:
        found[row.term].append(row)
    terms = sorted(by_likelihood(question.context, found), key=lambda t: not question.is_about(t))
    return {term: found[term] for term in terms}


def _history(question: Question, course: Course) -> str:
    """ "it has run only in fall (last in Fall 2024)"."""
    terms = [c.term for c in courses.classes(question.answers, course.course_id) if c.term]
    if not terms:
        return ""
    names = [season_name(season) for season in dict.fromkeys(map(season_of, terms))]
    only = "only " if len(names) == 1 else ""
    return f"it has run {only}in {listed(names)} (last reported in {term_name(terms[0])})"


def _seasons(question: Question, course: Course) -> Fact:
    terms, names = [*filter(None, _by_term(question, course))], coming_names(question, course)
    history = _history(question, course)
    coming = [*filter(None, coming_terms(question.context))]
    catalogs = [t for t in catalog_of(question.answers).main_terms if t and question.is_about(t)]

    def listing(terms: list[int]) -> str:
        return f"it is listed for {listed([term_name(term) for term in terms])}" if terms else ""

    if not terms and not history:
        return Fact(f"I don't have that: no report or dated catalog has {course.code}.")
    if not question.period:
        is_absent = coming and not terms
        absent = is_absent and f"The {term_name(coming[0])} catalog does not list it."
        return Fact(joined([sentence(listing(terms)), sentence(history), absent]))
    if wanted := [term for term in terms if question.is_about(term)]:
        who = names.get(wanted[0]) and f", with {listed(names[wanted[0]], _MOST_TERMS)}"
        others = [term_name(term) for term in terms if term != wanted[0]]
        return Fact(
            joined(
                [f"Yes: {listing(wanted[:1])}{who or ''}.", others and f"Also {listed(others)}."]
            )
        )
    classes = courses.classes(question.answers, course.course_id)
    ran = [
        term_name(t) for t in dict.fromkeys(c.term for c in classes) if t and question.is_about(t)
    ]
    absent = catalogs and f"the {term_name(catalogs[-1])} catalog does not list it"
    if ran and question.term:
        return Fact(f"Yes: it ran in {ran[0]}.")
    if ran:
        unknown = f"I don't have a coming catalog for {question.period}"
        verdict = f"It has run in {listed(ran, _MOST_TERMS)}, but {absent or unknown}."
        return Fact(joined([verdict, sentence(listing(terms))]))
    if not absent and question.term:
        unknown = f"I don't have a catalog for {question.period}."
        return Fact(joined([unknown, sentence(history), sentence(listing(terms))]))
    reasons = joined([history, absent], ", and ") or f"nothing shows it in {question.period}"
    return Fact(joined([f"No: {reasons}.", sentence(listing(terms))]))


def _main_and_open_first(row: Meeting) -> tuple[bool, ...]:
    """So that full sections are the first to be cut from a long list."""
    return row.kind != "lecture", row.kind in COMPANIONS, row.seats == 0


def _by_kind(rows: list[Meeting], describe: Callable[[Meeting], str]) -> dict[str, str]:
    """Each kind's distinct meetings, the main kind first. Where teachers differ they are named."""
    kinds: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in sorted(rows, key=_main_and_open_first):
        if text := describe(row):
            kinds[row.kind][text].add(row.instructors)

    def line(kind: str, own: dict[str, set[str]]) -> str:
        differ = kind not in COMPANIONS and len(set().union(*own.values())) > 1
        parts = [
            f"{text} ({min(who)})" if differ and len(who) == 1 and min(who) else text
            for text, who in own.items()
        ]
        more = len(parts) - _MOST_LISTED
        return joined([*parts[:_MOST_LISTED], more > 0 and f"and {more} more"], "; ")

    return {kind: line(kind, own) for kind, own in kinds.items()}


def _from_schedule(
    question: Question, course: Course, describe: Callable[[Meeting], str], wanted: str = ""
) -> Fact | None:
    """The `wanted` kind of meeting in the likeliest term, then its other kinds and terms."""
    described = {t: _by_kind(rows, describe) for t, rows in _by_term(question, course).items()}
    terms = [term for term in described if described[term]]
    if not terms:
        return None

    def main_kind(term: int) -> str:
        return wanted if wanted in described[term] else next(iter(described[term]))

    def line(term: int) -> str:
        kind = main_kind(term)
        return joined([joined([term_name(term), kind], ", "), described[term][kind]], ": ")

    first, kind = terms[0], main_kind(terms[0])
    text = [
        not question.is_about(first) and f"Nothing is listed for {question.period}.",
        sentence(line(first)),
        wanted and wanted != kind and f"No {wanted} is listed.",
    ]
    fields = [
        Field(k.capitalize() or "Also", own) for k, own in described[first].items() if k != kind
    ]
    others = "\n".join(map(line, terms[1:_MOST_TERMS]))
    return Fact(joined(text), [*fields, Field("Other terms", others)])


def _kind_asked(question: Question) -> str:
    return next((kind for kind, words in _KIND_WORDS.items() if question.says(words)), "")


def _is_exam(row: Meeting) -> bool:
    return row.kind in EXAMS


def _times(question: Question, course: Course) -> Fact:
    def describe(row: Meeting) -> str:
        return when(row.days, row.start, row.end) if row.days and not row.once else ""

    if found := _from_schedule(question, course, describe, _kind_asked(question)):
        return found
    terms = [term_name(term) for term in _by_term(question, course) if term]
    why = (
        f"the catalog has it in {listed(terms)} without them"
        if terms
        else "it is not in any catalog"
    )
    unknown = f"I don't have that: its times are not listed, as {why}."
    return Fact(joined([unknown, sentence(_history(question, course))]))


def _rooms(question: Question, course: Course) -> Fact:
    def describe(row: Meeting) -> str:
        place = joined([row.room, row.campus], ", ")
        is_weekly = place and not row.once
        return (
            joined([place, row.days and when(row.days, row.start, row.end)], ", ")
            if is_weekly
            else ""
        )

    found = _from_schedule(question, course, describe, _kind_asked(question))
    return found or Fact(f"I don't have rooms for {course.code}: no catalog lists one.")


def exam_dates(question: Question, course: Course) -> Fact | None:
    def describe(row: Meeting) -> str:
        if not _is_exam(row) or not row.first_day:
            return ""
        return joined([dated_time(row), row.room], " in ")

    wanted = "midterm" if question.says("midterms?") else "final"
    return _from_schedule(question, course, describe, wanted)


def _seats(question: Question, course: Course) -> Fact:
    def describe(row: Meeting) -> str:
        figures = [
            row.capacity and f"{row.capacity:,} seats in all",
            row.seats is not None and f"{row.seats:,} free",
            row.status,
        ]
        known = not row.once and joined(figures, ", ")
        return joined([row.section and f"section {row.section}", known], ": ") if known else ""

    lacking = "I don't have live seats or waitlists: your registrar's site does."
    if not (found := _from_schedule(question, course, describe, _kind_asked(question))):
        return Fact(lacking, quoted(question, course))
    saved = max(row.as_of for row in courses.schedule(question.answers, course.course_id))
    when_saved = f"In the catalog of {day_text(saved)}" if saved else "When the catalog was saved"
    return found._replace(text=f"{lacking} {when_saved}, {found.text}")
