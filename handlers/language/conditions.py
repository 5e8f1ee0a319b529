"""The conditions that are worded the same on every campus: effort, term, level and plan."""

import re
from typing import Any

from db.ingest.term_names import NUMBERED_WORDS, SEASON_WORDS, parse_term, season_named
from handlers.core.options import NAMED_TERM
from models.catalog.eligibility import STANDING_WORDS
from models.comments.absences import CHORES
from models.text.english import NEGATED_VERB, NEGATION

Fields = dict[str, Any]  # Of a Query.

NOT = (
    rf"\b(?:(?:{NEGATED_VERB}|do not)(?: (?:like|want|have|do|make|take|wake|get|go|come|attend))?"
    rf"|{NEGATION}|without|except|excluding|avoid(?:ing)?|nothing|hate|zero)\b"
)
CLASS = r"(?:class(?:es)?|courses?|lectures?|sections?|meetings?|ones?)"
# What may stand between a word such as "no" and the thing that it rules out.
FILLER = (
    rf"(?: (?:{CLASS}|anything|any|that|which|a|an|the|on|in|at|to|be|up|too|with|has|have"
    r"|(?:start|meet|end|run|finish)(?:e?s|ing|ning)?)\b)*"
)


class Reading:
    def __init__(self, text: str) -> None:
        self.rest = " ".join(text.split())
        self.fields: Fields = {}

    def take(self, pattern: str) -> list[re.Match[str]]:
        """Returns the matches, and replaces each with a comma in `rest`."""
        found = list(re.finditer(pattern, self.rest, re.IGNORECASE))
        if found:
            self.rest = re.sub(pattern, ",", self.rest, flags=re.IGNORECASE)
        return found

    def add(self, field: str, *values: str) -> None:
        self.fields[field] = tuple(dict.fromkeys([*self.fields.get(field, ()), *values]))

    def repeat_negation(self, item: str, between: str) -> None:
        """So that "no mornings or fridays" is read as "no mornings, no fridays"."""
        pattern = rf"({NOT}{FILLER} (?:{item})(?: {CLASS})?)(?:{between})(?=(?:{item})(?! only))"
        replaced = 1
        while replaced:
            self.rest, replaced = re.subn(pattern, r"\1, no ", self.rest, flags=re.IGNORECASE)


_NUMBER = r"(?<![\w.])(\d{1,3}(?:\.\d+)?)"
_HOURS = r" ?(?:hours?|hrs?|h)\b(?: of work)?(?: ?(?:a |per |/ ?)(?:week|wk)\b| weekly)?"
_AT_MOST = (
    rf"\b(?:under|below|(?:less|fewer) than|at most|up to|max(?:imum)?)|{NOT} (?:more than|over)"
    r"|<=?|≤"
)
_COUNTING = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_AT_LEAST = r"\b(?:over|above|more than|at least)|>=?|≥"
_ENDS = (
    rf"(?= {CLASS}\b| (?:and|or|but|with|please|only|no|gen ?-?eds?|electives?)\b|\W*(?:[,;]|$))"
)
_EASY = (
    rf"{NOT} (?:too |very |that |a lot of |much )*(?:hard|difficult|heavy|demanding|work)\b"
    r"|\b(?:(?:low|light|little|small|minimal)[ -](?:work(?:load)?|effort|hours|commitment)"
    r"|easy|easier|easiest|chill|gems?"
    r"|(?<!of )(?<!and )light(?:er|est)?(?= (?!and |of )\w)|^light$)\b"
)
_HARD = (
    r"\b(?:hard(?:er|est)?|difficult|heavy|challenging|demanding|rigorous)\b(?! (?:science|metal))"
)
_LEVELS = {
    "any": r"any level|all levels",
    "undergraduate": rf"undergrad(?:uate)?s?|{NOT} (?:an? )?grad(?:uate)?",
    "graduate": r"grad|graduate|phd|doctoral",
    "intermediate": rf"upper[ -](?:div\w*|level)|(?:advanced|intermediate)(?={_ENDS}| level)"
    rf"|{NOT} (?:an? )?intro\w*",
    "introductory": r"lower[ -](?:div\w*|level)|intro(?! to)|introductory|beginners?"
    rf"|{NOT}{FILLER} (?:prior )?(?:experience|background)(?: (?:needed|required))?",
}
_CHORE = (
    r"(?:(?:final|midterm|written|weekly|long|mandatory|required|group|much|many) )*"
    r"(?:exam|midterm|final|test|quiz(?:ze)?|p-?set|problem set|homework|hw|assignment|paper|essay"
    r"|reading|lab|project|presentation|attendance|participation|textbook|curve|discussion|section"
    r"|group ?work|cold[ -]call(?:ing)?|public speaking|memori[sz]ation|waitlist|lottery|fee"
    r"|(?:instructor |department )?(?:consent|permission|approval|application))s?\b"
)
# Conditions that students ask for, but that evaluations and catalogs cannot answer.
_UNKNOWABLE = (
    rf"(?:{NOT}|\b(?:few|little|optional|minimal|with|has)){FILLER} {_CHORE}",
    rf"(?:{NOT} )?\b(?:online|remote|in[ -]person|hybrid|a?sync\w*){_ENDS}",
    rf"\b(?:small|large|big|tiny) (?:{CLASS}|seminars?)(?: sizes?)?",
    r"\b(?:good|great|nice|best|fun|kind|top) (?:prof\w*|teachers?|instructors?|lecturers?)",
    r"\bpass[ /-]?(?:fail|no ?pass)\b|\bp/n?[fp]\b|\bsat/unsat\b|\bopen[ -](?:book|notes?)\b",
    r"\b(?:\d+|one|two|three|four|half)[ -](?:credits?|units?)\b",
    r"\b(?:open|free|available) (?:seats?|spots?)|\bseats? (?:left|open|available)|\bnot full\b",
    r"\b(?:recorded(?: lectures?)?|curved|attendance optional|project[ -]based|take[ -]home\w*)\b",
    r"\b(?:rat(?:ing|ed)|gpa|gem|stars?)s?"
    r" (?:of |above |over |under |below |better than |at least |at most |[<>]=? ?)+\d[\d.]*\+?"
    r"(?: or better)?",
    rf"(?:{NOT}{FILLER} |\b(?:keep|free) )?(?:(?:during|over|after|before) )?"
    r"\blunch(?:time)?(?: free| off| break)?",
    r"\b(?:once|twice) a week\b|\b(?:near|close to|taught by) [^,;]+|\b(?:north|south|main) campus",
)


