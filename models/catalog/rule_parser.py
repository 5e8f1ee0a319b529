"""One clause of a catalog's prerequisites, as a Rule.

    clause  = list ["or" waiver]              "A and B, or consent of instructor"
    list    = operand (join operand)*
    operand = course | prose | "(" list ")" | "two of" list

"or" binds tighter than "and", as registrars write them, and either is weaker after a comma. A
course counts only if every word beside it is understood. Otherwise the words are kept as written.
"""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from models.catalog.mentions import Codes
from models.catalog.rule_tokens import ADVICE, CONSENT, COUNTS, Token, tokenize
from models.catalog.rules import (
    Rule,
    Take,
    Written,
    all_of,
    any_of,
    at_least,
    rewritten,
    takes,
)

_WAIVER = re.compile(rf"(?i)^(?:[\w’']+ ){{0,4}}(?:{CONSENT}|equivalents?\b)")
_EQUIVALENT = re.compile(r"(?i)(?:the |its |their |an )?equivalents?")
_STATUS = re.compile(rf"(?i)\b(?:standing|majors?|students?|only|admission)\b|{CONSENT}")
_NUMBERED_NAME = re.compile(r"\b[A-Z][A-Za-z]+ ?\d+[A-Za-z]{0,2}\b(?!\.\d)")
_SCORE = re.compile(r"(?i)\b(?:score|exam)\b")
# Whatever follows these may be in their scope: "not A or B", "restricted to CS25, CS26".
_TAKES_THE_REST = re.compile(
    r"(?i)\b(?:no|not|except|excluding|without|than|such as|e\.g|i\.e|including|level of"
    r"|restricted|limited|open to|codes?)\b|:"
)
# These may change the sense of what came before them: "A or the like is not needed".
_QUALIFIES = re.compile(
    rf"(?i){ADVICE}|(?<!that )(?<!which )\b(?:is|are|will|would|may|can|should)\b"
    r"|\b(?:if|unless|but|not (?:required|necessary|needed))\b"
)
_DEEPEST = 6  # Brackets within brackets.


class Parsed(NamedTuple):
    rule: Rule | None
    notes: tuple[str, ...] = ()  # Grades and asides, as written.
    is_loose: bool = False  # It mixes "and" with "or", and nothing brackets them.


class _UnclearError(Exception):
    pass


@dataclass
class _Operand:
    join: str  # To the one before: "and", "or", ", and", ", or", ",", "/" or "&".
    start: int
    end: int
    rule: Rule | None = None  # None for prose.
    count: int = 0  # It opens a list, of which so many are needed.
    subject: str = ""
    is_bare: bool = False


def parse(clause: str, codes: Codes, concurrent: bool = False) -> Parsed:
    mentions = list(codes.mentions(clause))
    if not mentions:
        return Parsed(_written(clause))
    parser = _Parser(clause, concurrent)
    try:
        rule = parser.rule(tokenize(clause, mentions), depth=0)
    except _UnclearError:
        return Parsed(Written(clause, names_course=True))
    return Parsed(rule, tuple(parser.notes), parser.is_loose)


def is_waiver(rule: Rule) -> bool:
    """Whether it only offers consent, or an equivalent, in place of what is asked for."""
    is_short = isinstance(rule, Written) and not re.search(r"\b(?:or|and)\b", rule.text)
    return isinstance(rule, Written) and is_short and bool(_WAIVER.match(rule.text))


def as_concurrent(rule: Rule | None, among: set[str] | None = None) -> Rule | None:
    """`among` limits it to the courses with those codes."""

    def change(leaf: Take | Written) -> Rule:
        if isinstance(leaf, Take) and (among is None or leaf.code in among):
            return replace(leaf, concurrent=True)
        return leaf

    return rewritten(rule, change)


