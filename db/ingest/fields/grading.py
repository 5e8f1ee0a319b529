"""A campus's scale of grades: American letters, unless the admin says or the labels show not."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from db.ingest import levels
from db.ingest.columns import Sample
from db.ingest.headers import untwinned
from db.ingest.hints import Hints, Question
from db.ingest.tables import SourceTable
from db.schema.keys import words
from db.schema.scales import OTHER_MARKS, PASSES, POINTS, WITHDRAWALS, Scale

IN_WORDS = {
    "W": "withdraw, withdraws, withdrawn, withdrawal, withdrawals, withdrew, dropped, drop, drops",
    "F": "fail, failed, f u, f nc, f np",
    "Q": "q drop",
    "P": "pass, passed, p s",
    "S": "satisfactory, sat",
    "CR": "credit awarded",
    "NP": "no pass, not pass, not passed",
    "NC": "no credit",
    "U": "unsatisfactory",
    "I": "incomplete, inc",
    "AU": "audit",
    **{f"{letter}+": f"{letter}p" for letter in "ABCD"},
    **{f"{letter}-": f"{letter}m" for letter in "ABCD"},
}
_IN_LETTERS = {name: mark for mark, names in IN_WORDS.items() for name in names.split(", ")}
_IN_LETTERS["credit"] = "CR"  # As a header, it would be a course's credits.
_MARKS = {*WITHDRAWALS, *PASSES, *OTHER_MARKS}
_AMERICAN = Scale(0, 4.34)  # Some campuses count an A+ as 4.33.
_AROUND_A_LABEL = re.compile(
    r"(?i)(?<![a-z])(grades?|counts?|number( of)?|num|students|percent|pct)(?![a-z])"
    r"|[#()_]|(?<!\d)%"
)
_NO_GRADES = {"ID", "N", "NO", "SD", "GPA", "AVG", "CRN", "SEC", "DFW", "ABC", "TOT", "ALL", "SUM"}
_FEWEST_GRADES = 3
_MOST_DROPPED = 0.04  # Of the students in classes that have letters.


def scale_of(hints: Hints) -> Scale:
    if not hints.grades:
        return _AMERICAN
    if isinstance(hints.grades, Scale):
        return hints.grades
    first, *_, last = points = list(hints.grades.values())
    # More points are better, unless the best grade is listed first with the fewest, as in Germany.
    is_inverted = first == 1 == min(points) and last == max(points)
    return Scale(max(points), min(points)) if is_inverted else Scale(min(points), max(points))


def scales(hints: Hints) -> dict[str, list[float]] | None:
    """As a report keeps it."""
    return {"gpa": list(scale_of(hints))} if hints.grades else None


def points_of(labels: Collection[str], hints: Hints) -> dict[str, float]:
    """Of those that are grades, the best first."""
    if not hints.grades:
        return {label: points for label, points in POINTS.items() if label in labels}
    points, scale = levels.stated(labels, hints.grades), scale_of(hints)
    return dict(sorted(points.items(), key=lambda pair: abs(scale.best - pair[1])))


def american(text: str) -> str:
    """A grade or a mark as POINTS and the others spell it."""
    plain = re.sub(r"\s", "", text.upper()).replace("−", "-").replace("–", "-")
    if plain.startswith("WITHDR"):
        return "W"
    return _IN_LETTERS.get(" ".join(words(text)), f"{plain}.0" if plain.isdecimal() else plain)


def label_of(values: Sample) -> str:
    """The EX of "Grade EX (%)" or "grades.EX"."""
    name = untwinned(values.title)
    if values.header.is_nested:
        name = re.split(r"\.(?!\d)|(?<!\d)\.", name)[-1]
    return _AROUND_A_LABEL.sub(" ", name).strip()


def may_be_a_grade(label: str) -> bool:
    if re.fullmatch(r"[A-Z]{1,3}[+*-]?", label):
        return label not in _NO_GRADES
    return bool(re.fullmatch(r"-?\d{1,3}(\.\d\d?)?", label) or levels.banded([label]))


def ask_if_foreign(
    table: SourceTable, tallies: Iterable[Mapping[str, float]], is_ordered: bool = False
) -> None:
    """From each class's students by label. `is_ordered` if the labels are in the file's order."""
    every: dict[str, None] = {}
    students: Counter[str] = Counter()  # Of the classes that have letters.
    everyone: Counter[str] = Counter()
    for tally in tallies:
        every |= dict.fromkeys(tally)
        known = {label: n for label, n in tally.items() if n > 0}
        everyone.update(known)
        if not known.keys().isdisjoint(POINTS):
            students.update(known)
    students = students or everyone
    labels = list(every)
    many = {label for label, n in students.items() if n > _MOST_DROPPED * students.total()}
    dropped = [label for label in labels if label in many and label not in {*POINTS, *_MARKS}]
    if students and POINTS.keys().isdisjoint(students):
        dropped = [label for label in labels if label not in _MARKS]
    if is_ordered and labels[:2] == ["S", "A"] and "S" in many:  # Above an A, it is no mere pass.
        dropped.append("S")
    if dropped:
        why = f"{', '.join(dropped)} would be dropped"
    elif {"E", "F"} <= many:
        why = "an E and an F would both be fails"
    else:
        return
    table.questions.append(
        _asking_for_points(table.name, labels, f"if these are American grades, {why}")
    )


def if_headed_by_grades(name: str, figures: Iterable[Sample]) -> Question | None:
    labels = list(filter(may_be_a_grade, map(label_of, figures)))
    why = "its headers seem to be grades, but not American ones"
    return _asking_for_points(name, labels, why) if len(labels) >= _FEWEST_GRADES else None


def _asking_for_points(name: str, labels: list[str], why: str) -> Question:
    numbers = levels.banded(labels) | levels.numbered(labels)
    if 2 * len(numbers) > len(labels) and len(labels) > 8:
        example = "WORST-BEST"
    else:
        graded = [label for label in labels if label not in {*WITHDRAWALS, "I", "AU", "NR"}]
        example = ", ".join(f"{label}=POINTS" for label in graded[:20])
    doubt = f"{name}: {why}. Give each grade's points, or the worst and best mark"
    return Question(doubt, "grades", example)
