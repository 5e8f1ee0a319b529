import pytest

from handlers.commands.students import rate
from tests.support import text_of


def pressed(ask, reply, label):
    return ask(next(button.call for button in reply.buttons if button.label.startswith(label)))


@pytest.mark.parametrize(
    ("line", "listed"),
    [
        ("CS124 4", "4 ★"),
        ("cs 124 4.5", "4.5 ★"),
        ("CS 124, 3,5 stars", "3.5 ★"),
        ("CS124 2/5", "2 ★"),
        ("CS124 taken", "taken"),
        ("took CS124", "taken"),
        ("data structures and algorithms 5", "5 ★"),
        ("course:CS124 stars:0.5", "0.5 ★"),
    ],
)
def test_a_rating_is_saved_and_listed(ask, line, listed):
    assert "Saved" in ask(f"/rate {line}").text
    assert ask("/ratings").text == f"{listed} · CS 124: Data Structures and Algorithms"


@pytest.mark.parametrize(
    "line",
    ["CS124 6", "CS124 0", "CS124 -1", "CS124 4.2", "CS124 4/10", "CS124 stars:nan", "CS 999 4"],
)
def test_bad_input_saves_nothing(ask, line):
    reply = ask(f"/rate {line}")
    assert reply.failed
    assert "expected" in reply.text or "No course" in reply.text
    assert "nothing yet" in ask("/ratings").text


def test_a_rating_can_be_changed_then_removed(ask):
    ask("/rate CS124 2")
    offer = pressed(ask, ask("/ratings"), "Change CS 124")
    assert "before: 2 ★" in pressed(ask, offer, "5 ★").text
    assert "Removed" in pressed(ask, offer, "Remove").text
    assert "had not rated" in ask("/rate CS124 remove").text


def test_a_comment_proposes_stars_and_is_never_kept(ask, folder):
    praise = ask("/rate CS 124 a wonderful class, I loved it, zyzzyva")
    blame = ask("/rate CS124 terrible, boring and a waste of time")
    stars = [float(reply.buttons[0].call.arguments["stars"]) for reply in (praise, blame)]
    assert stars[0] >= 4 > stars[1]
    assert "nothing yet" in ask("/ratings").text
    pressed(ask, praise, "Confirm")
    assert ask("/rate").text.startswith(f"{stars[0]:g} ★")
    assert not any("zyzzyva" in button.call.encode() for button in praise.buttons)
    assert not any(b"zyzzyva" in path.read_bytes() for path in folder.root.glob("state.db*"))


def test_a_number_inside_a_comment_is_not_taken_for_stars(ask):
    assert "can't tell" in ask("/rate CS124 hours a week were about 5").text


def test_ratings_are_their_owners_alone(ask):
    assert ask("/rate CS124 1", user="ann").private
    ask("/rate CS124 remove", user="bob")
    assert "CS 124" not in text_of(ask("/ratings", user="bob"))
    assert "CS 124" in text_of(ask("/ratings", user="ann"))


def test_a_long_list_comes_in_pages(ask, monkeypatch):
    monkeypatch.setattr(rate, "PAGE_SIZE", 1)
    ask("/rate CS124 4")
    ask("/rate STAT110 3")
    assert pressed(ask, ask("/ratings"), "Next").text.startswith("3 ★ · STAT 110")


@pytest.mark.parametrize(
    "line",
    [
        "cs101 5, cs 124 3.5, stat110 taken",
        "CS 101 5 CS124 3,5 STAT 110 took",
        "cs101: 5 stars; cs124 3.5/5 and stat110 taken",
        "programming 5, data structures 3.5, probability taken",
        "courses:cs101 5, cs124 3.5, stat110 taken",
    ],
)
def test_several_courses_are_rated_in_one_line(ask, line):
    ask(f"/rate {line}")
    saved = [each.partition(":")[0] for each in ask("/ratings").text.splitlines()]
    assert saved == ["5 ★ · CS 101", "3.5 ★ · CS 124", "taken · STAT 110"]


@pytest.mark.parametrize(
    "line",
    [
        "cs101 5, cs124",
        "cs101 5, cs125 4",
        "cs101 5, cs124 9",
        "cs101 5, xyz 3",
        "cs101 loved it, cs124 hated it",
    ],
)
def test_one_slip_in_a_line_saves_none_of_it(ask, line):
    assert ask(f"/rate {line}").failed
    assert "rated nothing" in ask("/ratings").text


@pytest.mark.parametrize("words", ["never again", "4 but great", "I loved it 2 times"])
def test_it_asks_when_it_cannot_tell_the_stars(ask, words):
    reply = ask(f"/rate cs101 {words}")
    assert "can't tell" in reply.text
    assert not any("Confirm" in button.label for button in reply.buttons)
