"""/review: writing a review, and taking it back."""

from datetime import date, timedelta

import pytest

from db import limits
from db.schema.state import ReviewTally
from db.state import reviews, students
from db.state.store import State
from tests.handlers.reviewing import (
    COMMENTS,
    TERM,
    card,
    five_with_comments,
    moderated_folder,  # noqa: F401
    press,
    stored,
    write,
)
from tests.support import text_of


def test_a_review_counts_as_a_rating_and_a_second_replaces_the_first(ask):
    assert "public and anonymous" in ask("/review cs101 Spring 2019 2").text
    assert "2 ★ · CS 101" in ask("/ratings").text
    ask("/review cs101 term:Spring 2019 rating:4.5 instructor:prof rook hours:7h")
    own = text_of(ask("/reviews"))
    assert "written 1 review" in own and "4.5 ★ · Spring 2019 · Ada Rook · 7 h a week" in own
    assert "4.5 ★ · CS 101" in ask("/ratings").text
    opened = {each.name: each.value for each in ask("/review cs101 hours:9").form.inputs}
    assert opened == {
        "term": TERM,
        "instructor": "Ada Rook",
        "rating": "4.5",
        "hours": "9",
        "comment": "",
    }


@pytest.mark.parametrize(
    "typed, said",
    [
        ("rating:6", "expected 1 to 5"),
        ("rating:taken", "expected 1 to 5"),
        ("hours:lots", "from 0 to 80"),
        ("hours:100", "from 0 to 80"),
        (f"term:Fall {date.today().year + 1}", "has not begun"),
        ("comment:" + "long " * 200, "up to 800"),
    ],
)
def test_a_bad_answer_is_refused_and_nothing_is_saved(ask, typed, said):
    assert said in ask(f"/review cs101 term:{TERM} rating:3 {typed}").text
    assert "reviewed nothing" in ask("/reviews").text


@pytest.mark.parametrize(
    "comment",
    [
        "Great class. Final rating: 2",
        "Final rating:2",
        "Go to office hours: 3",
        "Office hours:3pm are best, the instructor: kind but slow",
        'Take it in the fall term: "much" easier. Best course: really',
    ],
)
def test_a_typed_comment_survives_whole(ask, comment):
    lines = [f"term:{TERM} rating:5 comment:{comment}", f"{TERM} 5 comment: {comment}"]
    lines += [f"comment:{comment} rating:5, term:{TERM}", f'comment:"Fine" rating: 5 term: {TERM}']
    for line, kept in zip(lines, [comment] * 3 + ["Fine"], strict=True):
        assert ask(f"/review cs101 {line}").text.endswith(f"5 ★ · {TERM}\n“{kept}”")


@pytest.mark.parametrize(
    "typed, understood",
    [
        ("CS101 4 great class", {"rating": "4", "comment": "great class"}),
        ("CS 101 great class, start early", {"comment": "great class, start early"}),
        ("CS101, 4/5, go to office hours: 3", {"rating": "4", "comment": "go to office hours: 3"}),
        ("CS101 rating:4, hours:9", {"rating": "4", "hours": "9"}),
        ("CS101 hours:8-10", {"hours": "9"}),
        ("foundations of computing 4", {"rating": "4"}),
        (
            f"CS101 {TERM} 4 stars 9 hours loved it",
            {"term": TERM, "rating": "4", "hours": "9", "comment": "loved it"},
        ),
    ],
)
def test_a_natural_line_opens_the_form_with_what_was_understood(ask, typed, understood):
    form = ask(f"/review {typed}").form
    assert form.title == "Review CS 101"
    assert {each.name: each.value for each in form.inputs if each.value} == understood


def test_every_save_counts_toward_the_daily_limit_whatever_is_removed(ask, folder, monkeypatch):
    monkeypatch.setattr(limits, "REVIEWS_A_DAY", 4)
    press(ask, write(ask, 0), "Undo", "writer-0")
    write(ask, 0)
    assert "kept until midnight" in ask("/coursebot forget", user="writer-0").footer
    for comment in ("Spam.", "More spam."):
        write(ask, 0, comment=comment)
    for course in ("cs101", "econ101"):
        assert "4 reviews a day" in ask(f"/review {course} {TERM} 3", user="writer-0").text
    assert not press(ask, ask("/reviews", user="writer-0"), "Remove CS 101", "writer-0").failed
    write(ask, 1)

    state = State(folder.state)
    checksum = state.select(ReviewTally)[0].checksum.encode()
    reviews.drop_old_tallies(state, date.today().isoformat())
    assert checksum in stored(folder)
    reviews.drop_old_tallies(state, (date.today() + timedelta(days=1)).isoformat())
    assert checksum not in stored(folder)
    write(ask, 0)


def test_undo_puts_back_what_was_there(ask):
    ask("/rate cs101 3", user="writer-0")
    press(ask, write(ask, 0, rating=5), "Undo", "writer-0")
    assert "reviewed nothing" in ask("/reviews", user="writer-0").text
    assert "3 ★" in ask("/ratings", user="writer-0").text

    five_with_comments(ask)
    before, edited = card(ask), write(ask, 0, rating=1)
    assert "reviews here" not in card(ask)
    assert press(ask, edited, "Undo", "someone else").failed
    assert COMMENTS[0] in press(ask, edited, "Undo", "writer-0").text
    assert card(ask) == before and "4 ★" in ask("/ratings", user="writer-0").text


def test_a_reviews_stars_reach_no_model_of_ratings(ask, folder):
    def fitted():
        return [each.stars for each in students.all_ratings(State(folder.state))]

    ask("/rate cs101 3", user="writer-0")
    first = write(ask, 0, rating=5)
    assert fitted() == []
    press(ask, write(ask, 0, rating=1), "Undo", "writer-0")
    assert fitted() == [] and "5 ★" in ask("/ratings", user="writer-0").text
    press(ask, first, "Undo", "writer-0")
    assert fitted() == [3]
    write(ask, 0, rating=5)
    ask("/rate cs101 2", user="writer-0")
    assert fitted() == [2]


def test_forget_leaves_nothing_to_undo(ask, folder):
    write(ask, 0, comment="About a xylophone")
    edited = write(ask, 0, comment="About a drum")
    assert b"xylophone" not in stored(folder)
    ask("/coursebot forget", user="writer-0")
    assert press(ask, edited, "Undo", "writer-0").failed
    assert b"writer-0" not in stored(folder)
