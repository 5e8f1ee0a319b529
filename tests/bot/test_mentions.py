"""A mention of the bot is an /ask, answered in its thread."""

import pytest

from db.schema.state import TaggedMessage
from db.state.store import State
from tests.simulators.chat import until

EXAM = "Will the CS124 midterm cover dynamic programming, and can we bring a cheat sheet?"


async def answers_under(chat, message, count=1):
    await until(lambda: len(chat.hints(message)) >= count)
    return chat.hints(message)


async def test_it_is_answered_once_in_its_thread_and_can_be_followed_up(host, folder, chat):
    bot = await host(folder)
    message = chat.mention(chat.student, "how many hours a week is CS124?")
    chat.redeliver()
    (seen,) = await answers_under(chat, message)
    assert "h a week" in seen.text and "Share" not in seen.buttons
    chat.mention(chat.student, "who teaches it", thread=message)
    _, second = await answers_under(chat, message, 2)
    assert "124" in second.text and "Instructors" in second.buttons
    await bot.settled()
    assert len(chat.hints(message)) == 2
    assert (await chat.press(chat.other, seen, "Card")).private


async def test_nothing_personal_is_in_the_answer(host, folder, chat):
    await host(folder)

    async def said_to(user, text):
        return (await answers_under(chat, chat.mention(user, text)))[0].text

    await chat.ask(chat.student, "rate", course="CS50", stars="5")
    await chat.ask(chat.student, "plan", courses="CS124")
    await chat.ask(chat.student, "ask", text="how hard is CS124")
    assert (await said_to(chat.student, "who teaches it")).startswith("Which course?")
    for text in ("recommend me a class", "easy classes that fit my plan", "show my plan", "help"):
        assert await said_to(chat.student, text) == await said_to(chat.other, text)
    assert "Plans are private" in await said_to(chat.student, "drop CS124 from my plan")
    assert "124" in (await chat.ask(chat.student, "plan")).text


async def test_the_tagger_leaves_it_alone_and_an_edit_gets_no_second_answer(host, folder, chat):
    bot = await host(folder, channels={chat.channel: {"tagger": "cs124"}})
    message = chat.mention(chat.student, EXAM)
    await answers_under(chat, message)
    chat.edit(message, f"{chat.bot_mention} {EXAM} Thanks!")
    ordinary = chat.say(chat.student, EXAM)
    await until(lambda: chat.labels(ordinary))
    await bot.settled()
    assert (chat.labels(message), len(chat.hints(message))) == ([], 1)
    assert [row.message for row in State(folder.state).select(TaggedMessage)] == [ordinary]


async def test_an_outsider_and_a_flood_get_silence(host, folder, chat):
    bot = await host(folder, commands_per_minute=1)
    user, channel = chat.outsider()
    outside = chat.mention(user, "CS124", channel)
    flood = [chat.mention(chat.student, "thanks") for _ in range(5)]
    await answers_under(chat, chat.mention(chat.other, "thanks"))
    await bot.settled()
    assert not chat.hints(outside)
    assert sum(len(chat.hints(each)) for each in flood) in (1, 2)  # The minute may have turned.


@pytest.mark.parametrize("platform", ["discord"])
async def test_without_a_permission_nothing_is_tried(host, folder, chat, caplog):
    await host(folder)
    chat.permit(chat.channel, create_public_threads=False)
    chat.mention(chat.student, "CS124")
    await until(lambda: "the bot needs: Create Public Threads" in caplog.text)
    assert chat.refusals == []


@pytest.mark.parametrize("platform", ["slack"])
async def test_a_rate_limit_is_waited_out(host, folder, chat):
    await host(folder)
    chat.fail("*chat.postMessage", 429)
    assert len(await answers_under(chat, chat.mention(chat.student, "thanks"))) == 1
