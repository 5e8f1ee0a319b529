"""One message through our tagger, beside scikit-learn's `predict` on the same model.

With --accuracy it also gives the figures of docs/tagging.md that `eval tagger` cannot.
"""

import sys
import time

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC

from benchmarks.timing import SHARED_DATA, duration, side_by_side
from models.tagger import members, text
from models.tagger.tagger import Tagger, judge_all
from models.tagger.training import Training, train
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


class Blend(ClassifierMixin, BaseEstimator):
    """The fitted scikit-learn members, as they were before being flattened into one table."""

    def __init__(self, training: Training) -> None:
        self.training = training

    def fit(self, *_: object) -> "Blend":
        self.classes_ = np.array(self.training.weights.tags)
        return self

    def predict(self, posts: sparse.csr_array) -> np.ndarray:
        weighted = zip(self.training.blend, self.training.members, strict=True)
        scores = sum(weight * members.scores(member, posts) for weight, member in weighted)
        return self.classes_[np.argmax(scores, axis=1)]


def scikit_learn_pipeline(training: Training) -> Pipeline:
    def as_dicts(texts: list[str]) -> list[dict[int, float]]:
        vectors = (text.features(text.words(message)) for message in texts)
        return [
            dict(zip(hashes.tolist(), values.tolist(), strict=True)) for hashes, values in vectors
        ]

    vocabulary = DictVectorizer().fit([dict.fromkeys(training.weights.hashes.tolist(), 1)])
    return make_pipeline(FunctionTransformer(as_dicts), vocabulary, Blend(training).fit())


def stock_features() -> BaseEstimator:
    return make_union(
        TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\w+", sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True),
    )


def read(name: str) -> pd.DataFrame:
    return pd.read_csv(SHARED_DATA / name, keep_default_na=False)


def speed(posts: pd.DataFrame, training: Training, texts: list[str]) -> None:
    tagger, same = Tagger(training.weights), scikit_learn_pipeline(training)
    agreed = (same.predict(texts) == [verdict.tag for verdict in judge_all(tagger, texts)]).sum()
    print(f"The same tag as scikit-learn for {agreed} of {len(texts)} messages")
    stock = make_pipeline(stock_features(), LinearSVC()).fit(posts.content, posts.tag)
    for name, pipeline in {"the same model": same, "a stock tf-idf and LinearSVC": stock}.items():
        side_by_side(
            f"{len(texts)} messages one at a time, beside `predict` on {name}",
            lambda: judge_all(tagger, texts),
            lambda pipeline=pipeline: [pipeline.predict([message]) for message in texts],
            rounds=3,
        )


def accuracy(tagger: Tagger, test: pd.DataFrame) -> None:
    for path in sorted((SHARED_DATA / "chatter").glob("*.txt")):
        lines = path.read_text(encoding="utf-8").splitlines()
        tagged = sum(verdict.applied for verdict in judge_all(tagger, lines, in_order=True))
        print(f"Chatter tagged, {path.name}: {tagged} of {len(lines)}")

    keywords_alone = Tagger(Weights(), {tag: words.split() for tag, words in KEYWORDS.items()})
    for in_order in (True, False):
        verdicts = judge_all(keywords_alone, test.content[::-1], in_order)[::-1]
        right = test.tag == [verdict.tag for verdict in verdicts]
        applied = np.array([verdict.applied for verdict in verdicts])
        print(
            f"Keywords alone, {'in time order' if in_order else 'text alone'}: {right.mean():.1%} "
            f"right; {applied.mean():.1%} tagged, at {right[applied].mean():.1%} precision"
        )

    known, unseen = read("intents/train.csv"), read("intents/test.csv")
    search = GridSearchCV(LinearSVC(dual=True, tol=0.05, random_state=0), {"C": [0.5, 1, 2]}, cv=3)
    tuned = make_pipeline(stock_features(), search).fit(known.content, known.tag)
    print(f"Intents, a tuned LinearSVC: {tuned.score(unseen.content, unseen.tag):.1%}")


def main() -> None:
    posts, test = read("piazza/w16_projects_exam.csv"), read("piazza/sp16_projects_exam.csv")
    start = time.perf_counter()
    training = train(posts)
    print(f"Training on {len(posts):,} posts: {duration(time.perf_counter() - start)}")
    speed(posts, training, list(test.content))
    if "--accuracy" in sys.argv:
        accuracy(Tagger(training.weights), test)


if __name__ == "__main__":
    main()
