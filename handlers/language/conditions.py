"""From the grammar's clauses to the fields of a Query. What cannot be applied is named."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise, takewhile
from operator import or_
from typing import Literal, NamedTuple

from db.errors import UserError
from db.schema.meetings import DAYS, MINUTES_A_DAY
from handlers.language.grammar import TIME, Clause, Stance, family, is_bound, is_negative, parse
from handlers.language.time_conditions import (
    TIMES,
    Hours,
    Item,
    Stretch,
    UnreadableError,
    stretches,
)
from handlers.language.tokens import CLASS, SMALL_WORDS, Fields, Kind, Token, Trait, tokenize
from handlers.language.traits import CHORE, PLAN, SEASON, SUBJECT, TRAITS, YEAR
from models.text.english import NEGATED_VERB
from models.timetable.window import Span, TimeWindow, Week, minutes_of

MOST_WORDS = 60
_RULES = [*TIMES, *TRAITS, *SMALL_WORDS]
# "No poetry" leaves a topic out, but "can't draw" and "never painted" tell of the student.
_OF_THE_STUDENT = re.compile(rf"(?i)\b(?:{NEGATED_VERB}|never|(?:do|can|i'?m|am) not|unable to)$")
# "Not at dawn" and "not too dry" say when or how, and name no topic.
_NO_TOPIC = re.compile(r"(?i)\b(?:at|during|too|very|super|than)\b")
# "Where can I find" tells nothing of the student.
_ASKING = re.compile(r"(?i)\b(?:can|could|should|do|would|might|may) $")
_IS = re.compile(rf"(?i)(?: {CLASS})? (?:is|are|r|was|were|would|will|{NEGATED_VERB}) ")
# All that may tie a topic to its time: "poetry classes that meet on Fridays".
_LINK = re.compile(
    rf"(?i)(?:\W|(?:{CLASS}|on|in|at|during|an?|the|that'?s?|which|is|are|with|for|has|have|something"
    r"|to (?:take|do)"
    r"|(?:meet|run|start|offer)\w*|held|scheduled|prefer\w*|ideally|please|departments?|depts?)\b)*"
)


class Conditions(NamedTuple):
    fields: Fields
    rest: str  # The words that are no condition, with a comma in the place of each that is.


class _Times(NamedTuple):
    """Wanted days add up, and so do wanted hours. A class must be within both sums."""

    role: Literal["busy", "days", "hours"]
    minutes: Week


def normalized(text: str) -> str:
    """As the other functions here expect it."""
    if len(text.split()) > MOST_WORDS:
        raise UserError(f"That is over {MOST_WORDS} words. Ask for less at once.")
    return " ".join(text.replace("’", "'").split())


def tokens_of(text: str, known: Sequence[Token] = ()) -> list[Token]:
    # "Non-intro" negates a condition, but "non-fiction" is a topic.
    negations = [
        Token(Kind.NOT, *found.span(), "non")
        for found in re.finditer(r"(?i)\bnon[ -](?=\w)", text)
        if _is_condition(next(tokenize(text[found.end() :], _RULES)))
    ]
    return list(tokenize(text, _RULES, [*known, *negations]))


def first_token(text: str) -> Token:
    """Of mere punctuation, it is an empty filler."""
    return next(tokenize(text, _RULES), Token(Kind.FILLER, 0, 0, ""))


def read_conditions(text: str, tokens: Sequence[Token] | None = None) -> Conditions:
    """`tokens` are for a caller that knows some of the words, such as a campus's names."""
    tokens = tokens_of(text) if tokens is None else tokens
    reader = _Reader(text)
    clauses = parse(text, tokens)
    for at, clause in enumerate(clauses):
        reader.read(clause, clauses[at - 1] if at else None, clauses[at + 1 :])
    return Conditions(reader.fields | _window_fields(reader.times), reader.rest(tokens))


def inapplicable(token: Token) -> Token:
    """For a command that has no use for such a condition, and so must name it as not applied."""
    if token.kind in (Kind.DAYS, Kind.HOURS):
        return token._replace(kind=Kind.HOURS, value=Hours("point"))
    return token._replace(value=Trait(family(token))) if token.kind == Kind.TRAIT else token


def window_of(fields: Fields) -> TimeWindow:
    return TimeWindow(**{name: fields[name] for name in TimeWindow._fields if name in fields})


def window_around(busy: Week) -> TimeWindow:
    if busy.all():
        raise UserError("That leaves no time of the week. Allow some.")
    return TimeWindow.avoiding(busy)


