"""A real `coursebot run` on a copy of a data folder, with simulated people to use it."""

import re
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.script import Script
from bot.config import load_settings
from db.folder import Folder
from tests.simulators.chat import Seen
from tests.simulators.discord_chat import DiscordChat
from tests.simulators.process import Process, configure, serving
from tests.simulators.slack_chat import SlackChat

Chat = DiscordChat | SlackChat

CHANNELS = 10
PEOPLE = 500
# For a folder that has no tagger of its own.
_KEYWORDS = {"exam": ["midterm", "cheat sheet"], "project": ["autograder", "segfault"]}


@dataclass
class Rig:
    folder: Folder
    process: Process
    script: Script
    chats: tuple[Chat, ...]
    channels: dict[Chat, list[str]]  # All watched.
    students: dict[Chat, list[str]]


@asynccontextmanager
async def rigged(data: Path) -> AsyncIterator[Rig]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch, "data"))
        shutil.copytree(data, folder.root, ignore=shutil.ignore_patterns("state.db*"))
        script = Script(folder)
        async with DiscordChat() as discord, SlackChat() as slack:
            # The checks are slow, and would be timed as the bot's.
            discord.checks_bodies = slack.checks_bodies = False
            chats = discord, slack
            channels = {c: [c.new_channel() for _ in range(CHANNELS)] for c in chats}
            students = {c: [c.new_person() for _ in range(PEOPLE)] for c in chats}
            watched = [name for chat in chats for name in (chat.channel, *channels[chat])]
            configure(folder, *chats, **_settings(folder, script, watched))
            async with serving(folder, *chats) as process:
                yield Rig(folder, process, script, chats, channels, students)


def has_chart(seen: Seen) -> bool:
    """Discord attaches it, and Slack says that it follows."""
    files = [file["filename"] for file in getattr(seen.source, "attachments", ())]
    return "chart.png" in files or bool(re.search("The chart.* in your direct", seen.text))


def _settings(folder: Folder, script: Script, watched: list[str]) -> dict[str, object]:
    """The folder's own settings stay, so that a reload finds its answers up to date."""
    own = load_settings(folder).model_dump(mode="json", exclude={"discord", "slack", "admins"})
    if not script.has_tagger:
        own["taggers"] = {script.tagger: {"keywords": _KEYWORDS}}
    channels = {name: {"tagger": script.tagger} for name in watched}
    return own | {"channels": channels, "commands_per_minute": 10**6, "disk": "lasting"}
