import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.pipeline.training import fit
from db import tagger_files as files
from db.errors import StorageError
from models.errors import ModelError
from models.tagger import features, members, readiness
from models.tagger.tagger import Silence, Tagger, judge_all
from models.tagger.training import feature_matrix, train
from models.tagger.weights import MAX_TAGS, Weights
from tests import forum
from tests.support import weights_of

VAGUE = "for question 4 should the answer depend on the sheet"


@pytest.fixture(scope="module")
def weights():
    return fit(forum.posts())


def test_it_tags_new_questions_and_not_chatter(weights):
    tags, texts = zip(*forum.posts(20, seed=1), strict=True)
    verdicts = judge_all(Tagger(weights), texts)
    assert tuple(verdict.tag for verdict in verdicts) == tags
    assert sum(verdict.applied for verdict in verdicts) >= 50
    assert Tagger(weights).judge(forum.CHATTER).silence is Silence.OFF_TOPIC
    assert Tagger(weights).judge("lens?").silence is Silence.SHORT


def test_the_table_gives_the_scores_of_the_scikit_learn_members():
    training = train(pd.DataFrame(forum.posts(60), columns=["tag", "content"]))
    words = features.words(forum.OPTICS + " with some unheard vocabulary")
    post = feature_matrix([words], training.weights.hashes)
    blended = zip(training.blend, training.members, strict=True)
    expected = sum(weight * members.scores(member, post)[0] for weight, member in blended)
    logits = training.weights.predict(words).logits / training.weights.inverse_temperature[3]
    assert logits == pytest.approx(expected, abs=0.01)


def test_the_conversation_settles_a_vague_question_but_not_small_talk(weights):
    for question, topic in ((forum.OPTICS, "optics"), (forum.CIRCUITS, "circuits")):
        *_, chatter, vague = judge_all(
            Tagger(weights), [question] * 9 + [forum.CHATTER, VAGUE], True
        )
        assert not chatter.applied
        assert vague.tag == topic


def test_random_labels_earn_no_tags():
    rng = random.Random(0)
    tagger = Tagger(fit([(rng.choice("ab"), content) for _, content in forum.posts()] * 3))
    texts = [content for _, content in forum.posts(seed=1)]
    assert not any(verdict.applied for verdict in judge_all(tagger, texts, in_order=True))
    assert "Add keywords" in readiness.needs(tagger)[0]


def test_a_tag_with_too_few_examples_says_how_many_it_needs():
    rare = forum.posts(2, {"heat": "entropy kelvin piston"})
    tagger = Tagger(fit(forum.posts() + rare))
    assert not tagger.judge(rare[0][1]).applied
    assert "heat needs 3 more" in readiness.needs(tagger)[0]


@pytest.mark.parametrize("each", [1, 2, 3])
def test_tiny_files_train_and_stay_silent(each):
    tagger = Tagger(fit([], forum.posts(each)))
    assert not tagger.judge(forum.OPTICS).applied
    assert readiness.needs(tagger)


def test_a_post_in_two_folders_teaches_both():
    both = [
        (tag, f"does the lens on sheet {n} need a diode")
        for n in range(8)
        for tag in ("optics", "circuits")
    ]
    tagger = Tagger(fit(forum.posts() + both))
    assert tagger.weights.examples == {"circuits": 48, "optics": 48, "orbits": 40}
    assert tagger.weights.accuracy > 0.95


def test_chinese():
    topics = {"指针": "指针 地址 内存 引用 空值", "排序": "排序 冒泡 归并 交换 比较"}
    rng = random.Random(0)
    posts = [
        (tag, "请问第{}题的{}和{}有什么区别".format(n, *rng.sample(words.split(), 2)))
        for tag, words in topics.items()
        for n in range(40)
    ]
    tagger, question = Tagger(fit(posts)), "请问这题的冒泡和归并有什么区别"
    assert tagger.judge(question)[::2] == ("排序", None)
    assert {"冒泡", "归并"} & set(tagger.deciding_words(question, "排序"))
    assert not tagger.judge("今天晚上有人一起吃火锅吗").applied


def test_keywords_alone():
    tagger = Tagger(fit(list(forum.TOPICS.items())))
    assert tagger.judge("why are these prisms curved")[::2] == ("optics", None)
    assert tagger.judge("does the lens touch the diode").silence is Silence.UNSURE
    assert tagger.judge(VAGUE).silence is Silence.NO_KEYWORD
    assert judge_all(tagger, [forum.CIRCUITS] * 3 + [VAGUE], True)[-1].tag == "circuits"


def test_a_new_keyword_tag_joins_a_trained_tagger(weights):
    tagger = Tagger(weights, {"logistics": ["office hours"]}, manual=["circuits"])
    assert tagger.judge("are there office hours on friday")[::2] == ("logistics", None)
    assert not tagger.judge("see you all at office hours tonight").applied
    assert tagger.judge(forum.OPTICS)[::2] == ("optics", None)
    assert tagger.judge(forum.CIRCUITS)[::2] == ("circuits", Silence.WITHHELD)


def test_deciding_words(weights):
    assert set(Tagger(weights).deciding_words(forum.OPTICS, "optics")) == {"lens", "refraction"}


@given(st.text())
def test_any_text_gets_a_guess(weights, message):
    verdict = Tagger(weights, {"x": ["y"]}).judge(message)
    assert verdict.tag in {*forum.TOPICS, "x"}
    assert 0 < verdict.confidence <= 1


def test_weights_are_repeatable_and_hold_no_words(weights, tmp_path):
    files.write(path := tmp_path / "a.npz", fit(forum.posts()).arrays(), files.Origin("", "", ""))
    assert np.array_equal(weights_of(path).table, weights.table)
    assert Tagger(weights_of(path)).judge(VAGUE) == Tagger(weights).judge(VAGUE)
    assert b"kirchhoff" not in path.read_bytes().replace(b"\0", b"")


@pytest.mark.parametrize("kept", [0, 10, 5000])
def test_a_damaged_file_is_a_plain_error(weights, tmp_path, kept):
    files.write(path := tmp_path / "a.npz", weights.arrays(), files.Origin("", "", ""))
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(StorageError, match="damaged"):
        weights_of(path)


def test_too_many_tags_are_refused():
    with pytest.raises(ModelError, match="limit"):
        fit([], [(f"t{n}", "what is this") for n in range(MAX_TAGS + 1)])


def test_keywords_still_count_after_training(weights):
    keywords, question = {"orbits": ["apogee"]}, "where can I look up an apogee?"
    assert not Tagger(weights).judge(question).applied
    for known in (Weights(), weights):
        tagger = Tagger(known, keywords | {"optics": ["lens"]})
        assert tagger.judge(question)[::2] == ("orbits", None)
        assert not tagger.judge("lol good luck with the apogee").applied


def test_a_keyword_holds_when_the_subject_changes():
    tagger = Tagger(Weights(), {"graphs": ["dijkstra"], "tables": ["memoization"]})
    asked = ["why does dijkstra fail here?"] * 2 + ["how does memoization work here?"]
    verdict = judge_all(tagger, asked, in_order=True)[-1]
    assert (verdict.tag, verdict.applied) == ("tables", True)
