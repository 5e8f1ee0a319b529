"""What the simulated platforms share: a loopback server, its faults, and what a person sees.

Every chat has the same ways to act. Each gives a Turn, and awaiting that gives what was Seen:

    card = await chat.ask(chat.student, "course", course="CS124")
    opened = await chat.press(chat.student, card, "Review")
    assert "anonymous" in opened.form.text and opened.form.inputs["rating"].required
    answer = await chat.submit(chat.student, opened, rating="5", comment="Hard but fair")

`submit` takes values by the inputs' names. One that is left out keeps what the form opened with,
and "" clears it. Like the real clients, it will not send a blank required input, a value that is
not among the choices, or one that is too long. A form may be submitted after a restart.

A form that came too late to open is a reply with the button "Open the form", and a refused
submission is a reply with the button "Edit". `open_form` presses the first for a test that is not
about timing: `opened = await open_form(chat, user, chat.ask(user, "review", course="CS124"))`.
"""

import asyncio
import os
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch
from typing import NamedTuple

from aiohttp import web

PATIENCE_SECONDS = float(os.environ.get("TEST_PATIENCE_SECONDS", 120))


class Picture(NamedTuple):
    png: bytes
    alt: str
    private: bool


class Document(NamedTuple):
    name: str
    content: bytes
    private: bool


class SeenInput(NamedTuple):
    label: str
    value: str
    choices: list
    required: bool
    most: int | None  # Characters, unless it has choices.


class SeenForm(NamedTuple):
    title: str
    text: str  # All that it says besides its labels, hints included.
    inputs: dict  # SeenInputs by name.
    source: object  # The platform's own record of it.

    def filled(self, typed):
        """Every input's value, once checked as a client would."""
        assert set(typed) <= set(self.inputs), f"the form has only {list(self.inputs)}"
        values = {name: str(typed.get(name, each.value)) for name, each in self.inputs.items()}
        for name, value in values.items():
            asked = self.inputs[name]
            assert value or not asked.required, f"{name} is required"
            if asked.choices:
                assert value in ["", *asked.choices], f"{value!r} is not among {asked.choices}"
            else:
                assert len(value) <= asked.most, f"{name} takes {asked.most} characters"
        return values


@dataclass
class Seen:
    """A reply as its reader sees it, with the platform's escapes undone."""

    text: str
    buttons: dict = field(default_factory=dict)  # By label; a menu's options count as buttons.
    private: bool = True
    replaced: bool = False
    source: object = None  # The platform's own record of the message.
    links: list = field(default_factory=list)  # The ids of the messages that it links to.
    thread: str = ""  # On Slack, the message that it is under.
    form: SeenForm | None = None  # If one opened. The text is then its title and its text.

    @classmethod
    def of_form(cls, form):
        return cls(f"{form.title}\n{form.text}", form=form)

    def label(self, part):
        """The label that is `part`, or failing that the first to hold it."""
        found = [label for label in self.buttons if part.casefold() in label.casefold()]
        assert found, f"no button with {part!r} among {list(self.buttons)} under {self.text!r}"
        return part if part in found else found[0]


class Turn:
    """One thing that a person did. Awaiting it gives the answer."""

    def __init__(self):
        self.began = time.perf_counter()
        self.acknowledged = self.answered = None  # Seconds after it began.
        self.progress = []
        self.answers = []
        self._done = asyncio.Event()

    def acknowledge(self):
        self.acknowledged = self.acknowledged or time.perf_counter() - self.began

    def answer(self, seen):
        self.answered = self.answered or time.perf_counter() - self.began
        self.answers.append(seen)
        self._done.set()

    async def wait(self, seconds):
        async with asyncio.timeout(seconds):
            await self._done.wait()
        return self.answers[0]

    def __await__(self):
        return self.wait(PATIENCE_SECONDS).__await__()


async def open_form(chat, user, turn):
    """The form that a turn brings, even if a busy machine made it late."""
    seen = await turn
    while not seen.form:
        seen = await chat.press(user, seen, "Open the form")
    return seen


async def until(condition):
    """The first true value of `condition()`."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (value := condition()):
            await asyncio.sleep(0.005)
    return value


class Platform:
    """A subclass has `routes`, `error`, and the things that people can do."""

    def __init__(self):
        self.violations = []  # Calls that broke one of the platform's rules.
        self.refusals = []  # Calls refused for want of a permission.
        self.checks_bodies = True  # Against schemas, which takes some milliseconds each.
        self.on_label = lambda message: None
        self.down = self.is_silent = False
        self.on_write = lambda: None  # Called once a label is made, before the bot hears so.
        self._faults = []
        self._sockets = {}

    async def __aenter__(self):
        app = web.Application(middlewares=[self._with_faults], client_max_size=2**26)
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def fail(self, path, status, times=1):
        """Answer the next calls whose path matches with an HTTP error."""
        self._faults += [(path, status)] * times

    @contextmanager
    def unheard(self):
        """No event is ever sent for what happens meanwhile, as if the bot were down."""
        self.is_silent = True
        yield
        self.is_silent = False

    def mend(self):
        self._faults.clear()

    @property
    def faults_left(self):
        return len(self._faults)

    def drop_sockets(self):
        """Cut every connection with no goodbye, as a failed network does."""
        for transport in list(self._sockets.values()):
            transport.abort()
        self._sockets.clear()

    @web.middleware
    async def _with_faults(self, request, handler):
        if self.down:
            return web.Response(status=503, text="upstream connect error")
        for fault in self._faults:
            if fnmatch(request.path, fault[0]):
                self._faults.remove(fault)
                return self.error(fault[1])
        return await handler(request)
