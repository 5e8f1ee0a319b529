"""What a catalog's entry says must come before a course, go with it, or not be taken as well.

Each clause is a rule, a bar or a note. Whatever is not understood is kept as it was written.

A clause ends at a semicolon or a full stop, so an abbreviation such as "B.Sc.N." splits one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from models.catalog.mentions import Codes
from models.catalog.rule_parser import as_concurrent, is_waiver, parse
from models.catalog.rule_tokens import ADVICE, CONSENT
from models.catalog.rules import (
    Rule,
    Take,
    Written,
    all_of,
    any_of,
    conjuncts,
    leaves,
    rewritten,
    takes,
)

# The kinds of passage. A remark is any other sentence of a description.
NEEDED, COREQUISITE, BARRED = "needed", "corequisite", "barred"
RESTATED, ADVISED, REMARK = "restated", "advised", "remark"
_LABELS = {
    COREQUISITE: r"(?:pre\W{0,3}(?:req\w*\W{1,2})?(?:or |and/or )?)?co-?req\w*(?:\(s\))?"
    r"(?:\W{1,2}(?:or )?pre-?req\w*)?",
    NEEDED: r"(?:course )?pre-?req\w*(?:\(s\))?|^(?:requisites?|requirements?|required)",
    BARRED: r"anti-?req\w*(?:\(s\))?|exclusions?",
    ADVISED: rf"(?:strongly )?{ADVICE}\w*(?: \w+){{0,3}}",
}
_LABEL = re.compile(
    r"(?i)\b(?:" + "|".join(f"(?P<{kind}>{words})" for kind, words in _LABELS.items()) + r") ?:\s*"
)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!\bU\.S)(?<!\b[Mm]in)\.\)?(?:\s+|$)|\n")
_SEMICOLON = re.compile(r";\s*(?![^()]*\))")
_NOTHING = re.compile(r"(?i)(?:none|n/?a|no pre-?req\w*)(?: required)?\W*")
_BARS = re.compile(
    r"(?i)\b(?:not|cannot)(?: \w+){0,5}? credit\b|\b(?:no|duplicate) credit\b"
    r"|\bcredit (?:\w+ ){0,2}(?:not|cannot)\b"
    r"|\bcredit (?:\w+ ){0,2}(?:for )?(?:only one|one of)\b"
    r"|\b(?:may not|cannot|not to) (?:also )?(?:be taken|take|enroll?)\b|\bnot open to\b"
    r"|\bmutually exclusive\b"
)
_AFTER = re.compile(r"(?i)\b(?:after|if|who|with(?= credit))\b")
_UNTIL = re.compile(r"(?i)\b(?:unless|until|without|before|have not)\b")  # It is really a need.
# A bar that holds only sometimes.
_CONDITIONAL = re.compile(
    r"(?i)\b(?:same|topics?|(?:sub)?titles?|units?|times|except"
    r"|majors?|concentrat\w+|grade|toward|any|prior to|however|but|more than)\b"
)
_GOES_WITH = re.compile(r"(?i)\bconcurrent|\bco-?req")
_MAY_GO_WITH = re.compile(r"(?i)\b(?:may|can) be taken concurrently\b(?!.*\bafter\b)")
_WHO_MAY = re.compile(rf"(?i){CONSENT}|\b(?:restricted|standing|open (?:only )?to|space permits)\b")
_REPEATED = re.compile(r"(?i)\b(?:repeat\w*|times)\b")
_FORMERLY = re.compile(
    r"(?i)\(?(?:(?:this )?course |\w+ \d\w* )?(?:is |was |has been )?"
    r"(?:renumbered from|formerly|previously)(?: (?:numbered|known|listed|offered))?(?: as)? "
)
_LONGEST_REMARK = 30  # In words. A longer sentence is mostly about the subject.
LONGEST_CLAUSE = 1000  # In characters. A longer one is not parsed.


class Entry(NamedTuple):
    """A course's texts."""

    prerequisites: str = ""
    corequisites: str = ""
    antirequisites: str = ""
    description: str = ""


