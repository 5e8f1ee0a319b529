"""Rights and learned messages, where the platform itself has to be asked."""

import sqlite3
import time
from contextlib import closing

import pytest

from bot.runtime import upkeep
from tests.simulators.chat import until

EXAM = "Will the midterm cover dynamic programming, and can we bring a cheat sheet?"
DAY = 24 * 3600


def kept(folder, text):
    with closing(sqlite3.connect(folder.state)) as state:
        return any(text in line for line in state.iterdump())


@pytest.fixture
async def learning(host, folder, chat, monkeypatch):
    watched = {chat.channel: {"tagger": "cs124"}}
    monkeypatch.setattr("bot.runtime.jobs.WorkerJobs.retrain_soon", lambda self: None)
    return await host(folder, channels=watched, learn_from_corrections=[chat.community])


async def teach(bot, chat, text):
    message = chat.say(chat.student, text)
    await bot.settled()
    await chat.press(chat.staff, await chat.menu(chat.staff, "Fix tag", message), "logistics")
    return message


@pytest.mark.parametrize("change", ["deleted", "edited", "channel deleted"])
async def test_a_message_changed_while_the_bot_was_down_is_unlearned(
    learning, chat, folder, change
):
    await teach(learning, chat, f"{EXAM} Untouched.")
    message = await teach(learning, chat, f"{EXAM} Xylophone.")
    await learning.stop()
    with chat.unheard():
        if change == "deleted":
            chat.delete(message)
        elif change == "edited":
            chat.edit(message, EXAM)
        else:
            chat.delete_channel(chat.channel)
    assert kept(folder, "Xylophone")
    await learning.start(folder)
    await until(lambda: not kept(folder, "Xylophone"))
    assert kept(folder, "Untouched") == (change != "channel deleted")


@pytest.mark.parametrize("platform", ["slack"])
async def test_history_that_a_free_workspace_hides_is_not_taken_for_deleted(
    learning, chat, folder, monkeypatch
):
    now = time.time()
    with monkeypatch.context() as long_ago:
        long_ago.setattr(chat, "new_ts", lambda: f"{now - 91 * DAY:.6f}")
        await teach(learning, chat, f"{EXAM} Hidden.")
    deleted = await teach(learning, chat, f"{EXAM} Xylophone.")
    await learning.stop()
    chat.hides_before = f"{now - 90 * DAY:.6f}"
    with chat.unheard():
        chat.delete(deleted)
    await learning.start(folder)
    assert await upkeep._recheck(learning.adapter.relay)
    assert (kept(folder, "Hidden"), kept(folder, "Xylophone")) == (True, False)


async def test_an_outage_is_not_taken_for_a_deletion(learning, chat, folder, monkeypatch, caplog):
    monkeypatch.setattr(upkeep, "FIRST_RETRY_SECONDS", 0.05)
    message = await teach(learning, chat, EXAM)
    await learning.stop()
    for path in ("*/messages/*", "*/conversations.history"):
        chat.fail(path, 400, times=1000)
    await learning.start(folder)
    await until(lambda: "will be tried again" in caplog.text)
    assert kept(folder, EXAM)
    with chat.unheard():
        chat.delete(message)
    chat.mend()
    await until(lambda: not kept(folder, EXAM))


async def test_an_edit_counts_in_a_channel_that_is_no_longer_watched(learning, chat, folder):
    message = await teach(learning, chat, EXAM)
    await chat.ask(chat.staff, "tags unwatch")
    chat.edit(message, "Never mind.")
    await until(lambda: not kept(folder, EXAM))


async def test_rights_end_with_the_role(host, folder, chat):
    own = chat.new_channel()
    await host(folder)
    await chat.ask(chat.staff, "tags watch", tagger="chem")
    await chat.ask(chat.staff, "tags watch", tagger="chem", channel=own)
    await chat.ask(chat.staff, "tags add", tag="acids", keywords="titration", channel=own)
    assert "Uses it" in (await chat.ask(chat.staff, "tags staff")).text
    chat.dismiss(chat.staff, chat.channel)
    seen = await chat.ask(chat.staff, "tags remove", tag="acids", channel=own)
    assert "another channel's staff" in seen.text
    assert "acids" in (await chat.ask(chat.student, "tags list")).text
