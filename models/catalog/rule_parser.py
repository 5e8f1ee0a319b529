"""One clause of a catalog's prerequisites, as a Rule.

    clause  = list ["or" waiver]              "A and B, or consent of instructor"
    list    = phrase ("," phrase)*
    phrase  = operand (("and" | "or") operand)*
    operand = course | condition | "(" clause ")" | "two of" list

A clause is read whole or not at all. It is kept as written if any word is not understood, or if
its joins could as well be bracketed in another way.

"A or B and C" is read as (A or B) and C. These are kept as written: "at the level of A", "A or
higher", "A, B, or consent", "ART 1/2" and "concurrent enrollment in ART 1 and BIO 2".
"""

import math
import re
from dataclasses import dataclass, replace
from itertools import chain, pairwise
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
    conjuncts,
    rewritten,
    takes,
)

_WAIVER = re.compile(rf"(?i)^(?:[\w’']+ ){{0,4}}(?:{CONSENT}|equivalents?\b)")
_EQUIVALENT = re.compile(r"(?i)(?:the |its |their |an )?equivalents?")
# The kinds of condition that may stand beside a course.
_STATUS = re.compile(
    rf"(?i){CONSENT}|\b(?:standing|status|majors?|students?|admi(?:ssion|ttance)|restricted"
    r"|GPA|stamp|audition|enroll\w* in)\b"
)
_SCORE = re.compile(r"(?i)\b(?:score|exam|test)\b")
_OTHER_STUDY = re.compile(r"(?i)\w (?:courses?|knowledge|experience)\b|\bknowledge of\b")
# Words that reach over a join, back as in "A or the like is not needed", or on as in "not A or B".
_REACHES_BACK = re.compile(
    rf"(?i){ADVICE}|\b(?:is|are|will|would|may|can|should|if|unless|but|not|except|concurrent\w*)\b"
)
_REACHES_ON = re.compile(r"(?i)\b(?:no|without|than|such as|including|for|restricted)\b|:")
_NUMBERED_NAME = re.compile(r"\b[A-Z][A-Za-z]+ ?\d+(?:[A-Za-z]{1,2}\d{0,2})?\b(?!\.\d)")
_DEEPEST = 6  # Brackets within brackets.


class Parsed(NamedTuple):
    rule: Rule | None
    notes: tuple[str, ...] = ()  # Grades and asides, as written.
    is_loose: bool = False  # It mixes "and" with "or", and nothing brackets them.


type _Run = tuple[str, list[Token]]  # A join, and the words up to the next one.


class _UnclearError(Exception):
    pass


@dataclass
class _Operand:
    join: str  # To the one before: "and", "or", ", and", ", or", ",", "/" or "&".
    rule: Rule | None
    count: int = 0  # It opens a list, of which so many are needed.
    is_bare: bool = False  # A number, with the subject of the one before.


def parse(clause: str, codes: Codes, concurrent: bool = False) -> Parsed:
    mentions = list(codes.mentions(clause))
    if not mentions:
        return Parsed(_written(clause))
    parser = _Parser(clause)
    try:
        rule = parser.rule(tokenize(clause, mentions), depth=0)
    except _UnclearError:
        return Parsed(Written(clause, names_course=True))
    return Parsed(as_concurrent(rule) if concurrent else rule, tuple(parser.notes), parser.is_loose)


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


