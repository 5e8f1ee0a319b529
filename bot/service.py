"""The bot as its adapters see it. Work runs on threads, so the event loop never waits."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, TypeVar

from bot.children import Children
from bot.config import disk_lasts, load_settings
from bot.throttle import Throttle
from db.answers.store import Answers
from db.errors import UserError
from db.folder import Folder
from db.settings import Settings
from db.state.store import State
from handlers import dispatch
from handlers.command import Choice, commands
from handlers.context import Campus, Context, Progress
from handlers.reply import Reply
from handlers.request import TERMINAL, Asker, Call, Request
from handlers.tagging import listener
from handlers.tagging.live import LiveTaggers
from handlers.tagging.messages import Label, Message

log = logging.getLogger(__name__)

T = TypeVar("T")


def _no_progress(_: str) -> None:
    pass


class Service:
    def __init__(self, folder: Folder) -> None:
        self.started = time.time()
        self.platforms: dict[str, str] = {}
        self.on_reload: list[Callable[[], None]] = []  # Called from a worker thread.
        settings = load_settings(folder)
        self._campus = Campus(
            folder,
            settings,
            Answers(folder.answers),
            State(folder.state),
            LiveTaggers(folder),
            host=self,
            disk_lasts=disk_lasts(settings),
        )
        self._children = Children(folder)
        self._reloading = threading.Lock()
        self._throttle = Throttle()
        self._answering = ThreadPoolExecutor(16, "answer")
        self._listening = ThreadPoolExecutor(1, "listen")  # One, to keep messages in order.
        commands()

    @property
    def campus(self) -> Campus:
        """The present tables, whether /reload or a `coursebot build` elsewhere made them."""
        campus = self._campus
        if (answers := campus.answers.latest()) is not campus.answers:
            campus = self._campus = replace(self._campus, answers=answers)
        return campus

    @property
    def settings(self) -> Settings:
        return self._campus.settings

    def serves(self, community: str) -> bool:
        return community == TERMINAL or community in self.settings.communities

    async def answer(self, request: Request, progress: Progress = _no_progress) -> Reply:
        """Never raises. `progress` is called from a worker thread."""
        asker, most = request.asker, self.settings.commands_per_minute
        if not self.serves(asker.community):
            return dispatch.failure("This bot answers only where its admin has listed it.")
        if asker.community != TERMINAL and not self._throttle.allows(asker.user, most):
            return dispatch.failure(f"That is over {most} commands a minute. Wait a moment.")
        context = Context(self.campus, request, progress)
        return await _on(self._answering, dispatch.dispatch, context)

    async def suggest(
        self, asker: Asker, command: str, option: str, typed: str
    ) -> Sequence[Choice]:
        if not self.serves(asker.community):
            return ()
        context = Context(self.campus, Request(asker, Call(command)), _no_progress)
        return await _on(self._answering, dispatch.suggestions, context, command, option, typed)

    async def watches(self, community: str, channel: str) -> bool:
        return bool(await self._listen(community, listener.watches, community, channel))

    async def hear(self, message: Message) -> Label | None:
        return await self._listen(message.community, listener.on_message, message)

    async def labelled(self, label: Label, receipt: str) -> None:
        await self._listen(label.message.community, listener.on_labelled, label, receipt)

    async def deleted(self, community: str, channel: str, message_id: str) -> None:
        await self._listen(community, listener.on_delete, community, channel, message_id)

    async def leave(self, community: str) -> None:
        """The bot was removed from a community, so all that it held for that community goes."""
        await _on(self._answering, self._campus.state.erase, "community", community)
        await _on(self._answering, listener.on_erased, self.campus)

    def reload(self, progress: Progress) -> str:
        if not self._reloading.acquire(blocking=False):
            raise UserError("A reload is already running. Wait for it to finish.")
        try:
            settings = load_settings(self._campus.folder)
            report = self.run("build", progress=progress)
            changed = [key for key, value in settings if value != getattr(self.settings, key)]
            self._campus = replace(self.campus, settings=settings, disk_lasts=disk_lasts(settings))
        except UserError as error:
            raise UserError(f"The reload failed, and the old answers stay.\n{error}") from None
        finally:
            self._reloading.release()
        for notify in self.on_reload:
            notify()
        return report + (f"\nSettings changed: {', '.join(changed)}." if changed else "")

    def run(self, *arguments: str, progress: Progress | None = None) -> str:
        return self._children.run(*arguments, progress=progress)

    def spelled(self, community: str, command: str) -> str:
        slack = self.settings.slack
        name, _, subcommand = command.partition(" ")
        if community in slack.workspaces:
            name = slack.name_of(name)
        return f"/{name} {subcommand}".strip()

    def stop(self) -> None:
        """End child processes, so that the replies that wait on them can be sent."""
        self._children.stop()

    async def _listen(self, community: str, step: Callable[..., T], *arguments: Any) -> T | None:
        """A listener has nobody to apologise to: its failures are logged, and it stays silent."""
        if not self.serves(community):
            return None
        try:
            return await _on(self._listening, step, self.campus, *arguments)
        except Exception:
            log.exception("The listener failed")
            return None


async def _on(threads: ThreadPoolExecutor, work: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, work, *arguments)
