"""What a course may be, in words that are the same on every campus: effort, term, level and so on.

No pattern here looks for a negation. Each gives the filter for its words and the filter against
them, and the grammar chooses.
"""

import re
from collections.abc import Callable

from db.ingest.term_names import NUMBERED_WORDS, SEASON_WORDS, parse_term, season_named
from db.schema.campus import Standing
from handlers.core.options import NAMED_TERM
from handlers.language.tokens import CLASS, I_AM, Fields, Kind, Rule, Trait, rule
from models.catalog.eligibility import STANDING_WORDS
from models.comments.absences import CHORES

# The families that the grammar names.
CHORE, PLAN, SEASON, SUBJECT, YEAR = "chore", "plan", "season", "subject", "year"

_COUNTING = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER = rf"(\d{{1,3}}(?:\.\d+)?|{'|'.join(_COUNTING)})"
_HOURS = r" ?(?:hours?|hrs?|h)\b(?: of work)?(?: ?(?:a |per |/ ?)(?:week|wk)\b| weekly)?"
_AT_MOST = r"(?:under|below|(?:less|fewer) than|at most|up to|max(?:imum)?|<=?|≤) ?"
_AT_LEAST = r"(?:over|above|more than|at least|min(?:imum)?|>=?|≥) ?"
_CREDITS = r"[ -]?(?:credit|unit)s?(?: hours?)?"
# What follows a word that is a condition, and not the start of a topic such as "remote sensing".
_ENDS = (
    rf"(?= {CLASS}\b| (?:and|or|but|with|please|only|no|gen ?-?eds?|electives?)\b|\W*(?:[,;]|$))"
)
_OTHER_CHORES = (
    r"(?:(?:final|midterm|written|weekly|long|mandatory|required|group|much|many|a lot of) )*"
    r"(?:exam|midterm|final|test|quiz(?:ze)?|p-?set|problem set|homework|hw|assignment|paper|essay"
    r"|reading|writing|lab|project|presentation|attendance|participation|textbook|curve|discussion"
    r"|group ?work|cold[ -]call(?:ing)?|public speaking|memori[sz]ation|waitlist|lottery|fee"
    r"|(?:instructor |department )?(?:consent|permission|approval|application))s?"
)
# Students ask for these, but evaluations and catalogs cannot answer them.
_UNKNOWABLE = (
    rf"(?:few(?:er)?|little|less|optional|minimal|with|has)(?: an?)? {_OTHER_CHORES}",
    rf"(?:online|remote|in[ -]person|hybrid|a?sync\w*){_ENDS}",
    rf"(?:small|large|big|tiny|huge|long|short) (?:{CLASS}|seminars?)(?: sizes?)?",
    r"(?:good|great|nice|best|fun|kind|top|bad) (?:prof\w*|teachers?|instructors?|lecturers?)",
    r"pass[ /-]?(?:fail|no ?pass)|p/n?[fp]|sat/unsat|open[ -](?:book|notes?)",
    r"(?:open|free|available) (?:seats?|spots?)|seats? (?:left|open|available)|not full",
    r"recorded(?: lectures?)?|curved|attendance optional|project[ -]based|take[ -]home\w*",
    r"(?:rat(?:ing|ed)|gpa|gem|stars?)s?"
    r" (?:of |above |over |under |below |better than |at least |at most |[<>]=? ?)+\d[\d.]*\+?"
    r"(?: or better)?",
    r"(?:near|close to|taught by) [^,;]+|(?:north|south|main) campus",
    rf"(?:half|(?:{_AT_MOST}|{_AT_LEAST}){_NUMBER}){_CREDITS}",
    rf"(?:(?:longer than |{_AT_MOST}|{_AT_LEAST}))?{_NUMBER}[ -](?:hour|hr)(?:s? long)?"
    r" (?:lectures?|labs?|seminars?|class(?:es)?|blocks?)",
    r"(?:lowest|worst|badly|poorly|low)[ -](?:rated|reviewed)",
    r"work ?load",  # Of a size that no rule below reads.
)
_EASY, _HARD = {"easy": True}, {"hard": True}


def _trait(
    family: str,
    pattern: str,
    wanted: Fields | None = None,
    unwanted: Fields | None = None,
    is_weak: bool = False,
) -> Rule:
    return rule(Kind.TRAIT, pattern, Trait(family, wanted, unwanted), is_weak)


def _with_number(pattern: str, meaning: Callable[..., Trait]) -> Rule:
    def number(text: str) -> float:
        return float(text) if text[0].isdigit() else _COUNTING.index(text.casefold()) + 1

    return rule(
        Kind.TRAIT, pattern, lambda found: meaning(*map(number, filter(None, found.groups())))
    )


def _season(found: re.Match[str]) -> Trait:
    season = season_named(found[1] or found[2])
    return Trait(SEASON, {"season": season}, {"avoided_seasons": (season,)})


def _level(pattern: str, level: str, opposite: str) -> Rule:
    return _trait("level", rf"(?:{pattern})(?:[ -]level)?", {"level": level}, {"level": opposite})


def _for_year(standing: Standing) -> list[Rule]:
    name = STANDING_WORDS[standing]
    whom = rf"(?:for|as|open to|{I_AM})(?: an?)? (?:{name})(?: students?)?|(?:{name})[ -]friendly"
    own = {"standing": standing, "reserved": True}
    return [
        _trait(YEAR, whom, {"standing": standing}),
        _trait(YEAR, rf"(?:{name}) (?:seminars?|tutorials?)|(?:{name})[ -]only", own),
    ]


