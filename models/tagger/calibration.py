"""From scores on held-out posts to a blend, calibrated probabilities and a confidence threshold."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

PRECISION = 0.95
# However well the held-out posts went, a tag is not applied on less.
MIN_CONFIDENCE = 0.75
# The precision must hold at this many standard errors below its estimate (90%, one-sided).
Z_SCORE = 1.28
MANY_TAGS = 20  # Among more, even a message that belongs to none has one that is near it.
# At the same confidence a short question is right more often than a long one, which may touch on
# several things. So it needs less, by the full discount from this many examples a tag.
SHORT_WORDS, SHORT_DISCOUNT, FULL_DISCOUNT_EXAMPLES = 15, 0.1, 20
NEVER = 2.0  # A threshold that no confidence reaches.
_MIN_WEIGHT = 0.01
_EPSILON = 1e-9


def blend(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The weight of each member that makes softmax(sum of weighted scores) most likely.

    `scores` is by member, post and tag, and `truth` marks each post's tags. Rare tags count for
    more, since a course's mix of topics changes from week to week.
    """
    spread = scores.std(axis=(1, 2)) + _EPSILON
    scaled = scores / spread[:, None, None]
    target = truth / truth.sum(axis=1, keepdims=True)
    target = target * (target @ np.maximum(truth.sum(axis=0), 1) ** -0.5)[:, None]
    target *= len(target) / target.sum()

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(np.tensordot(weights, scaled, 1), axis=1)
        residuals = np.exp(logs) * target.sum(axis=1, keepdims=True) - target
        # The L2 penalty keeps the blend even, and finite, when posts are few or all easy.
        gradient = np.tensordot(scaled, residuals, 2) + weights
        return weights @ weights / 2 - (target * logs).sum(), gradient

    start = np.full(len(scores), 1 / len(scores))
    return minimize(loss, start, jac=True, bounds=[(_MIN_WEIGHT, None)] * len(scores)).x / spread


def threshold(confidence: np.ndarray, right: np.ndarray) -> float:
    """The least confidence above which the Wilson lower bound on precision is high enough."""
    order = np.argsort(-confidence, kind="stable")
    tagged = np.arange(1, len(order) + 1)
    hits = right[order].cumsum()
    spread = Z_SCORE * np.sqrt(hits * (tagged - hits) / tagged + Z_SCORE**2 / 4)
    bound = (hits + Z_SCORE**2 / 2 - spread) / (tagged + Z_SCORE**2)
    passing = confidence[order][bound >= PRECISION]
    if not len(passing):
        return NEVER
    next_lower = confidence[confidence < passing[-1]].max(initial=0)
    return max(float(passing[-1] + next_lower) / 2, MIN_CONFIDENCE)


def few_shot_threshold(right: np.ndarray, tags: int, has_encoder: bool, words: float) -> float:
    """A few held-out posts cannot show where precision falls off, only how often a guess is right.

    So this rule was fitted once, across several courses. It asks for more confidence where guesses
    are often wrong, and where there are so few tags that chance alone gives much.
    """
    least = MIN_CONFIDENCE if tags > MANY_TAGS else 0.5 + 0.3 / tags
    ceiling = 1.3 if has_encoder else 1.37
    needed = float(np.clip(ceiling - right.mean(), least, 0.95))
    if has_encoder and words <= SHORT_WORDS:
        needed -= SHORT_DISCOUNT * min(len(right) / tags / FULL_DISCOUNT_EXAMPLES, 1)
    return needed
