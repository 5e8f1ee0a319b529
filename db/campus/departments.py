"""Each course's department, and each department's division."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from db.campus import harvard
from db.campus.sightings import Rows, Sighting, first
from db.schema.text import fold
from db.spelling import split_code


class Departments:
    """A department is a subject code, unless a campus's own tables name another for it."""

    def __init__(self, sightings: Sequence[Sighting], configured: Mapping[str, str]) -> None:
        self._configured = {fold(name): division for name, division in configured.items()}
        self._votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._harvard: set[str] = set()
        described = [(s, s.details) for s in sightings if s.details]
        for sighting, details in described:
            self._vote("department", split_code(sighting.codes[0])[0], details.department)
        for sighting, details in described:
            department = self.of(sighting.codes[0], [sighting])
            self._vote("name", department, getattr(details, "subject_name", ""))
            if sighting.is_harvard:
                self._harvard.update(split_code(code)[0] for code in sighting.codes)
            self._vote(
                "catalog" if sighting.is_harvard else "division", department, details.division
            )

    def of(self, code: str, seen: list[Sighting]) -> str:
        subject = split_code(code)[0]
        return first(seen, "department") or self._winner("department", subject) or subject

    def division(self, department: str) -> str:
        stated = self._configured.get(fold(department)) or self._winner("division", department)
        if stated or department not in self._harvard:
            return stated
        return harvard.division(department, self._winner("catalog", department))

    def rows(self, departments: set[str]) -> Rows:
        return [
            {"department": d, "name": self._winner("name", d), "division": self.division(d)}
            for d in sorted(departments - {""})
        ]

    def _vote(self, question: str, about: str, answer: str) -> None:
        if about and answer:
            self._votes[question, about][answer] += 1

    def _winner(self, question: str, about: str) -> str:
        votes = self._votes.get((question, about))
        return votes.most_common(1)[0][0] if votes else ""