class _Parser:
    def __init__(self, text: str, concurrent: bool) -> None:
        self.text, self.concurrent = text, concurrent
        self.notes: list[str] = []
        self.is_loose = False

    def rule(self, tokens: list[Token], depth: int) -> Rule | None:
        if not tokens or depth > _DEEPEST:
            raise _UnclearError
        operands, waiver = self._operands(tokens, depth), None
        last = operands[-1]
        if not last.rule and last.join.endswith("or") and _WAIVER.match(self._words(last)):
            waiver = self._rule_of(operands.pop())
        operands = self._with_counts(operands)
        listed = [each for each in operands if not self._is_status(each)]
        if waiver and {each.join for each in operands[1:]} == {","} and len(listed) > 1:
            raise _UnclearError  # "A, B, or consent" may be one of the courses, or both.
        self.is_loose |= bool(waiver) and operands[-1].join == ","
        rule = self._combined(self._with_commas_read(operands))
        if tokens[-1].kind == "concurrent_all":
            rule = as_concurrent(rule)
        return any_of([rule, waiver])

    def _operands(self, tokens: list[Token], depth: int) -> list[_Operand]:
        operands: list[_Operand] = []
        for join, own in self._split(tokens):
            if not own:
                raise _UnclearError
            operand = self._operand(join, own, depth)
            words = self._words(operand)
            if (not operand.rule and _TAKES_THE_REST.search(words)) or self._hides_course(
                operand, own
            ):
                rest = [token for token in tokens if token.start >= operand.start]
                return [*operands, self._rest(operand, own, rest)]
            if not operand.rule and _QUALIFIES.search(words):
                raise _UnclearError
            last = operands[-1] if operands else None
            if last and self._is_one_phrase(last, operand):
                last.end = operand.end  # "junior or senior standing" is one condition.
            else:
                operands.append(operand)
        return operands

    def _is_one_phrase(self, last: _Operand, operand: _Operand) -> bool:
        if last.rule or operand.rule or _EQUIVALENT.fullmatch(self._words(last)):
            return False
        return not (operand.join == ", or" and _WAIVER.match(self._words(operand)))

    def _split(self, tokens: list[Token]) -> list[tuple[str, list[Token]]]:
        """At each join that is outside brackets."""
        runs, depth = [("", list[Token]())], 0
        for token in tokens:
            depth += {"open": 1, "close": -1}.get(token.kind, 0)
            if token.kind == "join" and not depth:
                is_tight = self.text[token.start - 1 : token.end + 1].count(" ") == 0
                runs.append((_join(self._words(token), is_tight), []))
            elif depth < 0:
                raise _UnclearError
            else:
                runs[-1][1].append(token)
        if depth:
            raise _UnclearError
        return runs

    def _operand(self, join: str, tokens: list[Token], depth: int) -> _Operand:
        operand = _Operand(join, tokens[0].start, tokens[-1].end)
        kinds = [token.kind for token in tokens]
        opens = kinds.index("open") if "open" in kinds else len(kinds)
        closes = len(kinds) - kinds[::-1].index("close") if "open" in kinds else len(kinds)
        outside, inside = tokens[:opens] + tokens[closes:], tokens[opens + 1 : closes - 1]
        named = [token.mention for token in outside if token.mention]
        if "prose" in (token.kind for token in outside) or len(named) > 1:
            return operand
        is_alternative = bool(inside) and self._words(inside[0]).casefold() == "or"  # A (or B)
        if named and inside and not is_alternative:
            return operand
        if not named and not any(token.mention for token in inside):
            return operand
        for token in outside:
            words = self._words(token)
            self.concurrent |= token.kind == "concurrent_before"
            if token.kind == "count":
                operand.count = next((COUNTS[w] for w in words.lower().split() if w in COUNTS), 1)
            elif token.kind in ("grade", "aside"):
                self.notes.append(self._words(operand))
        if named:
            operand.subject, operand.is_bare = named[0].subject, named[0].is_bare
            others = self.rule(inside[1:], depth + 1) if inside else None
            operand.rule = any_of([all_of(named[0].courses), others])
        elif operand.count:  # One of (A, B, C)
            listed = self._operands(inside, depth + 1)
            listed[0].count, operand.count = operand.count, 0
            operand.rule = self._combined(self._with_counts(listed))
        else:
            operand.rule = self.rule(inside, depth + 1)
        if self.concurrent or "concurrent_last" in kinds:
            operand.rule = as_concurrent(operand.rule)
        return operand

    def _hides_course(self, operand: _Operand, tokens: list[Token]) -> bool:
        """Whether its prose names a course. "SAT MATH 2C score" only seems to."""
        named = [take for token in tokens if token.mention for take in token.mention.courses]
        if _SCORE.search(self._words(operand)):
            named = [take for take in named if take.course is not None]
        return not operand.rule and bool(named)

    def _rest(self, first: _Operand, own: list[Token], rest: list[Token]) -> _Operand:
        """All from here on as written, provided that it cannot reach back."""
        written = replace(first, end=rest[-1].end)
        if own[0].mention or _QUALIFIES.search(self._words(written)):
            raise _UnclearError
        words = self._words(written)
        names_course = any(token.mention for token in rest)
        return replace(written, rule=Written(words, True) if names_course else _written(words))

    def _with_counts(self, operands: list[_Operand]) -> list[_Operand]:
        """Each list after "one of" or "two of" as a single operand, and likewise A/B and A&B."""
        found: list[_Operand] = []
        for operand in operands:
            if operand.join not in ("/", "&"):
                found.append(operand)
                continue
            one, other = (takes(each.rule) for each in (found[-1], operand))
            # 1C/1CX may be a lecture and its lab, or a course and its honours version.
            if not (one and other) or (one != other and other[0].code.startswith(one[0].code)):
                raise _UnclearError
            pair = (any_of if operand.join == "/" else all_of)([found[-1].rule, operand.rule])
            found[-1] = replace(found[-1], rule=pair)
        for at in reversed([at for at, each in enumerate(found) if each.count]):
            end, has_or = at + 1, False
            while end < len(found) and self._continues_list(found, at, end, has_or):
                has_or |= found[end].join.endswith("or")
                end += 1
            if end - at <= found[at].count:
                raise _UnclearError
            rule = at_least(found[at].count, map(self._rule_of, found[at:end]))
            found[at:end] = [_Operand(found[at].join, found[at].start, found[end - 1].end, rule)]
        return found

    def _continues_list(self, operands: list[_Operand], first: int, at: int, has_or: bool) -> bool:
        join = operands[at].join
        if join.endswith("or"):
            return True
        if has_or or not operands[at].subject:
            return False
        if join != "," and at > first + 1 and operands[first].count == 1:
            raise _UnclearError  # In "one of A, B, and C", C may be in the list or after it.
        return join == "," or at > first + 1

    def _with_commas_read(self, operands: list[_Operand]) -> list[_Operand]:
        """A bare comma means what the word that ends its list does."""
        joins = [each.join for each in operands]
        for at in [at for at, join in enumerate(joins) if join == ","]:
            end = next((k for k in range(at, len(joins)) if joins[k] != ","), None)
            is_or = end is not None and joins[end] == ", or"
            if end is not None and joins[end] == "or":
                self.is_loose = True
                is_or = _is_one_list(operands, joins, at, end)
            if any(map(self._is_status, operands[at - 1 : at + 1])):
                is_or = False
            operands[at].join = "or" if is_or else ", and"
            if is_or and end is not None:
                operands[end].join = "or"
        for operand in operands[:-1]:
            if operand.join == ", or" and _EQUIVALENT.fullmatch(self._words(operand)):
                operand.join = "or"
        return operands

    def _combined(self, operands: list[_Operand]) -> Rule | None:
        """Split at the weakest join, and so on down."""
        if len(operands) == 1:
            return self._rule_of(operands[0])
        joins = [each.join for each in operands[1:]]
        if weak := [join for join in joins if join.startswith(",")]:
            self.is_loose |= len(set(weak)) > 1
            last = max(at for at, each in enumerate(operands) if at and each.join == weak[-1])
            halves = [self._combined(operands[:last]), self._combined(operands[last:])]
            return any_of(halves) if weak[-1] == ", or" else all_of(halves)
        self.is_loose |= len({each.join for each in operands[1:] if takes(each.rule)}) > 1
        if "and" not in joins or ("or" in joins and _are_sequences(_groups(operands, "or"))):
            return any_of(map(self._combined, _groups(operands, "or")))
        return all_of(map(self._combined, _groups(operands, "and")))

    def _is_status(self, operand: _Operand) -> bool:
        """Who one must be, which a comma adds to the courses and does not offer in their place."""
        return not operand.rule and bool(_STATUS.search(self._words(operand)))

    def _rule_of(self, operand: _Operand) -> Rule:
        return operand.rule or _written(self._words(operand))

    def _words(self, span: Token | _Operand) -> str:
        return self.text[span.start : span.end]


