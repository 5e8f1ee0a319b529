"""The words of a catalog's prerequisites that are understood. All others are prose."""

import re
from typing import NamedTuple

from models.catalog.mentions import Mention

CONSENT = r"\b(?:consent|permission|approval)\b"
ADVICE = (
    r"\b(?:recommend|helpful|useful|prefer|suggest|encourag|desirable|ideal|optional|advis[ea][db])"
)
COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "1": 1, "2": 2, "3": 3, "4": 4}
_MARK = r"(?-i:[“”\"]?[A-D][-–−+]?(?:[“”\"]|(?<!\w)|(?!\w))|\d\d ?%|\d\.\d+)"
_OR_BETTER = r"(?:or (?:better|higher|above)|\(or (?:better|higher|above)\))"
_GRADE = (
    r"(?:(?:both |each |all )?with )?(?:an? )?(?:(?:minimum )?grades? of (?:at least )?(?:an? )?"
    rf"{_MARK}(?: ?{_OR_BETTER})?|{_MARK} ?{_OR_BETTER}(?: grade)?)"
)
_YEAR = r"(?:freshman|sophomore|junior|senior|(?:under)?graduate|(?:upper|lower)-division)"
_ENROLMENT = r"(?:enroll?ment|registration)"
_PASSED = rf"(?:credit|(?:prior |previous )?(?:completion|{_ENROLMENT})|prior|previous)"
_CONCURRENT = rf"(?:concurrent(?:ly)? (?:{_ENROLMENT}|enrolled)|co-?requisites?)"
_WITH_IT = r"(?:taken )?(?:concurrently|concurrent|as (?:a )?co-?requisites?)"
# Each kind of token, by its words. The first that matches is taken.
_WORDS = {
    "grade": rf"\({_GRADE}\)|(?:, (?=with|both|each|all))?{_GRADE}(?: in\b)?",
    "aside": rf"\((?:formerly|previously|renumbered|now)\b[^()]*\)|\([^()]+ is [^()]*{ADVICE}\w*\)",
    "concurrent_before": rf"(?:concurrent )?{_ENROLMENT}(?: in)? or {_PASSED} (?:in|for|of)\b"
    rf"|(?:(?:students )?must (?:also )?be |requires )?"
    rf"(?:{_PASSED}(?: in| for| of)?,? or )?{_CONCURRENT}(?: (?:in|of|with)\b|:)"
    rf"|(?:credit|completion)(?: in| for| of)? or (?:current )?{_ENROLMENT} in\b"
    r"|(?:may|must|can|to) be taken concurrently with\b",
    "concurrent_last": rf"\((?:(?:may|can|must) be |or )?(?:{_WITH_IT}|{_CONCURRENT})\)"
    rf"|,? ?or {_CONCURRENT}(?= ?(?:[,)]|$))",
    "concurrent_all": rf"(?:may|can|must|should) be {_WITH_IT}|{_WITH_IT}$",
    "count": r"(?:at least |any )?(?:one|two|three|four|[1-4]|any|either)(?: courses?)? (?:of|from)"
    r"(?: the following(?: courses|(?: [a-z]+){1,2}(?=:))?)?(?: ?[:–-])?|either\b",
    "passed": r"(?:after )?(?:successful(?:ly)? |satisfactory |prior |previous )?"
    rf"(?:completion of|completed|credit (?:for|in))\b|(?:prior|previous) {_ENROLMENT} in\b"
    r"|(?:students )?must (?:first )?have (?:taken|passed|(?:successfully )?completed)\b",
    "both": r"both(?: of)?\b",
    "filler": r"(?:is |are )?required\b|^pre-?req\w*",
    "join": r"(?:, ?)?(?:and/or\b|or\b|and\b|plus\b|&)|[,/]",
    "open": r"[(\[]",
    "close": r"[)\]]",
    # The "or" of "junior or senior", "4 or 5" and "22 or higher" joins no requirements.
    "prose": rf"{_YEAR}(?:(?:,|,? or|,? and) {_YEAR})+|"
    r"\d[\d.]*(?:(?:,|,? or) \d\b)*(?: or (?:better|higher|above|more)\b)?(?![^\s,)])"
    r"|[^\s,()\[\]]+",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in _WORDS.items()), re.I)


class Token(NamedTuple):
    kind: str
    start: int
    end: int
    mention: Mention | None = None


def tokenize(text: str, mentions: list[Mention]) -> list[Token]:
    tokens, at = [], 0
    while match := _TOKEN.search(text, at):
        mention = next((each for each in mentions if each.start >= at), None)
        if mention and mention.start <= match.start():
            tokens.append(Token("course", mention.start, mention.end, mention))
        else:
            runs_into_course = mention and match.lastgroup == "prose"
            end = min(match.end(), mention.start) if mention and runs_into_course else match.end()
            tokens.append(Token(str(match.lastgroup), match.start(), end))
        at = tokens[-1].end
    return tokens
