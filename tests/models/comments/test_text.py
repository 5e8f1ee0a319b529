import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.comments.clauses import MAX_COMMENT_CHARACTERS, clauses, sentences, stands_alone, words

PIECES = ["Also, ", "labs", " but the ", "; ", ". ", "\n", " – ", "Dr. ", "(1) ", "é", "!", " "]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5)).map("".join))
def test_every_clause_is_verbatim(comment):
    assert all(part in comment for each in sentences(comment) for part in clauses(each))


def test_a_title_or_initial_stays_with_its_name():
    assert sentences("Ask Dr. Oak or J. Elm, e.g. today. Fine.Then go\nNow") == [
        "Ask Dr. Oak or J. Elm, e.g. today.",
        "Fine.",
        "Then go",
        "Now",
    ]


def test_a_clause_keeps_its_own_reservation():
    assert clauses("Labs are long, but they pay off") == ["Labs are long, but they pay off"]
    assert clauses("Also, labs are long, but the exam is fair") == [
        "labs are long",
        "the exam is fair",
    ]


def test_a_huge_comment_is_cut_at_a_sentence():
    found = sentences("The labs are not long at all. " * 100_000)
    assert set(found) == {"The labs are not long at all."}
    assert sum(map(len, found)) < MAX_COMMENT_CHARACTERS


def test_contractions_are_spelled_out():
    assert words("Labs AREN’T time–consuming") == ("labs", "are", "not", "time", "consuming")


@pytest.mark.parametrize("clause", ["Labs are fun and", "Labs are fun (mostly", 'Labs are "fun"'])
def test_fragments_and_scare_quotes_do_not_stand_alone(clause):
    assert not stands_alone(clause)