def _require(is_clear: object) -> None:
    if not is_clear:
        raise _UnclearError


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.notes: list[str] = []
        self.is_loose = False

    def rule(self, tokens: list[Token], depth: int, count: int = 0) -> Rule | None:
        _require(tokens and depth <= _DEEPEST)
        operands, waiver = self._operands(tokens, depth), None
        operands[0].count = count or operands[0].count  # As in "one of (A, B, C)".
        if operands[-1].join.endswith("or") and _is_like(operands[-1], _WAIVER):
            waiver = operands.pop().rule
        operands = _with_counts(_with_pairs(operands))
        if waiver and {each.join for each in operands[1:]} == {","}:
            # "A, B, or consent" may be one of the courses, or both.
            _require(sum(not _is_like(each, _STATUS) for each in operands) <= 1)
        rule = self._list(operands)
        # A reading that needs A, and also A or B, is not the one that was meant.
        needed = {part.key for part in conjuncts(rule) if isinstance(part, Take)}
        offered = [takes(part) for part in conjuncts(rule) if not isinstance(part, Take)]
        _require(needed.isdisjoint(take.key for take in chain(*offered)))
        if tokens[-1].kind == "concurrent_all":
            _require(not any(each.join.startswith(",") for each in operands))
            rule = as_concurrent(rule)
        return any_of([rule, waiver])

    def _operands(self, tokens: list[Token], depth: int) -> list[_Operand]:
        _require(all(token.kind != "concurrent_all" for token in tokens[:-1]))
        operands: list[_Operand] = []
        runs, is_concurrent = self._with_prose_joined(tokens), False
        for at, (join, own) in enumerate(runs):
            if not self._has_course(own):
                is_trailing = not any(self._has_course(later) for _, later in runs[at:])
                operands.append(_Operand(join, _condition(self._words(own), is_trailing)))
                continue
            operand, kinds = self._courses(join, own, depth), [token.kind for token in own]
            if "concurrent_before" in kinds or kinds[0] in ("passed", "grade"):
                is_concurrent = "concurrent_before" in kinds
            elif is_concurrent and join.endswith("and"):
                # In "concurrent enrollment in ART 1 and BIO 2", BIO 2 may have to be passed.
                _require(operands[-1].join == "," or _distance(operands[-1], operand) < math.inf)
            if "concurrent_last" in kinds and join.endswith("or"):
                _require(all(take.concurrent for take in takes(operands[-1].rule)))
            if is_concurrent or "concurrent_last" in kinds:
                operand.rule = as_concurrent(operand.rule)
            if at and runs[at - 1][1][0].kind == "both" and join == "and":
                operand.join = "&"
            operands.append(operand)
        return operands

    def _split(self, tokens: list[Token]) -> list[_Run]:
        """At each join that is outside brackets."""
        runs, depth = [("", list[Token]())], 0
        for token in tokens:
            depth += {"open": 1, "close": -1}.get(token.kind, 0)
            _require(depth >= 0)
            if token.kind == "join" and not depth:
                is_tight = " " not in self.text[token.start - 1 : token.end + 1]
                runs.append((_join(self._words([token]), is_tight), []))
            else:
                runs[-1][1].append(token)
        _require(not depth and all(own for _, own in runs))
        return runs

    def _with_prose_joined(self, tokens: list[Token]) -> list[_Run]:
        """After the last course, a condition runs on: "approval of the instructor and chair"."""
        runs = self._split(tokens)
        end = max((at for at, run in enumerate(runs) if self._has_course(run[1])), default=-1)
        found = runs[: end + 2]
        for join, own in runs[end + 2 :]:
            last_join, last = found[-1]
            is_cut = join.startswith(",") and (join != "," or last_join.endswith("or"))
            if is_cut or _EQUIVALENT.fullmatch(self._words(last)):
                found.append((join, own))
            else:
                _condition(self._words(last), is_trailing=True)
                found[-1] = last_join, tokens[tokens.index(last[0]) : tokens.index(own[-1]) + 1]
        return found

    def _has_course(self, tokens: list[Token]) -> bool:
        """A test's name may look like a code, as in "SAT MATH 2C score"."""
        named = [take for token in tokens if token.mention for take in token.mention.courses]
        if _SCORE.search(self._words(tokens)):
            return any(take.course is not None for take in named)
        return bool(named)

    def _courses(self, join: str, tokens: list[Token], depth: int) -> _Operand:
        """A course, a part in brackets, or "A (or B)"."""
        kinds = [token.kind for token in tokens]
        opens = kinds.index("open") if "open" in kinds else len(kinds)
        closes = len(kinds) - kinds[::-1].index("close") if "open" in kinds else len(kinds)
        outside, inside = tokens[:opens] + tokens[closes:], tokens[opens + 1 : closes - 1]
        named = [token.mention for token in outside if token.mention]
        _require(len(named) <= 1 and all(token.kind != "prose" for token in outside))
        count = 0
        for token in outside:
            if token.kind == "count":
                words = self._words([token]).lower().split()
                count = next((COUNTS[word] for word in words if word in COUNTS), 1)
            elif token.kind in ("grade", "aside"):
                self.notes.append(self._words(tokens))
        if not named:
            return _Operand(join, self.rule(inside, depth + 1, count))
        _require(not inside or self._words(inside[:1]).casefold() == "or")
        others = self.rule(inside[1:], depth + 1) if inside else None
        return _Operand(join, any_of([all_of(named[0].courses), others]), count, named[0].is_bare)

    def _list(self, operands: list[_Operand]) -> Rule | None:
        """In "A, B, or C, and D", the first series ends at C."""
        series: list[list[list[_Operand]]] = []
        for phrase in _groups(operands, ",", ", and", ", or"):
            is_open = series and series[-1][-1][0].join == "," and len(series[-1]) > 1
            if phrase[0].join == "," or is_open:
                series[-1].append(phrase)
            else:
                series.append([phrase])
        joins = {each[0][0].join for each in series[1:]}
        _require(len(joins) <= 1)
        return (any_of if joins == {", or"} else all_of)(map(self._series, series))

    def _series(self, phrases: list[list[_Operand]]) -> Rule | None:
        """Bare commas mean what the word that ends their series does, and otherwise "and"."""
        rules = [self._phrase(phrase) for phrase in phrases]
        listed = [phrase for phrase in phrases if not _is_like(phrase[0], _STATUS)]
        joins = {each.join for each in [*chain(*phrases)][1:]}
        if ", or" in joins:
            _require(listed == phrases and joins <= {",", "or", ", or"})
            return any_of(rules)
        for one, other in pairwise(listed):
            if len(one) == 1 and [each.join for each in other[:2]] == [",", "or"]:
                # "A, B or C" may be a choice of three, or A and then a choice.
                is_new_subject = _distance(one[0], other[0]) == math.inf
                _require(is_new_subject and (", and" in joins or len(other) > 2))
        return all_of(rules)

    def _phrase(self, operands: list[_Operand]) -> Rule | None:
        """Registrars' "or" binds tighter than "and", where the codes say nothing against it."""
        choices = _groups(operands, "and")
        if 1 < len(choices) < len(operands):
            self.is_loose = True
            # A condition among courses may stand in for more than the one beside it.
            _require(all(len({not takes(each.rule) for each in own}) == 1 for own in choices))
            has_several = sum(len(own) > 1 for own in choices) > 1
            _require(all(_are_apart(left, right, has_several) for left, right in pairwise(choices)))
        return all_of(any_of(each.rule for each in group) for group in choices)

    def _words(self, tokens: list[Token]) -> str:
        return self.text[tokens[0].start : tokens[-1].end]


