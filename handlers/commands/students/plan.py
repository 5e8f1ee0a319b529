"""/plan: a timetable that fits, and the buttons that change a saved one."""

from collections.abc import Sequence
from dataclasses import replace

from db.errors import UserError
from db.ingest import cells
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.terms import term_name
from handlers.choosing import default_term
from handlers.choosing.pinning import keeping, pinned, settling_for
from handlers.choosing.plans import Plan, likeliest_term
from handlers.choosing.saved_plans import as_arguments, busy_times, save, saved_plan, with_arguments
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import COURSES, TERM
from handlers.core.reply import Button, Reply
from handlers.core.request import Call, call
from handlers.language.completion import complete_courses
from handlers.language.conditions import normalized, read_conditions, window_of
from handlers.language.course_names import MOST_IN_A_LIST
from handlers.language.plan_requests import PlanRequest, read_plan
from handlers.views.meeting_times import describe_busy, describe_window
from handlers.views.phrases import joined, listed, not_applied
from handlers.views.plan_conflict import no_timetable
from handlers.views.reviews import review_buttons
from handlers.views.timetable import week
from models.timetable.pins import By
from models.timetable.planner import Timetable
from models.timetable.window import ANY_TIME, TimeWindow, within_all

NUMBER = Option("number", "Which timetable", lambda _, text: max(1, cells.count(text)), hidden=True)
PINS = Option("pins", "Its teachers and sections", hidden=True)
TIMES = Option(
    "times",
    "When you can be in class",
    lambda _, text: window_of(read_conditions(normalized(text)).fields),
    hidden=True,
)
WISHES = Option(
    "courses",
    "Such as CS124 with Sudan, STAT 110, no 8ams. Or: add CS50, drop CS50, clear",
    read_plan,
    suggest=complete_courses,
)


@command(
    "plan",
    "A timetable that fits, saved as your plan. Alone, it shows your plan",
    *(WISHES, TERM, NUMBER, TIMES, PINS),
    turn="user",
)
def plan(
    context: Context,
    courses: PlanRequest | None = None,
    term: int | None = None,
    number: int | None = None,
    times: TimeWindow = ANY_TIME,
    pins: str = "",
) -> Reply:
    asked = courses or PlanRequest()
    if asked.verb:
        context.require_lasting_disk()
    elif asked.courses and not context.is_personal:
        return timetable(context, asked, term, times=times, pins=pins)
    asked = asked._replace(window=within_all([asked.window, times]))
    if term is None:
        is_new = asked.courses and asked.verb != "drop"
        term = asked.term or (
            likeliest_term(context, asked.courses) if is_new else default_term.coming_term(context)
        )
    before = saved_plan(context, term)
    is_limited = before.courses and (asked.pins or asked.window != ANY_TIME)
    if not (asked.verb or asked.courses or is_limited):
        reply = replace(_own(before, number or 1), replaces=number is not None)
        return _noted(reply, not_applied(asked.unapplied))
    new, unapplied = pinned(with_arguments(_as_asked(before, asked), pins), asked.pins)
    return _noted(_changed(before, new), not_applied([*asked.unapplied, *unapplied]))


def _as_asked(before: Plan, asked: PlanRequest) -> Plan:
    """With its courses and times. A line with courses and no verb is a whole new plan."""
    named = replace(before, courses=list(asked.courses))
    if asked.verb == "any time":
        return replace(before, window=ANY_TIME)
    if asked.verb == "clear" or (asked.courses and not asked.verb):
        kept = {k: [pin for pin in own if pin.by == By.KEY] for k, own in before.pins.items()}
        return replace(named, pins=kept, window=asked.window, missing=())
    if asked.verb == "drop":
        courses = [course for course in before.courses if not named.has(course)]
    else:
        courses = [*before.courses, *(c for c in asked.courses if not before.has(c))]
    both = within_all([before.window, asked.window])
    return replace(before, courses=courses, window=both if both.days else asked.window)


@command(
    "undo-plan",
    "Put your plan back as it was",
    *(replace(COURSES, required=False), TERM, TIMES, PINS),
    Option("missing", "Its courses that have left the data", hidden=True),
    hidden=True,
    stores=True,
)
def undo_plan(
    context: Context,
    courses: Sequence[Course] = (),
    term: int = 0,
    times: TimeWindow = ANY_TIME,
    pins: str = "",
    missing: str = "",
) -> Reply:
    earlier = Plan(context, term, list(courses), window=times, busy=busy_times(context))
    return _changed(saved_plan(context, term), with_arguments(earlier, pins, missing))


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
    is_unpinned = any({*own} - {*new.pins.get(key, ())} for key, own in before.pins.items())
    is_lost = dropped or is_unpinned or (before.courses and before.window != new.window)
    back = [Button("Undo", _whole("undo-plan", before))] if is_lost else []
    return replace(_noted(reply, joined(notes)), buttons=[*back, *reply.buttons])


