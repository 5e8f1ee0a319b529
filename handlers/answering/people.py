"""Who teaches what, how a person's classes have gone, and who leads in a course or a department."""

from collections import defaultdict
from statistics import median

from db.answers import courses, instructors, reviews, teams
from db.answers.courses import scales_of
from db.answers.instructors import Record
from db.output import counted
from db.schema.campus import Course
from db.schema.indexes import Person
from db.schema.keys import handle
from db.schema.scales import out_of
from db.schema.terms import term_name, term_span
from handlers.answering.question import Fact, Question, about_each, card_button, intent, sentence
from handlers.choosing.default_term import by_likelihood
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.language.course_names import heading
from handlers.views.phrases import gpa_text, joined, listed, score
from handlers.views.reviews import course_lines, teacher_lines
from handlers.views.teachers import coming_first, rating_name, short_name, side_by_side, star_note
from models.intents.classifier import COURSE, PERSON, SUBJECT

_MOST_RANKED, _MOST_NAMES, _MOST_TERMS, _MOST_COURSES = 10, 8, 4, 12
_CROWD = 30  # Among more people than this, the extremes would all be small classes' luck.
_NOUNS = {"rating": "ratings", "gpa": "grades", "hours": "hours"}
_LEADS = {
    ("rating", True): "is rated highest",
    ("rating", False): "is rated lowest",
    ("gpa", True): "gives the best grades",
    ("gpa", False): "gives the lowest grades",
    ("hours", False): "has the fewest reported hours",
}


@intent("Who teaches it", COURSE, PERSON)
def teachers(question: Question) -> Reply:
    if question.courses:
        return about_each(question, _teachers)
    lines = [_teaching(question, person) for person in question.people]
    names = listed([person.label for person in question.people])
    return Reply(names, "\n".join(lines), buttons=_cards(question.people))


@intent("Its best-rated instructors", COURSE, PERSON, SUBJECT)
def best_teacher(question: Question) -> Reply:
    return _ranking(question, "rating", highest=True)


@intent("Its lowest-rated instructors", COURSE, PERSON, SUBJECT)
def worst_teacher(question: Question) -> Reply:
    return _ranking(question, "rating", highest=False)


@intent("Who grades highest", COURSE, PERSON, SUBJECT)
def best_grader(question: Question) -> Reply:
    return _ranking(question, "gpa", highest=True)


@intent("Who grades lowest", COURSE, PERSON, SUBJECT)
def worst_grader(question: Question) -> Reply:
    return _ranking(question, "gpa", highest=False)


@intent("Who gives the least work", COURSE, PERSON, SUBJECT)
def lightest_teacher(question: Question) -> Reply:
    return _ranking(question, "hours", highest=False)


def coming_names(question: Question, course: Course) -> dict[int, list[str]]:
    """Those whom each coming catalog names, the likeliest term first."""
    named: dict[int, list[str]] = defaultdict(list)
    for team in teams.coming(question.answers, course.course_id):
        named[team.term] += filter(None, team.instructors.split("; "))
    terms = by_likelihood(question.context, named)
    return {term: list(dict.fromkeys(named[term])) for term in terms}


def _teachers(question: Question, course: Course) -> Fact:
    answers, coming = question.answers, coming_names(question, course)
    taught = dict.fromkeys(each.term for each in courses.classes(answers, course.course_id))
    past = {t: [p.name for p in courses.teachers(answers, course.course_id, t)] for t in taught}
    named = {term: names for term, names in coming.items() if names}
    named |= {term: names for term, names in past.items() if names and term not in named}
    if not named:
        return Fact(f"I don't have that: no report or catalog names who teaches {course.code}.")
    looks_back = bool(question.says("taught|last|previous\\w*|before|used to"))
    terms = sorted(named, key=lambda t: (not question.is_about(t), looks_back and t in coming))

    def line(term: int) -> str:
        return joined([listed(named[term], _MOST_NAMES), term and f"in {term_name(term)}"])

    first = terms[0]
    is_unlisted = first not in coming and not looks_back and first != question.term
    text = [
        *(_teaches(question, course, person) for person in question.people),
        not question.is_about(first) and f"Nobody is named for {question.period}.",
        f"Last taught by {line(first)}." if is_unlisted else f"Taught by {line(first)}.",
        is_unlisted and "No coming catalog names anyone for it then.",
    ]
    others = "\n".join(map(line, terms[1 : _MOST_TERMS + 1]))
    everyone = Button("Instructors", call("instructors", course=handle(course.course_id)))
    has_figures = courses.has_teachers(answers, course.course_id)
    return Fact(joined(text), [Field("Other terms", others)], buttons=[everyone][:has_figures])


