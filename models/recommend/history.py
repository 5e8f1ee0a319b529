"""What one person has taken and rated, in the form that every model here reads."""

import numpy as np

WORST, BEST = 0.5, 5.0
LIKED = 4.0
CROWD = 5  # Chat ratings count only where this many people's are mixed.
_INDIFFERENT = 2.5
PERIODS = 32  # Dates are cut into this many spans, each with an equal share of the ratings.
UNDATED = -1

# course: its position in the catalog. stars: NaN if it was only taken.
# trust: 1 for stars that were given, less for stars read from a comment.
HISTORY = np.dtype([("course", "<i4"), ("stars", "<f4"), ("trust", "<f4"), ("period", "i1")])
NO_HISTORY = np.empty(0, HISTORY)


def preference(stars: np.ndarray) -> np.ndarray:
    """How far a course speaks for a taste: 0 up to 2.5 stars, 1 from 3.5 or if only taken."""
    return np.where(np.isnan(stars), 1, np.clip(stars - _INDIFFERENT, 0, 1))
