"""Which course a record means, through renumbering, cross-listing and the reuse of codes."""

import math
from collections import defaultdict
from collections.abc import Sequence

from scipy.cluster.hierarchy import DisjointSet

from db.schema.records import AboutCourse
from db.schema.spelling import code_key


class Identities:
    """Every record has an id: its own, or that which held its code at the time, or its code."""

    def __init__(self, records: Sequence[AboutCourse]) -> None:
        self._holders: dict[str, set[tuple[int, str]]] = defaultdict(set)
        self._joined = DisjointSet()
        self._smallest: dict[str, str] = {}
        for record in records:
            if record.course_id:
                self._joined.add(record.course_id)
                for code in record.codes:
                    self._holders[code_key(code)].add((record.term, record.course_id))
        for record in records:
            for code in record.codes[1:]:
                self.join(self.of(record), self.of_code(code, record.term))

    def of(self, record: AboutCourse) -> str:
        return record.course_id or self.of_code(record.codes[0], record.term)

    def of_code(self, code: str, term: int = 0) -> str:
        """The code's holder in the nearest term; with no term, its latest holder."""
        if code in self._joined and code_key(code) not in self._holders:
            return code
        holders = self._holders[code_key(code) or code]
        if not holders:
            holders.add((term, code))
            self._joined.add(code)
        term = term or max(holders)[0]
        return min(holders, key=lambda held: (abs(held[0] - term), held[1]))[1]

    def join(self, one: str, other: str) -> None:
        self._joined.merge(one, other)
        self._smallest.clear()

    def course(self, any_id: str) -> str:
        """The smallest of the ids that are cross-listed with this one."""
        if any_id not in self._smallest:
            self._smallest[any_id] = min(self._joined.subset(any_id), key=_numbers_first)
        return self._smallest[any_id]


def _numbers_first(course_id: str) -> tuple[float, str]:
    return (len(course_id) if course_id.isdecimal() else math.inf, course_id)
