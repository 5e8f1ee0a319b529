"""Prerequisites in words: for the card, the lists, /ask, /path and a plan's warnings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from db.answers.recommendations import courses_by_id
from db.schema.campus import Course
from handlers.choosing.recommender import course_ids, progress_of
from handlers.core.context import Context
from handlers.views.phrases import first_words, joined, listed
from models.catalog.eligibility import EVERYONE
from models.catalog.progress import Progress
from models.catalog.rule_parser import is_waiver
from models.catalog.rules import (
    AtLeast,
    Rule,
    Take,
    Written,
    all_of,
    conjuncts,
    courses_only,
    is_unread,
    leaves,
    positions,
    remaining,
    takes,
)

TAKEN_MARK = "✓"
_ALL = 10_000


@dataclass(frozen=True)
class Wording:
    """How much of a rule is said."""

    progress: Progress
    most_words: int = _ALL  # Of each piece of the catalog's prose.
    most_choices: int = _ALL
    first: frozenset[int] = frozenset()  # Of alternatives, these courses are named first.
    marks_taken: bool = False
    marks_concurrent: bool = True

    def __call__(self, rule: Rule | None, is_nested: bool = False) -> str:
        if isinstance(rule, Written):
            return f"“{first_words(rule.text, self.most_words)}”"
        if not isinstance(rule, AtLeast):
            return self._course(rule) if rule else ""
        if rule.is_all:
            is_flat = is_nested or not any(isinstance(part, AtLeast) for part in rule.parts)
            parts = [self(part, is_nested) for part in rule.parts]
            text = " and ".join(parts) if is_flat else "; and ".join(parts)
        else:
            parts = [self(part, is_nested=True) for part in self._choices(rule)]
            most = max(self.most_choices, rule.count)
            if len(parts) > most + 1:
                parts[most:] = [f"{len(parts) - most} others"]
            text = " or ".join(parts) if rule.count == 1 else f"{rule.count} of {', '.join(parts)}"
        return f"({text})" if is_nested else text

    def _choices(self, rule: AtLeast) -> list[Rule]:
        """Courses that can be taken, then those that are gone, then prose."""

        def place(part: Rule) -> tuple[bool, ...]:
            return self.first.isdisjoint(positions(part)), not takes(part), self._is_gone(part)

        return sorted(rule.parts, key=place)

    def _course(self, take: Take) -> str:
        if self.marks_taken and self.progress.transcript.remaining(take) is None:
            return f"{take.code} {TAKEN_MARK}"
        notes = [
            take.concurrent and self.marks_concurrent and "before or with it",
            self._is_gone(take) and absence(take),
        ]
        return joined([take.code, any(notes) and f"({joined(notes, '; ')})"])

    def _is_gone(self, rule: Rule) -> bool:
        if not isinstance(rule, Take) or rule.course in self.progress.transcript.taken:
            return False
        return rule.course is None or not self.progress.catalog.running[rule.course]


class Requirements:
    """One course's rules, as they stand for one student."""

    def __init__(self, context: Context, progress: Progress, position: int) -> None:
        self.context, self.progress, self.position = context, progress, position
        self.requisites = progress.catalog.graph.requisites(position)
        self.rule = self.requisites.rule

    @classmethod
    def of(cls, context: Context, course: Course, progress: Progress | None = None) -> Requirements:
        position = course_ids(context.answers).positions[course.course_id]
        return cls(context, progress or progress_of(context), position)

    @cached_property
    def course(self) -> Course:
        return courses_at(self.context, [self.position])[0]

    @cached_property
    def left(self) -> list[Rule]:
        """Each thing that it still needs. Where courses suffice, nothing else is asked for."""
        transcript = self.progress.transcript
        parts = [transcript.remaining(part) for part in conjuncts(self.rule)]
        needed = [
            _without_waivers(part) if transcript.remaining(courses_only(whole)) is None else part
            for whole, part in zip(conjuncts(self.rule), parts, strict=True)
            if part
        ]
        return list(conjuncts(all_of(needed)))

    @property
    def unread(self) -> list[Rule]:
        """What it still needs that names a course only in prose which could not be parsed."""
        return list(filter(is_unread, self.left))

    @property
    def has_other_way(self) -> bool:
        """Whether something besides consent, such as a score, may stand in for a course."""
        choices = [part for part in self.left if takes(part)]
        return any(isinstance(e, Written) and not is_waiver(e) for p in choices for e in leaves(p))

    @property
    def is_gated(self) -> bool:
        """Whether it asks for no course, but for something that the student may not have."""
        open_to = self.progress.catalog.open_to[self.position]
        is_for_them = open_to != EVERYONE and open_to >> self.progress.standing & 1
        return bool(self.left) and not takes(self.rule) and not is_for_them

    @property
    def barring(self) -> list[str]:
        """The codes of the courses after which it gives no credit."""
        return codes_at(self.context, self.progress.catalog.barred_after(self.position))

    def closed(self) -> str:
        """Why no course that they might go on to take would let them in, if that is so."""
        progress, code = self.progress, self.course.code
        open_to, standing = progress.catalog.open_to[self.position], progress.standing
        if self.position in progress.transcript.taken:
            return f"You have recorded {code} as taken."
        if barring := codes_at(self.context, progress.barred_by(self.position)):
            return f"No: it gives no credit after {listed(barring)}, which you have taken."
        if standing and open_to and not open_to >> standing & 1:
            return f"No: it is not open to a {standing.label}."
        return ""

    def verdict(self) -> str:
        """The answer to "can I take it?". Empty if nothing is known of the student."""
        progress, code, say = self.progress, self.course.code, Wording(self.progress)
        is_unknown = not len(progress.history) or progress.catalog.lacks_entry[self.position]
        if (closed := self.closed()) or is_unknown:
            return closed
        courses = all_of(part for part in self.left if takes(part))
        if progress.missing(self.position):
            is_sure = not self.has_other_way and all(t.course is not None for t in takes(courses))
            opening = "No" if is_sure else "Not by the courses that I know you have"
            return f"{opening}: you would still need {say(courses)}."
        if self.unread:
            return f"I can't tell, as the catalog asks for {say(all_of(self.unread))}."
        others = say(all_of(part for part in self.left if not takes(part)))
        if courses:
            return f"Only with {say(courses)}." + (others and f" It also asks for {others}.")
        has_courses = bool(takes(self.rule))
        covers = "that covers the courses" if has_courses else "there is no course"
        opening = "Yes, as far as courses go" if others else "Yes"
        text = f"{opening}: {covers} that {code} asks for."
        return text + (others and f" It also asks for {others}.")

    def how_to_record(self) -> str:
        if len(self.progress.history) or not self.context.is_personal:
            return ""
        code = next((take.code for take in takes(self.rule) if take.course is not None), "")
        rate = self.context.spelled("rate")
        return code and f"Type {rate} {code} taken to count a course that you have taken."