@dataclass
class Requisites:
    rule: Rule | None = None
    notes: list[str] = field(default_factory=list)  # Advice, grades and the like, as written.
    is_loose: bool = False  # Its "and" and "or" could be bracketed in another way.
    # A course, and one after which it gives no credit.
    bars: list[tuple[int, int]] = field(default_factory=list)

    @property
    def has_prerequisites(self) -> bool:
        """Whether it names a course that comes first, in words that were parsed or not."""
        return any(
            not leaf.concurrent if isinstance(leaf, Take) else leaf.names_course
            for leaf in leaves(self.rule)
        )


def read_requisites(course: int, entry: Entry, codes: Codes) -> Requisites:
    reader = _Reader(course, codes)
    for kind, sentence in _passages(entry):
        reader.read(kind, sentence)
    return reader.finished()


def conditions(requisites: Requisites, entry: Entry) -> str:
    """What its prerequisites ask of everyone besides courses, such as a standing."""
    # "A and junior standing, or consent" asks for the standing.
    rule = rewritten(requisites.rule, lambda leaf: None if is_waiver(leaf) else leaf)
    written = [part.text for part in conjuncts(rule) if isinstance(part, Written)]
    return "; ".join(text for text in written if text in entry.prerequisites)


def former_code(description: str, codes: Codes) -> Take | None:
    """That of "Renumbered from ART 10" or "Formerly ART 10"."""
    for sentence in _SENTENCE_END.split(description):
        if opening := _FORMERLY.match(sentence):
            rest = sentence[opening.end() :]
            named = list(codes.mentions(rest))
            if len(named) == 1 and not named[0].start and len(named[0].courses) == 1:
                return named[0].courses[0]
    return None


def _passages(entry: Entry) -> Iterator[tuple[str, str]]:
    """Each sentence, or each labelled part of one, with its kind."""
    texts = [(NEEDED, entry.prerequisites), (COREQUISITE, entry.corequisites)]
    for default, text in [*texts, (BARRED, entry.antirequisites), (REMARK, entry.description)]:
        for sentence in _SENTENCE_END.split(text):
            kind, start = default, 0
            for label in [*_LABEL.finditer(sentence), None]:
                part = sentence[start : label and label.start()].strip(" ,;")
                part = re.sub(r"(?i)[,;]? and$", "", part)
                if kind == REMARK and ")" not in part:  # The sentence's end took it.
                    part = part.removeprefix("(")
                # A description often holds the statement that the prerequisites were taken from.
                is_restated = default == REMARK and kind == NEEDED
                is_repeat = is_restated and part in entry.prerequisites
                if part and not is_repeat and not _NOTHING.fullmatch(part):
                    yield RESTATED if is_restated else kind, part
                if label:
                    kind, start = str(label.lastgroup), label.end()
                    if kind == ADVISED:
                        if sentence[label.end() :].strip():
                            yield ADVISED, sentence[label.start() :]
                        break


