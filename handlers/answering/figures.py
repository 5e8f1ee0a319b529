"""Hours, grades, ratings and class size: of a course, of several, of a person or a department."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from statistics import fmean

from db.answers import courses
from db.answers.courses import scales_of
from db.answers.holdings import holdings
from db.output import counted
from db.schema.campus import Class, Course
from db.schema.keys import handle
from db.schema.recommender import CourseStars
from db.schema.scales import SCORES, score_phrase
from db.schema.terms import term_name
from handlers.answering.people import about_people
from handlers.answering.question import (
    Fact,
    Question,
    about_each,
    card_button,
    intent,
    quoted,
    sentence,
)
from handlers.core.dispatch import forward
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import Call, call
from handlers.views import phrases
from handlers.views.card import Card
from handlers.views.figures import course_gpa, course_grades, course_hours, report_basis
from handlers.views.phrases import joined, listed
from handlers.views.reviews import review_buttons, review_figures
from handlers.views.small_classes import why_no_figures
from models.intents.classifier import COURSE, PERSON, SUBJECT

_TERMS_LISTED = 6
# Gaps below these are called about the same.
_CLOSE_HOURS, _CLOSE_GPA, _CLOSE_SCORE = 0.1, 0.05, 0.1  # The first is a share of the larger.


@intent("Its card", COURSE, PERSON, SUBJECT)
def overview(question: Question) -> Reply | Call:
    if question.people and question.courses:
        return about_people(question, "rating")
    if question.courses:
        keys = [handle(course.course_id) for course in question.courses]
        if len(keys) == 1:
            return call("course", course=keys[0], term=term_name(question.term or 0))
    elif question.people:
        keys = [person.handle for person in question.people]
        if len(keys) == 1:
            return call("instructor", name=keys[0])
    else:
        return call("department", department=question.department and question.department.department)
    return call("compare", courses=",".join(keys))


@intent("Its workload", COURSE, PERSON, SUBJECT)
def hours(question: Question) -> Reply | Call:
    def heavier(question: Question) -> str:
        reports = {c.code: Card(question.context, c).hours_report for c in question.courses}
        last = [f"{report.hours:.1f} h for {code}" for code, report in reports.items() if report]
        verdict = _heavier(question)
        return verdict and joined([verdict, last and f"Students last reported {listed(last)}."])

    return _of_any(question, "hours", _hours, heavier)


@intent("How hard it is", COURSE, PERSON, SUBJECT)
def difficulty(question: Question) -> Reply | Call:
    def harder(question: Question) -> str:
        return joined([_heavier(question), _higher_grades(question)])

    figure = "gpa" if holdings(question.answers).grades else "hours"
    return _of_any(question, figure, _difficulty, harder)


@intent("Its rating", COURSE, PERSON, SUBJECT)
def rating(question: Question) -> Reply | Call:
    return _of_any(question, "rating", _rating, _better_rated)


@intent("Its grades", COURSE, PERSON, SUBJECT)
def grades(question: Question) -> Reply | Call:
    return _of_any(question, "gpa", _grades, _higher_grades)


@intent("Its class size", COURSE)
def size(question: Question) -> Reply:
    return about_each(question, _size)


def _of_any(
    question: Question,
    figure: str,
    of_one: Callable[[Question, Course], Fact],
    of_several: Callable[[Question], str],
) -> Reply | Call:
    if question.people:
        return about_people(question, figure)
    if not question.courses:
        return overview(question)
    if len(question.courses) == 1 and question.says("(?:or|vs|versus) it|it (?:or|vs|versus)"):
        reply = about_each(question, of_one)
        note = "I found only one course there. To compare two, give both codes."
        return replace(reply, text=f"{reply.text}\n{note}")
    if len(question.courses) == 1 or not (verdict := of_several(question)):
        return about_each(question, of_one)
    keys = ",".join(handle(course.course_id) for course in question.courses)
    compared = forward(question.context, call("compare", courses=keys))
    cards = [card_button(course, course.code) for course in question.courses]
    return replace(compared, text=verdict, fields=[], chart=None, buttons=cards)


def _card(question: Question, course: Course) -> Card:
    """Of the term that is asked about, or of the latest in its season."""
    known = Card(question.context, course).known_terms if question.season else ()
    return Card(question.context, course, max(filter(question.is_about, known), default=None))


def _lacking(question: Question, course: Course, what: str, campus_has_it: bool) -> Fact:
    quotes = quoted(question, course)
    is_asked_in_reviews = what != "grades"
    offer = review_buttons(question.context, [course]) if is_asked_in_reviews else []
    if not campus_has_it and not (is_asked_in_reviews and holdings(question.answers).reviews):
        return Fact(f"I don't have that: this campus's data has no {what}.", quotes, buttons=offer)
    is_reported = courses.terms(question.answers, course.course_id)
    reason = why_no_figures(
        question.context, course, "Its reports have none." if is_reported else ""
    )
    others = courses.namesakes(question.answers, course.course_id)[:1]
    notes = [f"{other.code} has also meant {other.title or 'another course'}." for other in others]
    cards = [
        Button(f"The other {o.code}", call("course", course=handle(o.course_id))) for o in others
    ]
    return Fact(
        joined([f"I don't have {what} for {course.code}.", reason, *notes]),
        quotes,
        buttons=cards + offer,
    )


def _other_period(question: Question, card: Card) -> str:
    is_missing = question.period and card.term is None
    return f"There is no report for {question.period}." if is_missing else ""


def _hours(question: Question, course: Course) -> Fact:
    card = _card(question, course)
    if not card.hours:
        return _lacking(question, course, "hours", holdings(question.answers).hours)
    verdict = f"{card.verdict().removesuffix('.')} ({card.hours.basis})."
    return Fact(
        joined([verdict, _last_reported(card), _other_period(question, card)]),
        footer="These are the class's average hours outside class.",
    )


def _last_reported(card: Card) -> str:
    """For beside a forecast."""
    if not card.hours or not card.hours.is_forecast or not (last := card.hours_report):
        return ""
    return (
        joined([f"Students last reported {last.hours:.1f} h", term_name(last.term)], ", in ") + "."
    )


def _difficulty(question: Question, course: Course) -> Fact:
    card = _card(question, course)
    gpa = course_gpa(question.answers, course, card.term)
    if not card.hours and not gpa:
        held = holdings(question.answers)
        return _lacking(question, course, "hours or grades", held.hours or held.grades)
    verdict = [card.hours and card.verdict().removesuffix("."), gpa and gpa.text]
    basis = [
        card.hours and f"Hours: {card.hours.basis}.",
        _last_reported(card),
        gpa and f"GPA: {gpa.basis}.",
    ]
    return Fact(
        joined([f"{joined(verdict, '. ')}.", _scores(card)]),
        quoted(question, course, "how hard is it"),
        footer=joined(basis),
    )


def _scores(card: Card) -> str:
    stars = card.answers.get(CourseStars, card.course.course_id)
    scales = scales_of(card.answers, card.course.course_id)
    scores = card.report and phrases.scores(card.report, scales)
    rated = (
        card.report and scores and f"Ratings: {', '.join(scores)} ({report_basis(card.report)})."
    )
    return joined([rated, stars and phrases.star_figures(stars), review_figures(card.reviewed)])


def _over_all_terms(card: Card) -> str:
    """One term's ratings may be one instructor's."""
    terms, scales = card.evaluated, scales_of(card.answers, card.course.course_id)
    if card.term or len(terms) < 2:
        return ""
    means = []
    for name in SCORES:
        if rated := [row for row in terms if getattr(row, name) is not None]:
            weights = [row.responded or 1 for row in rated]
            mean = fmean([getattr(row, name) for row in rated], weights)
            means.append(score_phrase(name, mean, scales[name]))
    return f"Over {len(terms)} terms: {', '.join(means)}." if means else ""


def _rating(question: Question, course: Course) -> Fact:
    card = _card(question, course)
    if not (scores := _scores(card)):
        return _lacking(question, course, "ratings", holdings(question.answers).evaluations)
    gpa = course_gpa(question.answers, course, card.term)
    beside = joined(
        [card.hours and not card.hours.is_from_reviews and card.hours.text, gpa and gpa.text], ", "
    )
    key = handle(course.course_id)
    has_quotes = courses.highlights(question.answers, course.course_id)
    return Fact(
        joined([scores, _over_all_terms(card), sentence(beside), _other_period(question, card)]),
        buttons=[Button("Quotes", call("quotes", course=key))] if has_quotes else [],
    )


def _grades(question: Question, course: Course) -> Fact:
    card = _card(question, course)
    pooled = course_grades(question.answers, course, card.term)
    if not pooled:
        return _lacking(question, course, "grades", holdings(question.answers).grades)
    wants_shares = question.says(r"percent\w*|share|how many|distribution|fail\w*|pass rate")
    only_means = wants_shares and pooled.a_share is None and "I don't have each letter's share."
    return Fact(
        joined([f"{phrases.grade_figures(pooled)}.", only_means, _other_period(question, card)]),
        buttons=[Button("Grades", call("grades", course=handle(course.course_id)))],
    )


def _size(question: Question, course: Course) -> Fact:
    by_term: dict[int, list[Class]] = defaultdict(list)
    for each in courses.classes(question.answers, course.course_id):
        by_term[each.term].append(each)
    enrolled = {term: own for term, own in by_term.items() if any(c.enrolled for c in own)}
    if not enrolled:
        report = Card(question.context, course).report
        least = report and report.responded
        floor = report and least and f"At least {least:,} took it, by the evaluations"
        return Fact(
            joined(
                [
                    f"I don't have enrolment figures for {course.code}.",
                    report and floor and f"{floor} ({term_name(report.term) or 'undated'}).",
                ]
            ),
            quoted(question, course),
        )

    def students(term: int) -> str:
        own = enrolled[term]
        count = counted(sum(each.enrolled or 0 for each in own), "student")
        sections = len(own) > 1 and f"over {len(own)} sections"
        return joined([count, term and f"in {term_name(term)}", sections])

    first, *others = sorted(
        enrolled, key=lambda t: (not question.is_about(t), enrolled[t][0].short)
    )
    earlier = "\n".join(map(students, others[: _TERMS_LISTED - 1]))
    return Fact(f"{students(first)}.", [Field("Other terms", earlier)])


def _ranked(
    figures: dict[str, tuple[float, str]], close: float, more: str, less: str, wants_less: bool
) -> str:
    """ "A takes more work: 14 h, against 11 h for B." The figures are by code."""
    if len(figures) < 2:
        return ""
    order = sorted(figures, key=lambda code: figures[code][0], reverse=not wants_less)
    first, *others = order
    against = listed([f"{figures[code][1]} for {code}" for code in others])
    if abs(figures[first][0] - figures[others[0]][0]) < close:
        return f"About the same: {figures[first][1]} for {first}, against {against}."
    return f"{first} {less if wants_less else more}: {figures[first][1]}, against {against}."


def _heavier(question: Question) -> str:
    known = {
        c.code: found for c in question.courses if (found := course_hours(question.answers, c))
    }
    figures = {
        code: (found.value, joined([found.text, found.is_from_reviews and f"({found.basis})"]))
        for code, found in known.items()
    }
    close = _CLOSE_HOURS * max((found.value for found in known.values()), default=0)
    wants_less = question.says(r"less|least|fewer|light\w*|easi\w+|chill\w*")
    return _ranked(figures, close, "is heavier", "is lighter", bool(wants_less))


def _higher_grades(question: Question) -> str:
    known = {c.code: gpa for c in question.courses if (gpa := course_gpa(question.answers, c))}
    if len({gpa.scale for gpa in known.values()}) > 1:
        return ""
    figures = {code: (gpa.value, gpa.text) for code, gpa in known.items()}
    wants_less = question.says(r"lower|worse|harder|tougher|harsher")
    return _ranked(
        figures, _CLOSE_GPA, "gives better grades", "gives worse grades", bool(wants_less)
    )


def _better_rated(question: Question) -> str:
    reports = {c.code: Card(question.context, c).report for c in question.courses}
    scales = scales_of(question.answers)
    for name in ("rating", "recommend"):
        scores = {code: getattr(report, name, None) for code, report in reports.items()}
        if None not in scores.values():
            figures = {
                code: (score, score_phrase(name, score, scales[name]))
                for code, score in scores.items()
                if score is not None
            }
            wants_less = bool(question.says("worse|lower"))
            return _ranked(figures, _CLOSE_SCORE, "is rated higher", "is rated lower", wants_less)
    return ""
