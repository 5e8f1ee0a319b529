"""The member that a tagger with few examples adds: nearest centroid, on the encoder's vectors.

Five examples share few words with a sixth, but lie near it. Directions in which one tag's examples
differ among themselves count for less, as in linear discriminant analysis.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from sklearn.covariance import ShrunkCovariance

from models.text.encoder import unit

# With more examples than these, words do about as well, at a tenth of the time for each message.
MAX_EXAMPLES_A_TAG, MAX_EXAMPLES = 60, 5000
SHRINKAGE = 0.8
CENTRING = 0.5
# A message fits no tag if it is further from its best than all but these of the held-out posts.
POSTS_STOPPED = 0.1
CLOSENESS_BOUNDS = (0.3, 0.55)


class Centroids(NamedTuple):
    centres: np.ndarray  # By tag, at unit length.
    directions: np.ndarray  # A column for each tag, and a last row of intercepts.

    def scores(self, vectors: np.ndarray) -> np.ndarray:
        return vectors @ self.directions[:-1] + self.directions[-1]


def would_help(examples: Iterable[int]) -> bool:
    counts = list(examples)
    return float(np.median(counts)) < MAX_EXAMPLES_A_TAG and sum(counts) <= MAX_EXAMPLES


def fit(posts: np.ndarray, truth: np.ndarray, names: np.ndarray) -> Centroids:
    """`truth` marks each post's tags. A tag's name counts as one more example of it."""
    means = (truth.T @ posts + names) / (truth.sum(axis=0) + 1)[:, None]
    post, tag = truth.nonzero()
    residuals = np.vstack([posts[post] - means[tag], names - means])
    spread = ShrunkCovariance(shrinkage=SHRINKAGE, assume_centered=True, store_precision=False)
    variances, axes = np.linalg.eigh(spread.fit(residuals).covariance_)
    whitening = axes / np.sqrt(variances / variances.mean() + 1e-6)
    origin = CENTRING * means.mean(axis=0)
    directions = whitening @ unit((means - origin) @ whitening).T
    directions -= directions.mean(axis=1, keepdims=True)
    stacked = np.vstack([directions, -origin @ directions])
    return Centroids(unit(means).astype(np.float32), stacked.astype(np.float32))


def least_closeness(held_out: np.ndarray) -> float:
    return float(np.clip(np.quantile(held_out, POSTS_STOPPED), *CLOSENESS_BOUNDS))
