import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from models.tagger import calibration


def test_the_blend_finds_the_true_scale_and_ignores_noise():
    rng = np.random.default_rng(0)
    logits, noise = rng.normal(0, 2, (2, 4000, 4))
    truth = rng.multinomial(1, softmax(logits, axis=1)).astype(bool)
    informed, uninformed = calibration.blend(np.stack([logits / 5, noise]), truth)
    assert informed == pytest.approx(5, rel=0.1)
    assert uninformed < 0.05


def test_a_few_right_answers_prove_nothing():
    assert calibration.threshold(np.full(20, 0.99), np.ones(20, bool)) > 1
    assert calibration.threshold(np.full(40, 0.99), np.ones(40, bool)) < 0.99


@given(st.integers(0, 600), st.floats(0, 1), st.integers(0, 100))
def test_posts_above_the_threshold_are_precise(posts, skill, seed):
    rng = np.random.default_rng(seed)
    confidence = rng.uniform(0.75, 1, posts)
    right = rng.random(posts) < confidence ** (1 - skill)
    tagged = right[confidence >= calibration.threshold(confidence, right)]
    assert tagged.sum() >= calibration.PRECISION * len(tagged)


def test_a_short_question_needs_less_confidence_as_examples_grow():
    few, more = np.ones(30), np.ones(150)
    long = calibration.few_shot_threshold(more, 6, True, 30)
    assert (
        calibration.few_shot_threshold(more, 6, True, 8)
        < calibration.few_shot_threshold(few, 6, True, 8)
        < long
    )
    assert calibration.few_shot_threshold(more, 6, False, 8) == long
