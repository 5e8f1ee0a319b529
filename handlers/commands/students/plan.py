"""/plan: a timetable that fits, and the buttons that change a saved one."""

from collections.abc import Sequence
from dataclasses import replace

from db.errors import UserError
from db.schema.campus import Course
from db.schema.spelling import handle
from db.schema.terms import term_name
from db.sources import cells
from handlers import terms
from handlers.command import Option, command
from handlers.context import Context
from handlers.finding.courses import MOST_IN_A_LIST
from handlers.options import COURSE, COURSES, TERM
from handlers.phrases import joined, listed
from handlers.planning.plan import Plan, likeliest_term, lost_codes, save, saved_plan
from handlers.planning.week import to_blame, week
from handlers.reply import Button, Reply
from handlers.request import Call, call
from models.timetable.planner import Timetable

NUMBER = Option("number", "Which timetable", lambda _, text: max(1, cells.count(text)), hidden=True)


@command(
    "plan",
    "A timetable that fits, saved as your plan. Alone, it shows your plan",
    replace(COURSES, required=False),
    TERM,
    NUMBER,
)
def plan(
    context: Context,
    courses: list[Course] | None = None,
    term: int | None = None,
    number: int | None = None,
) -> Reply:
    if not courses:
        term = terms.coming_term(context) if term is None else term
        if not (saved := saved_plan(context, term)):
            return _empty(context, term)
        return replace(_own(saved, number=number or 1), replaces=number is not None)
    if not context.is_personal:
        return timetable(context, courses, term)

    term = likeliest_term(context, courses) if term is None else term
    before = saved_plan(context, term)
    new = Plan(context, term, courses, before.kept if before else {})
    reply = _own(new)  # A plan that is refused as too large replaces nothing.
    save(new)
    dropped = [
        course.code for course in (before.courses if before else []) if course not in courses
    ]
    if not before or not dropped:
        return _noted(reply, "Saved as your plan.")
    undo = Button("Undo", _call("plan", before, courses=_handles(before.courses)))
    note = f"Saved as your plan, which no longer has {listed(dropped, MOST_IN_A_LIST)}."
    return replace(_noted(reply, note), buttons=[undo, *reply.buttons])


@command("timetable", "A timetable that is not saved", COURSES, TERM, NUMBER, hidden=True)
def timetable(
    context: Context, courses: list[Course], term: int | None = None, number: int | None = None
) -> Reply:
    shown = Plan(context, likeliest_term(context, courses) if term is None else term, courses)
    here, count = _call("timetable", shown, courses=_handles(courses)), len(shown.timetables)
    position = min(number or 1, count)
    buttons = _steps(here, position, count)
    if context.campus.disk_lasts:
        buttons.append(Button("Save as my plan", replace(here, command="plan")))
    return replace(
        week(shown, position),
        buttons=buttons,
        replaces=number is not None,
        share=replace(here, arguments={**here.arguments, "number": str(position or 1)}),
    )


@command("share-plan", "Your timetable, for others to see", TERM, NUMBER, hidden=True)
def share_plan(context: Context, term: int = 0, number: int = 1) -> Reply:
    """Pressing Share is the one way in which a saved plan reaches a public reply."""
    own = replace(context, request=replace(context.request, call=call("share-plan")))
    saved = _saved(own, term)
    here = _call("timetable", saved, courses=_handles(saved.courses))
    reply = week(saved, min(number, len(saved.timetables)))
    return replace(reply, buttons=[Button("Try these courses", here)], share=context.call)


@command("add-to-plan", "Add a course to your plan", COURSE, TERM, hidden=True, stores=True)
def add_to_plan(context: Context, course: Course, term: int | None = None) -> Reply:
    term = likeliest_term(context, [course]) if term is None else term
    before = saved_plan(context, term) or Plan(context, term, [])
    if course in before.courses:
        return _noted(_own(before), f"{course.code} is in your plan already.")
    if len(before.courses) == MOST_IN_A_LIST:
        return _noted(_own(before), f"A plan holds {MOST_IN_A_LIST} courses. Drop one first.")
    new = replace(before, courses=[*before.courses, course])
    reply = _own(new)
    save(new)
    return _noted(reply, f"Added {course.code}.")


