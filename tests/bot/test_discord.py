"""What only Discord has."""

from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.platforms.discord import answering, rendering
from bot.platforms.discord.adapter import sign_in_pause
from bot.platforms.discord.permissions import application_of
from db.schema.state import TaggedMessage
from handlers.core.reply import Button, Reply
from handlers.core.request import call
from tests.simulators import specs
from tests.simulators.chat import until
from tests.simulators.process import configure, coursebot

EXAM = "Will the midterm cover dynamic programming", "And can we bring a cheat sheet?"


@pytest.fixture
def platform():
    return "discord"


@pytest.fixture
async def bot(probe, host, chat, folder):
    probe.replies(Reply(text="Hello"))
    chat.offer_forum_tags("Exam", "Logistics", "Project", *"abcde")
    watched = {channel: {"tagger": "cs124"} for channel in (chat.channel, chat.forum)}
    return await host(folder, channels=watched)


async def fix(bot, chat, post, tag):
    seen = await chat.press(chat.staff, await chat.menu(chat.staff, "Fix tag", post), tag)
    await bot.settled()
    return seen


async def test_it_asks_for_three_intents(bot, chat):
    assert chat.intents == discord.Intents(guilds=True, guild_messages=True, message_content=True)


def test_the_application_is_read_from_a_token():
    assert [application_of(token) for token in ("MTIzNDU.x.y", "", "né")] == ["12345", "", ""]


async def test_commands_follow_the_configs_list_of_servers(bot, chat, folder, monkeypatch):
    second, _ = chat.new_community()
    await until(lambda: int(second) in chat.backend.commands)
    assert not chat.backend.commands[int(second)]
    monkeypatch.setattr(bot.service.jobs, "build", lambda progress: "Built.")
    configure(folder, chat, discord={"servers": [second]})
    await chat.ask(chat.admin, "reload")
    await until(lambda: chat.backend.commands[int(second)])
    await until(lambda: not chat.backend.commands[int(chat.community)])


async def test_a_forum_post_gets_the_forums_own_tag(bot, chat):
    post = chat.post(chat.student, *EXAM, tags=["a"])
    await bot.settled()
    assert chat.labels(post) == ["Exam", "a"]
    await fix(bot, chat, post, "logistics")
    assert chat.labels(post) == ["Logistics", "a"]


async def test_a_tag_that_the_author_chose_is_never_removed(bot, chat):
    post = chat.post(chat.student, *EXAM, tags=["Exam"])
    await bot.settled()
    await fix(bot, chat, post, "logistics")
    assert chat.labels(post) == ["Exam", "Logistics"]
    await fix(bot, chat, post, "No tag")
    assert chat.labels(post) == ["Exam"]


async def test_a_missing_forum_tag_is_made_where_that_is_permitted(bot, chat):
    chat.offer_forum_tags("a")
    chat.permit(chat.forum, manage_channels=True)
    posts = [chat.post(chat.student, *EXAM) for _ in range(2)]
    await bot.settled()
    assert [chat.labels(post) for post in posts] == [["exam"], ["exam"]]
    assert list(chat.forum_tags) == ["a", "exam"]


@pytest.mark.parametrize("obstacle", ["no such tag", "forum full", "post full", "no permission"])
async def test_a_reaction_stands_in_for_a_forum_tag(bot, chat, obstacle):
    chosen = list("abcde") if obstacle == "post full" else []
    if obstacle == "no such tag":
        chat.offer_forum_tags("a")
    elif obstacle == "forum full":
        chat.offer_forum_tags(*map(str, range(20)))
        chat.permit(chat.forum, manage_channels=True)
    elif obstacle == "no permission":
        chat.permit(chat.forum, manage_threads=False)
    post = chat.post(chat.student, *EXAM, tags=chosen)
    await bot.settled()
    *tags, reaction = chat.labels(post)
    assert (tags, reaction.isascii(), chat.refusals) == (chosen, False, [])


async def test_an_answer_in_a_post_is_not_tagged(bot, chat):
    post = chat.post(chat.staff, "Welcome", "Ask here")
    answer = chat.say(chat.student, " ".join(EXAM), post)
    await bot.settled()
    assert chat.labels(answer) == chat.labels(post) == []


