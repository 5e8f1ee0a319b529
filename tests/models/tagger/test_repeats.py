import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from models.tagger.repeats import MAX_HINTS, repeats
from models.text.encoder import unit


def vectors(count, seed):
    return unit(np.random.default_rng(seed).normal(size=(count, 64))).astype(np.float32)


@given(st.integers(1, 60), st.integers(0, 1000))
def test_a_copy_is_found_first_unless_it_may_not_be_linked(count, seed):
    earlier, copied = vectors(count, seed), seed % count
    found = repeats(earlier[copied], earlier)
    assert found[0] == (copied, True)
    assert len({each.earlier for each in found}) == min(count, MAX_HINTS)
    others = repeats(earlier[copied], earlier, np.arange(count) != copied)
    assert not any(each.is_sure or each.earlier == copied for each in others)


def test_what_a_whole_channel_shares_makes_no_repeat():
    question, *earlier = unit(vectors(200, 1) + 2 * vectors(1, 2))
    assert question @ earlier[0] > 0.7
    assert not any(each.is_sure for each in repeats(question, np.array(earlier)))


def test_a_saved_answer_needs_less_similarity_in_a_young_channel():
    earlier = np.array([[1, 0]], np.float32)
    near, far = unit(np.array([[1, 1], [1, 1.3]], np.float32))
    assert not repeats(near, earlier)[0].is_sure
    assert repeats(near, earlier, saved=1)[0].is_sure
    assert not repeats(far, earlier, saved=1)[0].is_sure
