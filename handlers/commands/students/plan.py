"""/plan: a timetable that fits, and the buttons that change a saved one."""

from collections.abc import Sequence
from dataclasses import replace

from db.errors import UserError
from db.ingest import cells
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.terms import term_name
from handlers.choosing import default_term
from handlers.choosing.plans import (
    Plan,
    from_undo_arguments,
    likeliest_term,
    save,
    saved_plan,
    undo_arguments,
)
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import COURSES, TERM
from handlers.core.reply import Button, Reply
from handlers.core.request import Call, call
from handlers.language.conditions import normalized, read_conditions, window_of
from handlers.language.course_names import MOST_IN_A_LIST
from handlers.language.plan_requests import PlanRequest, read_plan
from handlers.views.meeting_times import describe_window
from handlers.views.phrases import joined, listed, not_applied
from handlers.views.timetable import to_blame, week
from models.timetable.planner import Timetable
from models.timetable.window import ANY_TIME, TimeWindow

NUMBER = Option("number", "Which timetable", lambda _, text: max(1, cells.count(text)), hidden=True)
TIMES = Option(
    "times",
    "When you can be in class",
    lambda _, text: window_of(read_conditions(normalized(text)).fields),
    hidden=True,
)


@command(
    "plan",
    "A timetable that fits, saved as your plan. Alone, it shows your plan",
    Option(
        "courses", "Such as CS124, STAT 110, no 8ams. Or: add CS50, drop CS50, clear", read_plan
    ),
    TERM,
    NUMBER,
    TIMES,
    turn="user",
)
def plan(
    context: Context,
    courses: PlanRequest | None = None,
    term: int | None = None,
    number: int | None = None,
    times: TimeWindow | None = None,
) -> Reply:
    asked = courses or PlanRequest()
    verb, named = asked.verb, list(asked.courses)
    if verb:
        context.require_lasting_disk()
    elif named and not context.is_personal:
        return timetable(context, asked, term, times=times)
    if term is None:
        is_new = named and verb != "drop"
        term = asked.term or (
            likeliest_term(context, named) if is_new else default_term.coming_term(context)
        )
    before = replace(saved_plan(context, term), window=times or asked.window)
    if verb == "add":
        named = [*before.courses, *(course for course in named if not before.has(course))]
    elif verb == "drop":
        named = [c for c in before.courses if not replace(before, courses=named).has(c)]
    elif not verb and not named:
        reply = replace(_own(before, number or 1), replaces=number is not None)
        return _noted(reply, not_applied(asked.unapplied))
    missing = before.missing if verb in ("add", "drop") else ()
    reply = _changed(before, replace(before, courses=named, missing=missing))
    return _noted(reply, not_applied(asked.unapplied))


@command(
    "undo-plan",
    "Put your plan back as it was",
    replace(COURSES, required=False),
    TERM,
    Option("kept", "Its kept sections", hidden=True),
    Option("missing", "Its courses that have left the data", hidden=True),
    TIMES,
    hidden=True,
    stores=True,
)
def undo_plan(
    context: Context,
    courses: Sequence[Course] = (),
    term: int = 0,
    kept: str = "",
    missing: str = "",
    times: TimeWindow = ANY_TIME,
) -> Reply:
    earlier = from_undo_arguments(Plan(context, term, list(courses), window=times), kept, missing)
    return _changed(saved_plan(context, term), earlier)


def _changed(before: Plan, new: Plan) -> Reply:
    """Saves it, and says what is different."""
    if len(new.courses) > MOST_IN_A_LIST:
        return _noted(_own(before), f"A plan holds {MOST_IN_A_LIST} courses. Drop one first.")
    reply = _own(new)  # A plan that is refused as too large replaces nothing.
    save(new)
    added = [course.code for course in new.courses if not before.has(course)]
    dropped = [course.code for course in before.courses if not new.has(course)]
    dropped += [each.code for each in before.missing if each not in new.missing]
    notes = [
        new.courses and "Saved as your plan.",
        before.courses and added and f"Added {listed(added, MOST_IN_A_LIST)}.",
        dropped and f"Dropped {listed(dropped, MOST_IN_A_LIST)}.",
    ]
    back = [Button("Undo", _call("undo-plan", before, **undo_arguments(before)))] if dropped else []
    return replace(_noted(reply, joined(notes)), buttons=[*back, *reply.buttons])


