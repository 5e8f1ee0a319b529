"""The tokens that the grammar of conditions is written in, and its small words."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from models.text.english import NEGATED_VERB

Fields = dict[str, Any]  # Of a Query.


class Kind(Enum):
    # What a condition is about.
    DAYS = auto()
    HOURS = auto()
    TRAIT = auto()
    WORD = auto()
    # Signs, which say whether that is wanted.
    NOT = auto()
    EXCEPT = auto()
    BUSY = auto()  # "I work", "are bad".
    OFF = auto()  # To be kept free of classes.
    AVAILABLE = auto()  # "I'm free", "work for me".
    FINE = auto()  # Allowed, but not asked for.
    FEWER = auto()  # Neither asked for nor ruled out.
    ONLY = auto()
    # What stands between.
    AND = auto()
    OR = auto()
    COMMA = auto()
    BUT = auto()
    STOP = auto()
    SELF = auto()  # "I" or "my", before something that is not a wish.
    FILLER = auto()


class Trait(NamedTuple):
    """Something that a course may be, with the filters for and against. None can't be applied."""

    family: str  # "And" carries a negation on only within one.
    wanted: Fields | None = None
    unwanted: Fields | None = None


class Token(NamedTuple):
    kind: Kind
    start: int
    end: int
    text: str
    value: Any = None  # The names of DAYS, the Hours of HOURS, or the Trait of a TRAIT.
    is_weak: bool = False  # With no sign it is a plain word, as "reading" and "sun" are.


class Rule(NamedTuple):
    kind: Kind
    pattern: re.Pattern[str]
    value: Callable[[re.Match[str]], object] | object
    is_weak: bool


def rule(kind: Kind, pattern: str, value: object = None, is_weak: bool = False) -> Rule:
    """It matches whole words. `value` may be a function of the match."""
    whole = rf"(?:{pattern})(?:(?<=\W)|(?![\w']|-(?!free\b|only\b)\w))"
    return Rule(kind, re.compile(whole, re.IGNORECASE), value, is_weak)


CLASS = r"(?:class(?:es)?|courses?|lectures?|sections?|meetings?|ones?)"
I_AM = r"(?:i'?m|i am|i'll be|i will be)"
_DOES_NOT = rf"(?:{NEGATED_VERB}|(?:do|does|will|would) not)"
_REALLY = r"(?: (?:really|also|just|only|usually|always|already|would|still|absolutely))*"
_WORKS = r"(?:work(?:s|ing)?|jobs?|shifts?|practices?|rehearsals?|internships?|volunteer(?:ing)?)"

_I = rf"(?:i{_REALLY} |{I_AM} |i'?d |i've )?"

