"""One person in one channel: commands, numbered buttons, and plain lines that get tagged."""

import hashlib
import re
import shutil
import sys
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from bot.cli.output import STEP, say
from bot.platforms.layout import added_by
from bot.platforms.terminal import render
from bot.runtime.service import Service
from db.folder import Folder, replacing
from db.output import printable
from db.state.messages import MessageKey
from db.tagger_files import AUTHOR
from handlers.core.command import commands
from handlers.core.reply import Button, Form, Reply
from handlers.core.request import TERMINAL, Asker, Call, Request, Role, Upload, call
from handlers.tagging import hints
from handlers.tagging.channels import binding_of
from handlers.tagging.live import shared_names
from handlers.tagging.messages import Message
from handlers.views.charts.specs import Chart

HOW_TO = (
    "/coursebot help lists the commands. Type a number to press a button,\n"
    "a plain question to see it tagged, or /quit to leave."
)
_TOUR_OVER = "That is the tour. Now ask as a student would in class: is the final open book?"


class Session:
    def __init__(self, folder: Folder, user: str, role: str, as_json: bool = False) -> None:
        self.service = Service(folder)
        self.asker = Asker(TERMINAL, TERMINAL, user, Role[role.upper()])
        self.can_prompt = not as_json and sys.stdin.isatty() and sys.stdout.isatty()
        self._as_json = as_json
        self._conversing = False
        self._buttons: Sequence[Button] = ()
        self._last_message: Message | None = None
        self._said: dict[MessageKey, Message] = {}

    async def converse(self, tour: Mapping[str, str]) -> None:
        """`tour` has commands to try, each with what it shows. An empty line runs the next."""
        self._conversing = True
        await self._watch_the_only_tagger()
        self._show(_welcome(tour))
        untried = list(tour)
        async for line in _lines():
            if line.removeprefix("/") in ("quit", "exit"):
                break
            if not line and untried:
                line = untried[0]
                click.echo(f"> {line}")
            if line in untried:
                untried.remove(line)
                await self.command(line)
                onward = f"Press Enter for {untried[0]}" if untried else _TOUR_OVER
                click.secho(f"{onward}\n", dim=True)
            elif line.isdecimal() and len(line) < 4:
                await self._press(int(line))
            elif line.startswith("/") or line == "help":
                await self.command(line)
            elif line:
                await self.post(line)

    async def command(self, given: Call | str, filled: Mapping[str, str] | None = None) -> None:
        request = Request(self.asker, given, _named_file(given), self._last_message, filled=filled)
        request = replace(request, fetch=lambda _: self._said)
        reply = await self.service.answer(request, lambda step: say(STEP + step))
        if reply.label:
            await self.service.labelled(reply.label, "")
        if reply.form and self.can_prompt:
            await self.fill_in(reply.form)
        elif reply.form:
            self._show(render.spelled_out(reply, reply.form))
        elif self._as_json:  # A script reads one reply.
            self._show(await self.service.sequel(reply) or reply)
        else:
            self._show(reply)
            if fuller := await self.service.sequel(reply):
                self._show(added_by(fuller, reply))
                self._buttons = reply.buttons
        self.service.jobs.wait()  # Nobody else is here, so the next command may as well see it.

    async def fill_in(self, form: Form) -> None:
        from bot.platforms.terminal import prompts  # prompt_toolkit is slow to import.

        if (filled := await prompts.fill_in(form)) is not None:
            await self.command(form.call, filled)

    async def post(self, text: str) -> None:
        """Say something in the channel, as a student."""
        binding = binding_of(self.service.campus, TERMINAL, TERMINAL)
        look_up = Button("Look it up with /ask", call("ask", text=text))
        if not binding.watched:
            unwatched = "No tagger watches this chat. Start one with /tags watch."
            self._show(Reply(text=unwatched, buttons=[look_up]))
            return
        message_id = str(time.time_ns())
        message = Message(TERMINAL, TERMINAL, message_id, self.asker.user, text, time.time(), False)
        self._last_message = self._said[message.key] = message
        label = await self.service.hear(message)
        if label:
            await self.service.labelled(label, "")
        verdict = f"Tagged: {label.tag}" if label else "Not tagged."
        if binding.dry_run:
            verdict = "This is a dry run, so no tag is shown."
        menus = [
            Button(c.menu, call(c.name, message=message_id))
            for c in commands().values()
            if c.menu and c.role is Role.STUDENT
        ]
        reply = Reply(text=verdict, buttons=menus if label else [look_up, *menus])
        if (hint := await self.service.hint_for(message)) and (links := hints.reply_of(hint)):
            await self.service.hinted(hint, "")
            buttons = [*reply.buttons, *links.buttons]
            reply = replace(links, text=f"{verdict}\n{links.text}", buttons=buttons)
        self._show(reply)

    async def _press(self, number: int) -> None:
        if 0 < number <= len(self._buttons):
            await self.command(self._buttons[number - 1].call)
        else:
            click.echo(f"There is no button {number}.\n")

    async def _watch_the_only_tagger(self) -> None:
        """Unless someone has already chosen a tagger for this chat, or chosen none."""
        campus = self.service.campus
        topics = sorted(shared_names(campus.folder, campus.settings) - {AUTHOR})
        if len(topics) == 1 and not binding_of(campus, TERMINAL, TERMINAL).tagger:
            staff = Asker(TERMINAL, TERMINAL, self.asker.user, Role.STAFF)
            await self.service.answer(Request(staff, f"tags watch {topics[0]}"))

    def _show(self, reply: Reply) -> None:
        self._buttons = reply.buttons
        chart = file = None
        if drawn := reply.chart:
            chart = self._save(f"{_digest(drawn)}.png", lambda: _png(drawn))
        if attached := reply.file:
            file = self._save(f"{_digest(attached)}-{attached.name}", lambda: attached.content)
        if self._as_json:
            click.echo(render.as_json(reply, chart, file))
        else:
            text = render.as_text(reply, chart, file, self._conversing)
            click.echo(f"{text}\n" if self._conversing else text)

    def _save(self, name: str, content: Callable[[], bytes]) -> Path | None:
        path = self.service.campus.folder.cache / "charts" / name
        try:
            if not path.exists():
                with replacing(path) as draft:
                    draft.write_bytes(content())
        except OSError as error:
            kind = "chart" if path.suffix == ".png" else "file"
            say(f"The {kind} could not be saved: {error.strerror}.")
            return None
        return path


