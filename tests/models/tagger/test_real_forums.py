"""The tagger beats its baselines, and stays above floors set well under docs/tagging.md."""

import pandas as pd
import pytest

from benchmarks.tagger import KEYWORDS
from models.tagger import baseline, classic
from models.tagger.evaluation import report
from models.tagger.tagger import Silence, Tagger, judge_all
from models.tagger.training import train
from models.tagger.weights import Weights

pytestmark = pytest.mark.real_data


@pytest.fixture(scope="module")
def read(shared_data):
    return lambda name: pd.read_csv(shared_data / f"{name}.csv", keep_default_na=False)


@pytest.fixture(scope="module")
def tagger(read):
    return Tagger(train(read("piazza/w16_projects_exam")).weights)


@pytest.fixture(scope="module")
def term(read):
    return read("piazza/sp16_projects_exam")[::-1]


def score(tagger, posts, in_order=False):
    verdicts = judge_all(tagger, posts.content, in_order)
    guesses = pd.DataFrame([(v.tag, v.applied) for v in verdicts], columns=["tag", "applied"])
    return report(posts.tag, guesses).iloc[-1]


@pytest.mark.parametrize("method", [baseline, classic])
def test_it_beats_the_baselines(read, tagger, term, method):
    guesses = method.classify(read("piazza/w16_projects_exam"), term.content.tolist())
    theirs = (guesses.tag == term.tag.to_numpy()).sum()
    assert score(tagger, term).correct >= theirs


def test_the_conversation_helps(tagger, term):
    alone, in_order = score(tagger, term), score(tagger, term, in_order=True)
    assert in_order.correct > alone.correct
    assert in_order.coverage >= 0.75
    assert min(alone.precision, in_order.precision) >= 0.94


@pytest.mark.parametrize("words", [8, 15])
@pytest.mark.parametrize("in_order", [False, True])
def test_short_posts(tagger, term, words, in_order):
    cut = term.assign(content=term.content.str.split().str[:words].str.join(" "))
    assert score(tagger, cut, in_order).precision >= 0.93


@pytest.mark.parametrize("name", ["small-talk", "off-topic", "class-channel"])
def test_chatter(tagger, shared_data, name):
    lines = (shared_data / "chatter" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    assert sum(v.applied for v in judge_all(tagger, lines, in_order=True)) <= 0.02 * len(lines)


def test_keywords_alone(term):
    tagger = Tagger(Weights(), {tag: words.split() for tag, words in KEYWORDS.items()})
    assert score(tagger, term, in_order=True).accuracy >= 0.8
    stopped = [verdict.silence is Silence.OFF_TOPIC for verdict in judge_all(tagger, term.content)]
    assert sum(stopped) <= 0.08 * len(term)


def test_few_or_drifting_examples_give_few_wrong_tags(read, term):
    posts = read("piazza/w16_projects_exam")
    for few in (posts.groupby("tag").tail(35), posts.sample(214, random_state=0).sort_index()):
        verdicts = judge_all(Tagger(train(few).weights), term.content, in_order=True)
        wrong = [v.applied and v.tag != tag for v, tag in zip(verdicts, term.tag, strict=True)]
        assert sum(wrong) < 0.05 * len(term)


def test_authors(read):
    authors = Tagger(train(read("piazza/w14-f15_instructor_student")).weights)
    assert score(authors, read("piazza/w16_instructor_student")).f1 >= 0.9


@pytest.mark.parametrize(
    "question",
    [
        "Is the midterm open notes?",
        "is the final exam open book or closed?",
        "how long is the exam",
    ],
)
def test_plain_questions_pass_the_gate(tagger, question):
    assert tagger.judge(question)[::2] == ("exam", None)
