import logging
import threading
from contextlib import AsyncExitStack

import pytest

from bot.platforms.discord import adapter as discord_adapter
from bot.runtime import chart_worker
from db.folder import Folder
from handlers.core.command import Command, Option, commands
from handlers.core.request import Role
from tests.simulators import launch
from tests.simulators.discord_chat import DiscordChat
from tests.simulators.hosted import Hosted
from tests.simulators.process import configure, environment_for
from tests.simulators.slack_chat import SlackChat
from tests.simulators.terminal_chat import TerminalChat

CHATS = {"discord": DiscordChat, "slack": SlackChat, "terminal": TerminalChat}


class Probe:
    """A command whose reply the test writes: `script(context, **options)`."""

    def __init__(self):
        self.script = None
        self.calls = []
        self.gate = threading.Event()  # Cleared, it holds the handler back.
        self.gate.set()

    def __call__(self, context, **options):
        self.calls.append((context.request, options))
        reply = self.script(context, **options)
        assert self.gate.wait(120)
        return reply

    def replies(self, reply):
        self.script = lambda context, **options: reply


@pytest.fixture
def probe(monkeypatch):
    probe, words = Probe(), Option("words", "Anything")
    for name, role in (("probe", Role.STUDENT), ("staffprobe", Role.STAFF)):
        declared = Command(name, "A test's own", (words,), probe, role, False, "", False, None)
        monkeypatch.setitem(commands(), name, declared)
    yield probe
    probe.gate.set()


@pytest.fixture(autouse=True)
def patient_but_never_idle(monkeypatch):
    monkeypatch.setattr(chart_worker, "PATIENCE_SECONDS", 120)
    monkeypatch.setattr(discord_adapter, "GUILD_READY_SECONDS", 0.3)


@pytest.fixture
def empty_folder(tmp_path):
    (tmp_path / "empty").mkdir()
    return Folder(tmp_path / "empty")


@pytest.fixture(params=["discord", "slack"])
def platform(request):
    return request.param


@pytest.fixture
async def chat(platform):
    async with CHATS[platform]() as chat:
        yield chat
    assert chat.violations == []


@pytest.fixture
def aimed(chat, monkeypatch):
    """This process's tokens and addresses are the simulator's."""
    for name, value in environment_for(chat).items():
        monkeypatch.setenv(name, value)
    launch.aim(monkeypatch.setattr)


@pytest.fixture
async def host(aimed, chat, caplog):
    """Starts the bot on a folder, in this process. Nothing may reach its log as an error."""
    async with AsyncExitStack() as stack:

        async def host(folder, real_workers=False, **settings):
            configure(folder, chat, **settings)
            bot = chat if chat.name == "Terminal" else Hosted(chat, real_workers)
            await bot.start(folder)
            stack.push_async_callback(bot.stop)
            await chat.ready()
            return bot

        yield host
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
