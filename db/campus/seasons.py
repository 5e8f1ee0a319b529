"""Which seasons are short terms, whose weeks hold much more work than a full term's."""

from collections import Counter
from collections.abc import Iterable

from db.schema.terms import season_of

# A winter quarter has about as many courses as a fall. A January session has a few.
_SMALLEST_FULL_WINTER = 0.3


def short_seasons(runs: Iterable[tuple[str, int]]) -> set[str]:
    """From each course's id and term."""
    largest: Counter[str] = Counter()
    for term, courses in Counter(term for _, term in set(runs)).items():
        largest[season_of(term)] = max(largest[season_of(term)], courses)
    is_january = largest["winter"] < _SMALLEST_FULL_WINTER * max(largest["fall"], largest["spring"])
    return {"summer", "winter"} if is_january else {"summer"}