async def test_a_renamed_post_is_reconsidered(bot, chat):
    post = chat.post(chat.student, "hi", "see the title")
    chat.backend.get_channel(int(post)).name = ", ".join(EXAM)
    chat.backend.announce_channel_update(int(post))
    await bot.settled()
    assert chat.labels(post) == ["Exam"]


async def test_a_deleted_post_is_forgotten(bot, chat):
    post = chat.post(chat.student, *EXAM)
    await bot.settled()
    assert bot.service.campus.state.select(TaggedMessage)
    chat.delete_channel(post)
    await bot.settled()
    assert not bot.service.campus.state.select(TaggedMessage)


@pytest.mark.parametrize("absence", ["removal", "outage", "another app"])
async def test_of_a_servers_absences_at_start_only_removal_erases(bot, chat, folder, absence):
    await chat.ask(chat.staff, "tags dry-run")
    await bot.stop()
    (calls := chat.backend.http_requests).clear()
    if absence == "outage":
        chat.unavailable.add(int(chat.community))
    else:
        chat.remove_bot()
    if absence == "another app":
        chat.backend.application_id += 1
    await bot.start(folder)
    await until(lambda: any(call.path == "/users/@me/guilds" for call in calls))
    await bot.stop()
    assert bot.service.campus.state.communities() == (
        set() if absence == "removal" else {chat.community}
    )


async def test_an_outage_while_serving_erases_nothing(bot, chat):
    await chat.ask(chat.staff, "tags dry-run")
    chat.emit("GUILD_DELETE", {"id": chat.community, "unavailable": True})
    await bot.settled()
    assert bot.service.campus.state.communities() == {chat.community}


async def test_a_button_too_long_to_hold_says_so_after_a_restart(probe, bot, chat):
    probe.replies(Reply(text="Pick", buttons=[Button("Long", call("probe", words="x" * 200))]))
    seen = await chat.ask(chat.student, "probe")
    rendering._overlong_calls.clear()
    assert "has expired" in (await chat.press(chat.student, seen, "Long")).text


async def test_an_answer_after_15_minutes_goes_by_direct_message(probe, bot, chat, monkeypatch):
    monkeypatch.setattr(answering, "DEFER_SECONDS", 0)
    probe.gate.clear()
    turn = chat.ask(chat.student, "probe")
    await until(lambda: turn.acknowledged)
    later = discord.utils.utcnow() + timedelta(minutes=16)
    monkeypatch.setattr(discord.utils, "utcnow", lambda: later)
    probe.gate.set()
    await bot.idle()
    (message,) = chat.backend.messages[chat.backend.dm_channels[int(chat.student)]].values()
    assert message.embeds[0]["description"] == "Hello"


async def test_a_reply_that_discord_rejects_ends_as_a_plain_error(bot, chat):
    chat.fail("*/callback", 400)
    seen = await chat.ask(chat.student, "probe")
    assert "could not be sent" in seen.text
    assert seen.private


@pytest.mark.parametrize("is_watched", [False, True])
async def test_look_ups_work_without_the_intent(host, chat, folder, is_watched):
    chat.content_intent = False
    await host(folder, channels={chat.channel: {"tagger": "cs124"}} if is_watched else {})
    assert "Algorithms" in (await chat.ask(chat.student, "course", course="CS124")).text
    assert "Message Content" in (await chat.ask(chat.staff, "tags watch", tagger="cs124")).text


async def test_the_intent_is_not_asked_for_until_a_channel_is_watched(host, chat, folder):
    bot = await host(folder)
    assert not chat.intents.message_content
    await chat.ask(chat.staff, "tags watch", tagger="cs124")
    message = chat.say(chat.student, " ".join(EXAM))
    await until(lambda: chat.labels(message))
    await bot.restart()
    await until(lambda: chat.intents.message_content)


async def test_where_2fa_bars_a_forum_tag_a_reaction_stands_in(bot, chat, caplog):
    chat.requires_2fa = True
    post = chat.post(chat.student, *EXAM)
    await bot.settled()
    assert chat.labels(post) == ["📝"]
    assert "two-factor" in caplog.text


