"""The member that a tagger with few examples adds: nearest centroid, on what a message means.

Five examples share few words with a sixth, but lie near it. Directions in which one tag's examples
differ among themselves count for less, as in linear discriminant analysis.

A message's vector is the encoder's, if there is one, and how likely it is to be about each topic
that courses share. So a tag whose examples are about exams also gets "do we need a scantron".
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from sklearn.covariance import ShrunkCovariance

from models.tagger.calibration import MANY_TAGS
from models.tagger.purposes.reading import TOPICS
from models.tagger.weights import GENERAL_WEIGHT, UNIT_WEIGHT
from models.text.encoder import unit

# With more examples than these, words do about as well, at a tenth of the time for each message.
MAX_EXAMPLES_A_TAG, MAX_EXAMPLES = 60, 5000
SHRINKAGE = 0.8
CENTRING = 0.5
NAME_WEIGHT = 0.45  # Of likeness to the tag's name, which a few long posts would drown.
# The share of a topic's variance that is between tags, where it counts in full.
TELLING_TOPIC = 0.3
# A message fits no tag if it is further from its best than all but these of the held-out posts.
POSTS_STOPPED = 0.1
# Closeness is the cosine of the encoder's vectors, plus so much of that of each kind of topic.
GENERAL_CLOSENESS, UNIT_CLOSENESS = 0.22, 0.08
CLOSENESS_BOUNDS = (0.49, 0.9)
CLOSENESS_WITHOUT_ENCODER = 0.39
# Two or three tags leave most of a course uncovered, so the least closeness rises by this over the
# square of their number.
FEW_TAGS_MARGIN = 0.5
MANY_TAGS_MARGIN = 0.08


class Centroids(NamedTuple):
    centres: np.ndarray  # By tag. Their product with a vector is its closeness.
    directions: np.ndarray  # A column for each tag, and a last row of intercepts.

    def scores(self, vectors: np.ndarray) -> np.ndarray:
        return vectors @ self.directions[:-1] + self.directions[-1]


def would_help(examples: Iterable[int]) -> bool:
    counts = list(examples)
    return float(np.median(counts)) < MAX_EXAMPLES_A_TAG and sum(counts) <= MAX_EXAMPLES


def fit(posts: np.ndarray, truth: np.ndarray, names: np.ndarray, encoded: int) -> Centroids:
    """`truth` marks each post's tags. A tag's name counts as one more example of it.

    The first `encoded` dimensions are the encoder's.
    """
    means = (truth.T @ posts + names) / (truth.sum(axis=0) + 1)[:, None]
    post, tag = truth.nonzero()
    residuals = np.vstack([posts[post] - means[tag], names - means])
    # A shared topic counts as far as it tells these tags apart.
    within = (residuals**2).sum(axis=0) / len(post)
    explained = 1 - within / (np.vstack([posts[post], names]).var(axis=0, ddof=1) + 1e-9)
    scale = np.append(np.ones(encoded), np.sqrt(explained[encoded:].clip(0.01) / TELLING_TOPIC))
    spread = ShrunkCovariance(shrinkage=SHRINKAGE, assume_centered=True, store_precision=False)
    variances, axes = np.linalg.eigh(spread.fit(residuals * scale).covariance_)
    whitening = scale[:, None] * axes / np.sqrt(variances / variances.mean() + 1e-6)
    origin = CENTRING * means.mean(axis=0)
    directions = whitening @ unit((means - origin) @ whitening).T
    directions[:encoded] += NAME_WEIGHT * names[:, :encoded].T
    directions -= directions.mean(axis=1, keepdims=True)
    stacked = np.vstack([directions, -origin @ directions])
    words, general, units = map(unit, np.hsplit(means, [encoded, encoded + len(TOPICS)]))
    general, units = (
        GENERAL_CLOSENESS / GENERAL_WEIGHT * general,
        UNIT_CLOSENESS / UNIT_WEIGHT * units,
    )
    centres = np.hstack([words, general, units])
    return Centroids(centres.astype(np.float32), stacked.astype(np.float32))


def least_closeness(held_out: np.ndarray, tags: int, has_encoder: bool) -> float:
    if not has_encoder:  # The encoder's part of closeness is missing, and so is much of its range.
        return CLOSENESS_WITHOUT_ENCODER + FEW_TAGS_MARGIN / 2 / tags**2
    own = np.clip(np.quantile(held_out, POSTS_STOPPED), *CLOSENESS_BOUNDS)
    return float(own) + (MANY_TAGS_MARGIN if tags > MANY_TAGS else FEW_TAGS_MARGIN / tags**2)
