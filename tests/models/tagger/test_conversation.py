import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.tagger.conversation import HALF_LIFE_SECONDS, Conversation

USUAL = np.array([0.5, 0.3, 0.2])


def after(topics):
    conversation = Conversation(USUAL)
    conversation.wait_until(0)
    for topic in topics:
        conversation.observe(0.01 + 0.97 * np.eye(3)[topic])
    return conversation


def test_a_new_channel_favours_nothing():
    assert after([]).lift() == pytest.approx(1)


def test_it_follows_the_topic_and_a_change_of_topic():
    assert (after([1] * 20).lift() * USUAL)[1] > 0.9
    assert (after([1] * 20 + [2] * 3).lift() * USUAL).argmax() == 2


def test_topics_in_no_order_leave_it_nearly_neutral():
    assert after([0, 1, 0, 2] * 20).lift() == pytest.approx(1, abs=0.2)


def test_it_fades_in_silence():
    conversation = after([1] * 20)
    conversation.wait_until(20 * HALF_LIFE_SECONDS)
    assert conversation.lift() == pytest.approx(1, abs=0.01)


@given(st.lists(st.integers(0, 2), max_size=50))
def test_the_prior_is_a_distribution_that_rules_nothing_out(topics):
    prior = after(topics).lift() * USUAL
    assert prior.sum() == pytest.approx(1)
    assert prior.min() > 0
