"""/reviews: the moderators' queue, reports and bars."""

import pytest

from handlers.core.request import Role, call
from tests.handlers.reviewing import (
    COMMENTS,
    card,
    five_with_comments,
    labels,
    moderated_folder,  # noqa: F401
    press,
    stored,
    write,
)
from tests.support import text_of


def test_a_comment_waits_for_a_moderator_and_a_batch_and_is_screened(ask):
    for user, comment in enumerate([*COMMENTS, "Buy my notes."]):
        write(ask, user, comment=comment)
    assert "Approve" not in labels(ask("/reviews", role=Role.STAFF))
    assert "Approve" in labels(ask("/reviews", role=Role.ADMIN))
    queue, approved = ask("/reviews", user="moderator"), 0
    assert press(ask, queue, "Approve", user="writer-0").failed
    while "Approve" in labels(queue):
        assert ("Comment 1" in text_of(ask("/reviewed cs101"))) == (approved == 5)
        is_spam = "Buy my" in text_of(queue)
        queue = press(ask, queue, "Reject" if is_spam else "Approve")
        approved += not is_spam

    shown = text_of(ask("/reviewed cs101")) + text_of(ask(call("reviewed", course="cs101", page=2)))
    assert "The readings are short." in shown and "rude" not in shown and "Buy" not in shown
    assert "rejected your comment" in text_of(ask("/reviews", user="writer-5"))


def test_a_report_returns_a_comment_to_the_queue_and_names_nobody(ask, folder):
    five_with_comments(ask)
    write(ask, 5, comment="The labs are long.")
    quoted = ask("/ask does cs101 have a curve")
    assert f"“{COMMENTS[1]}” (a review here)" in quoted.text
    choices = press(ask, quoted, "Report", "reporter")
    assert "Reported" in press(ask, choices, "Report 1", "reporter").text
    assert b"reporter" not in stored(folder)
    queue = ask("/reviews", user="moderator")
    assert f"Reported, on CS 101: {choices.fields[0].text}" in text_of(queue)
    press(ask, queue, "Reject")
    assert choices.fields[0].text not in text_of(ask("/reviewed cs101"))


@pytest.mark.parametrize("first, late", [("Reject", "Approve"), ("Approve", "Reject")])
def test_the_first_decision_on_a_comment_stands(ask, first, late):
    write(ask, 0, comment="Buy my notes.")
    queue = ask("/reviews", user="moderator")
    press(ask, queue, first)
    decided = text_of(ask("/reviews", user="writer-0"))
    assert "already decided" in press(ask, queue, late).text
    assert text_of(ask("/reviews", user="writer-0")) == decided


def test_moderators_see_no_author_term_or_instructor_and_no_order_of_time(ask):
    written = [f"Comment number {number}." for number in range(12)]
    for user, comment in enumerate(written):
        write(ask, user, comment=comment, instructor="Rook")
    seen = [ask("/reviews", user="moderator")]
    for _ in written[1:]:
        seen.append(press(ask, seen[-1], "Skip"))
    order = [reply.fields[0].text.split("“")[1].rstrip("”") for reply in seen]
    assert sorted(order) == sorted(written) and order not in (written, written[::-1])

    ratings = press(ask, ask("/reviewed cs101", user="moderator"), "Moderate ratings")
    assert ratings.text.count("★") == 10 and ask("/raters cs101").failed
    warning = press(ask, ratings, "Bar 1")
    seen += [
        ratings,
        warning,
        press(ask, warning, "Bar and remove"),
        ask("/bars", user="moderator"),
    ]
    assert not [word for word in ("writer", "2019", "Rook") if word in repr(seen)]


def test_a_bar_removes_every_review_and_outlasts_forget(ask, folder):
    for user in range(5):
        write(ask, user, "CS 102")
    write(ask, 0, comment="Buy my notes.")
    warning = press(ask, ask("/reviews", user="moderator"), "Bar author")
    assert "5 reviews here" in card(ask, "CS 102")
    barred = press(ask, warning, "Bar and remove")
    assert "reviews here" not in card(ask, "CS 102") and b"writer-0" not in stored(folder)
    assert "A bar on writing reviews is kept" in ask("/coursebot forget", user="writer-0").text
    assert "barred you" in ask("/review cs101", user="writer-0").text
    press(ask, press(ask, barred, "Bars"), "Lift 1")
    write(ask, 0)