def read_conditions(reading: Reading) -> None:
    fields = reading.fields
    mine = r"(?:my |the )(?:current |other )?(?:plan|schedule|timetable|classes)"
    if reading.take(rf"\b(?:(?:fits?|fitting|works?) )?(?:(?:in|into|with|around) )?{mine}\b"):
        fields["fits"] = True
        reading.take(rf"{NOT} (?:clash|conflict)\w*|\bdoesn['’]?t (?:clash|conflict)")
    reading.repeat_negation(rf"{_CHORE}|pre-?req\w*", r",? (?:or|nor|and|&) | ?/ ?|, ")
    if reading.take(rf"{NOT}{FILLER} pre-?req\w*"):
        fields["no_prerequisites"] = True
    for chore, pattern in CHORES.items():
        kind = "(?:(?:mandatory|required|weekly|written) )?"
        if reading.take(rf"{NOT}{FILLER} {kind}(?:{pattern})\b(?! (?:solutions|prep))"):
            reading.add("without", chore)
    for pattern in _UNKNOWABLE:
        reading.add("unapplied", *(found[0] for found in reading.take(pattern)))
    _read_effort(reading)
    _read_term(reading)
    for found in reading.take(r"\b([1-9])(?:0{2,3}|xx)s?[ -]level\b"):
        fields["hundreds"] = int(found[1])
    for standing, name in STANDING_WORDS.items():
        if standing and reading.take(
            rf"\b(?:for|as|open to|i['’]?m|i am)(?: an?)? (?:{name})\b(?: students?)?"
        ):
            fields["standing"] = standing
    for level, pattern in _LEVELS.items():
        if reading.take(rf"\b(?:{pattern})\b(?:[ -]level\b)?"):
            fields.setdefault("level", level)


def _read_effort(reading: Reading) -> None:
    fields = reading.fields
    reading.rest = re.sub(
        rf"(?i)\b({'|'.join(_COUNTING)})(?= h(?:ou)?rs?\b)",
        lambda found: str(_COUNTING.index(found[1].lower()) + 1),
        reading.rest,
    )
    if reading.take(
        r"\b(?:high(?:ly)?|well|top|best)[ -](?:rated|reviewed|liked)"
        r"|\b(?:high|good) (?:ratings?|reviews)"
    ):
        fields["well_liked"] = True
    for found in reading.take(rf"(?:between )?{_NUMBER} ?(?:-|–|to|and) ?{_NUMBER}{_HOURS}"):
        fields["min_hours"], fields["max_hours"] = float(found[1]), float(found[2])
    for found in reading.take(rf"(?:{_AT_MOST}) ?{_NUMBER}{_HOURS}"):
        fields["max_hours"] = float(found[1])
    for found in reading.take(rf"(?:{_AT_LEAST}) ?{_NUMBER}{_HOURS}|{_NUMBER}\+{_HOURS}"):
        fields["min_hours"] = float(found[1] or found[2])
    for found in reading.take(rf"{_NUMBER}{_HOURS}(?: (?:or (?:less|fewer)|max)\b)?"):
        fields["max_hours"] = float(found[1])
    high_grades = (
        rf"\beasy (?-i:A)s?\b|\beasy a{_ENDS}|\b(?:high|good) (?:gpa|grades)|\bgpa boost\w*"
    )
    if reading.take(rf"{high_grades}|\b(?:easy|lenient|generous) grad(?:ing|ers?)"):
        fields["high_grades"] = True
    if reading.take(rf"{NOT} (?:an? |too )?easy\b"):
        fields["hard"] = True
    if reading.take(_EASY):
        fields["easy"] = True
    if reading.take(_HARD):
        fields["hard"] = True


def _read_term(reading: Reading) -> None:
    fields = reading.fields
    reading.rest = f" {reading.rest}"
    for found in reading.take(rf"(?<!\w)(?:{NAMED_TERM})\b(?![-–/:]\d)"):
        fields["term"] = parse_term(found[0])
    for found in reading.take(rf"{NOT}{FILLER} (fall|spring)\b"):
        fields["season"] = "spring" if found[1].casefold() == "fall" else "fall"
    for found in reading.take(rf"\b({SEASON_WORDS})\b(?! of )(?: (?:term|semester|quarter)\b)?"):
        fields["season"] = season_named(found[1])
    for found in reading.take(rf"\b{NUMBERED_WORDS}\b(?![-–/:.]\d)"):
        fields["season"] = season_named(found[0])
    if reading.take(r"\b(?:next|this|coming) (?:term|semester|trimester|quarter)\b"):
        fields["is_coming"] = True
    reading.rest = reading.rest.strip()
