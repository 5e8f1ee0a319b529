"""People taking turns at the terminal chat, in the terms of the simulated platforms (`chat.py`)."""

import asyncio
import re
import tempfile
from contextvars import ContextVar
from copy import copy
from pathlib import Path
from unittest.mock import patch

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.platforms.terminal.session import Session
from handlers.core.command import commands
from handlers.core.request import TERMINAL, Asker, Role
from tests.simulators.chat import Document, Picture, Seen, SeenForm, SeenInput, Turn
from tests.support import in_this_process

_TYPING = ContextVar("typing")
_CLEAR = "\x15"  # Ctrl-U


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
        self.service = in_this_process(self._session.service)
        labelled = self.service.labelled

        async def noting(label, receipt):
            self._tags[label.message.id] = [label.tag] if label.tag else []
            await labelled(label, receipt)

        self.service.labelled = noting

    async def settled(self):
        await asyncio.gather(*self._tasks)

    ready = settled

    async def stop(self):
        await self.settled()
        await asyncio.to_thread(self.service.jobs.wait)

    async def restart(self):
        await self.stop()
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

    def submit(self, user, seen, **typed):
        """Answer the real prompts: clear each, paste its value, and press Enter."""
        keys = ""
        for name, value in seen.form.filled(typed).items():
            lines = seen.form.inputs[name].value.count("\n") + 1
            keys += f"{_CLEAR * 2 * lines}\x1b[200~{value}\x1b[201~\r"
        return self.type_into(user, seen, keys)

    def type_into(self, user, seen, keys):
        async def answer(session):
            with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
                keyboard.send_text(keys)
                keyboard.close()  # A prompt that wants more is cancelled, and no test hangs.
                await Session.fill_in(session, seen.form.source)

        return self._do(user, answer)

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

        async def read(form):
            """Prompts come one at a time, so a form is read whole here and waits for `submit`."""
            inputs = {
                i.name: SeenInput(i.label, i.value, list(i.choices), i.required, i.most)
                for i in form.inputs
            }
            text = " ".join(filter(None, [form.text, *(i.hint for i in form.inputs)]))
            turn.answer(Seen.of_form(SeenForm(form.title, text, inputs, form)))

        session.can_prompt, session.fill_in = True, read

        async def typing():
            _TYPING.set((turn, session))
            await act(session)

        self._tasks.append(asyncio.create_task(typing()))
        return turn

    def _printed(self, text, err=False, **_):
        if err:
            return
        turn, session = _TYPING.get()
        plain = re.sub(r"\x1b\[[0-9;]*m", "", text)
        turn.answer(Seen(plain, {b.label: b.call for b in session._buttons}, source=session))