def _condition(words: str, is_trailing: bool) -> Written:
    """Any other prose may be half a phrase, whose "or" or "and" joins no requirements."""
    is_known = _WAIVER.match(words) or _SCORE.search(words) or _STATUS.search(words)
    _require(is_known or (is_trailing and _OTHER_STUDY.search(words)))
    _require(not _REACHES_BACK.search(words) and (is_trailing or not _REACHES_ON.search(words)))
    _require(not _written(words).names_course)
    return Written(words)


def _with_pairs(operands: list[_Operand]) -> list[_Operand]:
    """With A&B, A/B and "A or equivalent" each as one operand."""
    found: list[_Operand] = []
    for operand in operands:
        is_equivalent = operand.join.endswith("or") and _is_like(operand, _EQUIVALENT, whole=True)
        if operand.join not in ("/", "&") and not is_equivalent:
            found.append(operand)
            continue
        if operand.join == "/":  # ART 1/2 may be a lecture and its lab, or either of two courses.
            is_cross_listed = _distance(found[-1], operand) == math.inf
            one, other = takes(found[-1].rule), takes(operand.rule)
            _require(one and other and (is_cross_listed or one == other))
        _require((found[-1].join, operand.join) != (",", ", or"))
        pair = (all_of if operand.join == "&" else any_of)([found[-1].rule, operand.rule])
        found[-1] = replace(found[-1], rule=pair)
    return found


