"""No quote changes sides by being cut, and none is a mere lead-in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.comments.clauses import sentences
from models.comments.excerpts import passages
from tests.models.comments.test_tables import FILLER, found_in


def quotes_from(comment):
    """All that the card, Quotes and /ask could show of it."""
    found = found_in([comment, *FILLER])
    shown = {*found.highlights["quote"], *found.highlight_quotes["quote"], *found.sentences["text"]}
    return shown - {*FILLER}


@pytest.mark.parametrize(
    "comment",
    [
        "CS 51 is a prereq but I don't think it's needed.",
        "CS 51 is a prereq; it is not needed.",
        "Attendance is mandatory, although the rule is never enforced.",
        "The course is curved - only if the exams go badly.",
        "Attendance is mandatory.  But it is never checked.",
        "The exams are open book. They are not.",
        "If you are lucky - the exams are open book.",
    ],
)
def test_a_quote_keeps_what_qualifies_it(comment):
    assert quotes_from(comment) - {*sentences(comment)[1:]} == {comment}


@pytest.mark.parametrize(
    "comment",
    [
        "CS 51 is a prereq, but I heard from Finch that it is not needed.",
        "Attendance is mandatory. However, Finch never checks it.",
        "Attendance is mandatory.\nBut it is never checked.",
    ],
)
def test_where_the_rest_may_not_be_shown_neither_is_the_start(comment):
    assert not any("prereq" in quote or "mandatory" in quote for quote in quotes_from(comment))


@pytest.mark.parametrize(
    "comment",
    [
        "Attendance is mandatory; Finch is a delight.",
        "Finch is a delight, but be warned; attendance is mandatory",
        "Attendance is mandatory. However, Finch is a delight.",
    ],
)
def test_a_part_that_nothing_qualifies_is_still_quoted(comment):
    assert "attendance is mandatory" in {q.lower().rstrip(".") for q in quotes_from(comment)}


@pytest.mark.parametrize(
    "lead_in",
    [
        "Here are a few tips:",
        "Here's the deal with this course.",
        "Some advice for the exams.",
        "I would offer the following advice.",
        "If you do, here's my advice.",
        "Finally, I'd like to offer some advice.",
        "Big advice...",
        "Take this course if:",
        "Make sure to do these before the exams: 1.",
        "Is the course curved?",
    ],
)
def test_a_lead_in_is_not_quoted(lead_in):
    assert quotes_from(f"{lead_in}\nStart the map early :)") == {"Start the map early :)"}


def test_a_grade_ends_a_sentence_and_an_initial_does_not():
    assert sentences("An easy A. The book is by J. Rook.") == [
        "An easy A.",
        "The book is by J. Rook.",
    ]


PIECES = [
    "The labs are fun",
    "it is not",
    "But ",
    ", but ",
    "; ",
    " - ",
    ". ",
    "\n",
    ":",
    "if ",
    "(",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_every_quote_is_verbatim_and_holds_its_part(comment):
    for sentence, clauses in passages(comment):
        for part, quote in [sentence, *clauses]:
            assert not quote or (part in quote and quote in comment)
