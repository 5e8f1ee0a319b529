"""The bot as its adapters see it. Work runs on threads, so nothing slow holds up the event loop."""

import asyncio
import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import Any

from bot.config import disk_lasts, load_settings
from bot.runtime.jobs import WorkerJobs
from db.answers.store import Answers
from db.errors import UserError
from db.folder import Folder
from db.schema.state import Binding
from db.state.erasures import Erased
from db.state.store import State
from handlers.core import dispatch, erasure
from handlers.core.command import Choice, commands
from handlers.core.context import Campus, Context, Progress
from handlers.core.reply import Reply
from handlers.core.request import TERMINAL, Asker, Call, Request, Role
from handlers.tagging import hints, learning, listener
from handlers.tagging.live import LiveTaggers
from handlers.tagging.messages import Hint, Label, Message

log = logging.getLogger(__name__)

ANSWERING_THREADS = 16  # Most are for work that waits on the disk, a platform or another process.
LONGEST_TURN_SECONDS = 0.25  # After this, the next look-up starts beside a slow one.
MOST_LOOK_UPS = 1000  # Waiting. Any more would wait so long that a quick refusal is kinder.
MOST_QUEUED = 20


async def _on_thread[T](pool: ThreadPoolExecutor, work: Callable[..., T], *arguments: Any) -> T:
    """Like asyncio.to_thread, in a given pool."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(pool, partial(copy_context().run, work, *arguments))


class Throttle:
    """Counts requests in each minute of the clock, so that memory holds one minute's users."""

    def __init__(self) -> None:
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def allows(self, user: str, per_minute: int) -> bool:
        if (minute := int(time.monotonic() // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[user] += 1
        return self._counts[user] <= per_minute


def _no_progress(_: str) -> None:
    pass


class Service:
    def __init__(self, folder: Folder) -> None:
        self.started = time.time()
        self.platforms: dict[str, str] = {}
        self.on_reload: list[Callable[[], None]] = []  # Called from a worker thread.
        self.jobs = WorkerJobs(folder, lambda: self.settings)
        self.settings = settings = load_settings(folder)
        self._campus = Campus(
            folder,
            settings,
            Answers(folder.answers, with_reviews=settings.reviews),
            State(folder.state),
            LiveTaggers(folder),
            host=self,
            jobs=self.jobs,
            disk_lasts=disk_lasts(settings),
        )
        self._swapping = threading.Lock()
        self._throttle = Throttle()
        self._answering = ThreadPoolExecutor(ANSWERING_THREADS, "answer")
        self._looking_up = asyncio.Lock()
        self._look_ups_waiting = 0
        self._listening = ThreadPoolExecutor(1, "listen")  # One, to keep messages in order.
        # Slow commands wait their turn here, where they take no thread from a look-up.
        self._queue = ThreadPoolExecutor(1, "queue")
        self._queued: set[str] = set()
        self._returned: dict[str, float] = {}  # When a community added the bot again.
        commands()  # Imports them all, so that a broken one fails at the start.

    @property
    def campus(self) -> Campus:
        """The present tables, whether /reload or a `coursebot build` elsewhere made them."""
        with self._swapping:
            if (answers := self._campus.answers.latest()) is not self._campus.answers:
                self._campus = replace(self._campus, answers=answers)
            return self._campus

    def serves(self, community: str) -> bool:
        is_listed = community == TERMINAL or community in self.settings.communities
        return is_listed and not self.has_left(community)

    def has_left(self, community: str) -> bool:
        return community in self._campus.state.erasures.departed

    def serving_since(self, community: str) -> float:
        return self._returned.get(community, self.started)

    async def answer(self, request: Request, progress: Progress = _no_progress) -> Reply:
        """Never raises. `progress` is called from a worker thread."""
        return self._campus.forms.with_typed(await self._answer(request, progress), request)

    async def _answer(self, request: Request, progress: Progress) -> Reply:
        asker, most = request.asker, self.settings.commands_per_minute
        if not self.serves(asker.community):
            return dispatch.failure("This bot answers only where its admin has listed it.")
        if asker.community != TERMINAL and not self._throttle.allows(asker.user, most):
            return dispatch.failure(f"That is over {most} commands a minute. Wait a moment.")
        context = Context(self.campus, request, progress)
        command = dispatch.permitted(context)
        if command and command.queued:
            return await self._answer_in_turn(request, progress)
        if command and (command.turn or command.role > Role.STUDENT):  # It may have to wait.
            return await _on_thread(self._answering, dispatch.dispatch, context)
        reply = await self._look_up(context)
        return reply or dispatch.failure("The bot is too busy. Try again in a minute.")

    async def _look_up(self, context: Context) -> Reply | None:
        """One at a time. They only compute, so more at once would answer no more of them, and
        would take the interpreter's lock from the event loop, which has deadlines to meet."""
        if self._look_ups_waiting >= MOST_LOOK_UPS:
            return None
        self._look_ups_waiting += 1
        try:
            async with self._looking_up:
                work = asyncio.create_task(_on_thread(self._answering, dispatch.dispatch, context))
                await asyncio.wait([work], timeout=LONGEST_TURN_SECONDS)
        finally:
            self._look_ups_waiting -= 1
        return await work

    async def answer_mention(self, asker: Asker, text: str) -> Reply | None:
        """An /ask for all to see. A refusal would only fill the channel, so there is none."""
        most = self.settings.commands_per_minute
        if not self.serves(asker.community) or not self._throttle.allows(asker.user, most):
            return None
        asked = Call("ask", {"text": text.strip(" \n,:") or "help"}, shared=True)
        context = Context(self.campus, Request(asker, asked), _no_progress)
        reply = await self._look_up(context)
        return reply and replace(reply, file=None)

    async def sequel(self, reply: Reply) -> Reply | None:
        """Never raises: the reply that it follows is whole without it."""
        try:
            return await _on_thread(self._answering, reply.sequel, reply) if reply.sequel else None
        except Exception:
            log.exception("A reply's sequel failed")
            return None

    async def suggest(
        self, asker: Asker, command: str, option: str, typed: str
    ) -> Sequence[Choice]:
        if not self.serves(asker.community):
            return ()
        # Discord cannot be told to wait for these, so they do not queue behind the look-ups.
        context = Context(self.campus, Request(asker, Call(command)), _no_progress)
        return await _on_thread(
            self._answering, dispatch.suggestions, context, command, option, typed
        )

    async def listens(self, community: str, channel: str) -> Binding | None:
        return await self._listen(community, listener.listens, community, channel)

    async def hear(self, message: Message) -> Label | None:
        return await self._listen(message.community, listener.on_message, message)

    async def hint_for(self, message: Message) -> Hint | None:
        return await self._listen(message.community, hints.on_question, message)

    async def labelled(self, label: Label, receipt: str, is_shown: bool = True) -> None:
        await self._listen(label.message.community, listener.on_labelled, label, receipt, is_shown)

    async def hinted(self, hint: Hint, receipt: str) -> None:
        await self._listen(hint.message.community, hints.on_shown, hint, receipt)

    async def deleted(self, community: str, channel: str, message_id: str) -> None:
        await self._listen(community, listener.on_delete, community, channel, message_id)

    async def run_in_order[T](self, step: Callable[..., T], *arguments: Any) -> T:
        """Call `step` with the campus on the listener's thread, after the messages so far."""
        return await _on_thread(self._listening, step, self.campus, *arguments)

    async def leave(self, community: str) -> None:
        """The bot was removed from a community, so all that it held for that community goes."""
        self._campus.state.erasures.departed.add(community)
        await _on_thread(self._answering, erasure.erase, self.campus, "community", community)

    def join(self, community: str) -> None:
        """The bot is in this community, perhaps once more."""
        if self.has_left(community):
            self._returned[community] = time.time()
            self._campus.state.erasures.departed.remove(community)

    def reload_config(self) -> str:
        try:
            settings = load_settings(self._campus.folder)
        except UserError as error:
            raise UserError(f"The reload failed, and nothing was changed.\n{error}") from None
        with self._swapping:
            changed = [key for key, value in settings if value != getattr(self.settings, key)]
            self.settings = settings
            self._campus = replace(self._campus, settings=settings, disk_lasts=disk_lasts(settings))
            if "reviews" in changed:
                answers = Answers(self._campus.folder.answers, with_reviews=settings.reviews)
                self._campus = replace(self._campus, answers=answers)
        for notify in self.on_reload:
            notify()
        if "learn_from_corrections" in changed:
            learning.sync_weights(self.campus)
        return f"Settings changed: {', '.join(changed)}." if changed else ""

    def spelled(self, community: str, command: str) -> str:
        name, _, subcommand = command.partition(" ")
        if platform := self.settings.platform_of(community):
            name = platform.name_of(name)
        return f"/{name} {subcommand}".strip()

    def has_custom_emoji(self, community: str) -> bool:
        platform = self.settings.platform_of(community)
        return platform is not None and platform.has_custom_emoji

    async def _answer_in_turn(self, request: Request, progress: Progress) -> Reply:
        user = request.asker.user
        if user in self._queued:
            return dispatch.failure(
                "Your last examples are still being trained on. Wait for the answer."
            )
        if len(self._queued) >= MOST_QUEUED:
            return dispatch.failure(f"{MOST_QUEUED} files are waiting already. Try again later.")
        if self._queued:
            progress(f"Waiting for {len(self._queued)} ahead of you")
        self._queued.add(user)
        try:
            return await _on_thread(
                self._queue, lambda: dispatch.dispatch(Context(self.campus, request, progress))
            )
        finally:
            self._queued.discard(user)

    async def _listen[T](self, community: str, step: Callable[..., T], *arguments: Any) -> T | None:
        """Nobody is waiting for a listener's answer, so its failures are only logged."""
        if not self.serves(community):
            return None
        try:
            return await self.run_in_order(step, *arguments)
        except Erased:
            return None
        except Exception:
            log.exception("The listener failed")
            return None
