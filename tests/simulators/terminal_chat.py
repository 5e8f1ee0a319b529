"""People taking turns at the terminal chat, in the terms of the simulated platforms."""

import asyncio
import re
import tempfile
from contextvars import ContextVar
from copy import copy
from pathlib import Path
from unittest.mock import patch

from bot.platforms.terminal.session import Session
from handlers.core.command import commands
from handlers.core.request import TERMINAL, Asker, Role
from tests.simulators.chat import Document, Picture, Seen, Turn

_TYPING = ContextVar("typing")


class TerminalChat:
    """It is also its own host: there is no connection between the two."""

    name = "Terminal"
    community = channel = TERMINAL
    student, other, staff, admin = "student", "other", "staff", "admin"
    url = ""

    def __init__(self):
        self.config, self.environment, self.violations = {}, {}, []
        self._tasks, self._posts, self._tags = [], {}, {}

    async def __aenter__(self):
        self._scratch = tempfile.TemporaryDirectory()
        self._echo = patch("click.echo", self._printed)
        self._echo.start()
        return self

    async def __aexit__(self, *_):
        self._echo.stop()
        self._scratch.cleanup()

    async def start(self, folder):
        self._session = Session(folder, self.student, "student")
        self.service = self._session.service
        labelled = self.service.labelled

        async def noting(label, receipt):
            self._tags[label.message.id] = [label.tag] if label.tag else []
            await labelled(label, receipt)

        self.service.labelled = noting

    async def settled(self):
        await asyncio.gather(*self._tasks)

    ready = stop = settled

    async def restart(self):
        await self.start(self.service.campus.folder)

    def ask(self, user, command, file=None, **options):
        words = [f"/{command}", *(f"{name}:{value}" for name, value in options.items())]
        if file:
            (path := Path(self._scratch.name, file[0])).write_bytes(file[1])
            words.append(str(path))
        return self._do(user, lambda session: session.command(" ".join(words)))

    def press(self, user, seen, label):
        call = seen.buttons[seen.label(label)]
        return self._do(user, lambda session: session.command(call), seen.source)

    def say(self, user, text):
        self._posts[name := str(len(self._posts))] = self._do(user, lambda s: s.post(text))
        return name

    def menu(self, user, label, message):
        assert any(label.casefold() in c.menu.casefold() for c in commands().values())
        return self.press(user, self._posts[message].answers[0], label)

    def labels(self, message):
        return self._tags.get(self._posts[message].answers[0].source._last_message.id, [])

    async def chart(self, seen):
        return Picture(Path(re.search("Chart saved to (.*)", seen.text)[1]).read_bytes(), "", True)

    async def file(self, seen):
        path = Path(re.search("File saved to (.*)", seen.text)[1])
        return Document(path.name.partition("-")[2], path.read_bytes(), True)

    def _do(self, user, act, earlier=None):
        turn, session = Turn(), copy(earlier or self._session)
        role = Role.STAFF if user == self.staff else Role.STUDENT
        session.asker = Asker(TERMINAL, TERMINAL, user, role)

        async def typing():
            _TYPING.set((turn, session))
            await act(session)

        self._tasks.append(asyncio.create_task(typing()))
        return turn

    def _printed(self, text):
        turn, session = _TYPING.get()
        plain = re.sub(r"\x1b\[[0-9;]*m", "", text)
        turn.answer(Seen(plain, {b.label: b.call for b in session._buttons}, source=session))