def _written(prose: str) -> Written:
    """It may name a course by a subject that the data spells otherwise: "Earth Sciences 12a"."""
    is_of_students = _SCORE.search(prose) or re.search(
        r"(?i)major|student|restricted|program|year", prose
    )
    return Written(prose, bool(_NUMBERED_NAME.search(prose)) and not is_of_students)


def _join(words: str, is_tight: bool) -> str:
    if words in ",/" or (words == "&" and is_tight):
        return words
    return (", " if words[0] == "," else "") + ("or" if words.lower().endswith("or") else "and")


def _groups(operands: list[_Operand], join: str) -> list[list[_Operand]]:
    cuts = [0, *(at for at, each in enumerate(operands) if at and each.join == join), len(operands)]
    return [operands[start:end] for start, end in pairwise(cuts)]


def _is_one_list(operands: list[_Operand], joins: list[str], comma: int, end: int) -> bool:
    """Whether "A, B or C" is three alternatives, and not A and then a choice."""
    following = next((join for join in joins[end:] if join != "or"), "")
    if "or" in joins[comma - 1 : comma] or following.startswith(","):
        return False
    first, second, third = (operands[at].subject for at in (comma - 1, end - 1, end))
    return first == second or second != third


def _are_sequences(groups: list[list[_Operand]]) -> bool:
    """As in "CAT 2 and 3 or DOC 2A-B", where "and" binds the tighter."""
    named = [[take for each in group for take in takes(each.rule)] for group in groups]
    if any(len(own) < 2 for own in named):
        return False
    subjects = [{each.subject for each in group} for group in groups]
    is_abridged = all(each.is_bare == bool(at) for g in groups for at, each in enumerate(g))
    is_each_its_own = len(set().union(*subjects)) == len(groups)
    if all(len(own) == 1 for own in subjects) and (is_abridged or is_each_its_own):
        return True
    # "1A and 2A or 1B and 2B" offers two pairs, but where the first pair begins is not said.
    numbers = [[re.findall(r"\d+", take.code) for take in own] for own in named]
    if any(one[-2:] == other[:2] for one, other in pairwise(numbers)):
        raise _UnclearError
    return False
