import pytest

from models.comments.absences import DatedSentence, absences


def chores(*said):
    return {chore for chore, _ in absences(DatedSentence(*each) for each in said)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("There are no exams.", {"exams"}),
        ("No psets or exams, just a map.", {"problem sets", "exams"}),
        ("A project instead of a final is rare, but there is no final exam.", {"final exam"}),
        ("Attendance isn't mandatory.", {"attendance"}),
        ("There were no pset solutions.", set()),
        ("There is no final paper.", set()),
        ("There is almost no reading.", set()),
        ("Weeks with no psets are calm.", set()),
        ("If only there were no exams.", set()),
    ],
)
def test_what_a_sentence_shows_a_course_to_be_without(text, expected):
    assert chores((1, text)) == expected


def test_a_later_comment_on_the_exams_overrules_an_earlier_denial():
    assert chores((1, "There are no exams."), (2, "The midterm was long.")) == set()
    assert chores((2, "There are no exams."), (1, "The midterm was long.")) == {"exams"}