def _teaches(question: Question, course: Course, person: Person) -> str:
    coming = teams.coming(question.answers, course.course_id, person.instructor_id)
    if terms := [term_name(team.term) for team in coming if question.is_about(team.term)]:
        return f"Yes: {person.name} is listed for it in {listed([*dict.fromkeys(terms)])}."
    record = _record(question, person, course)
    past = record and record.last_term and f"last taught it in {term_name(record.last_term)}"
    unlisted = joined(["is not listed for it", f"in {question.period or 'a coming term'}"])
    return f"{person.name} {joined([unlisted, past], ', and ')}."


def _teaching(question: Question, person: Person) -> str:
    answers = question.answers
    by_term: dict[int, list[str]] = defaultdict(list)
    for each in instructors.coming_courses(answers, person.instructor_id):
        by_term[each.term].append(each.code)
    terms = sorted(by_likelihood(question.context, by_term), key=lambda t: not question.is_about(t))
    coming = [f"{listed(by_term[term], _MOST_COURSES)} in {term_name(term)}" for term in terms]
    past = [record.code for record in instructors.by_course(answers, person.instructor_id)]
    past += [course.code for course in instructors.small_courses(answers, person.instructor_id)]
    before = past and f"has taught {listed([*dict.fromkeys(past)], _MOST_COURSES)}"
    if not coming:
        return sentence(person.label, joined([before, "is in no coming catalog"], ", and "))
    return joined(
        [
            not question.is_about(terms[0]) and f"Nothing is listed for {question.period}.",
            f"{person.label} teaches {'; '.join(coming)}.",
            before and f"{person.label} {before}.",
        ]
    )


def about_people(question: Question, figure: str) -> Reply:
    """One person's `figure`, in the course if one is named. Several people are ranked by it."""
    if len(question.people) > 1:
        return _ranking(question, figure, highest=figure != "hours")
    (person,), course = question.people, next(iter(question.courses), None)
    own, overall = _record(question, person, course), _record(question, person, None)
    scales = scales_of(question.answers, course.course_id if course and own else "")
    reviewed = course_lines(question.answers, person.instructor_id) if figure != "gpa" else ""
    lines = []
    if course and not own:
        lines.append(f"I don't have figures for {course.code} with {person.name}.")
    if record := own or overall:
        phrases = {
            name: _phrase(question, record, name) for name in dict.fromkeys([figure, *_NOUNS])
        }
        where = f"in {course.code}" if course and own else "over all their courses"
        if not phrases[figure]:
            official = "official " if reviewed else ""
            lines.append(f"I don't have {official}{_NOUNS[figure]} for {person.name}.")
        if known := joined(phrases.values(), ", "):
            lines.append(f"{person.name}, {where}: {known} ({_basis(record)}).")
    elif not course:
        lines.append(f"I don't have figures for any class of {person.name}.")
    taught = [] if course else instructors.by_course(question.answers, person.instructor_id)
    rows = [(each.code, each) for each in taught[:_MOST_RANKED]] if len(taught) > 1 else []
    table, note = side_by_side("Course", rows, scales)
    cards = [*_cards([person]), *map(card_button, question.courses[:1])]
    fields = [Field("In reviews here", reviewed)] if reviewed else []
    return Reply(person.label, joined(lines), fields, table=table, footer=note, buttons=cards)


