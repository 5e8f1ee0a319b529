"""Two changes at once both count."""

from functools import partial

import pytest

from db.schema.state import Binding, CaughtUp, Example, HintLink, QuestionVector
from db.state import questions
from db.state.messages import MessageKey
from handlers.core.request import Upload
from handlers.tagging import catch_up, channels
from tests import forum
from tests.interleaving import Pause, overlapped


@pytest.fixture
def together(room, monkeypatch):
    def together(first, second):
        asks = partial(room.ask, first), partial(room.ask, second, user="tutor")
        assert not any(reply.failed for reply in overlapped(Pause(monkeypatch), *asks))

    return together


@pytest.mark.parametrize("has_own_copy", [False, True])
def test_keywords(room, together, has_own_copy):
    if has_own_copy:
        room.ask("/tags add heat entropy")
    together("/tags add heat kelvin", "/tags add heat joule")
    assert "kelvin, joule" in room.ask("/tags list").text


def test_a_channels_settings(room, together):
    together("/tags style reply", "/tags dry-run")
    binding = room.campus.state.get(Binding, "1", "physics")
    assert (binding.style, binding.dry_run) == ("reply", True)


def test_corrections(open_classroom, monkeypatch):
    room = open_classroom(learn_from_corrections=["1"])
    overlapped(
        Pause(monkeypatch, channels, "new_tagger"),
        partial(room.fix, room.message(forum.OPTICS), "orbits"),
        partial(room.fix, room.message(forum.CIRCUITS), "orbits", user="tutor"),
    )
    room.settle()
    used = room.campus.state.get(Binding, "1", "physics").tagger
    assert [example.tagger for example in room.campus.state.select(Example)] == [used, used]


def test_a_keyword_that_is_added_during_a_training(room, monkeypatch, tmp_path):
    room.ask("/tags add heat entropy")
    rows = [*forum.posts(10), ("heat", "kelvin, calorie, furnace")]
    text = forum.write(tmp_path / "posts.csv", rows).read_bytes()
    upload = Upload("posts.csv", len(text), lambda path: path.write_bytes(text))
    with_upload = partial(room.ask, "/tags train", upload=upload)
    pause = Pause(monkeypatch, room.campus.jobs, "fit_tagger")
    overlapped(pause, with_upload, partial(room.ask, "/tags add heat joule", user="tutor"))
    assert "entropy, joule, kelvin" in room.ask("/tags list").text


def test_a_catch_up_mark_never_goes_back(room, monkeypatch):
    room.campus.state.put(CaughtUp("1", "physics", 1))
    room.ask("/tags unwatch")
    mark = partial(catch_up.on_caught_up, room.campus, "1", "physics", 2)
    overlapped(Pause(monkeypatch), mark, partial(room.ask, "/tags watch"))
    assert room.campus.state.get(CaughtUp, "1", "physics").until > 2


def test_a_link_that_was_struck_or_erased_while_it_was_found_is_not_set(room):
    state, key = room.campus.state, MessageKey("1", "physics", "new")
    state.put(*(QuestionVector(*key[:2], m, "ana", "", b"", b"") for m in ("good", "struck")))
    state.put(HintLink(*key, "struck", is_struck=True))
    questions.set_links(state, key, ["struck", "erased", "good"])
    assert questions.linked(state, key) == ["good"]


def test_a_manual_tag_that_is_removed_comes_back_manual(room):
    for line in ("add urgent asap", "manual urgent", "remove urgent"):
        room.ask(f"/tags {line}")
    assert "urgent" not in room.ask("/tags list").text
    room.ask("/tags add urgent")
    assert "urgent: manual; asap" in room.ask("/tags list").text
