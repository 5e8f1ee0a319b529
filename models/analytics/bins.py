"""The fixed bins in which distributions are stored, and the way back to a smooth curve."""

import numpy as np

HOURS = np.linspace(0, 30, 31)
GEM = np.linspace(0, 100, 51)
SCORE = np.linspace(1, 5, 41)
GPA = np.linspace(0, 4, 41)
EDGES = {"hours": HOURS, "gpa": GPA, "gem": GEM, "recommend": SCORE, "instructor_rating": SCORE}
_KERNEL = np.exp(-0.5 * (np.arange(-5, 6) / 1.5) ** 2)


def counts(stored: bytes) -> np.ndarray:
    return np.frombuffer(stored, np.int32)


def density(edges: np.ndarray, stored: bytes) -> tuple[np.ndarray, np.ndarray]:
    """Bin centres and heights. The ends are mirrored, as no score lies beyond its scale."""
    own, reach = counts(stored), len(_KERNEL) // 2
    padded = np.concatenate([own[:reach][::-1], own, own[-reach:][::-1]])
    heights = np.convolve(padded, _KERNEL, mode="valid")
    return (edges[1:] + edges[:-1]) / 2, heights / (heights.sum() * (edges[1] - edges[0]))