def _ranking(question: Question, figure: str, highest: bool) -> Reply:
    if len(question.people) == 1:
        return about_people(question, figure)
    course = next(iter(question.courses), None)
    title, place, labelled = _contenders(question, course)
    column = rating_name([record for _, record in labelled]) if figure == "rating" else figure
    missing = [
        f"I don't have figures for {person.name} {place}."
        for person in question.people
        if all(record.instructor_id != person.instructor_id for _, record in labelled)
    ]
    known = [pair for pair in labelled if getattr(pair[1], column, None) is not None]
    if figure == "gpa" and known:  # GPAs on different scales have no order.
        known = [pair for pair in known if pair[1].scale == known[0][1].scale]
    cards = [*map(card_button, question.courses[:1])]
    if not known and course and (lead := _lead_in_reviews(question, course, figure, highest)):
        everyone = Field("In reviews here", teacher_lines(question.answers, course))
        return Reply(title, lead, [everyone], footer="Small gaps may be chance.", buttons=cards)
    if not known:
        lacking = f"I don't have {_NOUNS[figure]} by instructor {place}."
        return Reply(title, joined(missing) or lacking, buttons=[*cards, *_cards(question.people)])
    sizes = [_students(record) for _, record in known]
    least = (
        min(max(median(sizes), _CROWD), sorted(sizes)[-_MOST_RANKED]) if len(sizes) > _CROWD else 0
    )
    known = [pair for pair in known if _students(pair[1]) >= least]
    ranked = sorted(known, key=lambda pair: getattr(pair[1], column), reverse=highest)

    def standing(record: Record) -> str:
        return f"{_phrase(question, record, figure).removeprefix('rated ')} ({_basis(record)})"

    first = ranked[0][1]
    lead = _LEADS[figure, highest] if len(ranked) > 1 else "is the only one with such figures"
    lines = [f"{first.name} {lead} {place}: {standing(first)}.", *missing]
    coming = _coming_ids(question, course)
    listed_next = [record for _, record in ranked if record.instructor_id in coming]
    if listed_next and listed_next[0] is not first and not question.people:
        when = question.period or "a coming term"
        lines.append(
            f"Of those listed for {when}, {listed_next[0].name}: {standing(listed_next[0])}."
        )
    shown = ranked[:_MOST_RANKED]
    scales = scales_of(question.answers, course.course_id if course else "")
    table, note = side_by_side("Instructor", shown, scales)
    caution = "Small gaps may be chance." if course else "Different courses may explain any gap."
    if course:
        cards.append(Button("Instructors", call("instructors", course=handle(course.course_id))))
    if least:
        caution += f" Those with an n under {least:.0f} are left out."
    footer = joined([star_note(shown), note, caution])
    return Reply(title, joined(lines), table=table, footer=footer, buttons=cards)


def _lead_in_reviews(question: Question, course: Course, figure: str, highest: bool) -> str:
    rows = [] if question.people else reviews.by_teacher(question.answers, course.course_id)
    known = [row for row in rows if getattr(row, figure, None) is not None]
    if not known:
        return ""
    first = (max if highest else min)(known, key=lambda row: getattr(row, figure))
    is_tied = sum(getattr(row, figure) == getattr(first, figure) for row in known) > 1
    lead = _LEADS[figure, highest] if len(known) > 1 else "is the only one with such figures"
    return f"{first.instructor} {lead} in reviews here{', in a tie' if is_tied else ''}."


def _contenders(
    question: Question, course: Course | None
) -> tuple[str, str, list[tuple[str, Record]]]:
    """A title, the place in which they are compared, and each one's label and record."""
    answers, named = question.answers, {person.instructor_id for person in question.people}
    if course:
        labelled = coming_first(answers, course.course_id)
        kept = [pair for pair in labelled if not named or pair[1].instructor_id in named]
        return heading(course), f"in {course.code}", kept
    if named or not question.department:
        records = [r for person in question.people if (r := _record(question, person, None))]
        title, place = " vs ".join(p.name for p in question.people), "over all their courses"
    else:
        name = question.department.department
        records = instructors.of_department(answers, name)
        title, place = f"{name}: instructors", f"in {name}"
    return title, place, [(short_name(record.name), record) for record in records]


def _coming_ids(question: Question, course: Course | None) -> set[str]:
    meetings = courses.schedule(question.answers, course.course_id) if course else []
    terms = [t for t in coming_names(question, course) if question.is_about(t)] if course else []
    return {
        key for row in meetings if row.term in terms[:1] for key in row.instructor_ids.split("\n")
    }


def _record(question: Question, person: Person, course: Course | None) -> Record | None:
    if not course:
        return instructors.overall(question.answers, person.instructor_id)
    taught = instructors.by_course(question.answers, person.instructor_id)
    return next((record for record in taught if record.course_id == course.course_id), None)


def _phrase(question: Question, record: Record, figure: str) -> str:
    if figure == "gpa":
        return "" if record.gpa is None else f"GPA {gpa_text(record.gpa, record.scale)}"
    if figure == "hours":
        return "" if record.hours is None else f"{record.hours:.1f} h a week"
    if not (name := rating_name([record])):
        return ""
    course = record.course_id if question.courses else ""
    scale = scales_of(question.answers, course)[name]
    whose = "rated" if name == "instructor_rating" else "classes rated"
    return f"{whose} {score(getattr(record, name), scale)}{out_of(scale)}"


def _students(record: Record) -> int:
    return record.responded or record.graded or 0


def _basis(record: Record) -> str:
    noun = "response" if record.responded else "grade"
    count = counted(
        *((_students(record), noun) if _students(record) else (record.classes, "class"))
    )
    return joined([count, term_span(record.first_term, record.last_term)], ", ")


def _cards(people: list[Person]) -> list[Button]:
    return [Button(person.name, call("instructor", name=person.handle)) for person in people]
