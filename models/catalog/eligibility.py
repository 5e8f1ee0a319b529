"""Who may enrol, from a catalog's own words. The result has a bit for each Standing."""

import re
from collections.abc import Iterable
from functools import lru_cache

from db.schema.campus import Standing
from models.catalog.rule_tokens import CONSENT
from models.text.english import NEGATION

# Patterns for what catalogs and students call each.
STANDING_WORDS = {
    Standing.UNDERGRADUATE: r"undergrad\w*",
    Standing.FIRST_YEAR: r"(?:first|1st)[ -]?years?|fresh(?:m[ae]n|ers?)|frosh",
    Standing.SOPHOMORE: r"(?:second|2nd)[ -]?years?|soph(?:omore)?s?",
    Standing.JUNIOR: r"(?:third|3rd)[ -]?years?|juniors?",
    Standing.SENIOR: r"(?:fourth|4th|final)[ -]?years?|seniors?",
    Standing.GRADUATE: r"(?:post-?)?grad(?:uates?)?|doctoral|ph\.?d|master['’]?s",
}

_YEARS = (Standing.FIRST_YEAR, Standing.SOPHOMORE, Standing.JUNIOR, Standing.SENIOR)
_GROUPS = {
    **{words: (standing,) for standing, words in STANDING_WORDS.items()},
    STANDING_WORDS[Standing.UNDERGRADUATE]: (Standing.UNDERGRADUATE, *_YEARS),
    r"upper[ -]?(?:division|level|class\w*)": _YEARS[2:],
    r"lower[ -]?(?:division|level|class\w*)|underclass\w*": _YEARS[:2],
}
_RESTRICTS = re.compile(
    r"\bonly\b|restricted|(?:limited|open) to|\bmust be|standing|admi(?:ssion|tted)"
    r"|accept(?:ance|ed)|\b(?:majors|concentrators)\b"
)
_EXCLUDES = re.compile(rf"\b(?:{NEGATION}|closed to|except|excluding)\b")
_NO_RESTRICTION = re.compile(
    r"to (?:all|any\w*|every\w*)\b(?! \w*grad)|non-?(?:majors|concentrators)|priority|preference"
    r"|limited to \d|recommended|credit|(?:pass|s/u|p/np)\W.*only|unrestricted|^none$|^open$"
)
_PROGRAMME = re.compile(r"major|concentrat|minors?\b|program|honors|degree|department of")
_OR_ABOVE = re.compile(r"standing|(?:or|and) (?:above|higher|up)\b|at least")
_BY_APPLICATION = re.compile(r"(?i)\bfellows(?:hips?)?\b(?! of)")
_FOR_ONE_YEAR = r"^(?:the )?(?:{})\b.{{0,20}}\b(?:seminars?|tutorials?|colloquium|capstone)\b"


def bits(standings: Iterable[Standing]) -> int:
    return sum({1 << standing for standing in standings})


EVERYONE = bits(Standing)


def open_to(restrictions: str, conditions: str, *names: str) -> int:
    """`conditions` are what its prerequisites ask for besides courses.

    `names` are its title and its department's, which may be "First-Year Seminar".
    """
    allowed = 0 if any(map(_BY_APPLICATION.search, names)) else EVERYONE
    for clause in _clauses(restrictions):
        allowed &= _allowed(clause)
    for clause in filter(_RESTRICTS.search, _clauses(conditions)):
        allowed &= _allowed(clause)
    for year in _YEARS:
        if any(re.search(_FOR_ONE_YEAR.format(STANDING_WORDS[year]), n.lower()) for n in names):
            allowed &= bits([year])
    return allowed


def _clauses(text: str) -> list[str]:
    """Without the exceptions to a rule, such as "or consent of instructor"."""
    parts = re.split(r";|\.(?:\s|$)", text.casefold())
    kept = (re.sub(r"\b(?:or|except|unless)\b[^,]*?" + CONSENT + r".*|\(.*", "", p) for p in parts)
    return [part.strip() for part in kept if part.strip()]


@lru_cache(2**12)
def _allowed(clause: str) -> int:
    if needs_consent(clause) or _NO_RESTRICTION.search(clause):
        return EVERYONE
    named = [
        standing
        for words, standings in _GROUPS.items()
        if re.search(rf"\b(?:{words})\b", clause)
        for standing in standings
    ]
    if _EXCLUDES.search(clause):
        return EVERYONE & ~bits(named)
    if not named or _PROGRAMME.search(clause):
        return 0  # The bot knows nobody's major.
    if _OR_ABOVE.search(clause) and min(named) in _YEARS:
        # A least standing is a prerequisite, so it does not bar someone whose year is unknown.
        return bits([Standing.UNDERGRADUATE, *(s for s in Standing if s >= min(named))])
    return bits(named)


def needs_consent(clause: str) -> bool:
    """Whether it only asks for permission, such as "Instructor consent", and bars nobody."""
    return bool(re.search(CONSENT, clause.casefold())) and not _RESTRICTS.search(clause.casefold())