def absence(take: Take) -> str:
    """Catalogs are partial and spell subjects in many ways, so an unknown code may yet run."""
    return "not in my data" if take.course is None else "not listed now"


def _without_waivers(rule: Rule) -> Rule | None:
    """Of '“junior standing” or “consent”', once the course beside the standing is taken."""
    if isinstance(rule, AtLeast) and rule.count == 1:
        kept = [part for part in rule.parts if not (is_waiver(part) or takes(part))]
        return kept[0] if len(kept) == 1 else rule
    return rule


def courses_at(context: Context, positions: Iterable[int]) -> list[Course]:
    ids = [course_ids(context.answers).by_position[position] for position in positions]
    found = courses_by_id(context.answers, ids)
    return [found[course_id] for course_id in ids]


def codes_at(context: Context, positions: Iterable[int]) -> list[str]:
    return [course.code for course in courses_at(context, positions)]


def plan_warnings(
    context: Context, courses: Sequence[Course], earlier: Sequence[Course] = ()
) -> list[str]:
    """On taking these in one term, after those that are planned for `earlier` ones.

    A shared reply rests on nothing that the asker has recorded.
    """
    progress, at = progress_of(context), course_ids(context.answers).positions
    by_then = progress.having(at[course.course_id] for course in earlier)
    planned = [Requirements.of(context, course, by_then) for course in courses]
    together = {each.position for each in planned}
    return [
        *(warning for each in planned for warning in _unmet(each, together)),
        *_barred(planned, progress),
    ]


def _unmet(needs: Requirements, planned: set[int]) -> Iterator[str]:
    def is_beside(rule: Rule) -> bool:
        return isinstance(rule, Take) and rule.concurrent and rule.course in planned

    code, progress = needs.course.code, needs.progress
    left = conjuncts(remaining(all_of(needs.left), is_beside))
    if remaining(progress.transcript.lacks(needs.position), is_beside):
        beside = [part for part in left if takes(part) and all(t.concurrent for t in takes(part))]
        before = all_of(part for part in left if takes(part) and part not in beside)
        if before:
            too_soon = list(dict.fromkeys(t.code for t in takes(before) if t.course in planned))
            ending = ", which you have not recorded as taken" if len(progress.history) else ""
            if too_soon:
                ending = f", and {listed(too_soon)} in the same term does not count"
            yield f"{code} needs {Wording(progress, 8, 3)(before)} first{ending}."
        for part in beside:
            say = Wording(progress, 8, 3, marks_concurrent=False)
            yield f"{code} goes with {say(part)}, which is not in this plan."
    for part in needs.unread:
        yield f"{code} asks for {Wording(progress, 25)(part)}, which I can't check."


def _barred(planned: list[Requirements], progress: Progress) -> Iterator[str]:
    for one, other in combinations(planned, 2):
        pairs = [(one, other), (other, one)]
        barred = [
            (a, b) for a, b in pairs if b.position in progress.catalog.barred_after(a.position)
        ]
        if len(barred) == len(pairs):
            yield f"{one.course.code} and {other.course.code} bar each other: only one counts."
        elif barred:
            later, earlier = (each.course.code for each in barred[0])
            yield f"{later} gives no credit after {earlier}, so it may give none beside it."
    for each in planned:
        for code in codes_at(each.context, progress.barred_by(each.position)):
            yield f"{each.course.code} gives no credit after {code}, which you have taken."
