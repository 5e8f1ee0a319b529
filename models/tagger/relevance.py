"""The gate: a naive Bayes of the course's posts against chatter.

A message's relevance is the mean over its features of ln P(feature | post) - ln P(feature |
chatter), so that short and long messages share one cut-off.
"""

import numpy as np
from scipy import sparse
from sklearn.naive_bayes import MultinomialNB

from models.tagger.features import SQUARED_NORM
from models.tagger.purposes.training import TECHNICAL, examples

# The cut-off starts where it stops POSTS_STOPPED of the course's own posts. It is then moved until
# the share of chatter that it stops is within CHATTER_STOPPED, but never past MAX_POSTS_STOPPED.
POSTS_STOPPED = 0.02
CHATTER_STOPPED = (0.95, 0.995)
MAX_POSTS_STOPPED = 0.2  # Some courses are about the very things that others chat about.
_SMOOTHING = 0.05


def chatter() -> list[str]:
    """Without remarks on coursework, which would count a course's own words against it."""
    kinds = ("small talk", "everyday", TECHNICAL)
    return [text for text, kind in examples("messages") if kind in kinds]


def weights(posts: sparse.csr_array, chat: sparse.csr_array) -> np.ndarray:
    """The weight of each feature, then that of a feature never seen."""
    both = sparse.vstack([posts, chat], format="csr").sign()
    both.resize(both.shape[0], both.shape[1] + 1)
    is_post = np.arange(both.shape[0]) < posts.shape[0]
    bayes = MultinomialNB(alpha=_SMOOTHING).fit(both, is_post)
    ratios = bayes.feature_log_prob_[1] - bayes.feature_log_prob_[0]
    # With few posts the smoothing would favour words that nobody has used.
    ratios[~bayes.feature_count_.any(axis=0)] = min(ratios[-1], 0)
    return ratios


def scores(messages: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
    """Each message's relevance. Its unknown features, which have no column, get the last weight."""
    known, unknown = weights[:-1], weights[-1]
    return messages.power(2) @ (known - unknown) / SQUARED_NORM + unknown


def cutoff(posts: np.ndarray, chat: np.ndarray) -> float:
    """Where to part the relevance of held-out posts from that of held-out chatter."""
    aim, limit = np.quantile(posts, [POSTS_STOPPED, MAX_POSTS_STOPPED])
    return min(np.clip(aim, *np.quantile(chat, CHATTER_STOPPED)), limit)
