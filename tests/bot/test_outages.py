"""Nothing that is asked while the bot is down, or Discord or Slack is, goes untagged."""

import pytest

from bot.runtime import relay, service, upkeep
from db.errors import UserError
from db.schema.state import TaggedMessage
from handlers.tagging import catch_up as bounds
from tests.simulators.chat import until

EXAM = "Will the midterm cover dynamic programming, and can we bring a cheat sheet?"


@pytest.fixture
async def bot(host, folder, chat, monkeypatch):
    monkeypatch.setattr(upkeep, "FIRST_RETRY_SECONDS", 0.05)
    bot = await host(folder)
    chat.before = chat.say(chat.student, EXAM)
    await bot.settled()
    await chat.ask(chat.staff, "tags watch", tagger="cs124")
    return bot


async def test_it_catches_up_on_what_was_asked_since_it_began_to_watch(bot, chat, folder):
    await bot.stop()
    with chat.unheard():
        answered, notice = chat.say(chat.student, EXAM), chat.say(chat.staff, EXAM)
        chat.say(chat.staff, "Yes to both.", reply_to=answered)
        missed = chat.say(chat.student, EXAM)
    await bot.start(folder)
    await until(lambda: chat.labels(missed))
    await until(lambda: bot.service.campus.state.select(TaggedMessage, "WHERE answered"))
    await bot.settled()
    assert [len(chat.labels(each)) for each in (chat.before, answered, notice)] == [0, 1, 0]
    assert (await chat.ask(chat.staff, "tags open")).links == [missed]


async def test_a_rush_refuses_commands_and_loses_no_tag(bot, chat, folder, monkeypatch):
    await bot.stop()
    monkeypatch.setattr(relay, "MOST_WAITING", 3)
    await bot.start(folder)
    with monkeypatch.context() as rushed:
        rushed.setattr(relay, "RUSH", -1)
        rushed.setattr(service, "MOST_LOOK_UPS", 0)
        asked = []
        for _ in range(5):
            asked.append(chat.say(chat.student, EXAM))
            assert "too busy" in (await chat.ask(chat.student, "course", course="cs124")).text
        assert "too busy" not in (await chat.ask(chat.staff, "tags open")).text
    await until(lambda: all(map(chat.labels, asked)))


async def test_it_catches_up_only_on_the_latest(bot, chat, folder, monkeypatch):
    monkeypatch.setattr(bounds, "MOST_MISSED", 2)
    await bot.stop()
    with chat.unheard():
        missed = [chat.say(chat.student, EXAM) for _ in range(3)]
    await bot.start(folder)
    await until(lambda: chat.labels(missed[-1]))
    await bot.settled()
    assert [len(chat.labels(each)) for each in missed] == [0, 1, 1]


@pytest.mark.parametrize("platform", ["slack"])
async def test_an_author_whom_slack_cannot_find_holds_nothing_up(bot, chat, folder):
    await bot.stop()
    with chat.unheard():
        missed = [chat.say("U0UNKNOWN", EXAM), chat.say(chat.student, EXAM)]
    await bot.start(folder)
    await until(lambda: all(map(chat.labels, missed)))


@pytest.mark.parametrize("platform", ["discord"])
async def test_it_catches_up_on_a_forum(bot, chat, folder):
    chat.offer_forum_tags("exam")
    await chat.ask(chat.staff, "tags watch", tagger="cs124", channel=chat.forum)
    await bot.stop()
    with chat.unheard():
        post = chat.post(chat.student, "Midterm", EXAM)
    await bot.start(folder)
    assert await until(lambda: chat.labels(post)) == ["exam"]


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_label_that_failed_is_owned_up_to_and_shown_later(bot, chat, restarted):
    chat.fail("*reactions*", 503 if chat.name == "Discord" else 502, times=10_000)
    message = chat.say(chat.student, EXAM)
    await bot.settled()
    assert "not been able to show" in (await chat.menu(chat.student, "Why", message)).text
    if restarted:
        await bot.stop()
    chat.mend()
    if restarted:
        await bot.start(bot.service.campus.folder)
    await until(lambda: chat.labels(message))
    await bot.settled()
    assert "not been able" not in (await chat.menu(chat.student, "Why", message)).text


@pytest.mark.parametrize("style", ["reaction", "reply"])
async def test_a_label_whose_answer_was_lost_can_still_be_corrected(bot, chat, monkeypatch, style):
    await chat.ask(chat.staff, "tags style", style=style)
    relay = bot.adapter.relay
    add = relay.labels.add

    async def unanswered(label, save_receipt):
        await add(label, save_receipt)
        raise UserError("No answer came.")

    monkeypatch.setattr(relay.has_failed, "set", lambda: None)
    with monkeypatch.context() as lossy:
        lossy.setattr(relay.labels, "add", unanswered)
        message = chat.say(chat.student, EXAM)
        await bot.settled()
    (wrong,) = chat.labels(message)
    await chat.press(chat.staff, await chat.menu(chat.staff, "Fix tag", message), "project")
    await bot.settled()
    (right,) = chat.labels(message)
    assert right != wrong
