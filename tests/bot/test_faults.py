"""Faults of the platforms and of the set-up, against a real `coursebot run` process."""

import asyncio
import shutil

import pytest

from tests.simulators.chat import until
from tests.simulators.discord_chat import DiscordChat
from tests.simulators.process import configure, coursebot, serving
from tests.simulators.slack_chat import SlackChat
from tests.support import run_cli

EXAM = "Will the midterm cover dynamic programming, and can we bring a cheat sheet?"
REPLIES = {"Discord": "*/callback", "Slack": "/hooks/*"}


@pytest.fixture
async def both(folder):
    async with DiscordChat() as discord, SlackChat() as slack:
        watched = {chat.channel: {"tagger": "cs124"} for chat in (discord, slack)}
        configure(folder, discord, slack, channels=watched)
        yield discord, slack
    assert discord.violations == slack.violations == []


@pytest.fixture
async def process(folder, both):
    async with serving(folder, *both) as process:
        yield process
    assert await process.ended() == 0
    assert "Traceback" not in process.log, process.log


async def card(chat):
    seen = await chat.ask(chat.student, "course", course="CS124")
    assert "Data Structures" in seen.text


async def tagged(chat):
    message = chat.say(chat.student, EXAM)
    await until(lambda: chat.labels(message))
    return message


async def test_what_was_sent_while_a_socket_was_down_is_answered(process, both):
    async def drop(chat):
        chat.drop_sockets()
        await asyncio.gather(card(chat), tagged(chat))

    await asyncio.gather(*map(drop, both))
    discord, slack = both
    assert (discord.sessions, discord.resumes, slack.sessions) == (1, 1, 2)


async def test_rate_limits_and_server_errors_are_retried(process, both):
    async def stumble(chat):
        for path in (REPLIES[chat.name], "*reactions*"):
            chat.fail(path, 429)
            chat.fail(path, 500)
        await asyncio.gather(card(chat), tagged(chat))
        assert chat.faults_left == 0

    await asyncio.gather(*map(stumble, both))


async def test_a_redelivered_command_or_message_counts_once(process, both):
    for chat in both:
        await chat.ask(chat.staff, "tags style", style="reply")
        message = await tagged(chat)
        chat.redeliver()
        turn = chat.ask(chat.student, "coursebot status")
        chat.redeliver()
        await tagged(chat)
        await card(chat)
        assert (len(turn.answers), chat.labels(message)) == (1, ["Tagged: exam"])


async def test_a_missing_permission_is_named_and_commands_go_on(process, both):
    for chat, named in zip(both, ("Add Reactions", "missing_scope"), strict=True):
        chat.forbid_labels()
        message = chat.say(chat.student, EXAM)
        await process.logged(named)
        menu = await chat.menu(chat.staff, "Fix tag", message)
        assert "Tagged project" in (await chat.press(chat.staff, menu, "project")).text
        await card(chat)
    assert both[0].refusals == []  # Discord bans a host that makes many forbidden calls.


async def test_a_deleted_message_or_channel_is_no_harm(process, both):
    for chat in both:
        chat.delete(chat.say(chat.student, EXAM))
        message = await tagged(chat)
        menu = await chat.menu(chat.staff, "Fix tag", message)
        chat.delete(message)
        assert "gone" in (await chat.press(chat.staff, menu, "project")).text
        chat.say(chat.student, EXAM)
        chat.ask(chat.student, "gems")
        doomed, chat.channel = chat.channel, chat.new_channel()
        chat.delete_channel(doomed)
        await card(chat)


@pytest.mark.parametrize("down", [0, 1], ids=["discord", "slack"])
async def test_one_platform_serves_while_the_other_is_down(folder, both, down):
    failing, working = both[down], both[1 - down]
    failing.down = True
    async with coursebot(folder, "run", chats=both) as process:
        await process.logged(f"{failing.name}: down")
        await working.ready()
        await card(working)
        assert (
            f"{failing.name}: down" in (await working.ask(working.other, "coursebot status")).text
        )
        failing.down = False
        await failing.ready()
        await card(failing)
    assert "Traceback" not in process.log


async def test_sigterm_lets_the_replies_under_way_finish(process, both):
    turns = []
    for chat in both:
        chat.fail(REPLIES[chat.name], 500, times=2)  # The retries hold the reply up.
        turns.append(chat.ask(chat.student, "course", course="CS124"))
    await until(lambda: all(chat.faults_left < 2 for chat in both))
    process.child.terminate()
    assert all(["Data Structures" in (await turn).text for turn in turns])
    assert await process.ended() == 0


async def test_sigterm_stops_a_reload_and_says_so(process, both, folder):
    shutil.rmtree(folder.cache, ignore_errors=True)
    folder.answers.unlink()
    discord, _ = both
    turn = discord.ask(discord.admin, "reload")
    await until(lambda: turn.progress)
    process.child.terminate()
    assert "shutting down" in (await turn).text


async def test_bad_tokens_are_named_and_never_printed(folder, both):
    wrong = {"DISCORD_TOKEN": "hush-discord", "SLACK_APP_TOKEN": "hush-slack"}
    async with coursebot(folder, "run", chats=both, **wrong) as process:
        assert await process.ended() == 1
    assert all(f"refused {name}" in process.log for name in wrong)
    assert "hush" not in process.log
    assert "Traceback" not in process.log


async def test_a_missing_intent_is_named_and_slack_goes_on(folder, both):
    discord, slack = both
    discord.content_intent = False
    async with coursebot(folder, "run", chats=both) as process:
        await process.logged("Message Content intent")
        await card(slack)
    assert "Traceback" not in process.log


async def test_a_wiped_disk_is_built_before_serving(folder, both):
    for source in folder.sources.iterdir():
        source.unlink()
    (folder.sources / "fall.csv").write_text("course,title\nCS 124,Data Structures\n")
    folder.answers.unlink()
    async with serving(folder, *both):
        await card(both[0])


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [("no config", "coursebot init"), ("no tokens", "DISCORD_TOKEN"), ("state", "state.db")],
)
async def test_run_refuses_a_broken_set_up(folder, both, fault, complaint):
    if fault == "no config":
        folder.config.unlink()
    elif fault == "state":
        folder.state.write_text("not a database" * 100)
    async with coursebot(folder, "run", chats=() if fault == "no tokens" else both) as process:
        assert await process.ended() == 1
    assert complaint in process.log
    assert "Traceback" not in process.log


async def test_a_process_takes_only_the_shards_that_it_is_given(folder, both):
    assert "such as 0,1/4" in run_cli(folder, "run", "--shards", "4/4", ok=False).stderr
    async with coursebot(folder, "run", "--shards", "2/4", chats=both[:1]):
        assert await until(lambda: both[0].shard) == [2, 4]
