"""Finds advice to the next class, suggestions for the course, and remarks on prior knowledge."""

import re

from models.comments.clauses import Words
from models.comments.lexicon import Claim, specific_aspects
from models.text.english import NEGATION

PRIOR_KNOWLEDGE = Claim("prior", "prior knowledge", "")

_VERB = (
    "start|begin|go|attend|show|come|find|form|make|get|keep|stay|do|read|skim|ask|reach|use|utilize"
    "|take|study|review|practice|prepare|be|expect|plan|budget|work|pay|participate|watch|choose"
    "|pick|try|brush|set|collaborate|engage|speak|put|focus|spend|talk|seek|join|learn|manage"
    "|allocate|think|remember|give|look"
)
VERBS = frozenset(_VERB.split("|"))
_INTENSIFIERS = (
    "(?:(?:just|definitely|please|really|always|also|actively|absolutely|actually|do(?! not)) )*"
)
# Each match ends where the thing advised begins. This and the other patterns that scan every clause
# start with a space, which is much faster to search for than a word boundary.
_IMPERATIVE = re.compile(
    rf" (?:(?:(?<=^ )(?:(?:if|when) you [^,]* , )??|, (?:so|just) ){_INTENSIFIERS}"
    rf"(?=(?:{_VERB})\b(?! is| was| are)(?!(?: \w+){{1,3}} (?:are|were) (?!\w+ing)\w+$))"
    r"|(?:make sure|be sure|advice (?:is|would be)|it (?:is|'s) important to) "
    rf"|you (?:will |'ll )?{_INTENSIFIERS}(?:should|must|need to) (?!not)"
    r"|(?<!not )(?:recommend|suggest|advise) (?=(?!taking this)\w+ing |that you |you ))"
)
_NEGATIVE = re.compile(rf"\b(?:{NEGATION}|without|skip|avoid)\b")
_NEW_CLAUSE = re.compile(r"\b(?:if|because|since|as|i|is|are|it)\b")
_FEW_WORDS = r"(?: \S+){0,5}?"
_ATTEND = (
    r"(?:go(?:ing)? to|attend\w*|show\w* up|come to|coming to|us(?:e|ing)|utiliz\w+|advantage of)"
)

