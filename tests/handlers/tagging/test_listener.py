import subprocess
import sys
import tracemalloc
from dataclasses import replace

import pytest

from db import limits
from handlers.tagging import listener
from tests.forum import CHATTER, CIRCUITS, OPTICS


def edited(message, text):
    return replace(message, text=text, edited=True)


def test_a_question_is_tagged_once_even_across_a_restart(room, open_classroom):
    message = room.message(OPTICS)
    label = room.hear(message)
    assert (label.tag, label.style) == ("optics", "reaction")
    assert room.hear(message) is None
    assert open_classroom().hear(message) is None


def test_a_forum_post_gets_a_forum_tag_with_an_emoji_to_fall_back_on(room):
    label = room.hear(room.message(OPTICS, in_forum=True))
    assert label.style == "forum"
    assert label.emoji.character in room.ask("tags list").text


@pytest.mark.parametrize(
    "changes",
    [
        {"by_bot": True},
        {"is_reply": True},
        {"by_staff": True},
        {"author": "listed"},
        {"author": "dean"},
        {"channel": "elsewhere"},
    ],
)
def test_what_is_never_tagged(room, changes):
    assert room.tag(OPTICS, **changes) is None


def test_an_overlong_message_is_ignored(room):
    assert room.tag(OPTICS + " " * limits.MESSAGE_CHARACTERS) is None


def test_the_author_model_is_asked_only_when_the_role_is_unknown(room):
    room.ask("tags add optics lens")
    notice = "reminder all: lens sheet 3 is posted, on the refraction when the lens is given"
    assert room.tag(notice, by_staff=None) is None
    assert room.tag(notice, by_staff=False) == "optics"
    assert room.tag(OPTICS, by_staff=None) == "optics"


def test_an_edit_is_reconsidered(room):
    message = room.message("hello")
    assert room.hear(message) is None
    assert room.hear(edited(message, OPTICS)).tag == "optics"
    assert room.hear(edited(message, OPTICS + " please")) is None
    moved = room.hear(edited(message, CIRCUITS))
    assert (moved.tag, moved.receipt) == ("circuits", "optics")
    cleared = room.hear(edited(message, CHATTER))
    assert (cleared.tag, cleared.receipt) == (None, "circuits")


def test_no_text_or_author_is_stored(room):
    message = room.message(OPTICS + " xylophone", author="user-4711")
    assert room.hear(message)
    room.fix(message, "circuits")
    assert b"xylophone" not in room.stored()
    assert b"user-4711" not in room.stored()


def test_deleting_a_message_or_a_channel_drops_its_rows(room):
    first, _ = (room.hear(room.message(text)).message for text in (OPTICS, CIRCUITS))
    for message_id, left in ((first.id, 1), ("", 0)):
        listener.on_delete(room.campus, "1", "physics", message_id)
        assert len(room.campus.state.tuples("SELECT * FROM tagged_messages")) == left


def test_memory_does_not_grow_with_messages(room):
    def held_after(messages):
        for _ in range(messages):
            room.tag(OPTICS)
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before, after = held_after(300), held_after(600)
    finally:
        tracemalloc.stop()
    assert after - before < 20_000


def test_tagging_needs_no_training_library(room):
    script = f"""
import sys, pathlib
from bot.runtime.service import Folder, Message, Service, listener
campus = Service(Folder(pathlib.Path(sys.argv[1]))).campus
assert listener.on_message(campus, Message("1", "physics", "1", "ana", {OPTICS!r}, 0))
print(*{{"pymc", "scipy", "sklearn"}} & sys.modules.keys())
"""
    loaded = subprocess.check_output([sys.executable, "-c", script, room.folder.root], text=True)
    assert loaded.split() == []
