"""What each record says of its course, in one shape whatever its kind."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from db.sources.records import Listing, Report

Rows = list[dict[str, Any]]


class Sighting(NamedTuple):
    """One record's word on a course."""

    course_id: str
    own_id: str  # Before cross-listings are merged.
    codes: Sequence[str]
    term: int = 0
    details: Report | Listing | None = None

    @property
    def is_listed(self) -> bool:
        return isinstance(self.details, Listing)

    @property
    def is_harvard(self) -> bool:
        if isinstance(self.details, Report):
            return self.details.origin != "table"
        return self.details is not None and self.details.harvard


def first(seen: Iterable[Sighting], name: str) -> Any:
    """A field, from the first sighting that has it."""
    values = (getattr(sighting.details, name, None) for sighting in seen)
    return next((value for value in values if value not in (None, "")), None)