def _window_fields(times: list[_Times]) -> Fields:
    if not times:
        return {}
    busy = minutes_of([])
    for role in {each.role for each in times}:
        minutes = reduce(or_, (each.minutes for each in times if each.role == role))
        busy |= minutes if role == "busy" else ~minutes
    window, any_time = window_around(busy)._asdict(), TimeWindow()._asdict()
    return {name: value for name, value in window.items() if value != any_time[name]}


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.fields: Fields = {}
        self.times: list[_Times] = []
        self._latest_times = 0  # How many of those the last clause gave.
        self._taken: set[int] = set()  # The positions of the characters that have been read.

    def read(self, clause: Clause, previous: Clause | None, later: list[Clause]) -> None:
        following, run = later[0] if later else None, _run(clause, later)
        latest, self._latest_times = self._latest_times, 0
        if clause.tokens[0].start in self._taken:
            return
        try:
            if following and _is_qualified(clause, following):
                self._not_applied(*clause.tokens, *following.tokens, *run)
            elif self._is_of_the_student(clause, run) or self._is_remark(clause, following):
                self._not_applied(*clause.tokens, *(run or later[0].tokens))
            elif not clause.items:
                if any(map(is_negative, clause.before)):
                    self._not_applied(*clause.tokens)
            elif previous and _is_exception(clause, previous, follows_times=bool(latest)):
                self._read_exception(clause, latest)
            elif statement := self._statement(clause, previous, following):
                self._not_applied(*statement, *run)
            elif _is_inexperience(clause):
                self._not_applied(*clause.before)
            else:
                self._read_list(clause)
        except UnreadableError:
            self._not_applied(*clause.tokens)

    def rest(self, tokens: Sequence[Token]) -> str:
        pieces: list[list[Token]] = [[]]
        for token in tokens:
            if token.start in self._taken:
                pieces.append([])
            else:
                pieces[-1].append(token)
        # Between conditions, small words alone are no topic.
        kept = (p for p in pieces if p and (not self._taken or any(t.is_weak for t in p)))
        return ", ".join(self.text[piece[0].start : piece[-1].end] for piece in kept)

    def _is_of_the_student(self, clause: Clause, run: list[Token]) -> bool:
        """ "I took math last fall" and "I work 20 hours" hold conditions, and ask for none."""
        first, lead = clause.tokens[0], clause.lead
        if first.kind != Kind.WORD or clause.signs:
            return False
        is_own = first.value == Kind.BUSY and first.text.casefold().startswith("i")
        if lead and lead.kind == Kind.SELF:
            is_own = not _ASKING.search(self.text, 0, lead.start)
        return is_own and any(_is_condition(t) and family(t) != YEAR for t in run)

    def _is_remark(self, clause: Clause, following: Clause | None) -> bool:
        """ "Hard classes are awful" opens with a condition, and says something unknown of it."""
        if clause.signs or not following or not _is_condition(clause.tokens[-1]):
            return False
        opens = not clause.lead or clause.lead.kind in (Kind.COMMA, Kind.STOP, Kind.BUT)
        is_next = _touch(clause, following) or (following.lead and following.lead.kind == Kind.SELF)
        goes_on = is_next and _IS.match(self.text, clause.tokens[-1].end)
        return bool(opens and goes_on) and not any(map(_is_condition, following.tokens))

    def _statement(
        self, clause: Clause, previous: Clause | None, following: Clause | None
    ) -> list[Token]:
        """The words of a sentence about a time, which may well not ask for it.

        "Chess club Wed 7-9" and "Fridays are awful" are such.
        """
        if clause.signs or not _is_of_time(clause):
            return []
        if previous and previous.items and _touch(previous, clause):
            last = previous.items[-1].token
            is_event = last.kind == Kind.WORD or family(last) == CHORE
            is_linked = _LINK.fullmatch(self.text, previous.tokens[-1].end, clause.tokens[0].start)
            is_unread = previous.tokens[0].start not in self._taken or not previous.signs
            if is_unread and (not is_linked or (is_event and _is_appointment(clause))):
                return [*(previous.tokens if last.is_weak else []), *clause.tokens]
        if clause.lead and clause.lead.text.casefold() == "my":
            return [clause.lead, *clause.tokens]
        if following and not following.signs:
            after, first = self.text[clause.tokens[-1].end :], following.tokens[0]
            is_own = following.lead and following.lead.kind == Kind.SELF
            goes_on = re.match(r"(?i) (?:is|are|r|would|will|can|i|i'?m|my) ", after) or (
                first.kind == Kind.WORD
                and re.search(r"(?i)(day|ing|noon)'?s$", clause.tokens[-1].text)
            )
            may_be_sign = first.kind == Kind.WORD and first.value in (Kind.OFF, Kind.BUSY)
            if (goes_on and is_own) or ((goes_on or may_be_sign) and _touch(clause, following)):
                return [*clause.tokens, *following.tokens]
        return []

    def _read_exception(self, clause: Clause, latest: int) -> None:
        if not latest or not _is_of_time(clause):
            raise UnreadableError
        excepted = reduce(or_, (each.minutes for each in stretches(clause.items, is_wanted=True)))
        self.times[-latest:] = [
            each._replace(minutes=each.minutes & ~excepted) for each in self.times[-latest:]
        ]
        self._take(*clause.tokens)

    def _read_list(self, clause: Clause) -> None:
        stance = clause.stance
        items = [
            item
            for item in clause.items
            if stance == Stance.AVOIDED or not _is_plain_word(item.token, clause)
        ]
        if items and items != clause.items and any(i.joiner == Kind.OR for i in clause.items):
            # Half of "CS or physics" would shut the other half out.
            items = clause.items
            if any(item.token.kind == Kind.WORD or family(item.token) == CHORE for item in items):
                if all(family(item.token) == SUBJECT for item in items) and not clause.signs:
                    return  # As a topic, it finds either.
                raise UnreadableError
        if not items and not any(map(is_negative, [*clause.before, *clause.after])):
            return
        if stance in (Stance.UNCLEAR, Stance.ALLOWED) or not items:
            raise UnreadableError
        is_wanted = stance == Stance.WANTED
        # A Query's fields must all hold, so "or" can be asked only within one of them.
        is_mixed = len({family(item.token) for item in items}) > 1
        if is_wanted and is_mixed:
            raise UnreadableError
        if times := [item for item in items if family(item.token) == TIME]:
            self._read_times(times, clause)
        for item in items:
            if item not in times:
                self._read_trait(item.token, clause)
        if is_wanted and len(items) < len(clause.items):
            for item in items:
                self._take(item.token)
        else:
            self._take(*clause.tokens)

    def _read_times(self, items: list[Item], clause: Clause) -> None:
        is_wanted = clause.stance == Stance.WANTED
        found = stretches(items, is_wanted)
        if Kind.BUSY in clause.signs and any(h.shape == "point" for s in found for h in s.hours):
            raise UnreadableError  # "I work at 9am" does not say until when.
        if clause.signs == [Kind.OFF] and clause.before and is_bound(items[0].token):
            raise UnreadableError  # "Free after 2" may be for classes, or from them.
        if not is_wanted:
            times = [_Times("busy", stretch.minutes) for stretch in found]
        elif len(found) > 1 and any(item.joiner == Kind.OR for item in items):
            times = [_Times("days", stretch.minutes) for stretch in found]
        else:
            times = list(map(_wanted, found))
        self.times += times
        self._latest_times = len(times)

    def _read_trait(self, token: Token, clause: Clause) -> None:
        sign = clause.before[-1].text if clause.before else ""
        fields: Fields | None
        if token.kind == Kind.WORD:
            is_topic = sign and not _OF_THE_STUDENT.search(sign)
            if _NO_TOPIC.search(self._words(clause.tokens[0], token)) or not is_topic:
                fields = None
            else:
                fields = {"unwanted": (token.text,)}
        else:
            fields = token.value.wanted if clause.stance == Stance.WANTED else token.value.unwanted
        if fields is None or any(
            self.fields.get(name, value) != value and not isinstance(value, tuple)
            for name, value in fields.items()
        ):
            is_alone = len(clause.items) == 1
            self._name(self._words(*clause.tokens) if is_alone else f"{sign} {token.text}".strip())
            return
        for name, value in fields.items():
            if isinstance(value, tuple):
                value = tuple(dict.fromkeys([*self.fields.get(name, ()), *value]))
            self.fields[name] = value

    def _not_applied(self, *tokens: Token) -> None:
        tokens = tuple(sorted(tokens, key=lambda token: token.start))
        self._name(self._words(*tokens))
        self._take(*tokens)

    def _name(self, words: str) -> None:
        self.fields["unapplied"] = (*self.fields.get("unapplied", ()), words)

    def _words(self, *tokens: Token) -> str:
        return self.text[tokens[0].start : tokens[-1].end]

    def _take(self, *tokens: Token) -> None:
        self._taken.update(range(tokens[0].start, tokens[-1].end))


