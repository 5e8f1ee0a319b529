"""Each course's department, and each department's division."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

from db.campus.sightings import Sighting, first
from db.conventions import USUAL, Conventions
from db.schema.campus import Department
from db.schema.spelling import split_code
from db.schema.text import fold


class Departments:
    """A department is a subject code, unless a campus's own tables name another for it."""

    def __init__(self, sightings: Sequence[Sighting], configured: Mapping[str, str]) -> None:
        self._configured = {fold(name): division for name, division in configured.items()}
        self._departments, self._names, self._divisions = _Votes(), _Votes(), _Votes()
        self._conventions: dict[str, Conventions] = {}
        for sighting in sightings:
            if subject := split_code(sighting.codes[0])[0]:
                self._departments.add(subject, sighting.says("department"))
        for sighting in sightings:
            if department := self.of(sighting.codes[0], [sighting]):
                self._names.add(department, sighting.says("subject_name"))
                self._divisions.add((department, sighting.conventions), sighting.says("division"))
            if sighting.conventions is not USUAL:
                for code in sighting.codes:
                    self._conventions[split_code(code)[0]] = sighting.conventions

    def of(self, code: str, seen: list[Sighting]) -> str:
        subject = split_code(code)[0]
        return first(seen, "department") or self._departments.winner(subject) or subject

    def division(self, department: str) -> str:
        """The config's word comes first, then a plain table's, then the campus's conventions."""
        conventions = self._conventions.get(department, USUAL)
        return (
            self._configured.get(fold(department))
            or self._divisions.winner((department, USUAL))
            or conventions.division(department, self._divisions.winner((department, conventions)))
        )

    def row(self, department: str) -> Department:
        return Department(department, self._names.winner(department), self.division(department))


class _Votes:
    def __init__(self) -> None:
        self._counts: dict[Hashable, Counter[str]] = defaultdict(Counter)

    def add(self, about: Hashable, answer: str | None) -> None:
        if answer:
            self._counts[about][answer] += 1

    def winner(self, about: Hashable) -> str:
        return self._counts[about].most_common(1)[0][0] if about in self._counts else ""