def _with_counts(operands: list[_Operand]) -> list[_Operand]:
    """With each list after "one of" or "two of" as one operand, and likewise "ART 1, 2, or 5"."""
    found, rest = list[_Operand](), operands
    while rest:
        first, size = rest[0], _list_size(rest)
        listed, rest = rest[:size], rest[size:]
        if first.count:
            _require(size > first.count and all(takes(each.rule) for each in listed))
            if rest and takes(rest[0].rule) and not rest[0].count:
                # In "one of A, B, and C", C may be in the list or after it.
                is_closed = listed[-1].join != "," and rest[0].join != ","
                _require(is_closed and (first.count == 1 or rest[0].join.endswith("and")))
        elif not _is_choice(listed, rest):
            listed, rest = [first], listed[1:] + rest
        found.append(replace(first, rule=at_least(first.count or 1, (e.rule for e in listed))))
    return found


def _list_size(operands: list[_Operand]) -> int:
    """Of the list that the first one opens: up to the word that ends it, or the last of several."""
    for size, (last, each) in enumerate(pairwise(operands), 1):
        has_ended = size > 1 and last.join != ","
        if has_ended and (each.join != last.join or each.join.endswith("and")):
            return size
        is_another = each.join.endswith("and") and operands[0].count < 2
        if is_another or each.count or _is_like(each, _STATUS):
            return size
    return len(operands)


def _is_choice(listed: list[_Operand], rest: list[_Operand]) -> bool:
    """Whether a list in one subject is a choice, though no "one of" opens it."""
    opening, joins = listed[0].join, "".join(each.join for each in listed[1:])
    if not opening and not rest and re.fullmatch(",+or", joins):  # It is the whole clause.
        *commas, last = (_distance(*pair) for pair in pairwise(listed))
        return max(commas) < math.inf and not last <= 1 < commas[-1]
    is_set_off = opening != "," and all(e.join.endswith("and") and not e.is_bare for e in rest[:1])
    is_bare = all(each.is_bare == bool(at) for at, each in enumerate(listed))
    return is_set_off and is_bare and bool(re.fullmatch(",+, ?or", joins))


def _is_like(operand: _Operand, words: re.Pattern[str], whole: bool = False) -> bool:
    match = words.fullmatch if whole else words.search
    return isinstance(operand.rule, Written) and bool(match(operand.rule.text))


def _distance(left: _Operand, right: _Operand) -> float:
    """Between the numbers of the courses on the two sides of a join, if they share a subject."""
    beside = takes(left.rule)[-1:] + takes(right.rule)[:1]
    codes = [code for take in beside if (code := re.match(r"(\D*)(\d{1,9})", take.code))]
    if len(codes) < 2 or codes[0][1] != codes[1][1]:
        return math.inf
    return abs(int(codes[0][2]) - int(codes[1][2]))


def _are_apart(left: list[_Operand], right: list[_Operand], has_several: bool) -> bool:
    """Whether the "and" between two choices is unlikely to pair just the courses beside it."""
    across = _distance(left[-1], right[0])
    within = [_distance(*pair) for pair in (left[-2:], right[:2]) if len(pair) == 2]
    is_pair = across <= 1 or right[0].is_bare
    return not within or (not is_pair and (has_several or across >= within[0]))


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


def _groups(operands: list[_Operand], *joins: str) -> list[list[_Operand]]:
    cuts = [at for at, each in enumerate(operands) if at and each.join in joins]
    return [operands[start:end] for start, end in pairwise([0, *cuts, len(operands)])]