def _wanted(stretch: Stretch) -> _Times:
    shapes = {hours.shape for hours in stretch.hours}
    if "deadline" in shapes or (shapes == {"bound"} and not stretch.days):
        # "Done by 3 on Fridays" limits Fridays, and leaves the other days open.
        whole_days = minutes_of([Span(tuple(stretch.days) or DAYS, 0, MINUTES_A_DAY)])
        return _Times("busy", whole_days & ~stretch.minutes)
    return _Times("days" if stretch.days else "hours", stretch.minutes)


def _is_condition(token: Token) -> bool:
    return token.kind in (Kind.DAYS, Kind.HOURS, Kind.TRAIT) and not token.is_weak


def _run(clause: Clause, later: list[Clause]) -> list[Token]:
    """What goes on from a clause with no break and no sign of its own, and so shares its doubt."""

    def goes_on(pair: tuple[Clause, Clause]) -> bool:
        return _touch(*pair) and {*pair[1].signs} <= {Kind.EXCEPT, Kind.ONLY}

    pairs = takewhile(goes_on, pairwise([clause, *later]))
    tokens = [token for _, each in pairs for token in each.tokens]
    # Words after the last condition may be the topic.
    while tokens and not _is_condition(tokens[-1]):
        tokens.pop()
    return tokens


