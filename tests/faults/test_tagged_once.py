"""Through kills and outages, every question is tagged exactly once.

`make soak` has 200 of them; SOAK_KILLS sets the number, and SOAK_OUTAGE the longest in seconds.
"""

import asyncio
import os
import random

import pytest

from db.state import questions
from db.state.store import State
from tests.simulators.chat import until
from tests.simulators.discord_chat import DiscordChat
from tests.simulators.process import configure, serving
from tests.simulators.slack_chat import SlackChat

ROUNDS = int(os.environ.get("SOAK_KILLS", 4))
LONGEST_OUTAGE = float(os.environ.get("SOAK_OUTAGE", 0.5))
EXAM = "Will the midterm cover dynamic programming, and can we bring a cheat sheet?"


@pytest.fixture
async def chats():
    async with DiscordChat() as discord, SlackChat() as slack:
        yield discord, slack
    assert discord.violations == slack.violations == []


async def test_every_question_is_tagged_exactly_once(demo_folder, tmp_path, chats):
    folder = type(demo_folder)(tmp_path)
    folder.taggers.symlink_to(demo_folder.taggers)
    places = [
        (chat, chat.new_channel(), style) for chat in chats for style in ("reaction", "reply")
    ]
    watched = {channel: {"tagger": "cs124", "style": style} for _, channel, style in places}
    configure(folder, *chats, channels=watched)
    chance, asked = random.Random(4), []

    def ask():
        asked.extend((chat, chat.say(chat.student, EXAM, channel)) for chat, channel, _ in places)

    def are_all_tagged():
        return all(chat.labels(message) for chat, message in asked)

    async with serving(folder, *chats):
        ask()
        await until(are_all_tagged)
    for number in range(ROUNDS):
        async with serving(folder, *chats) as process:
            if number % 2:
                await outage(chats, ask, LONGEST_OUTAGE * chance.random() ** 8)
                await asyncio.sleep(chance.uniform(0, 0.2))
            else:
                await just_as_a_label_is_made(chance.choice(chats), ask, process)
            if process.child.returncode is None:
                process.child.kill()
            await process.ended()
        with chats[0].unheard(), chats[1].unheard():
            ask()
    async with serving(folder, *chats):
        await until(lambda: are_all_tagged() and not questions.due(State(folder.state), 0))
    assert {len(chat.labels(message)) for chat, message in asked} == {1}


async def outage(chats, ask, seconds):
    for chat in chats:
        chat.down = True
    ask()
    await asyncio.sleep(seconds)
    for chat in chats:
        chat.down = False


async def just_as_a_label_is_made(chat, ask, process):
    """The worst moment: the platform has it, and the bot has not been told."""

    def kill():
        chat.on_write = lambda: None
        process.child.kill()

    chat.on_write = kill
    ask()
    await process.ended()
