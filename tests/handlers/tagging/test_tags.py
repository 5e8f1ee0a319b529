import shutil
import time
from functools import partial

import pytest

from db import limits
from db.errors import UserError
from handlers.core.command import commands
from handlers.core.request import Role, Upload
from tests import forum
from tests.forum import CIRCUITS, OPTICS
from tests.support import run_cli, text_of

HEAT = forum.posts(40, {"heat": "entropy kelvin piston adiabatic calorimeter"})
HEAT_QUESTION = "why does the piston change the entropy in the exercise"
HOURS = "are there office hours on friday"


@pytest.fixture
def upload(tmp_path):
    def upload(rows, **options):
        path = forum.write(tmp_path / "posts.csv", rows, **options)
        return Upload(path.name, path.stat().st_size, partial(shutil.copy, path))

    return upload


def test_students_may_only_list(room):
    for name in (name for name in commands() if name.startswith("tags")):
        reply = room.ask(name, role=Role.STUDENT)
        assert ("only for this channel's staff" in reply.text) == (name != "tags list")


def test_day_one(room):
    ask = partial(room.ask, channel="new")
    assert "no tags yet" in ask("tags test " + HOURS).text
    start = ask("tags add logistics office hours, deadline").buttons[0]
    assert ask("tags test " + HOURS).title == "Would be tagged logistics"
    assert room.tag(HOURS, channel="new") is None
    ask(start.call)
    assert room.tag(HOURS, channel="new") == "logistics"
    ask("tags unwatch")
    assert room.tag(HOURS, channel="new") is None
    ask("tags watch")
    assert room.tag(HOURS, channel="new") == "logistics"


@pytest.mark.parametrize(
    "typed",
    [
        '"lab 2" pendulum, air track',
        "lab 2: pendulum, air track",
        "lab 2 keywords:pendulum, air track",
        "tag:lab 2 keywords:pendulum, air track",
    ],
)
def test_ways_to_type_a_tag(room, typed):
    assert "The tag lab 2 has: pendulum, air track." in room.ask(f"tags add {typed}").text


def test_a_tag_of_two_words_needs_no_quotes_once_it_exists(room):
    room.ask('tags add "lab 2" pendulum')
    assert "The tag lab 2 has: pendulum, ramp." in room.ask("tags add Lab 2 ramp").text


def test_keywords_accumulate_and_can_be_taken_away(room):
    room.ask("tags add Logistics deadline")
    assert "Logistics has: deadline, late." in room.ask("tags add logistics late").text
    assert "Logistics has: late." in room.ask("tags remove logistics keywords:Deadline").text
    assert room.ask("tags remove logistics keywords:other").failed


@pytest.mark.parametrize(
    ("change", "undo"),
    [
        ("tags remove optics", "tags add optics"),
        ("tags manual Optics", "tags manual optics off"),
        ("tags dry-run", "tags dry-run off"),
        ("tags unwatch", "tags watch"),
    ],
)
def test_a_change_silences_this_channel_alone_until_undone(room, change, undo):
    assert not room.ask(change).failed
    assert room.tag(OPTICS) is None
    assert room.tag(OPTICS, channel="lab") == room.tag(OPTICS, community="2") == "optics"
    room.ask(undo)
    assert room.tag(OPTICS) == "optics"


def test_people_can_give_a_manual_tag(room):
    room.ask("tags manual optics")
    assert room.fix(room.message(OPTICS), "optics").label.tag == "optics"


def test_style(room):
    room.ask("tags style reply")
    assert room.hear(room.message(OPTICS)).style == "reply"


def test_an_unknown_tag_gets_suggestions(room):
    assert [button.label for button in room.ask("tags remove opt").buttons] == ["optics"]


@pytest.mark.parametrize("name", ["author", "../phys", "chat.00"])
def test_names_that_cannot_be_watched(room, name):
    assert room.ask(f"tags watch {name}").failed


def test_training_adds_to_a_copy_of_the_shared_tagger(room, upload):
    assert "160 examples of 4 tags" in room.ask("tags train", upload=upload(HEAT)).text
    assert "160 examples" in room.ask("tags train", upload=upload(HEAT)).text
    assert (room.tag(HEAT_QUESTION), room.tag(CIRCUITS)) == ("heat", "circuits")
    assert room.tag(HEAT_QUESTION, channel="lab") != "heat"
    assert "heat needs 2 more" in room.ask("tags train replace", upload=upload(HEAT[:3])).text


def test_a_file_of_keywords(room, upload):
    room.ask("tags train", channel="new", upload=upload(forum.TOPICS.items()))
    assert room.ask("tags test " + OPTICS, channel="new").title == "Would be tagged optics"


