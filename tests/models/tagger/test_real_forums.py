"""Behaviour after training on a real forum. Its scores are gated in benchmarks/tagger.py."""

import pandas as pd
import pytest

from models.tagger.tagger import Tagger
from models.tagger.training import train

pytestmark = pytest.mark.real_data


@pytest.fixture(scope="module")
def tagger(shared_data):
    posts = pd.read_csv(shared_data / "piazza/w16_projects_exam.csv", keep_default_na=False)
    return Tagger(train(posts).weights)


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
