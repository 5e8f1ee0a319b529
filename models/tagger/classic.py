"""The classic tagger: the naive Bayes of the EECS 280 Piazza classifier.

A post is its set of whitespace-separated words. With N posts, N_t of them tagged t, and N_w and
N_tw of those holding the word w,

    score(t) = ln(N_t / N) + sum over the post's words of  ln(N_tw / N_t)  if N_tw > 0
                                                           ln(N_w / N)     else if N_w > 0
                                                           ln(1 / N)       otherwise

The highest score wins, and ties go to the first tag in the alphabet.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log

import pandas as pd

from models.errors import ModelError


def classify(posts: pd.DataFrame, texts: Iterable[str]) -> pd.DataFrame:
    """Learn from `posts` (tag, content) and give each text its `tag` and `score`."""
    if posts.empty:
        raise ModelError("There are no labelled posts to learn from.")
    total = len(posts)
    tagged = Counter(posts.tag)
    holding: Counter[str] = Counter()
    tagged_holding: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tag, content in zip(posts.tag, posts.content, strict=True):
        words = set(content.split())
        holding.update(words)
        tagged_holding[tag].update(words)

    def score(tag: str, words: list[str]) -> float:
        counts = tagged_holding[tag]
        return log(tagged[tag] / total) + sum(
            log(counts[word] / tagged[tag] if word in counts else (holding[word] or 1) / total)
            for word in words
        )

    def best(text: str) -> tuple[str, float]:
        words = sorted(set(text.split()))
        return max(((tag, score(tag, words)) for tag in sorted(tagged)), key=lambda pair: pair[1])

    return pd.DataFrame(map(best, texts), columns=["tag", "score"])