class _Reader:
    def __init__(self, course: int, codes: Codes) -> None:
        self.course, self.codes = course, codes
        self.found = Requisites()
        self._may_be_concurrent: set[str] = set()

    def read(self, kind: str, sentence: str) -> None:
        # A description may put the same prerequisites in other words, or give older ones.
        if kind == ADVISED or (kind == RESTATED and takes(self.found.rule)):
            self.found.notes.append(sentence)
        elif len(sentence) > LONGEST_CLAUSE and kind in (BARRED, REMARK):
            self.found.notes += [sentence] if kind == BARRED else []
        elif kind == BARRED:
            for clause in _SEMICOLON.split(sentence):
                self._bar(clause, is_listed=True)
        elif kind == REMARK:
            for clause in _SEMICOLON.split(sentence):
                self._remark(clause)
        else:
            self._need(sentence, concurrent=kind == COREQUISITE)

    def finished(self) -> Requisites:
        found = self.found
        # An entry that is shared by a sequence, or by cross-listings, may name the course itself.
        rule = rewritten(found.rule, lambda leaf: None if self._is_own(leaf) else leaf)
        found.rule = as_concurrent(rule, self._may_be_concurrent)
        needed = {take.course for take in takes(found.rule)}
        found.bars = [pair for pair in dict.fromkeys(found.bars) if needed.isdisjoint(pair)]
        found.notes = list(dict.fromkeys(found.notes))
        return found

    def _need(self, sentence: str, concurrent: bool) -> None:
        if len(sentence) > LONGEST_CLAUSE:
            self.found.rule = all_of([self.found.rule, Written(sentence, names_course=True)])
            return
        joins, rules = list[str](), list[Rule | None]()
        for clause in _SEMICOLON.split(sentence):
            join = re.match(r"(?i)(?:(or)|and)\b,? *", clause)
            if rule := self._clause(clause[join.end() if join else 0 :], concurrent):
                joins.append("or" if join and join[1] else "and" if join else ";")
                rules.append(rule)
        if not rules:
            return
        rule = _between_semicolons(joins[1:], rules)
        rule = rule or Written(sentence, names_course=bool(self._named(sentence)))
        self.found.rule = (any_of if joins[0] == "or" else all_of)([self.found.rule, rule])

    def _clause(self, clause: str, concurrent: bool) -> Rule | None:
        """None if it asks for nothing."""
        if not clause or _NOTHING.fullmatch(clause):
            return None
        named = self._named(clause)
        if (bar := _BARS.search(clause)) and (named or "credit" in bar[0]):
            return self._rule_beside_bar(clause, bar.start(), concurrent)
        parsed = parse(clause, self.codes, concurrent)
        if not takes(parsed.rule) and _is_only_advice(clause):
            self.found.notes.append(clause)
            return None
        if _MAY_GO_WITH.search(clause) and self._relaxes(clause, parsed.rule):
            return None
        self.found.notes += parsed.notes
        self.found.is_loose |= parsed.is_loose
        self._may_be_concurrent |= {
            take.code
            for take in takes(parsed.rule)
            if take.concurrent and _MAY_GO_WITH.search(clause)
        }
        return parsed.rule

    def _rule_beside_bar(self, clause: str, bar: int, concurrent: bool) -> Rule | None:
        """As in "A, cannot be taken with B". What may be a need is never passed off as a note."""
        head = clause[:bar].rpartition(",")[0]
        rule = parse(head, self.codes, concurrent).rule if head else None
        if rule and all(isinstance(leaf, Take) for leaf in leaves(rule)):
            self._bar(clause[len(head) + 1 :].strip())
            return rule
        others = [take for take in self._named(clause[:bar]) if take.course != self.course]
        if (others and not _AFTER.search(clause[:bar])) or _UNTIL.search(clause):
            return Written(clause, names_course=True)
        self._bar(clause)
        return None

    def _relaxes(self, clause: str, rule: Rule | None) -> bool:
        """Whether "A may be taken concurrently" is about courses that were asked for before."""
        named = takes(rule)
        if _MAY_GO_WITH.fullmatch(clause) and len(conjuncts(self.found.rule)) == 1:
            named = takes(as_concurrent(self.found.rule))
        asked = {take.code for take in takes(self.found.rule)}
        if not named or not all(take.concurrent and take.code in asked for take in named):
            return False
        self._may_be_concurrent |= {take.code for take in named}
        return True

    def _remark(self, clause: str) -> None:
        """A description is about much else, so only what it plainly requires is a rule."""
        cues = (_BARS.search(clause), _GOES_WITH.search(clause), re.search(ADVICE, clause))
        if not any(cues) or not self._named(clause):
            is_brief = len(clause.split()) <= _LONGEST_REMARK and not _REPEATED.search(clause)
            self.found.notes += [clause] if is_brief and _WHO_MAY.search(clause) else []
        elif cues[0]:
            self._bar(clause)
        else:
            rule = parse(clause, self.codes).rule
            if _MAY_GO_WITH.search(clause):
                self.found.notes += [] if self._relaxes(clause, rule) else [clause]
            elif any(take.concurrent for take in takes(rule)):
                self._need(clause, concurrent=False)
            else:
                self.found.notes.append(clause)

    def _bar(self, clause: str, is_listed: bool = False) -> None:
        """`is_listed` is for a bare list, as under "Antirequisites"."""
        is_conditional = _CONDITIONAL.search(clause) or _UNTIL.search(clause)
        pairs = [] if is_conditional else self._pairs(clause, is_listed)
        self.found.bars += pairs
        is_whole = pairs and all(take.course is not None for take in self._named(clause))
        self.found.notes += (
            []
            if is_whole
            else [f"Not with: {clause}" if is_listed and not _BARS.search(clause) else clause]
        )

    def _pairs(self, clause: str, is_listed: bool) -> list[tuple[int, int]]:
        own, after, bar = self.course, _AFTER.search(clause), _BARS.search(clause)
        named = self._named(clause)
        others = [take.course for take in named if take.course not in (None, own)]
        others = [course for course in others if course is not None]
        has_own = any(take.course == own for take in named) or "this course" in clause
        if not (after and bar):
            is_joint = re.search(r"(?i)\b(?:both|and)\b|&", clause) and len(named) > 1
            if is_joint and not has_own and not (is_listed and "both" not in clause):
                return []  # It is of two other courses, or of the two together.
            return [pair for other in others for pair in ((own, other), (other, own))]
        # "No credit for A after B", or "Those who have B get no credit for A".
        later = (
            clause[bar.start() : after.start()]
            if bar.start() < after.start()
            else clause[bar.start() :]
        )
        barred = [take.course for take in self._named(later)]
        if barred and own not in barred:
            return [(other, own) for other in others if other in barred and has_own]
        if re.search(r"(?i)\bboth\b|\d\w* and\b", clause.replace(later, "")):
            return []
        return [(own, other) for other in others if other not in barred]

    def _named(self, text: str) -> list[Take]:
        return [take for each in self.codes.mentions(text) for take in each.courses]

    def _is_own(self, leaf: Take | Written) -> bool:
        return isinstance(leaf, Take) and leaf.course == self.course


