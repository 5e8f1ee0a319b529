import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from models.analytics.sentiment import calls_it_a_gem, score_comments

WORDS = "great BAD not never so this without doubt kind of sort the bomb to die for but least ! 😀"
VADER = SentimentIntensityAnalyzer()


@given(st.lists(st.lists(st.sampled_from(WORDS.split())).map(" ".join) | st.text(), max_size=20))
def test_polarity_is_exactly_vaders_compound(texts):
    scores = score_comments(pd.Series(texts, dtype=object))
    assert scores["polarity"].tolist() == [VADER.polarity_scores(t)["compound"] for t in texts]


@pytest.mark.parametrize(
    "text",
    [
        "GEM!",
        "One of the last hidden gems.",
        "Very gemmy, two hours a week.",
        "Not much reading, so a gem.",
        "It isn't flashy but it is a gem",
        "No doubt a gem",
        "Not only a gem but fun too",
    ],
)
def test_calls_it_a_gem(text):
    assert calls_it_a_gem(text)


@pytest.mark.parametrize(
    "text",
    [
        "Time management and engagement matter.",
        "We read about Gemini and gemstones.",
        "This is no longer a gem.",
        "NOT a gem",
        "I wouldn’t exactly call this one a gem.",
        "It used to be a gem.",
        "I signed up expecting a gem.",
        "She is a real gem.",
        "Ada is a gem of a teacher.",
    ],
)
def test_does_not_call_it_a_gem(text):
    assert not calls_it_a_gem(text)


def test_the_classic_test_takes_any_three_letters():
    scores = score_comments(pd.Series(["Engagement", "Fine"]))
    assert scores[["gem", "gem_letters"]].to_numpy().tolist() == [[0, 1], [0, 0]]