def test_a_build_restores_lost_weights(room, upload):
    room.ask("tags train", upload=upload(HEAT))
    shutil.rmtree(room.folder.taggers)
    run_cli(room.folder, "build")
    assert room.tag(HEAT_QUESTION) == "heat"
    assert room.tag(OPTICS, channel="lab") == "optics"


def test_a_copy_is_never_trained_without_its_base(room, upload):
    del room.campus.jobs.run  # A real child process.
    room.folder.answers.unlink()
    assert "not built yet" in room.ask("tags train", upload=upload(HEAT)).text
    assert not list(room.folder.taggers.glob("chat.*"))


def test_a_file_of_something_else_is_refused(room, upload):
    del room.campus.jobs.run
    reply = room.ask("tags train", upload=upload([("a", "b")], header=("x", "y")))
    assert reply.failed
    assert "tag and content" in reply.text
    assert room.tag(OPTICS) == "optics"


def test_too_large_a_file_is_refused_before_anything_is_stored(room, upload, monkeypatch):
    monkeypatch.setattr(limits, "EXAMPLES", 10)
    assert "up to 10 posts" in room.ask("tags train", upload=upload(HEAT)).text
    assert b"adiabatic" not in room.stored()


def test_stats(room):
    assert "No question" in room.ask("tags stats").text
    for _ in range(3):
        room.tag(OPTICS, sent=time.time() - 10 * 24 * 3600)
    room.fix(room.hear(room.message(CIRCUITS)).message, "orbits")
    room.tag(OPTICS, channel="lab")
    reply = room.ask("tags stats 3")
    assert "last 7 days: orbits (1)" in reply.text
    assert "25% (1 of 4)" in text_of(reply)
    lines = {line.label: line.y for line in reply.chart.panels[0].lines}
    assert lines == {"optics": (0, 3, 0), "orbits": (0, 0, 1)}
    assert room.ask("tags stats 0").failed


def test_a_dry_run_is_counted(room):
    room.ask("tags dry-run")
    room.tag(OPTICS)
    assert room.ask("tags stats").table.rows == [("optics", "1", "1", "–")]


@pytest.mark.parametrize("failure", ["file", "size", "training", "disk"])
def test_a_failed_training_changes_nothing(room, upload, monkeypatch, failure):
    def fail(*arguments):
        raise UserError("It failed.")

    match failure:
        case "size":
            monkeypatch.setattr(limits, "EXAMPLES", 10)
        case "training":
            monkeypatch.setattr(room.campus.jobs, "fit_tagger", fail)
        case "disk":
            monkeypatch.setattr("db.state.taggers.set_rules", fail)
    header = ("x", "y") if failure == "file" else ("tag", "content")
    assert room.ask("tags train", upload=upload(HEAT, header=header)).failed
    assert room.ask("tags list").title == "Tags of phys"
    assert room.campus.state.communities() == set()
    assert not list(room.folder.taggers.glob("chat.*"))


@pytest.mark.parametrize(
    ("column", "private", "public"),
    [
        ("private", "TRUE", "FALSE"),
        ("Private?", "x", ""),
        ("is_private", "1", "0"),
        ("public", "no", "yes"),
        ("status", "Private", "active"),
        ("visibility", "Instructors only", "Entire class"),
    ],
)
def test_rows_marked_private_are_never_stored(room, upload, column, private, public):
    rows = [("heat", "my xylophone grade is wrong", private), ("heat", HEAT_QUESTION, public)]
    reply = room.ask(
        "tags train", channel="new", upload=upload(rows, header=("tag", "content", column))
    )
    assert "1 private" in reply.text
    assert (b"xylophone" in room.stored(), b"piston" in room.stored()) == (False, True)


def test_uploads_can_be_deleted_from_the_weights_too(room, upload):
    room.ask("tags train", upload=upload(HEAT))
    room.ask("tags add logistics deadline")
    room.ask(room.ask("tags delete").buttons[1].call)
    assert b"adiabatic" not in room.stored()
    assert not list(room.folder.taggers.glob("chat.*"))
    listed = room.ask("tags list").text
    assert ("heat" in listed, "logistics" in listed) == (False, True)


@pytest.mark.parametrize(
    "line",
    [
        "is the lab graded? No. Why? It is practice.",
        "is the lab graded? | No. Why? It is practice.",
        "question:is the lab graded? answer:No. Why? It is practice.",
    ],
)
def test_a_typed_answer_is_saved_and_goes_with_its_tagger(room, line):
    room.ask(f"tags faq {line}")
    assert room.ask("tags faq").fields == [("1. is the lab graded?", "No. Why? It is practice.")]
    offer = room.ask("tags delete")
    assert "1 saved answer" in offer.text
    room.ask(offer.buttons[0].call)
    assert b"practice" not in room.stored()