def _is_plain_word(token: Token, clause: Clause) -> bool:
    is_among_times = family(token) == TIME and (len(clause.items) > 1 or clause.signs)
    return token.is_weak and not is_among_times


def _is_of_time(clause: Clause) -> bool:
    tokens = [item.token for item in clause.items]
    return bool(tokens) and all(
        family(token) == TIME and not _is_plain_word(token, clause) for token in tokens
    )


def _is_appointment(clause: Clause) -> bool:
    """It says when something ends, as "2-4" and "until 10" do."""
    return any(
        token.value.shape == "span" or re.match(r"(?i)until|'?til", token.text)
        for token in clause.tokens
        if token.kind == Kind.HOURS
    )


def _is_inexperience(clause: Clause) -> bool:
    """ "Never painted before" asks for painting."""
    is_never = any(sign.text.casefold().endswith("never") for sign in clause.before)
    return is_never and all(item.token.is_weak for item in clause.items)


def _touch(clause: Clause, following: Clause) -> bool:
    """Whether only fillers stand between them."""
    return following.lead == clause.tokens[-1]


def _is_qualified(clause: Clause, following: Clause) -> bool:
    """ "No math on Fridays" and "no Friday labs" rule out less than either half would.

    In "not taking hard classes", the negation may reach past the unknown word.
    """
    if _is_of_time(clause) and not clause.signs and _touch(clause, following):
        # "Fridays free after 1" does not ask for Fridays alone.
        is_on_them = bool(following.items) and following.items[0].token.kind == Kind.HOURS
        return is_on_them and following.signs[:1] == [Kind.OFF]
    if clause.stance == Stance.WANTED or following.signs or not _touch(clause, following):
        return False
    if not clause.items or clause.after:
        return False
    if _is_of_time(clause):
        return following.items[0].token.is_weak and family(following.items[0].token) == CHORE
    last = clause.items[-1].token
    if last.kind == Kind.WORD and _is_condition(following.items[0].token):
        return True
    is_when = _is_of_time(following) or family(following.items[0].token) == SEASON
    return is_when and (last.is_weak or family(last) in (SUBJECT, PLAN))


def _is_exception(clause: Clause, previous: Clause, follows_times: bool) -> bool:
    """To the clause before. After anything else that is wanted, "except" is a plain "not"."""
    if clause.signs[:1] == [Kind.EXCEPT]:
        return previous.stance != Stance.WANTED or (
            _is_of_time(clause) and (follows_times or _is_of_time(previous))
        )
    # "No mornings, but Tuesday is fine."
    is_after_but = clause.lead is not None and clause.lead.kind == Kind.BUT
    return (
        is_after_but
        and follows_times
        and previous.stance == Stance.AVOIDED
        and clause.stance == Stance.ALLOWED
        and any(item.token.kind == Kind.DAYS for item in clause.items)
    )
