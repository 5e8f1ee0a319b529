from dataclasses import replace

import pytest

from handlers.core import erasure
from handlers.core.request import Role, call
from handlers.tagging import listener
from handlers.tagging.labels import PALETTE
from tests.forum import CHATTER, OPTICS
from tests.support import run_cli, text_of, weights_of

AUTHOR = {"user": "ana", "role": Role.STUDENT}
SECRET = OPTICS + " xylophone"


def test_the_author_fixes_a_tag_and_the_fix_sticks(room):
    message = room.hear(room.message(OPTICS)).message
    label = room.fix(message, "orbits", **AUTHOR).label
    assert (label.tag, label.receipt) == ("orbits", "optics")
    assert room.hear(replace(message, text=OPTICS + " again", edited=True)) is None
    assert "Its author chose" in room.ask(call("why-tag"), message=message).text


def test_an_author_cannot_undo_staff(room):
    message = room.message(OPTICS)
    assert room.fix(message, "No tag").label.tag is None
    assert room.fix(message, "optics", **AUTHOR).failed
    assert room.hear(message) is None


@pytest.mark.parametrize(
    "asker", [{"user": "ben", "role": Role.STUDENT}, {"channel": "lab"}, {"community": "2"}]
)
def test_buttons_check_who_presses_them(room, asker):
    message = room.hear(room.message(OPTICS)).message
    button = room.ask(call("fix-tag"), message=message).buttons[1]
    for pressed in (button.call, call("fix-tag"), call("why-tag")):
        reply = room.ask(pressed, message=message, **asker)
        assert reply.failed
        assert reply.label is None


def test_a_stale_button_is_a_plain_error(room):
    message = room.message(OPTICS)
    button = room.ask(call("fix-tag"), message=message).buttons[0]
    assert "is gone" in room.ask(button.call).text
    room.ask("tags remove optics")
    assert "removed" in room.ask(button.call, message=message).text


def test_many_tags_come_in_pages_and_as_replies(open_classroom):
    keywords = {f"第{n}章 " * 8: [f"word{n}"] for n in range(len(PALETTE) + 1)}
    room = open_classroom(taggers={"big": {"keywords": keywords}})
    room.ask("tags watch big")
    message = room.message("what does word30 stand for")
    assert room.hear(message).style == "reply"
    menu = room.ask(call("fix-tag"), message=message).buttons
    assert menu[0].label.startswith("第30章")
    assert len(menu) <= 25
    assert all(len(button.call.encode()) < 100 for button in menu)
    assert room.ask(menu[-1].call, message=message).buttons[0] not in menu


def test_why(room):
    tagged, chatter = room.hear(room.message(OPTICS)).message, room.message(CHATTER)
    why = text_of(room.ask(call("why-tag"), message=tagged, **AUTHOR))
    assert all(part in why for part in ("Tagged optics", "%", "refraction"))
    assert "not read like a question" in room.ask(call("why-tag"), message=chatter).text


@pytest.fixture
def learning(open_classroom):
    room = open_classroom(learn_from_corrections=["1"])
    room.corrected = room.message(SECRET)
    assert "learn" in room.fix(room.corrected, "orbits").text
    room.settle()
    return room


def own_weights(room):
    return [weights_of(path) for path in room.folder.taggers.glob("chat.*.npz")]


def test_a_community_that_opts_in_learns_into_its_own_copy(learning):
    assert b"xylophone" in learning.stored()
    assert own_weights(learning)[0].examples["orbits"] == 41
    assert weights_of(learning.folder.taggers / "phys.npz").examples["orbits"] == 40


def test_students_and_other_communities_teach_nothing(open_classroom):
    room = open_classroom(learn_from_corrections=["1"])
    assert room.fix(room.message(SECRET), "orbits", **AUTHOR).label
    assert room.fix(room.message(SECRET, community="2"), "orbits", community="2").label
    assert b"xylophone" not in room.stored()


@pytest.mark.parametrize("how", ["delete", "channel", "edit", "forget", "leave", "opt out"])
def test_what_was_learned_is_erased(learning, open_classroom, how):
    message, campus = learning.corrected, learning.campus
    match how:
        case "delete" | "channel":
            listener.on_delete(campus, "1", "physics", message.id * (how == "delete"))
        case "edit":
            learning.hear(replace(message, text=OPTICS, edited=True))
        case "forget" | "leave":
            erasure.erase(campus, *(("user", "ana") if how == "forget" else ("community", "1")))
        case "opt out":
            run_cli(open_classroom().folder, "build")
    learning.settle()
    assert b"xylophone" not in learning.stored()
    assert own_weights(learning) == []
    assert learning.tag(OPTICS) == "optics"


def test_erasing_one_example_keeps_the_others(learning):
    learning.fix(learning.message(OPTICS + " too"), "circuits")
    listener.on_delete(learning.campus, "1", "physics", learning.corrected.id)
    learning.settle()
    assert own_weights(learning)[0].examples == {"circuits": 41, "optics": 40, "orbits": 40}
