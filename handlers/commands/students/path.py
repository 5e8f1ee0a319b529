"""/path: all that a course needs, term by term, and what it opens."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from db.answers.holdings import calendar_of
from db.output import counted
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.terms import is_season, season_name
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import COURSE
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.language.course_names import find_courses, heading
from handlers.views.charts.specs import Arrow, Box, Chart, Stage, Steps
from handlers.views.journey import Journey
from handlers.views.phrases import first_words, joined, listed
from handlers.views.requirements import TAKEN_MARK, Requirements, Wording, codes_at, courses_at
from models.catalog.rules import Rule, Written, all_of, conjuncts, takes

MOST_WORDS = 170  # A little over a phone's screen.
_MOST_BOXES, _OPENED_BOXES = 30, 3
_MOST_OPENED, _MOST_TO_AVOID = 6, 2
_HOW_READ = "Where there are no brackets, I read “A or B and C” as “(A or B) and C”."


class _Budget(NamedTuple):
    title_words: int
    prose_words: int
    choices: int
    condition_words: int
    # What a step says that it needs: its rule, the courses of this way that meet it, or nothing.
    steps: Literal["rule", "used", "bare"] = "rule"


# These are tried in turn, until the reply fits. The Rules button has every word.
_BUDGETS = [
    _Budget(6, 40, 8, 60),
    _Budget(0, 12, 6, 25),
    _Budget(0, 6, 3, 15),
    _Budget(0, 4, 1, 12),
    _Budget(0, 4, 1, 12, "used"),
    _Budget(0, 4, 1, 12, "bare"),
]


def _season(context: Context, text: str) -> str:
    typed = " ".join(text.casefold().replace("autumn", "fall").split())
    meant = is_season(typed) and calendar_of(context.answers).season_meant(typed)
    if not meant:
        raise ValueError("expected a part of this campus's year, such as fall or semester 1")
    return meant


def _split(_: Context, line: str) -> dict[str, str]:
    """ "CS 124 from spring without MATH 55", in either order. A title may hold those words too."""
    found = {}
    start = re.search(r"(?i),? (?:from|starting(?: in)?|in) (\w+(?: \d)?)(?=,| without |$)", line)
    if start and is_season(start[1].casefold().replace("autumn", "fall")):
        found["start"], line = start[1], line[: start.start()] + line[start.end() :]
    if without := re.fullmatch(r"(?i)(.+?),? without (.*\d.*)", line):
        line, found["without"] = without.groups()
    return {"course": line, **found}


@command(
    "path",
    "All that a course needs, the fewest terms to reach it, and what it opens",
    COURSE,
    Option("start", "The season of your first term, such as spring", _season),
    Option("without", "Courses that the way should avoid", find_courses),
    Option("view", "The catalog's own words", choices=("rules",), hidden=True),
    split=_split,
)
def path(
    context: Context,
    course: Course,
    start: str = "",
    without: list[Course] | None = None,
    view: str = "",
) -> Reply:
    journey = Journey(Requirements.of(context, course), start, without or [])
    if view:
        return _rules(journey)
    reply = Reply(
        f"Path to {heading(course)}",
        journey.verdict(),
        chart=_chart(journey),
        buttons=list(_buttons(journey)),
        share=journey.again(),
    )
    for budget in _BUDGETS:
        fields = [field for field in _fields(journey, budget) if field.text]
        reply = replace(reply, fields=fields, footer=_footer(journey, budget))
        parts = [reply.title, reply.text, *map(" ".join, reply.fields), reply.footer]
        if len(re.findall(r"\w\S*", " ".join(parts))) <= MOST_WORDS:
            break
    return reply


def _fields(journey: Journey, budget: _Budget) -> Iterator[Field]:
    target, progress = journey.target, journey.progress
    used = frozenset([*journey.terms, *journey.taken()])
    say = Wording(progress, budget.prose_words, budget.choices, used, marks_taken=True)
    needs = [part for part in conjuncts(target.rule) if takes(part)]
    yield Field(f"{target.course.code} needs", "\n".join(_need(part, say) for part in needs))
    if journey.way and journey.earlier:
        for term in range(max(journey.terms.values()) + 1):
            lines = [_step(journey, step, say, budget) for step in journey.steps_in(term)]
            lines += [f"{step.course.code} goes on" for step in journey.going_on(term)]
            between = ", " if budget.steps == "bare" else "\n"
            yield Field(journey.term_name(term), between.join(lines) or "Nothing new runs then.")
    asking = defaultdict(list)
    for step in journey.steps:
        for part in conjuncts(step.rule):
            if not takes(part):
                asking[part].append(step.course.code)
    quote = Wording(progress, budget.condition_words)
    for note in filter(None, [target.course.restrictions, *target.requisites.notes]):
        asking[Written(note)].append(target.course.code)
    lines = [f"{', '.join(dict.fromkeys(own))}: {quote(part)}" for part, own in asking.items()]
    yield Field("In the catalog's words", "\n".join(lines))
    yield Field("No credit after", listed(target.barring))
    opened = listed(codes_at(journey.context, journey.opened), _MOST_OPENED)
    yield Field("Opens", opened or "No course lists it as a prerequisite.")


def _need(part: Rule, say: Wording) -> str:
    transcript = say.progress.transcript
    if transcript.remaining(part):
        return f"• {say(part)}"
    had = all_of(take for take in takes(part) if not transcript.remaining(take))
    return f"{TAKEN_MARK} {replace(say, marks_taken=False)(had or part)}"


def _step(journey: Journey, step: Requirements, say: Wording, budget: _Budget) -> str:
    if step is journey.target or budget.steps == "bare":
        return step.course.code
    if budget.steps == "used":
        used = [take for take in takes(step.rule) if take.course in journey.before(step)]
        return joined([step.course.code, say(all_of(used))], " — needs ")
    name = joined([step.course.code, first_words(step.course.title, budget.title_words)], ": ")
    return joined([name, say(all_of(filter(takes, conjuncts(step.rule))))], " — needs ")


def _footer(journey: Journey, budget: _Budget) -> str:
    notes = [
        journey.earlier and not journey.first and "The data has too few terms to show seasons.",
        budget.steps != "rule" and "Rules has all that each step needs.",
        journey.target.requisites.is_loose and "The catalog gives no brackets: see Rules.",
        journey.taken() and f"{TAKEN_MARK} is taken, or needed by what you took.",
        journey.target.how_to_record(),
    ]
    return joined(notes)


def _buttons(journey: Journey) -> Iterator[Button]:
    """Other ways first, each with its length."""
    if way := journey.earlier and journey.way:
        # A way that opens with a test score or consent is not open to everyone.
        gated = [step for step in journey.earlier if step.is_gated]
        others = [(step, journey.way_from(journey.first, step.position)) for step in gated]
        ways = [(s, other) for s, other in others if other and other.route.doubt <= way.route.doubt]
        ways.sort(key=lambda pair: -pair[1].route.length)
        for step, other in ways[:_MOST_TO_AVOID]:
            label = f"Without {step.course.code}: {counted(other.route.length, 'term')}"
            yield Button(label, journey.again(step.course))
        for season in journey.path.year():
            if season != journey.first and (later := journey.way_from(season)):
                label = f"From {season_name(season)}: {counted(later.route.length, 'term')}"
                yield Button(label, journey.again(start=season))
    if journey.target.rule:
        yield Button("Rules", journey.again(view="rules"))
    yield Button("Card", call("course", course=handle(journey.target.course.course_id)))


def _rules(journey: Journey) -> Reply:
    fields = []
    for step in reversed(journey.steps):
        course = step.course
        stated = [course.prerequisites, course.corequisites and f"With it: {course.corequisites}"]
        notes = [note for note in step.requisites.notes if note not in course.prerequisites]
        lines = [
            joined(stated, "\n") or Wording(journey.progress)(step.rule),
            *notes,
            course.restrictions,
            step.barring and f"No credit after {listed(step.barring)}.",
        ]
        fields.append(Field(heading(course), joined(lines, "\n") or "No rule is listed."))
    return Reply(
        f"Path to {journey.target.course.code}: the catalog's words",
        _HOW_READ if any(step.requisites.is_loose for step in journey.steps) else "",
        fields,
        buttons=[Button("Path", journey.again())],
    )


def _chart(journey: Journey) -> Chart | None:
    target, taken = journey.target.position, journey.taken()
    opened = [each for each in journey.opened if each not in journey.terms and each not in taken]
    shown = opened[:_OPENED_BOXES]
    if not journey.way or not 1 < len(journey.terms) + len(taken) + len(shown) <= _MOST_BOXES:
        return None
    stages = [Stage("Taken", tuple(Box(at, take.code, "taken") for at, take in taken.items()))]
    for term in range(max(journey.terms.values()) + 1):
        boxes = [
            Box(step.position, step.course.code, "goal" if step.position == target else "needed")
            for step in journey.steps_in(term)
        ]
        stages.append(Stage(journey.term_name(term), tuple(boxes)))
    later = zip(shown, courses_at(journey.context, shown), strict=True)
    label = "Opens" if shown == opened else f"Opens\n{len(shown)} of {len(opened)}"
    stages.append(Stage(label, tuple(Box(at, each.code, "later") for at, each in later)))
    arrows = [Arrow(target, each) for each in shown]
    arrows += [Arrow(at, step.position) for step in journey.steps for at in journey.before(step)]
    stages = [stage for stage in stages if stage.boxes or stage not in (stages[0], stages[-1])]
    alt = "; ".join(
        f"{s.label.splitlines()[0]}: {listed([b.label for b in s.boxes]) or 'nothing'}"
        for s in stages
    )
    title = f"A way to {journey.target.course.code}"
    return Chart(f"{title}. {alt}.", (Steps(title, tuple(stages), tuple(dict.fromkeys(arrows))),))
