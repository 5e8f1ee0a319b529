"""What messages and replies are for. None of these lines is among the examples."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.encoder_files import encoder_files
from db.settings import Settings
from models.arrays import unpacked
from models.tagger.purposes import training
from models.tagger.purposes.reading import WEIGHTS, Reading
from models.tagger.shorthand import spelled_out
from models.tagger.tagger import Tagger
from models.tagger.training import train
from models.text.encoder import Encoder
from tests.real_encoder import FOLDER

FIVE_EACH = {
    "exams": """when is the midterm | is the final cumulative | can we bring notes to the exam
        | where are the practice exams | what does the quiz cover""",
    "setup": """how do I install python | vscode can't find my interpreter | git push is rejected
        | pip is not recognized | my terminal says permission denied""",
}


@pytest.fixture(scope="module", params=["words", pytest.param("both", marks=pytest.mark.encoder)])
def get_encoder(request):
    if request.param == "words":
        return lambda: None
    request.getfixturevalue("real_encoder")
    encoder = Encoder(*encoder_files(FOLDER, Settings().encoder))
    return lambda: encoder


def test_the_stored_weights_are_those_of_the_examples():
    assert unpacked(WEIGHTS.read_bytes())["digest"] == training.digest(), "run `make purposes`"


def test_requests_for_help_are_told_from_chatter(get_encoder):
    requests = [
        "autograder down?",
        "git says my branch has diverged and I can't push",
        "TypeError: object of type 'int' has no len()",
        "my second test fails and I can't see why",
    ]
    chatter = ["good luck on the midterm everyone", "who wants tacos tonight?", "thanks so much!"]
    listed = [text for text in requests + chatter if Reading(text, get_encoder).asks_for_help]
    assert listed == requests


def test_a_screenshot_asks_for_help_unless_its_words_say_otherwise(get_encoder):
    assert Reading("", get_encoder, has_file=True).asks_for_help
    assert not Reading("", get_encoder).asks_for_help
    assert not Reading("my cat lol 😂", get_encoder, has_file=True).asks_for_help


def test_replies(get_encoder):
    answers = ["Yes, one page.", "It's due on Monday. Does that help?", "Read its log."]
    others = ["can you post your code?", "send me the full error", "let me check with the prof"]
    assert [text for text in answers + others if Reading(text, get_encoder).answers] == answers
    more, done = ["that still doesn't work", "thanks, but what about part c?"], ["ok, thank you!"]
    assert [text for text in more + done if Reading(text, get_encoder).follows_up] == more


def test_five_examples_for_each_of_two_tags_start_tagging(get_encoder):
    rows = [(tag, text.strip()) for tag, texts in FIVE_EACH.items() for text in texts.split("|")]
    weights = train(pd.DataFrame(rows, columns=["tag", "content"]), get_encoder=get_encoder).weights
    tagger = Tagger(weights, get_encoder=get_encoder)
    assert tagger.judge("how long is the midterm?")[::2] == ("exams", None)
    assert tagger.judge("python won't install on my mac")[::2] == ("setup", None)
    for other in ("good luck on the midterm everyone", "why is benzene aromatic?"):
        assert not tagger.judge(other).applied, other


def test_shorthand_is_spelled_out_only_as_a_word():
    assert spelled_out("HW3 q2 pls") == "homework 3 question 2 please"
    assert (
        spelled_out("the chart in hw_utils has q and R-OH")
        == "the chart in hw_utils has q and R-OH"
    )


@given(st.text())
def test_any_text_can_be_read(text):
    reading = Reading(text)
    assert np.isfinite(reading.help_log_odds)
    assert [shares.sum() for shares in reading.topics(False)] == pytest.approx([1, 1])