@command("drop-from-plan", "Drop a course from your plan", COURSE, TERM, hidden=True, stores=True)
def drop_from_plan(context: Context, course: Course, term: int = 0) -> Reply:
    before = _saved(context, term)
    save(new := replace(before, courses=[each for each in before.courses if each != course]))
    reply = _own(new) if new.courses else _empty(context, term)
    undo = Button("Undo", _call("add-to-plan", new, course=handle(course.course_id)))
    reply = replace(reply, buttons=[undo, *reply.buttons], replaces=True)
    return _noted(reply, f"Dropped {course.code}.")


@command(
    "keep-sections",
    "Hold your plan to one timetable's sections, or free it again",
    TERM,
    Option("sections", "Which timetable", hidden=True),
    hidden=True,
    stores=True,
)
def keep_sections(context: Context, term: int = 0, sections: str = "") -> Reply:
    before = _saved(context, term)
    chosen = [each for each in before.timetables if _mark(each) == sections]
    if sections and not chosen:
        return _noted(_own(before), "Your plan has changed since then, so nothing was kept.")
    kept = {key: [s.key for s in own] for each in chosen[:1] for key, own in each.sections.items()}
    save(new := replace(before, kept=kept))
    note = (
        "These sections are kept. Others must fit around them."
        if kept
        else "Any section may now be used."
    )
    return replace(_noted(_own(new), note), replaces=True)


def _saved(context: Context, term: int) -> Plan:
    if saved := saved_plan(context, term):
        return saved
    raise UserError(f"That plan is empty. Start one with {context.spelled('plan')} COURSES.")


def _empty(context: Context, term: int) -> Reply:
    context.require_lasting_disk()
    which = joined(["You have no plan", term and f"for {term_name(term)}"])
    how = (
        f"Type {context.spelled('plan')} and some courses, or press Add to plan on a card or list."
    )
    find = Button("Find courses", call("recommend", term=term_name(term)))
    return Reply(text=f"{which}. {how}", buttons=[find, *_other_plans(context, term)])


def _own(saved: Plan, number: int = 1) -> Reply:
    """The saved plan, with the buttons that change it."""
    context, count = saved.context, len(saved.timetables)
    number = min(number, count)
    reply, buttons = week(saved, number), _steps(_call("plan", saved), number, count)
    if count:
        buttons.append(Button("Fill a gap", _call("recommend", saved, fits="yes")))
    if count > 1:
        mark = _mark(saved.timetables[number - 1])
        buttons.append(Button("Keep these sections", _call("keep-sections", saved, sections=mark)))
    if any(saved.is_kept(course.course_id) for course in saved.courses):
        buttons.append(Button("Free the sections", _call("keep-sections", saved)))
    buttons += [
        Button(
            f"Drop {course.code}",
            _call("drop-from-plan", saved, course=handle(course.course_id)),
            "Drop a course",
        )
        for course in dict.fromkeys([*([] if count else to_blame(saved)), *saved.courses])
    ]
    lost = lost_codes(context, saved.term)
    return replace(
        reply,
        footer=joined([reply.footer, lost and f"No longer in the data: {listed(lost)}."]),
        buttons=[*buttons, *_other_plans(context, saved.term)],
        share=_call("share-plan", saved, number=number or None),
    )


def _steps(here: Call, number: int, count: int) -> list[Button]:
    steps = {"Previous": number - 1, "Next timetable": number + 1}
    return [
        Button(label, replace(here, arguments={**here.arguments, "number": str(to)}))
        for label, to in steps.items()
        if 0 < to <= count
    ]


def _other_plans(context: Context, term: int) -> list[Button]:
    others = [other for other in terms.planned_terms(context) if other and other != term]
    return [Button(term_name(other), call("plan", term=term_name(other))) for other in others[:2]]


def _noted(reply: Reply, note: str) -> Reply:
    return replace(reply, text=f"{reply.text}\n{note}")


def _call(name: str, about: Plan, **arguments: object) -> Call:
    return call(name, term=term_name(about.term), **arguments)


def _handles(courses: Sequence[Course]) -> str:
    return ",".join(handle(course.course_id) for course in courses)


def _mark(chosen: Timetable) -> str:
    return handle(repr([(key, [s.key for s in own]) for key, own in chosen.sections.items()]))