# Each action's theme, statement and pattern. "not ..." matches advice such as "don't skip class".
_ACTIONS = [
    (
        "starting early",
        "Start the work early",
        r"(?:start|begin)\w*(?: \S+){0,7}? (?:early|earlier|ahead|in advance|as soon as|the day)"
        rf"|head start|not (?:procrastinate|(?:leave|wait|save){_FEW_WORDS} last minute)",
    ),
    ("office hours", "Go to office hours", rf"{_ATTEND}{_FEW_WORDS} (?:office hours?|ohs?)"),
    (
        "sections",
        "Go to section",
        rf"{_ATTEND}(?: \S+){{0,3}}? (?:sections?|recitations?)"
        r"(?! (?:notes|handouts?|problems|materials?|videos))",
    ),
    (
        "lectures",
        "Go to lectures",
        r"(?:go(?:ing)? to|attend\w*|show\w* up to)(?: all| the| every)* (?:lectures?|class)"
        r"|not (?:skip|miss) (?:lectures?|class)",
    ),
    (
        "study groups",
        "Find others to work with",
        rf"(?:find|form|get|mak|hav|join)\w*{_FEW_WORDS} "
        r"(?:(?:study|p ?set) (?:group|budd|partner)\w*"
        r"|(?:friends?|people|group) to (?:work|study|p ?set|do|collaborate))"
        r"|(?:work\w*|study\w*|collaborat\w+|tak\w+ (?:it|this|the)(?: class| course)?)"
        r" with (?:a |your |some )?(?:friends?|others|classmates|peers|group)",
    ),
    (
        "doing the reading",
        "Do the reading",
        r"(?:do|doing|keep\w* up with|on top of|complet\w+)(?: all| of| the| your)* readings?"
        r"|read(?:ing)? the (?:textbook|book|readings|lecture notes)",
    ),
    (
        "skimming",
        "Skim some of the reading",
        r"skim\w*(?!.* (?:list|syllabus|notes|slides|again)\b)",
    ),
    (
        "keeping up",
        "Keep up from week to week",
        rf"(?:stay\w* on top|keep\w* on top|keep\w* up with)(?!{_FEW_WORDS} readings?)"
        r"|not (?:fall|get|let yourself fall) behind",
    ),
    (
        "practice",
        "Work through practice problems",
        r"practice (?:problems|exams?|tests?|midterms?|questions)|(?:past|old) (?:exams|midterms)",
    ),
    (
        "asking for help",
        "Ask for help",
        r"(?:not (?:be afraid|be scared|hesitate) to )?"
        r"(?:(?:ask\w*|reach\w* out) for help|(?:seek|get)\w* help|ask\w*(?: \S+){0,2} questions)",
    ),
    (
        "workload",
        "Set aside plenty of time",
        rf"(?:prepared?|ready|expect|willing|plan) to (?:spend|put|dedicate|devote|commit|invest)"
        rf"{_FEW_WORDS} (?:time|hours|work|effort)|(?:prepared?|ready) to work"
        rf"|(?:budget|set aside|allocate|block out|have enough|manage your){_FEW_WORDS} time"
        r"|not underestimate the (?:time|workload|amount)",
    ),
    ("notes", "Take good notes", r"tak(?:e|ing)(?: \S+){0,2} notes"),
    (
        "attention",
        "Pay attention in class",
        r"pay\w*(?: \S+)? attention (?:in|during|to lectures?)",
    ),
    (
        "taking part",
        "Take part in class",
        r"participat(?:e|ing)|speak up|engag\w+ in (?:the |class )*(?:class|discussions?)",
    ),
    ("open mind", "Come with an open mind", r"open mind\w*"),
    (
        "choosing a topic",
        "Choose your topic with care",
        r"(?:choos|pick)\w*(?: \S+){0,3} (?:topic|project)s?(?! (?:manager|group|partner|team))",
    ),
    (
        "reviewing",
        "Review the material as you go",
        r"review\w*(?: \S+){0,2} (?:notes|material|lectures?|slides|concepts)",
    ),
    ("preparation", "Brush up beforehand", r"brush\w* up"),
]
_ACTION_PATTERNS = [
    (Claim("advice", theme, statement), re.compile(rf"\b(?:{pattern})\b"))
    for theme, statement, pattern in _ACTIONS
]
_ENROLMENT = re.compile(
    r"\btak(?:e|ing) (?:it|this|the (?:class|course))\b|^ ?take (?:if|at|with)\b"
)
_HOW_TO = re.compile(
    r" (?:do not )?(?:start|study|read|review|practice|prepare|focus|use|watch|plan|spend"
    r"|take advantage|pay|be prepared|be ready|make sure|be sure|try to)\b"
)
_SUGGESTION = re.compile(
    r" (?:(?<=^ )i (?:\w+ )?wish(?:ed)? (?:that )?(?:there|we|the|it)\b"
    r".* (?:more|less|fewer|better|clearer)\b"
    r"|(?:would|could) (?:have )?benefit\w* from (?:more|a|some|better)\b"
    r"|(?:class|course) (?:could|should) (?:use|have|include|offer) (?:more|fewer|less)\b)"
)
_PRIOR = re.compile(
    r" (?:(?:prior|previous) (?:\w+ ){0,2}(?:knowledge|experience|background|exposure)"
    r"|(?:no|any|strong|solid|some|little|without a|much) (?:\w+ )?background"
    r"|background (?:in|knowledge)|pre ?req(?:uisite)?s?)\b"
)


def advice(words: Words) -> set[Claim]:
    """What the clause advises. A claim with no statement is shown as its quote."""
    text = " " + " ".join(words)
    claims = {PRIOR_KNOWLEDGE} if _PRIOR.search(text) else set()
    if "?" in words:
        return claims
    if _SUGGESTION.search(text):
        return claims | {Claim("advice", "suggestion", "", key=text)}
    imperative = _IMPERATIVE.search(text)
    if not imperative:
        return claims
    advised = text[imperative.end() :]
    actions = {claim for claim, pattern in _ACTION_PATTERNS if _advises(advised, pattern)}
    if not actions and (how := _HOW_TO.match(text)) and not _ENROLMENT.search(text):
        aspects = specific_aspects(words)
        actions = {Claim("advice", aspect, "", key=how[0]) for aspect in aspects[:1]}
    return claims | actions


def _advises(advised: str, action: re.Pattern[str]) -> bool:
    """Whether the action is itself advised: not negated, and not part of a reason or condition."""
    match = action.search(advised)
    if not match:
        return False
    before = advised[: match.start()]
    if _ENROLMENT.search(before) or _NEW_CLAUSE.search(before):
        return False
    same_phrase = re.split(" and |,", before)[-1]
    return not _NEGATIVE.search(same_phrase)
