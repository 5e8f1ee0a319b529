"""The grammar of conditions, which every command that takes any shares.

    request   = { clause | joiner }
    clause    = { sign } list { sign }                 no fridays · fridays off · i work wed 2-6
    list      = subject { [ joiner ] subject }         mon, wed or fri mornings
    subject   = DAYS | HOURS | TRAIT | WORD { WORD }
    sign      = NOT | EXCEPT | BUSY | OFF | AVAILABLE | FINE | FEWER | ONLY
    joiner    = AND | OR | COMMA | BUT | STOP

Fillers may stand anywhere. A clause's signs hold for its whole list, so where a list ends decides
how far a negation reaches: see `_continues`. `Clause.stance` alone says what signs mean.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from handlers.language.time_conditions import Item, is_plural
from handlers.language.tokens import Kind, Token
from handlers.language.traits import CHORE, SEASON, SUBJECT
from models.text.english import NEGATION

TIME = "time"
_TIMES = {Kind.DAYS, Kind.HOURS}
_SUBJECTS = _TIMES | {Kind.TRAIT, Kind.WORD}
_NEGATIONS = {Kind.NOT, Kind.EXCEPT}
# Away from a time, these are plain words.
_SIGNS_OF_TIME = {Kind.BUSY, Kind.OFF, Kind.AVAILABLE, Kind.FEWER}
_SIGNS = _NEGATIONS | _SIGNS_OF_TIME | {Kind.FINE, Kind.ONLY}
_JOINERS = {Kind.AND, Kind.OR, Kind.COMMA}


class Stance(Enum):
    WANTED = auto()
    AVOIDED = auto()
    ALLOWED = auto()
    UNCLEAR = auto()


@dataclass
class Clause:
    before: list[Token]  # Its signs.
    items: list[Item]  # Empty where signs stand alone.
    after: list[Token]
    lead: Token | None  # What comes before it, other than fillers.

    @property
    def signs(self) -> list[Kind]:
        return [sign.kind for sign in (*self.before, *self.after)]

    @property
    def stance(self) -> Stance:
        match sorted((s for s in self.signs if s != Kind.ONLY), key=lambda sign: sign.value):
            case [Kind.NOT] if self.signs == [Kind.NOT, Kind.ONLY]:
                return Stance.UNCLEAR
            case [] | [Kind.AVAILABLE] | [Kind.NOT, Kind.EXCEPT]:
                return Stance.WANTED
            case [Kind.NOT | Kind.EXCEPT | Kind.BUSY | Kind.OFF] | [Kind.BUSY, Kind.BUSY]:
                return Stance.AVOIDED
            case [Kind.NOT, Kind.AVAILABLE | Kind.FINE]:
                return Stance.AVOIDED
            case [Kind.FINE] | [Kind.EXCEPT, Kind.FINE]:
                return Stance.ALLOWED
        return Stance.UNCLEAR  # "I don't work Fridays" asks for nothing.

    @property
    def tokens(self) -> list[Token]:
        every = [*self.before, *(item.token for item in self.items), *self.after]
        return sorted(every, key=lambda token: token.start)


def family(token: Token) -> str:
    if token.kind in _TIMES:
        return TIME
    return token.value.family if token.kind == Kind.TRAIT else SUBJECT


def is_negative(sign: Token) -> bool:
    """Also of "doesn't work" and "don't mind"."""
    return sign.kind in _NEGATIONS or bool(re.search(rf"(?i)\b{NEGATION}\b", sign.text))


def parse(text: str, tokens: Sequence[Token]) -> list[Clause]:
    rest = _with_phrases(text, _with_plain_words([t for t in tokens if t.kind != Kind.FILLER]))
    clauses: list[Clause] = []
    at = 0
    while at < len(rest):
        before = _signs(rest[at:])
        items, size = _list(rest[at + len(before) :], before)
        if not before and not items:
            at += 1
            continue
        end = at + len(before) + size
        if not before and _is_busy_on(items, rest[end:]):
            hours, size = _list(rest[end + 1 :], [rest[end]])
            clauses.append(Clause([rest[end]], [*items, *hours], [], rest[at - 1] if at else None))
            at = end + 1 + size
            continue
        after = _closing_signs(rest[end:], before) if items else []
        if _is_contradicted(before, after) and len(items) > 1:
            # In "no 8ams and fridays off", each sign has a list of its own.
            items, after = items[: _parting(items)], []
            end = rest.index(items[-1].token) + 1
        clauses.append(Clause(before, items, after, rest[at - 1] if at else None))
        at = end + len(after)
    return clauses


def _is_busy_on(days: list[Item], following: Sequence[Token]) -> bool:
    """In "Mondays I work 2-6" the sign stands between its days and its hours."""
    kinds = [token.kind for token in following[:2]]
    return kinds == [Kind.BUSY, Kind.HOURS] and all(each.token.kind == Kind.DAYS for each in days)


def _with_plain_words(tokens: list[Token]) -> list[Token]:
    """ "Free speech" and "social work on Fridays" have no signs.

    Such a word's value is the kind of sign that it might have been.
    """

    def reaches_a_time(side: list[Token]) -> bool:
        nearest = next((token for token in side if token.kind not in _SIGNS), None)
        return nearest is not None and family(nearest) in (TIME, SEASON)

    def is_word(at: int, token: Token) -> bool:
        if is_negative(token):
            return False
        earlier, later = tokens[:at][::-1], tokens[at + 1 :]
        is_bare_noun = re.fullmatch(r"(?i)work|jobs?", token.text)
        if is_bare_noun and earlier and earlier[0].is_weak and earlier[0].end + 1 == token.start:
            return True
        return not reaches_a_time(earlier) and not reaches_a_time(later)

    return [
        token._replace(kind=Kind.WORD, value=token.kind, is_weak=True)
        if token.kind in _SIGNS_OF_TIME and is_word(at, token)
        else token
        for at, token in enumerate(tokens)
    ]


def _with_phrases(text: str, tokens: list[Token]) -> list[Token]:
    """Neighbouring words are one subject."""
    joined: list[Token] = []
    for token in tokens:
        if joined and joined[-1].kind == token.kind == Kind.WORD:
            first = joined.pop()
            whole = text[first.start : token.end]
            token = first._replace(end=token.end, text=whole, value=first.value or token.value)
        joined.append(token)
    return joined


def _signs(tokens: Sequence[Token]) -> list[Token]:
    return list(takewhile(lambda token: token.kind in _SIGNS, tokens))


def _list(tokens: Sequence[Token], signs: list[Token]) -> tuple[list[Item], int]:
    """The list that these tokens open with, and how many of them it takes."""
    candidates: list[Item] = []
    joiner = None
    for token in takewhile(lambda token: token.kind in _SUBJECTS | _JOINERS, tokens):
        if token.kind in _SUBJECTS:
            candidates.append(Item(joiner, token))
            joiner = None
        elif not candidates:
            break
        else:
            joiner = token.kind  # Of ", or", the "or" counts.
    size = min(1, len(candidates))
    while size < len(candidates) and _continues(candidates[:size], candidates[size:], signs):
        size += 1
    return candidates[:size], tokens.index(candidates[size - 1].token) + 1 if size else 0


def _continues(items: list[Item], ahead: list[Item], signs: list[Token]) -> bool:
    """Whether the first of those ahead belongs to the list, and so shares its signs."""
    last, (joiner, token) = items[-1].token, ahead[0]
    is_alike = family(last) == family(token)
    if joiner == Kind.OR:
        return True
    if not is_alike:
        return False
    if joiner is None:
        return family(token) in (TIME, CHORE)
    if joiner == Kind.AND:  # "No Fridays and after 11" asks for a late start.
        return not is_bound(token) or is_bound(last)
    if family(token) == CHORE or any(sign.kind == Kind.BUSY for sign in signs):
        return True
    if last.kind == token.kind == Kind.DAYS:
        return len(last.value) == len(token.value) == 1 and is_plural(last) == is_plural(token)
    # Otherwise a comma ends the list, unless it goes on to an "or": "no stat, math or chem".
    same = takewhile(lambda item: item.joiner and family(item.token) == family(token), ahead)
    is_other_times = token.kind == Kind.DAYS or (last.kind == Kind.DAYS and len(ahead) < 2)
    return not is_other_times and any(item.joiner == Kind.OR for item in same)


def is_bound(token: Token) -> bool:
    return token.kind == Kind.HOURS and token.value.shape in ("bound", "deadline")


def _closing_signs(tokens: Sequence[Token], opening: list[Token]) -> list[Token]:
    """Signs between two lists go with the second, other than "off" and often "only"."""
    signs = _signs(tokens)
    following = tokens[len(signs) : len(signs) + 1]
    if not signs or not following or following[0].kind not in _SUBJECTS:
        return signs
    first = signs[0]
    if first.kind == Kind.ONLY:
        return [] if opening and len(signs) == 1 else [first]
    opens_next = len(signs) == 1 and family(following[0]) == TIME and first.text.lower() != "off"
    is_predicate = first.kind in (Kind.OFF, Kind.FINE) or re.match(r"(?i)(is|are) ", first.text)
    return [first] if is_predicate and not opens_next else []


def _is_contradicted(before: list[Token], after: list[Token]) -> bool:
    opening, closing = ({sign.kind for sign in signs} for signs in (before, after))
    if closing == {Kind.ONLY}:
        return Kind.NOT in opening
    return bool(opening - {Kind.ONLY, Kind.EXCEPT}) and bool(closing)


def _parting(items: list[Item]) -> int:
    """Where one list is likeliest to end and another to begin."""
    joiners = [item.joiner for item in items]
    return next((joiners.index(kind) for kind in (Kind.COMMA, Kind.AND) if kind in joiners), 1)
