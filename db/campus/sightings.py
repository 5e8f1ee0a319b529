"""What each record says of its course, in one shape whatever its kind."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from db.conventions import USUAL, Conventions
from db.harvard import conventions as harvard
from db.schema.records import AboutCourse, Listing

_CONVENTIONS = {"": USUAL, harvard.NAME: harvard.Harvard()}


class Sighting(NamedTuple):
    """One record's word on a course."""

    course_id: str
    own_id: str  # Before cross-listings are merged.
    codes: Sequence[str]
    term: int = 0
    record: AboutCourse | None = None

    @property
    def is_listed(self) -> bool:
        return isinstance(self.record, Listing)

    @property
    def conventions(self) -> Conventions:
        return _CONVENTIONS[self.says("conventions") or ""]

    def says(self, name: str) -> Any:
        """A field of the record, or None if its kind has no such field."""
        return getattr(self.record, name, None)


def first(seen: Iterable[Sighting], name: str) -> Any:
    """A field, from the first sighting that has it."""
    values = (sighting.says(name) for sighting in seen)
    return next((value for value in values if value not in (None, "", (), [])), None)
