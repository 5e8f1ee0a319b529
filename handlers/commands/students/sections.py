"""The card's Sections button: those that the catalog lists, to choose among."""

from collections.abc import Iterator, Sequence
from itertools import chain

from db.answers import courses
from db.errors import UserError
from db.output import counted
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.terms import term_name
from handlers.choosing.default_term import by_likelihood, is_over, planned_terms
from handlers.core.command import command
from handlers.core.context import Context
from handlers.core.options import COURSE, PAGE, TERM
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import Call, call
from handlers.views.card import Card
from handlers.views.paging import page_buttons, page_of
from handlers.views.phrases import joined
from handlers.views.sections import drawback, has_other_campus, seats_note, section_lines
from models.timetable.sections import Choice, Section, choices, unlinked

PAGE_SIZE = 8
_OTHER_TERMS = 2


@command("sections", "A course's sections in one term", COURSE, TERM, PAGE, hidden=True)
def sections(
    context: Context, course: Course, term: int | None = None, page: int = 1
) -> Reply | Call:
    key, card = handle(course.course_id), Card(context, course)
    terms = by_likelihood(context, courses.catalog_terms(context.answers, course.course_id))
    past = call("past-sections", course=key, term=term_name(term or card.taught_in or 0))
    if term is None and terms:
        term = next(each for each in [*planned_terms(context), *terms] if each in terms)
    if term not in terms:
        return past
    offered = choices(courses.meetings(context.answers, course.course_id, term))
    every = [section for choice in offered for section in sorted(choice, key=_open_first)]
    shown, has_more = page_of(every, page, PAGE_SIZE)
    if not shown:
        raise UserError(f"The catalog lists no more sections of {course.code} for that term.")
    show_campus = has_other_campus(context.answers, every)
    here = call("sections", course=key, term=term_name(term), page=page)
    buttons = [
        *page_buttons(here, page, has_more),
        *(
            Button(term_name(other), call("sections", course=key, term=term_name(other)))
            for other in [each for each in terms if each not in (term, 0)][:_OTHER_TERMS]
        ),
        *([Button("Past sections", past)] if card.known_terms else []),
        *(
            _add(section, key, term)
            for section in shown
            if section.name and context.campus.disk_lasts
        ),
    ]
    notes = [
        is_over(term) and term == max(terms) and "This is the last term listed.",
        is_over(term) and "It is too late to choose for it.",
        len(offered) > 1 and f"Take one of each: {', '.join(_kind(c[0]) for c in offered)}.",
    ]
    return Reply(
        joined([f"{course.code}: {counted(len(every), 'section')}", term_name(term)], ", "),
        joined(notes),
        list(_fields(shown, offered, show_campus)),
        footer=seats_note(shown),
        buttons=buttons,
        replaces=page > 1,
        share=here,
    )


def _open_first(section: Section) -> tuple[bool, bool]:
    return section.is_closed, bool(section.restrictions)


def _kind(section: Section) -> str:
    return section.role or "lecture"


def _fields(shown: Sequence[Section], offered: list[Choice], show_campus: bool) -> Iterator[Field]:
    """Where a run of sections share a lecture and its exams, those are given once."""
    first, common = "", list[str]()
    for section in shown:
        lines = section_lines(section, show_campus)
        own = [line for line in lines if line not in common]
        if first and len(lines) - len(own) > 1 and len(lines) == len(common):
            lines = [*own, f"Otherwise as {first}"]
        else:
            first, common = section.name, lines
        yield Field(_heading(section, offered), "\n".join(lines))


def _heading(section: Section, offered: list[Choice]) -> str:
    main, beside = offered[0], list(chain(*offered[1:]))
    lectures = []
    if section in beside and (apart := unlinked(offered)[:, beside.index(section)]).any():
        lectures = [each.name for each, is_apart in zip(main, apart, strict=True) if not is_apart]
    marks = joined([lectures and f"with {' or '.join(lectures)}", drawback(section)], ", ")
    kind = _kind(section) if beside else "section"
    return joined([kind.capitalize(), section.name, marks and f"({marks})"])


def _add(section: Section, key: str, term: int) -> Button:
    name = f"{section.role or 'section'} {section.name}"
    wanted = call("plan", courses=f"add {key} {name}", term=term_name(term))
    return Button(f"Add {name}", wanted, "Add a section to your plan")