def _welcome(tour: Mapping[str, str]) -> Reply:
    width = max(map(len, tour), default=0)
    steps = [f"  {line:{width}}   {shows}" for line, shows in tour.items()]
    lines = ["Press Enter to try each of these in turn:", *steps, "", HOW_TO] if tour else [HOW_TO]
    return Reply("coursebot", "\n".join(lines))


def _digest(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:10]


def _png(chart: Chart) -> bytes:
    from handlers.views.charts import drawing  # Matplotlib is slow to import.

    return drawing.render(chart)


def _named_file(given: Call | str) -> Upload | None:
    """A terminal has no attachments, so a line that ends in a file's path hands that file over."""
    if not isinstance(given, str):
        return None
    for start in re.finditer(r"(?<=\s)(?:file[:=])?(?=\S)", given[:500]):
        path = Path(given[start.end() :].strip("\"'"))
        if len(path.name) < 200 and path.is_file():
            return Upload(path.name, path.stat().st_size, partial(shutil.copyfile, path))
    return None


async def _lines() -> AsyncIterator[str]:
    if not sys.stdin.isatty():
        for line in sys.stdin:
            if line.strip():
                click.echo(f"> {printable(line.strip())}")
            yield line.strip()
        return
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter

    names = [f"/{name}" for name, declared in commands().items() if not declared.hidden]
    prompt: PromptSession[str] = PromptSession("> ", completer=WordCompleter(names, sentence=True))
    try:
        while True:
            yield (await prompt.prompt_async()).strip()
    except EOFError, KeyboardInterrupt:
        return
