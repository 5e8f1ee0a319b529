import re

import pytest

from models.comments.faithful import faithful_part
from models.comments.wording import grammar

QUOTES = [
    "The exams are hard and cover 12 chapters.",
    "Exams were brutal, and the labs do not prepare you for them.",
    "Honestly the marks are not always returned.",
    "The essays are easy if you go to section.",
    "I heard that the quizzes are fair.",
    "The readings are sometimes long.",
]


@pytest.mark.parametrize(
    "wording",
    [
        "Exams are hard and cover 12 chapters, and labs do not prepare you.",
        "Exams are brutal, but the essays are easy if you go to section.",
        "Exams are hard. The marks are not always returned.",
    ],
)
def test_wording_drawn_from_the_quotes_passes(wording):
    assert faithful_part(wording, QUOTES, 2) == wording


def test_a_yes_or_no_and_extra_sentences_are_cut():
    assert faithful_part("Yes, exams are hard. Take it.", QUOTES, 1) == "Exams are hard."


@pytest.mark.parametrize(
    "wording",
    [
        "Exams are hard and cover 20 chapters.",
        "Exams are hard and unfair.",
        "Exams are not hard.",
        "The marks are not returned.",
        "The marks are always returned.",
        "Exams are hard, and the labs prepare you.",
        "The labs do not prepare you and cover 12 chapters.",
        "Exams are hard, and the labs are brutal.",
        "Exams are hard, says Priyanka.",
        "The essays are easy.",
        "The quizzes are fair.",
        "The readings are long.",
        "I heard that the quizzes are fair.",
        "Exams are hard and cover",
        "Exams are hard @everyone.",
        "",
    ],
)
def test_anything_added_reversed_spliced_or_cut_off_fails(wording):
    assert faithful_part(wording, QUOTES, 2) == ""


def test_the_grammar_offers_only_statements_that_pass():
    offered = set(re.findall(r'"(\w[^"]+)"', grammar(QUOTES, 2)))
    assert "The essays are easy if you go to section" in offered
    assert all(faithful_part(f"{text}.", QUOTES, 1) for text in offered)
    assert grammar(["I heard that the quizzes are fair."], 1) == ""
