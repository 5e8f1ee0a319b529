"""What can be worked out from all the figures that were ever shown, and what a few can move."""

import random
from dataclasses import replace
from itertools import count
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.merge.gate import Gate
from db.merge.reviews import merge_reviews
from db.schema.state import ChatReview
from db.state import reviews
from db.state.reviews import ShownAnswer
from db.state.store import State

LEAST = 5


@pytest.mark.parametrize("seed", range(6))
def test_no_history_of_figures_can_be_solved_for_one_answer(tmp_path, seed):
    """Each answer is a number of its own here, so a figure is the set of those that it sums."""
    state, rng, answers = State(tmp_path / "state.db"), random.Random(seed), count()
    sums = set()
    for _ in range(150):
        user = f"student{rng.randrange(60)}"
        earlier = next(iter(reviews.written_by(state, user)), None)
        teacher = rng.choice(["Ada Rook", "Ada Rook", "Ben Oyelaran", ""])
        new = ChatReview("c", user, "X", "X", reviews.new_id(), 1, teacher, next(answers), None, "")
        if not earlier:
            reviews.save(state, new)
        elif (luck := rng.random()) < 0.2:
            state.erase("user", user)
        elif luck < 0.6:
            only_teacher = replace(new, rating=earlier.rating)
            reviews.save(state, rng.choice([new, only_teacher]), earlier.review_id)
        if rng.random() < 0.8:
            reviews.release(state, {}, LEAST)
        shown = reviews.shown_answers(reviews.batched(state), {}, LEAST)
        sums.add(frozenset(each.value for each in shown))
        for name in ("Ada Rook", "Ben Oyelaran"):
            sums.add(frozenset(each.value for each in shown if each.instructor == name))

    assert len(sums) > 10
    assert min(len(one ^ other) for one in sums for other in sums - {one}) >= LEAST
    seen = sorted(set().union(*sums))
    design = np.array([[answer in each for answer in seen] for each in sums], float)
    # An answer's leverage is the share of its variance that the sums explain. At 1 it is known.
    assert np.diag(np.linalg.pinv(design) @ design).max() < 0.5


def figure(part, values):
    answers = [ShownAnswer("X", part, "", value) for value in values]
    (figures,), _ = merge_reviews(answers, {"X": "X"}, Gate(LEAST))
    return getattr(figures, part)


@given(st.lists(st.sampled_from([4, 5]), min_size=20, max_size=60))
def test_five_wild_ratings_count_as_one_star_from_the_rest(honest):
    assert figure("rating", honest) == pytest.approx(fmean(honest), abs=0.051)
    assert fmean(honest) - figure("rating", [*honest, *[1] * 5]) <= 5 / len(honest) + 0.1


@given(st.lists(st.integers(4, 7), min_size=20, max_size=60))
def test_five_wild_hours_count_as_twice_the_rest(honest):
    assert figure("hours", [*honest, *[80] * 5]) <= fmean(honest) * 4 / 3 + 0.06


def test_the_gate_holds_when_the_threshold_is_raised():
    answers = [ShownAnswer("X", "rating", "", 4), ShownAnswer("X", "comment", "", "Good.")] * 5
    assert merge_reviews(answers, {"X": "X"}, Gate(6)) == ([], [])
