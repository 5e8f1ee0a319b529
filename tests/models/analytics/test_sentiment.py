import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from models.analytics.sentiment import calls_it_a_gem, with_scores

WORDS = "great BAD not never so this without doubt kind of sort the bomb to die for but least ! 😀"
VADER = SentimentIntensityAnalyzer()


def score_comments(texts, course_name):
    code, _, title = course_name.rpartition(" ")
    courses = pd.DataFrame({"course_id": ["c"], "code": code, "title": title})
    comments = pd.DataFrame({"text": texts}).assign(course_id="c")
    return list(with_scores(comments, courses).itertuples())


@given(st.lists(st.lists(st.sampled_from(WORDS.split())).map(" ".join) | st.text(), max_size=20))
def test_polarity_is_exactly_vaders_compound(texts):
    found = [score.polarity for score in score_comments(texts, "")]
    assert found == [VADER.polarity_scores(t)["compound"] for t in texts]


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
        "Not only is it a gem, it is fun.",
        "CS50 is a gem.",
        "Geo 12 with Ada really is a gem.",
        "This seminar (my first) is such a gem.",
        "Ada is strict, but it's a gem.",
        "One of the college's hidden gems.",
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
        "What a gem of a teacher.",
        "Ada is a gem",
        "ada’s a gem",
        "Prof. Oak truly is such a gem.",
        "Grace and Bill are absolute gems.",
        "Ada (our TA) is a gem.",
        "Ada, the head TA, is a gem.",
        "The TA for this class is a gem.",
    ],
)
def test_does_not_call_it_a_gem(text):
    assert not calls_it_a_gem(text)


def test_a_course_may_go_by_a_word_of_its_code_or_title():
    assert score_comments(["Justice is a gem"], "GOV 1 Justice")[0].gem
    assert score_comments(["Expos is a gem"], "EXPOS 20 Writing")[0].gem
    assert not score_comments(["Justice is a gem"], "GEO 1 Volcanoes")[0].gem


def test_the_classic_test_takes_any_three_letters():
    scores = score_comments(["Engagement", "Fine"], "")
    assert [(score.gem, score.gem_letters) for score in scores] == [(False, True), (False, False)]
