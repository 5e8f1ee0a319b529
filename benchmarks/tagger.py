"""The tagger's speed and accuracy, beside its baselines: python -m benchmarks.tagger

It gives the figures of docs/methods.md that `eval tagger` cannot, and fails if a score on held-out
posts is under its floor.
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks.timing import SHARED_DATA, duration, side_by_side
from db import tagger_files
from db.folder import Folder
from models.tagger import baseline, classic, features
from models.tagger.evaluation import report
from models.tagger.keywords import Keywords
from models.tagger.tagger import Silence, Tagger, judge_all
from models.tagger.training import train
from models.tagger.weights import Weights
from tests.support import weights_of

# Model-written, from the subjects of the course's projects.
KEYWORDS = {
    "statistics": ["mean", "median", "percentile", "stats", "p1"],
    "recursion": ["recursive", "tail", "tree", "list", "p2"],
    "image": ["matrix", "seam", "pixel", "ppm", "p3"],
    "euchre": ["card", "trump", "player", "dealer", "pack"],
    "calculator": ["rational", "stack", "rpn", "iterator", "linked"],
    "exam": ["midterm", "final", "practice", "lecture", "regrade"],
}


def read(name: str) -> pd.DataFrame:
    return pd.read_csv(SHARED_DATA / name, keep_default_na=False)


def speed(folder: Folder) -> None:
    """Chat brings one message at a time. A batch spares scikit-learn its overhead on each call."""
    posts = read("piazza/w16_projects_exam.csv")
    texts = list(read("piazza/sp16_projects_exam.csv").content)
    tagger = Tagger(weights_of(tagger_files.path_of(folder, "eecs280")))
    stock = baseline.pipeline().fit(posts.content, posts.tag)
    ways = {
        "one at a time": lambda: [stock.predict([message]) for message in texts],
        "in one batch": lambda: stock.predict(texts),
    }
    for way, predict in ways.items():
        name = f"{len(texts)} messages, beside the baseline's `predict` {way}"
        side_by_side(name, lambda: judge_all(tagger, texts), predict)


def score(tagger: Tagger, posts: pd.DataFrame, in_order: bool = False) -> pd.Series:
    """The accuracy, f1, coverage and precision over all tags."""
    verdicts = judge_all(tagger, posts.content, in_order)
    guesses = pd.DataFrame([(v.tag, v.applied) for v in verdicts], columns=["tag", "applied"])
    return report(posts.tag, guesses).iloc[-1]


def share_past_the_gate(tagger: Tagger, posts: pd.DataFrame) -> float:
    verdicts = judge_all(tagger, posts.content)
    return sum(verdict.silence is not Silence.OFF_TOPIC for verdict in verdicts) / len(posts)


def figures(tagger: Tagger, test: pd.DataFrame) -> None:
    keywords_alone = Tagger(Weights(), KEYWORDS)
    finder = Keywords({tag: [tag, *words] for tag, words in KEYWORDS.items()})
    for name, lines in chatter():
        trained, by_keyword = (count_tagged(judge, lines) for judge in (tagger, keywords_alone))
        holding = sum(bool(finder.find(features.words(line))) for line in lines)
        print(
            f"{name}: {len(lines)} lines, {trained} tagged. "
            f"{holding} hold a keyword, and keywords alone tag {by_keyword}"
        )

    plain = pd.read_csv(Path(__file__).with_name("plain_questions.csv"))[1::2]  # The unseen half.
    result = score(tagger, plain)
    print(
        f"{len(plain)} plain questions: {share_past_the_gate(tagger, plain):.0%} pass the gate; "
        f"{result.coverage:.0%} tagged, at {result.precision:.0%} precision"
    )
    for in_order in (True, False):
        result = score(keywords_alone, test, in_order)
        print(
            f"Keywords alone, {'in time order' if in_order else 'text alone'}: "
            f"{result.accuracy:.1%} right; {result.coverage:.1%} tagged, "
            f"at {result.precision:.1%} precision"
        )


def chatter() -> Iterator[tuple[str, list[str]]]:
    for path in sorted((SHARED_DATA / "chatter").glob("*.txt")):
        yield path.name, path.read_text(encoding="utf-8").splitlines()


def count_tagged(tagger: Tagger, lines: list[str]) -> int:
    return sum(verdict.applied for verdict in judge_all(tagger, lines, in_order=True))


def floors(
    tagger: Tagger, posts: pd.DataFrame, test: pd.DataFrame
) -> Iterator[tuple[str, float, float]]:
    """Each score's name, its value, and the lowest value that passes."""
    alone, in_order = score(tagger, test), score(tagger, test, in_order=True)
    for method in (baseline, classic):
        guesses = method.classify(posts, test.content.tolist())
        theirs = (guesses.tag == test.tag.to_numpy()).sum()
        yield f"right alone, against {method.__name__}", alone.correct, theirs
    yield "right in order, against alone", in_order.correct, alone.correct + 1
    yield "coverage in order", in_order.coverage, 0.75
    yield "precision", min(alone.precision, in_order.precision), 0.94
    for words in (8, 15):
        cut = test.assign(content=[" ".join(text.split()[:words]) for text in test.content])
        precision = min(score(tagger, cut, ordered).precision for ordered in (False, True))
        yield f"precision on the first {words} words", precision, 0.93
    for name, lines in chatter():
        yield f"{name} left untagged", 1 - count_tagged(tagger, lines) / len(lines), 0.98

    keywords_alone = Tagger(Weights(), KEYWORDS)
    yield "keywords alone, accuracy", score(keywords_alone, test, in_order=True).accuracy, 0.8
    yield "keywords alone, past the gate", share_past_the_gate(keywords_alone, test), 0.92

    oldest, sampled = posts.groupby("tag").tail(35), posts.sample(214, random_state=0).sort_index()
    for name, few in (("oldest", oldest), ("sampled", sampled)):
        verdicts = judge_all(Tagger(train(few).weights), test.content, in_order=True)
        wrong = sum(v.applied and v.tag != tag for v, tag in zip(verdicts, test.tag, strict=True))
        yield f"{len(few)} {name} examples, posts with no wrong tag", 1 - wrong / len(test), 0.95

    authors = Tagger(train(read("piazza/w14-f15_instructor_student.csv")).weights)
    yield "authors, macro-F1", score(authors, read("piazza/w16_instructor_student.csv")).f1, 0.9


def main() -> None:
    posts = read("piazza/w16_projects_exam.csv")
    test = read("piazza/sp16_projects_exam.csv")[::-1]  # The file runs newest first.
    start = time.perf_counter()
    tagger = Tagger(train(posts).weights)
    print(f"Training on {len(posts):,} posts: {duration(time.perf_counter() - start)}")
    figures(tagger, test)
    missed = []
    for name, value, floor in floors(tagger, posts, test):
        print(f"{name}: {value:.3g} (floor {floor:.3g})")
        if not value >= floor:  # Precision is NaN if nothing was tagged.
            missed.append(name)
    if missed:
        sys.exit(f"Under its floor: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