TRAITS = [
    _trait(
        PLAN,
        r"(?:(?:fits?|fitting|works?) )?(?:(?:in|into|with|around) )?"
        r"(?:my |the (?!classes))(?:current |other )?(?:plan|schedule|timetable|classes)",
        {"fits": True},
    ),
    _trait(
        PLAN,
        r"(?:time |schedule )?(?:clash|conflict|overlap)\w* with my (?:current |other )?\w+",
        unwanted={"fits": True},
    ),
    _trait(CHORE, r"pre-?req\w*", unwanted={"no_prerequisites": True}),
    *(
        _trait(
            CHORE,
            rf"(?:(?:mandatory|required|weekly|written) )?(?:{pattern})(?! (?:solutions|prep))",
            unwanted={"without": (chore,)},
            is_weak=True,
        )
        for chore, pattern in CHORES.items()
    ),
    _trait(CHORE, _OTHER_CHORES, is_weak=True),
    *(_trait("other", pattern) for pattern in _UNKNOWABLE),
    # Effort and ratings.
    _with_number(
        rf"(?:between )?{_NUMBER} ?(?:-|–|to|and) ?{_NUMBER}{_HOURS}",
        lambda fewest, most: Trait("effort", {"min_hours": fewest, "max_hours": most}),
    ),
    _with_number(
        rf"{_AT_MOST}{_NUMBER}{_HOURS}|{_NUMBER}{_HOURS} (?:or (?:less|fewer)|max|tops)",
        lambda hours: Trait("effort", {"max_hours": hours}, {"min_hours": hours}),
    ),
    _with_number(
        rf"{_AT_LEAST}{_NUMBER}{_HOURS}|{_NUMBER}\+{_HOURS}|{_NUMBER}{_HOURS} or more",
        lambda hours: Trait("effort", {"min_hours": hours}, {"max_hours": hours}),
    ),
    _with_number(rf"{_NUMBER}{_HOURS}", lambda hours: Trait("effort", {"max_hours": hours})),
    _with_number(rf"{_NUMBER}{_CREDITS}", lambda credits: Trait("credits", {"credits": credits})),
    _trait(
        "effort",
        r"(?:low|light|little|small|minimal)[ -](?:work(?:load)?|effort|hours|commitment|stress)"
        r"|easy|easier|chill|gems?|(?<!of )(?<!and )light(?:er)?(?= (?!and |of )\w)|^light$",
        _EASY,
        _HARD,
    ),
    _trait(
        "effort",
        r"(?:hard(?:er)?|difficult|heavy|challenging|demanding|rigorous|tough|intense)"
        r"(?: work(?:load)?)?(?! (?:science|metal))"
        r"|(?:much|a lot of|lots of|a ton of|high) work(?:load)?|time[ -]consuming",
        _HARD,
        _EASY,
    ),
    _trait(
        "effort",
        rf"easy (?-i:A)s?|easy a{_ENDS}|(?:high|good) (?:gpa|grades)|gpa boost\w*"
        r"|(?:easy|lenient|generous) grad(?:ing|ers?)",
        {"high_grades": True},
    ),
    _trait(
        "rating",
        r"(?:high(?:ly)?|well)[ -](?:rated|reviewed|liked)|(?:high|good) (?:ratings?|reviews)",
        {"well_liked": True},
    ),
    _trait(
        "order",
        r"(?:highest|top|best)[ -](?:rat(?:ed|ings?)|reviewed|liked)|(?:sort(?:ed)? )?by rating",
        {"order": "rating"},
    ),
    _trait("order", r"easiest|lightest|(?:least|lowest) work(?:load)?", {"order": "fewest hours"}),
    _trait("order", r"hardest|heaviest|toughest|most (?:work|difficult)", {"order": "most hours"}),
    _trait("order", r"(?:highest|best) (?:average )?(?:gpas?|grades)", {"order": "grades"}),
    # Terms.
    rule(
        Kind.TRAIT,
        rf"(?:{NAMED_TERM}|(?:fa|sp|su|wi)\d\d)(?![-–/:]\d)",
        lambda found: Trait(SEASON, {"term": parse_term(found[0])}),
    ),
    rule(
        Kind.TRAIT,
        rf"(?:(?:this|next|over the) )?(?:({SEASON_WORDS})s?(?! of )"
        rf"(?: (?:term|semester|quarter|session|school)s?)?|({NUMBERED_WORDS})(?![-–/:.]\d))",
        _season,
    ),
    _trait(
        SEASON,
        r"(?:next|this|coming) (?:term|sem(?:ester)?|trimester|quarter)",
        {"is_coming": True},
    ),
    # Levels and class years.
    _with_number(
        r"([1-9])(?:0{2,3}|xx)s?[ -]level",
        lambda first_digit: Trait("level", {"hundreds": int(first_digit)}),
    ),
    *(each for standing in STANDING_WORDS if standing for each in _for_year(standing)),
    _trait("level", r"any level|all levels", {"level": "any"}),
    _level(r"undergrad(?:uate)?s?", "undergraduate", "graduate"),
    _level(r"grad|graduate|phd|doctoral", "graduate", "undergraduate"),
    _level(
        rf"upper[ -](?:div\w*|level)|(?:advanced|intermediate)(?:{_ENDS}|(?= level))",
        "intermediate",
        "introductory",
    ),
    _level(
        r"lower[ -](?:div\w*|level)|intros?(?! to)|introductory|beginners?",
        "introductory",
        "intermediate",
    ),
    _trait(
        CHORE,
        r"(?:prior )?(?:experience|background)(?: (?:needed|required))?",
        unwanted={"level": "introductory"},
        is_weak=True,
    ),
]