@pytest.mark.parametrize("is_in_use", [False, True])
async def test_a_tags_thread_follows_the_tag(bot, chat, is_in_use):
    await chat.ask(chat.staff, "tags style", style="reply")
    message = chat.say(chat.student, " ".join(EXAM))
    await bot.settled()
    await fix(bot, chat, message, "logistics")
    await until(lambda: chat.backend.channels[int(message)].name == "logistics")
    if is_in_use:
        chat.say(chat.other, "I wonder too", message)
    await fix(bot, chat, message, "No tag")
    thread = chat.backend.channels.get(int(message))
    assert bool(thread) == is_in_use
    await until(lambda: not thread or thread.name == "Question")


async def test_the_limit_on_renames_holds_up_no_tag(bot, chat):
    chat.rename_wait = 3
    await chat.ask(chat.staff, "tags style", style="reply")
    message = chat.say(chat.student, " ".join(EXAM))
    await bot.settled()
    for count, tag in enumerate(["logistics", "project", "exam"], 1):
        await chat.press(chat.staff, await chat.menu(chat.staff, "Fix tag", message), tag)
        await until(lambda count=count: chat.renames[message] >= count)
    thread, later = chat.backend.channels[int(message)], chat.say(chat.other, " ".join(EXAM))
    await fix(bot, chat, message, "logistics")
    assert (chat.labels(message), chat.labels(later)) == (["Tagged: logistics"], ["Tagged: exam"])
    assert thread.name == "project"
    chat.renames.clear()  # The ten minutes are over.
    await until(lambda: thread.name == "logistics")


@pytest.mark.parametrize("style", ["forum tag", "reaction"])
async def test_an_archived_post_is_retagged(bot, chat, style):
    chat.permit(chat.forum, manage_threads=style == "forum tag")
    post = chat.post(chat.student, *EXAM)
    await bot.settled()
    (before,) = chat.labels(post)
    chat.archive(post, locked=style == "forum tag")
    assert "could not" not in (await fix(bot, chat, post, "logistics")).text
    (after,) = chat.labels(post)
    assert after != before
    assert chat.is_archived(post) == (style == "forum tag")  # Closing it takes Manage Threads.


async def test_a_locked_post_that_the_bot_may_not_reopen_is_left_alone(bot, chat, caplog):
    chat.permit(chat.forum, manage_threads=False)
    post = chat.post(chat.student, *EXAM)
    await bot.settled()
    chat.archive(post, locked=True)
    await fix(bot, chat, post, "logistics")
    assert "needs: Manage Threads" in caplog.text
    assert all("archived" in refusal for refusal in chat.refusals)


@pytest.mark.skipif(not specs.DISCORD.exists(), reason="Discord's OpenAPI file is not in ../shared")
@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/channels/1/message", {}),
        ("PATCH", "/channels/1", {"archived": "no"}),
        ("POST", "/channels/1/messages", {"embeds": [{"title": "x" * 257}]}),
        ("POST", "/interactions/1/a/callback", {"type": 9, "data": {"title": "No id"}}),
        ("POST", "/interactions/1/a/callback", {"type": 4, "data": {"components": [{"type": 99}]}}),
        ("PUT", "/applications/1/guilds/2/commands", [{"name": "a", "options": [{"type": 3}]}]),
    ],
)
def test_the_simulator_catches_a_body_outside_discords_description(method, path, body):
    assert specs.discord_faults(method, path, body)


def test_a_bot_that_is_restarted_without_end_never_runs_out_of_sign_ins():
    left, clock = 1000, 0
    while clock < 24 * 3600:
        limits = SimpleNamespace(total=1000, remaining=left, reset_after=(24 * 3600 - clock) * 1000)
        left, clock = left - 1, clock + 1 + sign_in_pause(limits)
    assert left > 0


async def test_it_waits_to_sign_in_when_few_are_left(aimed, chat, folder):
    chat.sign_ins_left = 100
    configure(folder, chat)
    async with coursebot(folder, "run", chats=[chat]) as process:
        await process.logged("signed in often")
    assert chat.sessions == 0
