"""None of these sentences is among the examples, and none has a name, a role or profanity."""

import pytest

from models.comments.clauses import words
from models.comments.personal import Classifier, examples, is_personal, kind_of
from models.comments.screen import Screen

INSULTS = [
    "The tutorials are run by a nincompoop.",
    "Our sketches are judged by a conceited philistine.",
    "the problem classes are led by some miserable old miser",
    "Whoever writes the quizzes is a vindictive toad.",
    "The one with the mustache reeks of beer.",
    "Sneers at anybody who asks a question.",
    "The graders are pompous ignoramuses.",
    "My project partner was a lazy simpleton.",
    "The readings are short and the exams are fair, but the seminar is chaired by a boor.",
]
WRITERS = [
    "As the only Quaker in the room, I kept quiet.",
    "I failed the quiz after my tonsillectomy.",
    "My stepfather died before the second exam.",
    "The labs were hard with my scoliosis.",
    "im diabetic so the long labs were rough",
]
FAIR = [
    "The readings are tiresome and badly translated.",
    "The exams are unreasonable and the curve is harsh.",
    "The essays are graded by the following week.",
    "The textbook is a dreadful, confusing mess.",
    "I failed the quiz after ignoring the homework.",
    "As a junior, I found the workload light.",
    "The lectures on genetics and disease were excellent.",
    "They give you a formula sheet.",
]


def test_these_sentences_are_new_to_the_classifier():
    known = {words(text) for text, _ in examples()}
    assert known.isdisjoint(map(words, INSULTS + WRITERS + FAIR))


@pytest.mark.parametrize("text", INSULTS + WRITERS)
def test_a_personal_sentence_gives_no_quote_and_no_cloud_words(text):
    assert is_personal(words(text))
    assert not Screen([], []).allows(text)
    assert not Screen([], []).cloud_words(words(text))


@pytest.mark.parametrize("text", FAIR)
def test_criticism_of_the_course_and_ordinary_remarks_are_shown(text):
    assert Screen([], []).allows(text)


def test_a_word_in_no_list_counts_against_its_sentence():
    assert kind_of("jackanapes") == "RARE"
    assert is_personal(words("The labs are graded by a jackanapes."))
    assert not is_personal(words("The labs are graded by a rubric."))


def test_added_examples_teach_it_a_campus_own_insult():
    text = words("The labs are run on teapot time.")
    added = [(f"The {part} are run on teapot time.", "insult") for part in ("exams", "sections")]
    few = examples()[::4]
    assert not Classifier(few).is_personal(text)
    assert Classifier(few + 5 * added).is_personal(text)
