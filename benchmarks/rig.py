"""A real `coursebot run` on a copy of a data folder, with simulated people to use it."""

import random
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.config import load_settings
from db.answers.store import Answers
from db.folder import Folder
from db.schema.campus import Course, LabelledPost
from db.schema.search import Person
from tests.simulators.discord_chat import DiscordChat
from tests.simulators.process import Process, configure, serving
from tests.simulators.slack_chat import SlackChat

Chat = DiscordChat | SlackChat

CHANNELS = 10
PEOPLE = 500
# For a folder that has no tagger of its own.
_KEYWORDS = {"exam": ["midterm", "cheat sheet"], "project": ["autograder", "segfault"]}
_QUESTIONS = [
    "Can we bring a cheat sheet to the midterm, and how long can it be?",
    "Why does the autograder report a segfault when my own tests pass?",
]


class Script:
    """What people type, drawn at random from the folder's own data."""

    def __init__(self, folder: Folder) -> None:
        answers = Answers(folder.answers)
        self.chance = random.Random(0)
        self._courses = answers.select(Course, "WHERE course_id IN (SELECT course_id FROM gems)")
        self._people = answers.select(Person, "WHERE identified")
        posts = answers.select(LabelledPost, "WHERE tagger != 'author' AND content != ''")
        self.tagger = posts[0].tagger if posts else "benchmark"
        self._posts = [p.content[:2000] for p in posts if p.tagger == self.tagger] or _QUESTIONS

    def post(self) -> str:
        return self.chance.choice(self._posts)

    def options(self) -> dict[str, dict[str, object]]:
        """Options for each command that takes some."""
        course, *others = self.chance.sample(self._courses, 4)
        codes = [each.code for each in (course, *others)]
        return {
            "compare": {"courses": ", ".join(codes[:2])},
            "course": {"course": course.code},
            "department": {"department": course.department},
            "gems": {"department": course.department},
            "instructor": {"name": self.chance.choice(self._people).name},
            "plan": {"courses": ", ".join(codes)},
            "polarity": {"course": course.code},
            "rate": {"course": course.code, "stars": self.chance.randint(1, 5)},
            "recommend": {"interests": max(course.title.split(), key=len, default="")},
            "tags add": {"tag": "extra", "keywords": "bonus"},
            "tags dry-run": {"mode": "off"},
            "tags manual": {"tag": "extra"},
            "tags remove": {"tag": "extra"},
            "tags style": {"style": "reaction"},
            "tags test": {"text": self.post()[:500]},
        }


@dataclass
class Rig:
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
            slack.checks_blocks = False  # The check is slow, and would be timed as the bot's.
            chats = discord, slack
            channels = {c: [c.new_channel() for _ in range(CHANNELS)] for c in chats}
            students = {c: [c.new_person() for _ in range(PEOPLE)] for c in chats}
            watched = [name for chat in chats for name in (chat.channel, *channels[chat])]
            configure(folder, *chats, **_settings(folder, script.tagger, watched))
            async with serving(folder, *chats) as process:
                yield Rig(process, script, chats, channels, students)


def _settings(folder: Folder, tagger: str, watched: list[str]) -> dict[str, object]:
    """The folder's own settings stay, so that a reload finds its answers up to date."""
    own = load_settings(folder).model_dump(mode="json", exclude={"discord", "slack", "admins"})
    if tagger == "benchmark":
        own["taggers"] = {tagger: {"keywords": _KEYWORDS}}
    channels = {name: {"tagger": tagger} for name in watched}
    return own | {"channels": channels, "commands_per_minute": 10**6, "disk": "lasting"}
