"""The time to tag a message, beside the baseline: scikit-learn's tf-idf and LinearSVC.

With --accuracy it also gives the figures of docs/tagging.md that `eval tagger` cannot.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import SHARED_DATA, duration, side_by_side
from models.tagger import baseline, features
from models.tagger.keywords import Keywords
from models.tagger.tagger import Silence, Tagger, judge_all
from models.tagger.training import train
from models.tagger.weights import Weights

# Model-written, from the subjects of the course's projects.
KEYWORDS = {
    "statistics": "mean median percentile stats p1",
    "recursion": "recursive tail tree list p2",
    "image": "matrix seam pixel ppm p3",
    "euchre": "card trump player dealer pack",
    "calculator": "rational stack rpn iterator linked",
    "exam": "midterm final practice lecture regrade",
}


def read(name: str) -> pd.DataFrame:
    return pd.read_csv(SHARED_DATA / name, keep_default_na=False)


def speed(tagger: Tagger, posts: pd.DataFrame, texts: list[str]) -> None:
    """Chat brings one message at a time. A batch spares scikit-learn its overhead on each call."""
    stock = baseline.pipeline().fit(posts.content, posts.tag)
    ways = {
        "one at a time": lambda: [stock.predict([message]) for message in texts],
        "in one batch": lambda: stock.predict(texts),
    }
    for way, predict in ways.items():
        name = f"{len(texts)} messages, beside the baseline's `predict` {way}"
        side_by_side(name, lambda: judge_all(tagger, texts), predict)


def accuracy(tagger: Tagger, test: pd.DataFrame) -> None:
    keywords = {tag: words.split() for tag, words in KEYWORDS.items()}
    keywords_alone = Tagger(Weights(), keywords)
    finder = Keywords({tag: [tag, *words] for tag, words in keywords.items()})
    for path in sorted((SHARED_DATA / "chatter").glob("*.txt")):
        lines = path.read_text(encoding="utf-8").splitlines()
        trained, by_keyword = (
            sum(verdict.applied for verdict in judge_all(judge, lines, in_order=True))
            for judge in (tagger, keywords_alone)
        )
        holding = sum(bool(finder.find(features.words(line))) for line in lines)
        print(
            f"{path.name}: {len(lines)} lines, {trained} tagged. "
            f"{holding} hold a keyword, and keywords alone tag {by_keyword}"
        )

    plain = pd.read_csv(Path(__file__).with_name("plain_questions.csv"))[1::2]  # The unseen half.
    verdicts = judge_all(tagger, plain.content)
    given = [v.tag == tag for v, tag in zip(verdicts, plain.tag, strict=True) if v.applied]
    stopped = sum(verdict.silence is Silence.OFF_TOPIC for verdict in verdicts)
    print(f"{len(plain)} plain ones: {len(given)} tagged, {sum(given)} rightly; {stopped} gated")

    for in_order in (True, False):
        verdicts = judge_all(keywords_alone, test.content[::-1], in_order)[::-1]
        right = test.tag == [verdict.tag for verdict in verdicts]
        applied = np.array([verdict.applied for verdict in verdicts])
        print(
            f"Keywords alone, {'in time order' if in_order else 'text alone'}: {right.mean():.1%} "
            f"right; {applied.mean():.1%} tagged, at {right[applied].mean():.1%} precision"
        )


def main() -> None:
    posts, test = read("piazza/w16_projects_exam.csv"), read("piazza/sp16_projects_exam.csv")
    start = time.perf_counter()
    tagger = Tagger(train(posts).weights)
    print(f"Training on {len(posts):,} posts: {duration(time.perf_counter() - start)}")
    speed(tagger, posts, list(test.content))
    if "--accuracy" in sys.argv:
        accuracy(tagger, test)


if __name__ == "__main__":
    main()
