"""Renaming and merging tags, their emoji, and examples typed in chat."""

import pytest

from handlers.core.request import Role
from tests.forum import CIRCUITS, OPTICS
from tests.support import text_of

EXAMPLES = {
    "parking": "Where can I park my car near the lab? Is there a parking permit for students? "
    "How much does the garage cost? Can I leave my car overnight? Which lot is free for visitors?",
    "dress code": "do we need safety goggles | can I wear sandals to lab | is a lab coat required "
    "| are shorts allowed at the bench | what shoes should I wear",
}


def test_a_renamed_tag_keeps_its_training_its_emoji_and_its_counts(room):
    emoji = room.hear(room.message(OPTICS)).emoji
    assert "now called light and lenses" in room.ask("tags rename optics to light and lenses").text
    label = room.hear(room.message(OPTICS))
    assert (label.tag, label.emoji) == ("light and lenses", emoji)
    assert "light and lenses (2)" in room.ask("tags stats").text
    assert "optics" not in text_of(room.ask("tags list"))
    assert room.tag(OPTICS, channel="lab") == "optics"  # The admin's tagger is as it was.
    room.ask("tags rename light and lenses optics")
    assert room.tag(OPTICS) == "optics"


def test_merged_tags_are_one(room):
    assert "makes one tag of two" in room.ask("tags rename optics circuits").text
    room.ask("tags add optics hologram")
    room.ask("tags merge optics into circuits")
    room.ask("tags rename circuits lab")
    texts = OPTICS, CIRCUITS, "how do I make a hologram?"
    assert [room.tag(text) for text in texts] == ["lab"] * 3
    assert "lab: 80 examples" in room.ask("tags list").text
    assert "The tag lab has" in room.ask("tags add optics glass").text


def test_staff_choose_an_emoji_and_a_usual_tag_gets_an_apt_one(room):
    room.ask("tags add exams midterm")
    assert "📝 exams" in room.ask("tags list").text
    assert room.ask("tags emoji optics 🔍", role=Role.STUDENT).failed
    room.ask("tags emoji optics 🔍")
    room.ask("tags add optics hologram")
    assert room.hear(room.message(OPTICS)).emoji == ("🔍", "mag")
    assert "stands for optics" in room.ask("tags emoji circuits :mag:").text
    assert all(room.ask(f"tags emoji circuits {bad}").failed for bad in ("x", ":nope:", "🔌🔌"))


@pytest.mark.encoder
def test_five_examples_a_tag_typed_in_chat_are_enough(open_classroom, real_encoder):
    room = open_classroom(encoder=str(real_encoder))
    room.ask("tags watch", channel="new")
    for tag, questions in EXAMPLES.items():
        room.ask(f'tags example "{tag}" {questions}', channel="new")
    texts = (
        "is there somewhere to park on campus?",
        "do I have to wear gloves and long pants?",
        "what is the derivative of a logarithm?",
    )
    assert [room.tag(text, channel="new") for text in texts] == ["parking", "dress code", None]
