"""Labs and discussions that a catalog tells from lectures only by their names, as 01L or 02D.

A letter alone says little: 01H is an honours lecture, and W01 an online one. But another lecture
takes as many hours as the first, where a discussion takes far fewer.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from db.ingest.fields.meetings import known_kind
from db.schema.meetings import EXAMS, PERHAPS_BESIDE
from db.schema.records import Listing

_LAB_LETTERS = ("l", "lb")
_MOST_FOR_A_DISCUSSION = 0.7  # Of the shortest lecture's minutes in a week.


class _Week(NamedTuple):
    days: int
    minutes: int


def with_kinds(listings: Sequence[Listing]) -> Sequence[Listing]:
    """For one course in one term."""
    weekly = [each for each in listings if each.kind not in EXAMS]
    if any(each.kind for each in weekly) or len(names := {each.section for each in weekly}) < 2:
        return listings
    kinds = _by_whole_words(names) or _by_hours(names, _weeks(weekly))
    return [each._replace(kind=each.kind or kinds.get(each.section, "")) for each in listings]


def _letters(name: str) -> str:
    return re.sub(r"[\W\d_]", "", name).casefold()


def _by_whole_words(names: set[str]) -> dict[str, str]:
    """As in LEC0101 and TUT0101."""
    kinds = {name: known_kind(_letters(name)) for name in names if len(_letters(name)) > 2}
    return kinds if "lecture" in kinds.values() else {}


def _by_hours(names: set[str], weeks: dict[str, _Week]) -> dict[str, str]:
    plain = set(filter(str.isdigit, names)) or set(filter(str.isalpha, names))
    if not plain:
        return {}
    lectures = [weeks[name] for name in plain if name in weeks]
    by_letters = defaultdict(list)
    for name in sorted(names - plain):
        by_letters[_letters(name)].append(name)
    kinds: dict[str, str] = {}
    for letters, alike in by_letters.items():
        own = [weeks[name] for name in alike if name in weeks]
        # Before a number, letters are as often a site's, where a class may well meet less.
        is_derived = alike[0][:1].isdigit() or alike[0].startswith(tuple(plain))
        kinds |= dict.fromkeys(alike, letters and _kind(letters, own, lectures, is_derived))
    return kinds


def _kind(letters: str, own: list[_Week], lectures: list[_Week], is_derived: bool) -> str:
    if letters in _LAB_LETTERS or known_kind(letters) == "lab":
        meets_as_a_lecture = own and set(own) <= set(lectures) and own[0].days > 1
        return "" if meets_as_a_lecture else "lab"
    if not own or not lectures:
        return ""
    shortest = min(week.minutes for week in lectures)
    if median(week.minutes for week in own) <= _MOST_FOR_A_DISCUSSION * shortest:
        return "discussion" if is_derived else PERHAPS_BESIDE
    meets_as_often = {week.days for week in own} & {week.days for week in lectures}
    return PERHAPS_BESIDE if is_derived and not meets_as_often else ""


def _weeks(listings: Sequence[Listing]) -> dict[str, _Week]:
    """Of each section whose times are known."""
    meetings: dict[str, set[tuple[str, int, int]]] = defaultdict(set)
    for each in listings:
        if each.days and each.start is not None and each.end is not None:
            meetings[each.section] |= {(day, each.start, each.end) for day in each.days.split()}
    return {
        name: _Week(len({day for day, _, _ in own}), sum(end - start for _, start, end in own))
        for name, own in meetings.items()
    }
