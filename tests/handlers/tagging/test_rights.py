"""Channel a is the course's. Anyone can make a channel of their own, and is its staff."""

from functools import partial

import pytest

from handlers.core.request import ChannelView
from tests.forum import OPTICS
from tests.support import text_of

QUESTION = "how does titration work in this exercise"
ABUSE = "tags add clown prof is a clown"


@pytest.fixture
def staff():
    return {"a": {"prof", "ta"}, "b": {"prof", "colleague"}, "mine": {"ta", "student"}}


@pytest.fixture
def ask(room, staff):
    def ask(user, channel, line, **more):
        def look_up(other):
            return ChannelView(f"#{other}", user in staff.get(other, ()))

        return room.ask(line, user, channel=channel, look_up=look_up, **more)

    return ask


@pytest.fixture
def chem(ask):
    ask("prof", "a", "tags watch chem")
    ask("ta", "a", "tags add acids titration")


def press(ask, reply, label):
    return ask(next(button.call for button in reply.buttons if button.label.startswith(label)))


def test_someone_who_is_staff_of_both_brings_a_tagger_to_a_second_channel(room, ask, chem):
    ask("prof", "b", "tags watch chem")
    assert room.tag(QUESTION, channel="b") == "acids"
    assert not ask("prof", "b", "tags add bases alkali").failed
    assert "bases" in ask("ta", "a", "tags list").text
    assert "another channel's staff" in ask("colleague", "b", "tags remove acids").text


@pytest.mark.parametrize("brought_it_along", [False, True])
def test_someone_who_was_staff_once_has_no_hold_on_it(room, ask, staff, chem, brought_it_along):
    if brought_it_along:
        ask("ta", "mine", "tags watch chem")
    staff["a"].remove("ta")
    for line in ["tags watch chem", "tags remove acids", ABUSE, "tags manual acids"]:
        ask("ta", "mine", line)
    key = room.campus.state.column("SELECT tagger FROM own_taggers WHERE channel = 'a'")[0]
    assert ask("ta", "mine", f"tags staff {key} accept:mine").failed
    assert ask("ta", "mine", f"tags delete {key} what:tagger").failed
    assert room.tag(QUESTION, channel="a") == "acids"
    assert "clown" not in ask("prof", "a", "tags list").text


def test_another_channel_asks_is_accepted_and_can_be_removed(room, ask, chem):
    colleague, prof = partial(ask, "colleague", "b"), partial(ask, "prof", "a")
    assert "Asked" in press(colleague, colleague("tags watch chem"), "Share that of #a").text
    assert room.tag(QUESTION, channel="b") is None

    accepted = press(prof, prof("tags staff"), "Accept #b")
    assert room.tag(QUESTION, channel="b") == "acids"
    assert not colleague("tags add bases alkali").failed
    assert "Accepted" in text_of(colleague("tags staff"))
    assert not colleague("tags staff").buttons
    assert colleague("tags delete").failed

    press(prof, accepted, "Remove #b")
    colleague("tags watch chem")
    colleague(ABUSE)
    assert "clown" not in prof("tags list").text
    assert room.tag(QUESTION, channel="b") is None


def test_a_tagger_cannot_be_pushed_on_a_channel_that_did_not_ask(ask):
    ask("student", "mine", "tags watch chem")
    assert ask("student", "mine", "tags staff accept:a").failed


@pytest.mark.parametrize("user", ["prof", "dean"])
def test_a_student_cannot_take_a_courses_name_first(ask, staff, user):
    staff["mine"].add(user)  # As someone who moderates the whole server is.
    ask("student", "mine", "tags watch chem")
    ask("student", "mine", ABUSE)
    assert "with the tagger chem." in ask(user, "a", "tags watch chem").text
    ask(user, "a", "tags add acids titration")
    assert "clown" not in ask(user, "a", "tags list").text
    assert "acids" not in ask("student", "mine", "tags list").text


def test_another_community_sees_nothing_of_it(room, ask, chem):
    assert not ask("prof", "c", "tags watch chem", community="2").buttons
    key = room.campus.state.column("SELECT tagger FROM own_taggers WHERE channel = 'a'")[0]
    assert ask("dean", "c", f"tags-share {key}", community="2").failed


def test_a_channel_that_was_not_accepted_teaches_it_nothing(open_classroom):
    room = open_classroom(learn_from_corrections=["1"])
    room.ask("tags add acids titration", channel="a")
    room.ask("tags watch course", channel="b", look_up=lambda _: ChannelView("#a", True))
    message = room.message(QUESTION + " xylophone", channel="b")
    assert room.fix(message, "acids", user="other", channel="b").label.tag == "acids"
    assert b"xylophone" not in room.stored()


def test_deleting_a_tagger_asks_first_and_leaves_nothing(room, ask, chem):
    prof = partial(ask, "prof", "a")
    ask("prof", "b", "tags watch chem")
    offer = prof("tags delete")
    assert "2 channels" in offer.text
    assert room.tag(QUESTION, channel="a") == "acids"
    press(prof, offer, "Yes")
    assert room.tag(QUESTION, channel="a") is room.tag(QUESTION, channel="b") is None
    assert b"titration" not in room.stored()


def test_deleting_a_copy_brings_back_the_shared_tagger(room):
    assert "shared tagger" in room.ask("tags delete").text
    room.ask("tags remove optics")
    press(room.ask, room.ask("tags delete"), "Yes")
    assert room.tag(OPTICS) == "optics"