@command(
    "timetable",
    "A timetable that is not saved",
    replace(COURSES, parse=read_plan),
    TERM,
    NUMBER,
    TIMES,
    hidden=True,
)
def timetable(
    context: Context,
    courses: PlanRequest,
    term: int | None = None,
    number: int | None = None,
    times: TimeWindow | None = None,
) -> Reply:
    if not (named := list(courses.courses)):
        raise UserError("Name the courses to plan, such as CS124, STAT 110.")
    if term is None:
        term = courses.term or likeliest_term(context, named)
    shown = Plan(context, term, named, window=times or courses.window)
    here, count = _call("timetable", shown, courses=_handles(named)), len(shown.timetables)
    position = min(number or 1, count)
    buttons = _steps(here, position, count)
    if context.campus.disk_lasts:
        buttons.append(Button("Save as my plan", replace(here, command="plan")))
    return replace(
        _noted(week(shown, position), not_applied(courses.unapplied)),
        buttons=buttons,
        replaces=number is not None,
        share=replace(here, arguments={**here.arguments, "number": str(position or 1)}),
    )


@command("share-plan", "Your timetable, for others to see", TERM, NUMBER, TIMES, hidden=True)
def share_plan(
    context: Context, term: int = 0, number: int = 1, times: TimeWindow = ANY_TIME
) -> Reply:
    """Pressing Share is the one way in which a saved plan reaches a public reply."""
    own = replace(context, request=replace(context.request, call=call("share-plan")))
    saved = replace(_saved(own, term), window=times)
    here = _call("timetable", saved, courses=_handles(saved.courses))
    reply = week(saved, min(number, len(saved.timetables)))
    return replace(reply, buttons=[Button("Try these courses", here)], share=context.call)


@command(
    "keep-sections",
    "Hold your plan to one timetable's sections, or free it again",
    TERM,
    Option("sections", "Which timetable", hidden=True),
    TIMES,
    hidden=True,
    stores=True,
)
def keep_sections(
    context: Context, term: int = 0, sections: str = "", times: TimeWindow = ANY_TIME
) -> Reply:
    before = replace(_saved(context, term), window=times)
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
    if (saved := saved_plan(context, term)).courses:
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
    if not saved.courses:
        return _empty(saved.context, saved.term)
    context, count = saved.context, len(saved.timetables)
    number, limits = min(number, count), describe_window(saved.window)
    reply, buttons = week(saved, number), _steps(_call("plan", saved), number, count)
    if count:
        gaps = call("recommend", interests=limits, term=term_name(saved.term), fits="yes")
        buttons.append(Button("Fill a gap", gaps))
    if count > 1 or (count and limits):
        mark = _mark(saved.timetables[number - 1])
        buttons.append(Button("Keep these sections", _call("keep-sections", saved, sections=mark)))
    if any(saved.is_kept(course.course_id) for course in saved.courses):
        buttons.append(Button("Free the sections", _call("keep-sections", saved)))
    buttons += [
        Button(
            f"Drop {course.code}",
            _call("plan", saved, courses=f"drop {handle(course.course_id)}"),
            "Drop a course",
        )
        for course in dict.fromkeys([*([] if count else to_blame(saved)), *saved.courses])
    ]
    lost = [each.code for each in saved.missing]
    return replace(
        reply,
        footer=joined(
            [
                reply.footer,
                lost and f"No longer in the data: {listed(lost)}.",
                limits and "Your times are not saved with the plan, but kept sections are.",
            ]
        ),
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
    others = [other for other in default_term.planned_terms(context) if other and other != term]
    return [Button(term_name(other), call("plan", term=term_name(other))) for other in others[:2]]


def _noted(reply: Reply, note: str) -> Reply:
    return replace(reply, text=joined([reply.text, note], "\n"))


def _call(name: str, about: Plan, **arguments: object) -> Call:
    return call(name, term=term_name(about.term), times=describe_window(about.window), **arguments)


def _handles(courses: Sequence[Course]) -> str:
    return ",".join(handle(course.course_id) for course in courses)


def _mark(chosen: Timetable) -> str:
    return handle(repr([(key, [s.key for s in own]) for key, own in chosen.sections.items()]))