@command(
    "timetable",
    "A timetable that is not saved",
    *(replace(WISHES, required=True), TERM, NUMBER, TIMES, PINS),
    hidden=True,
)
def timetable(
    context: Context,
    courses: PlanRequest,
    term: int | None = None,
    number: int | None = None,
    times: TimeWindow = ANY_TIME,
    pins: str = "",
) -> Reply:
    if not (named := list(courses.courses)):
        raise UserError("Name the courses to plan, such as CS124, STAT 110.")
    if term is None:
        term = courses.term or likeliest_term(context, named)
    window = within_all([courses.window, times])
    asked = Plan(context, term, named, window=window, busy=busy_times(context))
    shown, unapplied = pinned(with_arguments(asked, pins), courses.pins)
    here, count = _whole("timetable", shown), len(shown.timetables)
    position = min(number or 1, count)
    buttons = _steps(here, position, count)
    if context.campus.disk_lasts:
        buttons.append(Button("Save as my plan", replace(here, command="plan")))
    return replace(
        _noted(_shown(shown, position), not_applied([*courses.unapplied, *unapplied])),
        buttons=buttons,
        replaces=number is not None,
        share=replace(here, arguments={**here.arguments, "number": str(position or 1)}),
    )


@command("share-plan", "Your timetable, for others to see", TERM, NUMBER, hidden=True)
def share_plan(context: Context, term: int = 0, number: int = 1) -> Reply:
    """Pressing Share is the one way in which a saved plan reaches a public reply."""
    own = replace(context, request=replace(context.request, call=call("share-plan")))
    saved = replace(_saved(own, term), context=context)
    if not saved.timetables:  # Blame would show when they are busy.
        saved = replace(saved, busy=ANY_TIME)
    here = _whole("timetable", Plan(context, term, saved.courses))
    reply = _shown(saved, min(number, len(saved.timetables)))
    return replace(reply, buttons=[Button("Try these courses", here)], share=context.call)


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
    conflict = None if before.timetables else before.conflict
    note = "These sections are kept. Others must fit around them."
    if not sections:
        new, note = replace(before, pins={}), "Any section may now be used."
    elif chosen:
        new = keeping(before, chosen[0])
    elif conflict and conflict.nearest and _mark(conflict.nearest) == sections:
        new = settling_for(before, conflict)
    else:
        return _noted(_own(before), "Your plan has changed since then, so nothing was kept.")
    save(new)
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


def _shown(plan: Plan, number: int) -> Reply:
    reply = week(plan, number) if plan.timetables else no_timetable(plan, plan.conflict)
    if plan.busy == ANY_TIME or not plan.context.is_personal:
        return reply
    busy = f"Your profile has you busy {describe_busy(plan.busy)}."
    return replace(reply, footer=joined([busy, reply.footer]))


def _own(saved: Plan, number: int = 1) -> Reply:
    """The saved plan, with the buttons that change it."""
    if not saved.courses:
        return _empty(saved.context, saved.term)
    context, term, count = saved.context, term_name(saved.term), len(saved.timetables)
    number = min(number, count)
    reply, buttons = _shown(saved, number), _steps(call("plan", term=term), number, count)

    def keep(label: str, chosen: Timetable | None) -> Button:
        return Button(label, call("keep-sections", term=term, sections=chosen and _mark(chosen)))

    if default_term.is_over(saved.term):
        buttons += review_buttons(context, saved.courses)
    first_to_drop = []
    if count:
        limits = describe_window(saved.window)
        buttons.append(
            Button("Fill a gap", call("recommend", interests=limits, term=term, fits="yes"))
        )
    else:
        conflict = saved.conflict
        first_to_drop = conflict.courses
        if conflict.nearest and not any(each.is_busy for each in conflict.given_up):
            buttons.append(keep("Take the nearest", conflict.nearest))
    if count > 1:
        buttons.append(keep("Keep these sections", saved.timetables[number - 1]))
    if any(map(saved.pins_on, saved.courses)):
        buttons.append(keep("Free the sections", None))
    if saved.window != ANY_TIME:
        buttons.append(Button("Any time", call("plan", courses="any time", term=term)))
    buttons += [
        Button(
            f"Drop {course.code}",
            call("plan", courses=f"drop {handle(course.course_id)}", term=term),
            "Drop a course",
        )
        for course in dict.fromkeys([*first_to_drop, *saved.courses])
    ]
    lost = [each.code for each in saved.missing]
    return replace(
        reply,
        footer=joined([reply.footer, lost and f"No longer in the data: {listed(lost)}."]),
        buttons=[*buttons, *_other_plans(context, saved.term)],
        share=call("share-plan", term=term, number=number or None),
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


def _whole(name: str, plan: Plan) -> Call:
    """A call that holds all of a plan, so that it need not be stored."""
    times = describe_window(plan.window)
    return call(name, term=term_name(plan.term), times=times, **as_arguments(plan))


def _mark(chosen: Timetable) -> str:
    return handle(repr([(key, [s.key for s in own]) for key, own in chosen.sections.items()]))
