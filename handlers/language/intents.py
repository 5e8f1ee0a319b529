"""What a question in plain words is about, and which command answers it."""

import re
from typing import NamedTuple

from db.answers import grades
from db.answers.grades import Selection
from db.errors import UserError
from db.schema.campus import Course
from db.schema.keys import handle
from handlers.core.context import Context
from handlers.core.request import Call, call
from handlers.language.course_names import code_length, title_length
from handlers.language.people import is_name
from models.comments.facets import asked_about, spaced
from models.text.terms import stems

MOST_WORDS = 60
IT = "this class"  # Stands in a question for the course that it is about.

_BETWEEN = r"(?i)\W*(?:or|vs\.?|versus|and|with|&|to|(?:\w+ ){1,3}than|compared? (?:to|with))?\W*"
_TOGETHER = r"\b(?:clash|conflict|overlap|fit|together|same (?:time|term|semester)|both|schedule)"
# By command: the questions about one course that it answers, with that course left out.
_ROUTES = {
    "instructors": r"\bwho (?:\w+ ){0,3}(?:teach|taught)|\bwhos teach"
    r"|\b(?:which|best|what|whos the|who is the) (?:prof\w*|instructor|teacher|lecturer)",
    "grades": r"grade distribution|(?:average|mean|median|typical) (?:grade|gpa)|^ (?:\w+ )?gpa"
    r"|how many (?:\w+ ){1,3}(?:as|an a|fail|withdraw)\b|^ grades (?:in |for )?$",
    "details": r"\bwhen (?:is|does|do) (?:meet|run|offered|taught|$)|\bwhat (?:time"
    r"|days?) (?:is|does)"
    r"|^ is offered|how many (?:credits|units)",
    "similar": r"\b(?:similar to|(?:courses?|classes|something|anything) like|take after"
    r"|comes? after"
    r"|next after)\b",
    "course": r"^ (?:how (?:hard|difficult|heavy|easy|good|bad|tough|much work|is)|hows|is"
    r"|what is|whats"
    r"|tell me about|should i take|how many hours|(?:whats |what is |hows "
    r"|how is )?(?:the )?workload)?"
    r"(?: (?:is|it|a|an|any|per|week|does|take|really|very|that|too|hard|easy|difficult|good|gem"
    r"|worth|taking|like|about|of|in|for|lot|work|the|workload|class|course))* $",
}
_ABOUT_THE_BOT = (
    r" (?:hi|hello|hey|help|what can you do"
    r"|(?:whats|what is|what does) (?:a |the )?gem(?: score)?(?: mean)?) "
)
_CHOOSING = (
    r"\b(?:classes|courses|electives?|eds?|something|anything|recommend\w*|suggest\w*|take|learn"
    r"|find|a (?:\w+ ){0,3}(?:class|course))\b"
)
_ASKING = (
    r"(?i)^\W*(?:(?:what|which|whats|what['’]s|are|is|there|some|any|the|good|show|find|me"
    r"|list)\b\W*)+"
)


class SplitQuestion(NamedTuple):
    """A question, cut at each course that it names."""

    courses: list[str]  # As they were typed.
    between: list[str]  # One more than those.


def split_at_courses(context: Context, text: str) -> SplitQuestion:
    """A course is found by its code or, if no code is there, by its whole title."""
    typed = text.split()
    if len(typed) > MOST_WORDS:
        raise UserError(f"That is over {MOST_WORDS} words. Ask one thing at a time.")
    bare = [re.sub(r"^\W+|(?:['’]s)?\W*$", "", word) for word in typed]
    for length_at in (_code_length, title_length):
        named, start, at = SplitQuestion([], []), 0, 0
        while at < len(typed):
            if size := length_at(context, bare[at:]):
                named.between.append(" ".join(typed[start:at]))
                named.courses.append(" ".join(bare[at : at + size]))
                start = at + size
            at += size or 1
        named.between.append(" ".join(typed[start:]))
        if named.courses:
            break
    return named


def _code_length(context: Context, typed: list[str]) -> int:
    """In "cs 1 a good class" and "math 5 days a week", ordinary words are no part of a code."""
    size = code_length(context, typed)
    if size > 1 and typed[size - 1].casefold() in ("a", "i"):
        size = code_length(context, typed[: size - 1]) or size
    code = " ".join(typed[:size])
    has_subject = bool(stems(typed[0])) or size == 1 or typed[0].isupper()
    is_count = code.isdigit() and len(code) < 5
    return (
        size if has_subject and not is_count and (re.search(r"\d", code) or code.isupper()) else 0
    )


def about_several(named: SplitQuestion) -> Call | None:
    """For courses that are named side by side."""
    if len(named.courses) < 2 or not all(re.fullmatch(_BETWEEN, t) for t in named.between[1:-1]):
        return None
    together = re.search(_TOGETHER, " ".join(named.between), re.IGNORECASE)
    return call("timetable" if together else "compare", courses=", ".join(named.courses))


def subject_of(named: SplitQuestion) -> tuple[str, str]:
    """The course that opens the question or else ends it, and the question without its name."""
    which = len(named.courses) - 1 if named.between[0] else 0
    parts = [named.between[0]]
    for index, (course, after) in enumerate(zip(named.courses, named.between[1:], strict=True)):
        parts += [IT if index == which else course, after]
    question = " ".join(filter(None, parts))
    return named.courses[which], re.sub(rf"^{IT}\W+|\W+(?:in|for|of|with)? ?{IT}\W*$", "", question)


def about_one(context: Context, course: Course, question: str) -> Call | None:
    """The command that answers it, or None if the course's comments should."""
    key, plain = handle(course.course_id), spaced(question).replace(f" {IT} ", " ")
    route = next((name for name, pattern in _ROUTES.items() if re.search(pattern, plain)), "")
    if route == "similar":
        return call("recommend", like=key)
    if route == "grades" and not grades.by_term(context.answers, Selection(course.course_id)):
        return None
    if route == "instructors" and course.individual:
        route = "course"
    return call(route, course=key) if route else None


def about_none(context: Context, text: str) -> Call:
    """For a question that names no course by its code or its whole title."""
    plain = spaced(text)
    if re.fullmatch(_ABOUT_THE_BOT, plain):
        return call("coursebot help")
    is_choosing = re.search(_CHOOSING, plain) and not re.search(
        r" (?:this|the) (?:class|course) ", plain
    )
    person = re.search(
        r"(?i)\b(?:prof(?:essor)?\.?|dr\.?|how(?: good)? is|who is|about|does|^is) "
        r"((?:prof\w*\.? |dr\.? )?[^\W\d][\w'’-]*(?: (?-i:[A-Z])[\w'’-]*)?)",
        text,
    )
    if person and is_name(context, person[1]):
        return call("instructor", name=person[1])
    if re.search(r" my (?:plan|schedule|timetable) $", plain) and not is_choosing:
        return call("plan")
    asks_of_one = re.match(r" (?:is|are|does|do|can|will|how|when|who)\b", plain)
    if not is_choosing and asks_of_one and (asked_about(text) or " it " in plain):
        example = f"{context.spelled('ask')} does CS124 have a curve?"
        raise UserError(f"Which course? Put its code in the question, as in: {example}")
    wants_gems = re.search(r" (?:gems?|easiest|lightest) ", plain)
    return call(
        "gems" if wants_gems else "recommend", interests=re.sub(_ASKING, "", text).strip(" ?")
    )
