"""VADER's sentiment scores, from one analyser that is loaded on first use."""

from functools import cache

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

# VADER's time is quadratic in a text's length, and its score saturates long before this.
MAX_CHARACTERS = 5000


def polarity_scores(text: str) -> dict[str, float]:
    """The shares `neg`, `neu` and `pos`, and `compound` from -1 to 1."""
    return _analyser().polarity_scores(text[:MAX_CHARACTERS])


@cache
def _analyser() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()
