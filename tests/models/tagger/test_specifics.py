import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.tagger.specifics import checksums, conflict

DAY = 24 * 3600


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("when is project 3 due", "when is project 4 due"),
        ("when is p3 due", "when is project four due"),
        ("where is the first midterm", "where is the 2nd midterm"),
        ("stuck on project 3 problem 4", "stuck on problem 3 of project 4"),
        ("is p4 due in 3 days", "is project 3 due"),
        ("hint for 3a", "hint for 3b"),
        ("hint for part a", "hint for part b"),
        ("is calc ii needed", "is calc iii needed"),
        ("is chapter 3.1 covered", "is chapter 1.3 covered"),
        ("is there lab on 3/4", "is there lab 4/3"),
        ("is there lab on Monday", "is there lab on Tues"),
        ("is there lab today", "is there lab tomorrow"),
        ("is there lab this week", "is there lab next week"),
        ("when is hw3 due", "when is lab 3 due"),
        ("is there a table on exam 1", "is there a table on the final"),
        ("what is due for phase I", "what is due for phase II"),
        ("key for practice exam A?", "key for practice exam B?"),
        ("where is tonight's review", "where is Sunday's review"),
        ("when is the midterm", "how long is the midterm"),
        ("is it due March 3", "is it due May 3"),
    ],
)
def test_another_number_day_or_date_conflicts(first, second):
    assert conflict(checksums(first), checksums(second))
    assert conflict(checksums(second), checksums(first))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("when is project 3 due", "deadline for p03?"),
        ("where is the second midterm", "where is midterm 2"),
        ("is project 3 due on Friday", "when is project three due"),
        ("is there lab on Thursdays", "any lab thurs?"),
        ("may I hand it in on Oct 3rd", "can it be handed in 3 October"),
        ("hint for problem 5 of homework 4", "hw4 #5 hint"),
        ("when is the project due", "when is project 3 due"),
    ],
)
def test_other_spellings_and_fewer_details_do_not(first, second):
    assert not conflict(checksums(first), checksums(second))


def test_today_is_the_day_on_which_it_was_asked():
    assert conflict(checksums("lab today?", 0), checksums("lab today?", DAY))
    assert not conflict(checksums("lab tomorrow?", 0), checksums("lab today?", DAY))


@given(st.text())
def test_no_text_conflicts_with_itself(text):
    assert not conflict(checksums(text), checksums(text))
