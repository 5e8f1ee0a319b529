"""An admin with no shell, through the real chat libraries."""

import threading

import pytest

from db.folder import replacing
from db.ingest.inventory import source_paths
from tests.simulators.chat import until
from tests.simulators.process import configure

HEADER = b"course,title,term,responded,rating\n"
FALL = ("export.csv", HEADER + b"ART 1,Clay,Fall 2025,20,4\nART 9,Mistake,Fall 2025,20,1\n")
FIXED = ("export.csv", HEADER + b"ART 1,Clay,Fall 2025,20,4\n")


@pytest.fixture
async def bot(host, empty_folder):
    return await host(empty_folder)


def damage(folder):
    folder.sources.mkdir(exist_ok=True)
    (folder.sources / "bad.source.gz").write_bytes(b"oops")


async def card(chat, course):
    return (await chat.ask(chat.student, "course", course=course)).text


async def test_a_file_of_an_earlier_name_is_added_and_offered_as_its_replacement(bot, chat):
    await chat.ask(chat.admin, "reload", file=FALL)
    offer = await chat.ask(chat.admin, "reload", file=FIXED)
    assert "Mistake" in await card(chat, "art9")
    await chat.press(chat.admin, await chat.press(chat.admin, offer, "Replace"), "Yes")
    assert "Mistake" not in await card(chat, "art9")
    assert "Clay" in await card(chat, "art1")


async def test_a_file_can_replace_a_source_in_one_step(bot, chat, empty_folder):
    await chat.ask(chat.admin, "reload", file=FALL)
    seen = await chat.ask(chat.admin, "reload", file=FIXED, replace="export.csv")
    assert "Replaced export.csv" in seen.text
    assert len(source_paths(empty_folder)) == 1


async def test_an_admin_with_no_shell_can_preview_a_file_and_say_what_it_cannot(
    bot, chat, empty_folder
):
    file = ("survey.csv", b"course,title,RESP,Q7\nART 1,Clay,20,5.5\nART 2,Ink,30,3.5\n")
    asked = await chat.ask(chat.admin, "reload", file=file)
    assert ("Question 1" in asked.text, "“Q7”" in asked.text) == (True, True)
    options = {"column": "Q7=recommend", "scale": "1-6", "term": "Fall 2024"}
    preview = await chat.ask(chat.admin, "reload", file=file, dry_run="yes", **options)
    assert "5.50 out of 6" in preview.text
    assert not source_paths(empty_folder)
    shown = await chat.ask(chat.admin, "reload", file=file, **options)
    await chat.press(chat.admin, shown, "Accept")
    assert "5.50 out of 6 (Fall 2024" in await card(chat, "art1")


async def test_a_file_is_not_kept_if_its_build_fails_and_the_admin_can_recover(
    bot, chat, empty_folder
):
    damage(empty_folder)
    assert "was not added" in (await chat.ask(chat.admin, "reload", file=FALL)).text
    assert len(source_paths(empty_folder)) == 1
    listed = await chat.ask(chat.admin, "sources")
    assert "only for the admins" in (await chat.ask(chat.staff, "sources")).text
    await chat.press(chat.admin, await chat.press(chat.admin, listed, "Remove bad"), "Yes")
    assert "Added export.csv" in (await chat.ask(chat.admin, "reload", file=FALL)).text


async def test_a_file_is_not_kept_if_the_reload_is_refused(bot, chat, empty_folder):
    with bot.service.jobs.reloading():
        assert "already running" in (await chat.ask(chat.admin, "reload", file=FALL)).text
    empty_folder.config.write_text("admns: []")
    assert "did you mean admins" in (await chat.ask(chat.admin, "reload", file=FALL)).text
    assert not source_paths(empty_folder)


@pytest.mark.parametrize("platform", ["slack"])
@pytest.mark.parametrize(("start", "filler"), [(0, b"\xff"), (8192, b"\xff"), (0, b"")])
async def test_corrupt_answers_say_so_until_a_reload_mends_them(
    host, catalog_folder, chat, start, filler
):
    await host(catalog_folder)
    whole = catalog_folder.answers.read_bytes()
    with replacing(catalog_folder.answers) as draft:  # At once, so the bot sees nothing in between.
        draft.write_bytes(whole[:start] + filler * (len(whole) - start))
    said = await card(chat, "cs101")
    assert "answers.db is damaged" in said and "Traceback" not in said
    assert "Reloaded" in (await chat.ask(chat.admin, "reload")).text
    assert "Foundations of Computing" in await card(chat, "cs101")


async def test_the_config_applies_while_builds_fail(bot, chat, empty_folder):
    damage(empty_folder)
    configure(empty_folder, chat, admins=[chat.other])
    assert "is damaged" in (await chat.ask(chat.admin, "reload")).text
    assert "only for the admins" in (await chat.ask(chat.admin, "reload")).text


async def test_an_admin_who_was_just_removed_adds_nothing(bot, chat, empty_folder):
    configure(empty_folder, chat, admins=[chat.other])
    assert "no longer lists you" in (await chat.ask(chat.admin, "reload", file=FALL)).text
    assert not source_paths(empty_folder)


async def test_sixteen_trainings_at_once_hold_up_no_look_up(host, folder, chat, monkeypatch):
    people = [chat.new_person() for _ in range(16)]
    bot = await host(folder, channels={chat.channel: {"staff": people}})
    started, finish = [], threading.Event()

    def read_posts(path):
        started.append(path)
        assert finish.wait(120)
        return [("birds", "heron, wren")], []

    monkeypatch.setattr(bot.service.jobs, "read_posts", read_posts)
    turns = [chat.ask(person, "tags train", file=("a.csv", b"x")) for person in people]
    try:
        await until(lambda: started and len(bot.service._queued) == len(people))
        assert "Data Structures" in await card(chat, "CS124")
        again = await chat.ask(people[0], "tags train", file=("a.csv", b"x"))
        assert ("still being trained" in again.text, len(started)) == (True, 1)
    finally:
        finish.set()
    assert all(["Trained" in (await turn).text for turn in turns])


@pytest.mark.parametrize("platform", ["slack"])
async def test_an_erasure_that_a_crash_cut_short_is_finished_at_the_next_start(host, folder):
    folder.refit_due.touch()
    await host(folder)
    await until(lambda: not folder.refit_due.exists())
