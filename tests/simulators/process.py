"""A coursebot process that talks to simulated platforms."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import yaml

from bot.config import TOKENS
from tests.simulators.chat import PATIENCE_SECONDS, until

_PROJECT = Path(__file__).parents[2]


def environment_for(*chats):
    addresses = {f"SIMULATED_{chat.name.upper()}": chat.url for chat in chats}
    tokens = {name: value for chat in chats for name, value in chat.environment.items()}
    return dict.fromkeys(TOKENS, "") | addresses | tokens


def configure(folder, *chats, **settings):
    listed = {key: value for chat in chats for key, value in chat.config.items()}
    config = listed | {"admins": [chat.admin for chat in chats]} | settings
    folder.config.write_text(yaml.safe_dump(config))


class Process:
    def __init__(self, child):
        self.child = child
        self.log = ""
        self._reading = asyncio.create_task(self._read())

    async def logged(self, text, times=1):
        await until(lambda: self.log.count(text) >= times or self._reading.done())
        assert self.log.count(text) >= times, self.log

    async def ended(self):
        await asyncio.wait_for(self._reading, PATIENCE_SECONDS)
        return await self.child.wait()

    async def _read(self):
        async for line in self.child.stdout:
            self.log += line.decode()


@asynccontextmanager
async def coursebot(folder, *arguments, chats, **environment):
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.simulators.launch", "--data", folder.root, *arguments),
        cwd=_PROJECT,
        env=os.environ | environment_for(*chats) | environment,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    process = Process(child)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            child.terminate()
        await process.ended()


@asynccontextmanager
async def serving(folder, *chats):
    """`coursebot run`, once it is connected to each of the platforms."""
    async with coursebot(folder, "run", chats=chats) as process:
        for chat in chats:
            await process.logged(f"{chat.name}: connected")
            await chat.ready()
        yield process