# Within a pattern the first match wins, so a phrase comes before the word that it starts with.
SMALL_WORDS = [
    rule(
        Kind.NOT,
        rf"{_I}(?:can'?t stand|not (?:a fan of|into|interested in)|no way|(?:sick|tired) of"
        rf"|done with|unable to|refuse to|{_DOES_NOT}(?:{_REALLY} (?:like|want|wanna|need|enjoy))?"
        r"|can not|never|not|no-?|nope|hates?|dislike|despise|avoid(?:ing)?|skip(?:ping)?)"
        r"|neither|without|w/o(?:ut)?|sans|exclud(?:e|ing)|nothing|none|zero|minus|outside(?: of)?"
        r"|(?:any|every)(?:thing|one|body| ?day| ?time|where) (?:but|except|other than|besides)"
        r"|all but|free of|instead of|rather than|(?:stay |keep )?away from|get rid of"
        r"|block(?: out| off)?",
    ),
    rule(Kind.EXCEPT, r"except(?:ing)?|unless|other than|besides|(?:apart|aside) from"),
    rule(
        Kind.BUSY,
        rf"(?:i{_REALLY} (?:(?:have|need|got) to )?|{I_AM} (?:at )?)?"
        rf"(?:{_WORKS}|busy|unavailable|away|booked|blocked|abroad"
        r"|not (?:free|available|around)|sleep(?:ing)?(?: in)?(?= (?:until|'?till?)\b))"
        rf"|i{_REALLY} (?:coach|teach|tutor|train|ta)"
        r"|(?:is|are) (?:bad|out|taken|impossible)"
        rf"|{_DOES_NOT} work(?: for me)?|no good|no[ -]go|off[ -]limits|sucks?",
    ),
    rule(Kind.OFF, r"off|free|clear|empty|open|(?:is|are) my (?:days? off|free days?)"),
    rule(Kind.FEWER, r"less|least|few(?:er|est)?|barely|hardly|rarely|minimi[sz]e|minimal|limit"),
    rule(
        Kind.AVAILABLE,
        rf"{I_AM}{_REALLY} (?:free|available|around|on campus)|i can{_REALLY}|available"
        r"|works? (?:best|for me|well)|(?:is|are|would be) (?:best|better|ideal|good|great)",
    ),
    rule(Kind.FINE, rf"(?:{I_AM} )?(?:ok(?:ay)?|fine|alright)|(?:i )?{_DOES_NOT} (?:mind|care)"),
    rule(Kind.ONLY, r"only|just|exclusively|nothing but|preferred"),
    rule(Kind.AND, r"and|&|\+|plus"),
    rule(Kind.OR, r"or|nor|/|and/or"),
    rule(Kind.COMMA, r","),
    rule(Kind.BUT, r"but|though|although"),
    rule(Kind.STOP, r"[;.!?()]|so|because|since|bc|cuz|cause|then|also"),
    rule(
        Kind.FILLER,
        rf"(?:i{_REALLY}|i'?d|{I_AM}) (?:want|wanna|need|like|love|prefer|rather|looking|hoping"
        rf"|searching|interested|trying)|{_I}(?:not sure|no idea|don'?t know)|if possible"
        r"|on campus|all day|as long as|time(?= (?:on|in|before|after)\b)",
    ),
    rule(
        Kind.FILLER,
        rf"{CLASS}|any(?:thing|more)?|something|stuff|that(?:'?s)?|which|it'?s?|me|here"
        r"|an?|the|every|each|all|both|either|on|in|at|to|of|for|up|with|w/|during"
        r"|be|is|are|ha(?:s|ve|ving)|do|can|would|will|should|wanna|make|take|get|go|come|attend|keep"
        r"|(?:start|meet|end|run|finish|require|involve|need|want)(?:e?s|ing|ning|ed)?"
        r"|wake|waking|leave|held|offered|scheduled?|departments?|depts?|division"
        r"|too|very|super|really|more|completely|totally|entirely|fully|mostly"
        r"|rather|prefer(?:ably)?|ideally|please|pls|plz",
    ),
    rule(Kind.SELF, rf"i|{I_AM}|i've|my|we"),
]

_WORD = re.compile(r"[^\s,;/!?()]*[^\s,;/!?().:-]|\S")
_NEXT = re.compile(r"[^\s:\"“”–—-]")


def tokenize(text: str, rules: Sequence[Rule], known: Sequence[Token] = ()) -> Iterator[Token]:
    """The longest match wins, and of equal ones the first. `known` tokens are left as they are."""
    at = 0
    while following := _NEXT.search(text, at):
        at = following.start()
        ahead = min((t for t in known if t.start >= at), key=lambda t: t.start, default=None)
        if ahead and ahead.start == at:
            token = ahead
        else:
            token = _token_at(text, at, ahead.start if ahead else len(text), rules)
        yield token
        at = token.end


def _token_at(text: str, start: int, limit: int, rules: Sequence[Rule]) -> Token:
    matches = [(found, each) for each in rules if (found := each.pattern.match(text, start, limit))]
    if not matches:
        word = _WORD.match(text, start, limit)
        assert word
        return Token(Kind.WORD, start, word.end(), word[0], is_weak=True)
    found, best = max(matches, key=lambda pair: pair[0].end())
    value = best.value(found) if callable(best.value) else best.value
    return Token(best.kind, start, found.end(), found[0], value, best.is_weak)
