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
        ("is the quiz this Monday", "is the quiz next mon"),
        ("is the quiz on Friday", "is the quiz on 10/14"),
        ("is the quiz on Friday", "is the quiz on the 14th?"),
        ("is there lab tomorrow", "is there lab next week"),
        ("is there lab tomorrow", "is there lab the day after tomorrow"),
        ("what is due in week 5", "what is due on Monday"),
        ("is it offered this semester", "is it offered next semester"),
        ("key for the fa22 exam?", "key for the sp22 exam?"),
        ("is it due at 9 am", "is it due at 9 pm"),
        ("is it due at noon", "is it due at midnight"),
        ("units for 2(b)", "units for 2(c)"),
        ("units for 2 (i)", "units for 2 (v)"),
        ("is group A presenting", "is group B presenting"),
        ("is the eleventh slide right", "is the twelfth slide right"),
        ("hint for the first problem", "hint for the last problem"),
        ("notes for lecture 3?", "notes for chapter 3?"),
        ("notes for the third lecture?", "notes for unit 3?"),
        ("when is a2 due", "when is p2 due"),
        ("how long is the titration report", "how long is the calorimetry report"),
        ("when is the draft due", "when is the poster due"),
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
        ("units for 2(b)", "what units in 2b"),
        ("is lab #6 graded", "is lab 6 graded"),
        ("is exam 2 curved", "will the second midterm be curved"),
    ],
)
def test_other_spellings_and_fewer_details_do_not(first, second):
    assert not conflict(checksums(first), checksums(second))


def test_today_is_the_day_on_which_it_was_asked():
    assert conflict(checksums("lab today?", 0), checksums("lab today?", DAY))
    assert not conflict(checksums("lab tomorrow?", 0), checksums("lab today?", DAY))


def test_the_next_quiz_is_another_one_in_a_later_week():
    assert conflict(checksums("is the next quiz hard", 0), checksums("next quiz hard?", 14 * DAY))


@given(st.text())
def test_no_text_conflicts_with_itself(text):
    assert not conflict(checksums(text), checksums(text))