def _is_only_advice(clause: str) -> bool:
    """In "A, B recommended", the advice may stand beside a need."""
    advice = re.search(ADVICE, clause, re.IGNORECASE)
    if not advice or re.search(r"(?i)(?<!not )\brequired|\bmust\b", clause):
        return False
    before = clause[: advice.start()]
    return not re.search(r",|\band\b", before) or bool(re.search(r"\bare (?:\w+ )?$", before))


def _between_semicolons(joins: list[str], rules: list[Rule | None]) -> Rule | None:
    """None if it is unclear. Each join is "and", "or" or a bare semicolon."""
    if any(map(_is_unread_list, rules[:-1])):
        return None
    if "or" not in joins:
        return all_of(rules)
    if joins[-1] == "or" and not takes(rules[-1]):  # "A; B; or consent"
        before = _between_semicolons(joins[:-1], rules[:-1])
        return before and any_of([before, rules[-1]])
    is_list = joins[-1] == "or" and all(isinstance(rule, Take) for rule in rules)
    return any_of(rules) if set(joins) == {"or"} or (is_list and "and" not in joins) else None


def _is_unread_list(rule: Rule | None) -> bool:
    """As in "one of: A; B; C", whose other clauses must not be read by themselves."""
    opening = r"(?i):|\b(?:either|following|(?:one|two|three|any) (?:of|from))\b"
    return any(
        isinstance(leaf, Written) and leaf.names_course and re.search(opening, leaf.text)
        for leaf in leaves(rule)
    )
