"""Work that is under way when something is erased cannot bring any of it back."""

import time

import pytest

from db.schema.state import CaughtUp, Example, QuestionVector
from handlers.tagging import learning
from models.tagger import repeats
from tests.interleaving import Pause
from tests.simulators.chat import until

EXAM = "Will the midterm cover dynamic programming, and can we bring a cheat sheet?"
EXAMPLES = "why does ice melt | what is entropy | how does a fridge work"


@pytest.fixture
async def bot(host, folder, chat):
    bot = await host(folder, learn_from_corrections=[chat.community])
    await bot.adapter.relay.directory.ready()
    await bot.settled()  # The first round of catching up must not be what a test pauses.
    await chat.ask(chat.staff, "tags watch", tagger="cs124")
    return bot


async def remove(bot, chat):
    chat.remove_bot()
    await until(lambda: not bot.service.campus.state.communities())


async def finished(bot):
    await bot.idle()
    await bot.service.run_in_order(
        lambda _: None
    )  # The listener's thread takes one step at a time.
    return bot.service.campus.state


@pytest.mark.parametrize("work", ["command", "message", "training"])
async def test_work_under_way_does_not_outlive_a_removal(bot, chat, folder, monkeypatch, work):
    await chat.ask(chat.staff, "tags watch", tagger="heat", channel=(lab := chat.new_channel()))
    with Pause(monkeypatch) as pause:
        if work == "command":
            chat.ask(chat.student, "rate", course="CS124", stars="4")
        elif work == "message":
            chat.say(chat.student, EXAM)
        else:
            chat.ask(chat.staff, "tags example", lab, tag="heat", questions=EXAMPLES)
        await until(pause.reached.is_set)
        await remove(bot, chat)
    assert (await finished(bot)).communities() == set()
    assert list(folder.taggers.glob("chat.*")) == []


async def test_a_catch_up_mark_does_not_outlive_a_removal(bot, chat, folder, monkeypatch):
    chat.say(chat.student, "hello")
    await bot.settled()
    await bot.stop()
    bot.service.campus.state.put(CaughtUp(chat.community, chat.channel, time.time() - 60))
    with Pause(monkeypatch) as pause:
        await bot.start(folder)
        await until(pause.reached.is_set)
        await remove(bot, chat)
    assert (await finished(bot)).communities() == set()


@pytest.mark.parametrize("platform", ["slack"])
async def test_an_event_that_arrives_after_the_removal_stores_nothing(host, folder, chat):
    bot = await host(folder, channels={chat.channel: {"tagger": "cs124"}})
    await until(bot.service.campus.state.communities)
    await bot.settled()  # Bolt checks the token at its first payload, and then no more.
    await remove(bot, chat)
    chat.say(chat.student, EXAM)
    await bot.settled()
    assert (await finished(bot)).communities() == set()


async def test_a_community_that_adds_the_bot_again_starts_afresh(bot, chat):
    await chat.ask(chat.student, "rate", course="CS124", stars="4")
    await remove(bot, chat)
    await bot.idle()
    await chat.add_bot_again()
    assert "rated nothing" in (await chat.ask(chat.student, "ratings")).text
    assert "Saved" in (await chat.ask(chat.student, "rate", course="CS124", stars="3")).text
    await chat.ask(chat.staff, "tags watch", tagger="cs124")
    question = chat.say(chat.student, EXAM)
    await bot.settled()
    assert len(chat.labels(question)) == 1


async def test_a_command_under_way_does_not_outlive_forget(bot, chat, monkeypatch):
    await chat.ask(chat.student, "plan", courses="CS124")
    with Pause(monkeypatch) as pause:
        adding = chat.ask(chat.student, "plan", courses="add CS124")
        await until(pause.reached.is_set)
        await chat.ask(chat.student, "coursebot forget")
    assert "nothing was saved" in (await adding).text
    assert "You have no plan" in (await chat.ask(chat.student, "plan")).text
    assert "Saved" in (await chat.ask(chat.student, "plan", courses="CS124")).text


@pytest.mark.parametrize("erasure", ["forget", "deletion"])
async def test_a_correction_under_way_keeps_no_erased_text(bot, chat, monkeypatch, erasure):
    question = chat.say(chat.student, EXAM)
    await bot.settled()
    menu = await chat.menu(chat.staff, "Fix tag", question)
    with Pause(monkeypatch, learning, "learn") as pause:
        fixing = chat.press(chat.staff, menu, "exam")
        await until(pause.reached.is_set)
        if erasure == "forget":
            await chat.ask(chat.student, "coursebot forget")
        else:
            chat.delete(question)
            await until(
                lambda: not bot.service.campus.state.column("SELECT 1 FROM tagged_messages")
            )
    await fixing
    assert (await finished(bot)).select(Example) == []


@pytest.mark.encoder
async def test_a_vector_under_way_does_not_outlive_forget(
    host, folder, chat, real_encoder, monkeypatch
):
    watched = {chat.channel: {"tagger": "cs124"}}
    bot = await host(folder, encoder=str(real_encoder), channels=watched)
    await chat.ask(chat.staff, "tags hints")
    with Pause(monkeypatch, repeats, "quantized_vector") as pause:
        chat.say(chat.student, EXAM)
        await until(pause.reached.is_set)
        await chat.ask(chat.student, "coursebot forget")
    assert (await finished(bot)).select(QuestionVector) == []
