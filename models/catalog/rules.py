"""What a course needs, as a tree of courses and of words that only a person can judge."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Take:
    course: int | None  # Its position. None if the data has no such course.
    code: str
    concurrent: bool = False  # The same term will do, as for a corequisite.

    @property
    def key(self) -> int | str:
        return self.code if self.course is None else self.course


@dataclass(frozen=True)
class Written:
    """Consent, standing, a test score, or prose that could not be parsed."""

    text: str
    names_course: bool = False


@dataclass(frozen=True)
class AtLeast:
    count: int
    parts: tuple[Rule, ...]

    @property
    def is_all(self) -> bool:
        return self.count == len(self.parts)


type Rule = Take | Written | AtLeast


def at_least(count: int, parts: Iterable[Rule | None]) -> Rule | None:
    """In its simplest form. None is a rule that asks for nothing."""
    given = list(dict.fromkeys(filter(None, parts)))
    if count <= 0 or not given:
        return None
    if len(given) == 1:
        return given[0]
    is_all, flat = count >= len(given), list[Rule]()
    for part in given:
        is_alike = isinstance(part, AtLeast) and (
            part.is_all if is_all else part.count == count == 1
        )
        flat += part.parts if isinstance(part, AtLeast) and is_alike else [part]
    distinct = tuple(dict.fromkeys(flat))
    return AtLeast(len(distinct) if is_all else count, distinct)


def all_of(parts: Iterable[Rule | None]) -> Rule | None:
    given = list(parts)
    return at_least(len(given), given)


def any_of(parts: Iterable[Rule | None]) -> Rule | None:
    return at_least(1, parts)


def conjuncts(rule: Rule | None) -> tuple[Rule, ...]:
    """The parts that are each needed."""
    if isinstance(rule, AtLeast) and rule.is_all:
        return rule.parts
    return (rule,) if rule else ()


def leaves(rule: Rule | None) -> Iterator[Take | Written]:
    if isinstance(rule, AtLeast):
        for part in rule.parts:
            yield from leaves(part)
    elif rule:
        yield rule


def takes(rule: Rule | None) -> list[Take]:
    return [leaf for leaf in leaves(rule) if isinstance(leaf, Take)]


def positions(rule: Rule | None) -> list[int]:
    return [*dict.fromkeys(take.course for take in takes(rule) if take.course is not None)]


def rewritten(rule: Rule | None, change: Callable[[Take | Written], Rule | None]) -> Rule | None:
    """With each leaf changed. One that becomes None is neither needed nor an alternative."""
    if not isinstance(rule, AtLeast):
        return rule and change(rule)
    return at_least(rule.count, [rewritten(part, change) for part in rule.parts])


def courses_only(rule: Rule | None) -> Rule | None:
    """Nobody is assumed to get consent in place of a course, or to lack a standing."""
    return rewritten(rule, lambda leaf: leaf if isinstance(leaf, Take) else None)


def holds(rule: Rule | None, is_met: Callable[[Take], bool]) -> bool:
    """For a rule of courses only."""
    if isinstance(rule, AtLeast):
        return sum(holds(part, is_met) for part in rule.parts) >= rule.count
    return not isinstance(rule, Take) or is_met(rule)


def remaining(rule: Rule | None, is_met: Callable[[Rule], bool]) -> Rule | None:
    """What is left once the parts that are met are struck out."""
    if rule is None or is_met(rule):
        return None
    if not isinstance(rule, AtLeast):
        return rule
    left = [remaining(part, is_met) for part in rule.parts]
    return at_least(rule.count - left.count(None), left)


def without(rule: Rule, course: int) -> Rule | None:
    """The other ways to meet a rule of courses only. None if every way needs this course."""
    if not isinstance(rule, AtLeast):
        return None if isinstance(rule, Take) and rule.course == course else rule
    others = list(filter(None, (without(part, course) for part in rule.parts)))
    return at_least(rule.count, others) if len(others) >= rule.count else None


def encoded(rule: Rule | None) -> Any:
    """For JSON."""
    if isinstance(rule, AtLeast):
        return {"count": rule.count, "parts": list(map(encoded, rule.parts))}
    return rule and vars(rule)


def decoded(stored: Any) -> Rule:
    if "parts" in stored:
        return AtLeast(stored["count"], tuple(map(decoded, stored["parts"])))
    return Take(**stored) if "code" in stored else Written(**stored)


def is_unread(rule: Rule) -> bool:
    """Whether it names a course only in prose that could not be parsed."""
    return not takes(rule) and any(isinstance(e, Written) and e.names_course for e in leaves(rule))
