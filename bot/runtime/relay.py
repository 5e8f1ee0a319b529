"""Between a platform's events and the service: queues, repeated deliveries, labels and hints."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from bot.platforms.interface import Directory, Labels, OutOfSight, TooOld
from bot.runtime.chart_worker import charts
from bot.runtime.logs import redacted
from bot.runtime.service import Service
from db.errors import UserError
from db.state.erasures import work_begins
from db.state.messages import MessageKey
from handlers.core.context import Progress
from handlers.core.dispatch import failure
from handlers.core.reply import Reply
from handlers.core.request import Asker, Request
from handlers.tagging import catch_up, hints, replies
from handlers.tagging.messages import Label, Message

log = logging.getLogger(__name__)

MOST_WAITING = 5000
MOST_UPLOADS = 32
MOST_MENTIONS = 200  # Slack takes about one post a second in a channel.
FETCH_SECONDS, FETCHED_AT_ONCE = 8, 5  # For the messages that one reply quotes.
RUSH = 64  # With this many replies under way, they come before charts and tags.
UNDELIVERABLE = failure("The answer could not be sent here. An admin can find why in the log.")
STARTED = "Working on it"
_NOT_SHOWN = "The bot could not show that tag yet. `coursebot doctor` tells an admin why."


class Backlog:
    """A bounded queue. Jobs in one lane run in order, and lanes do not wait for each other."""

    def __init__(self, contents: str, limit: int) -> None:
        self.tasks: set[asyncio.Task[bool]] = set()
        self._contents = contents
        self._limit = limit
        self._lanes: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def is_full(self) -> bool:
        return len(self.tasks) >= self._limit

    def add(self, lane: str, job: Callable[[], Awaitable[object]]) -> asyncio.Task[bool] | None:
        """The task says whether the job succeeded. There is none if the queue is full."""
        if self.is_full:
            log.warning("%s %s are waiting, so new ones are dropped.", self._limit, self._contents)
            return None
        turn = self._lanes.setdefault(lane, asyncio.Lock())
        with work_begins():
            task = asyncio.create_task(self._run(turn, job))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    async def _run(self, turn: asyncio.Lock, job: Callable[[], Awaitable[object]]) -> bool:
        try:
            async with turn:
                await job()
        except UserError as error:
            log.warning("%s", error)
        except Exception:
            log.exception("One of the %s failed", self._contents)
        else:
            return True
        return False


@dataclass
class ProgressReporter:
    """Shows the latest step of slow work after each pause, if it has changed."""

    show: Callable[[str], Awaitable[object]]
    pauses: Iterable[float]
    step: str = STARTED

    def progress(self, step: str) -> None:
        self.step = redacted(step)

    async def until[T](self, slow: Awaitable[T]) -> T:
        work, shown = asyncio.ensure_future(slow), ""
        for pause in self.pauses:
            if (await asyncio.wait([work], timeout=pause))[0]:
                break
            if self.step != shown:
                shown = self.step
                await self.show(f"{shown}…")
        return await work


class Relay:
    def __init__(self, service: Service, directory: Directory, labels: Labels) -> None:
        self.service, self.directory, self.labels = service, directory, labels
        self.has_failed = asyncio.Event()  # Set when a label or a hint could not be shown.
        self.has_missed = asyncio.Event()  # Set when a message found no room to wait.
        self.closing = False
        self.upkeep: asyncio.Task[None] | None = None
        self.replies = Backlog("replies", MOST_WAITING)
        self.uploads = Backlog("chart uploads", MOST_UPLOADS)
        self._messages = Backlog("messages", MOST_WAITING)
        self._labelling = Backlog("labels", MOST_WAITING)
        self._mentions = Backlog("mentions", MOST_MENTIONS)
        self._delivered: TTLCache[str, bool] = TTLCache(50_000, ttl=600)
        self._receipts: LRUCache[tuple[str, str], str] = LRUCache(MOST_WAITING)
        self._gone: LRUCache[tuple[str, str], bool] = LRUCache(MOST_WAITING)

    def stop_upkeep(self) -> None:
        if self.upkeep:
            self.upkeep.cancel()

    def once(self, delivery: str, work: Callable[[], Awaitable[object]]) -> None:
        """Start on something that the platform sent, unless it has sent it before."""
        if delivery not in self._delivered:
            self._delivered[delivery] = True
            self.replies.add(delivery, work)

    async def answer(
        self, request: Request, name: Callable[[], Awaitable[str]], progress: Progress
    ) -> tuple[Reply, bytes | None]:
        """The reply, and its chart if one can be sent. `name` may cost a call to the platform."""
        if self.closing:
            refusal = failure("The bot is restarting. Try again in a minute.")
            return self.service.campus.forms.with_typed(refusal, request), None
        reply = await self.service.answer(self.with_fetch(request), progress)
        if reply.label and not await self._relabel(reply.label):
            reply = replace(reply, text=f"{reply.text}\n{_NOT_SHOWN}")
        if reply.hint:
            self._label(reply.hint.message, partial(self._show_hint, reply.hint.message.key))
        if not reply.private:  # Neither platform shows who pressed the button that posted a card.
            reply = replace(reply, footer=f"Shared by {await name()}. {reply.footer}".strip())
        has_room = not self._is_rushed and not self.uploads.is_full
        return reply, await charts.draw(reply.chart) if has_room else None

    def with_fetch(self, request: Request) -> Request:
        """Lets its handler read messages, from the handler's own thread."""
        loop = asyncio.get_running_loop()

        def fetch(keys: Sequence[MessageKey]) -> dict[MessageKey, Message | None]:
            return asyncio.run_coroutine_threadsafe(self._fetch_all(keys), loop).result(
                2 * FETCH_SECONDS  # In case the loop has stopped.
            )

        return replace(request, fetch=fetch)

    def mentioned(
        self, asker: Asker, message_id: str, text: str, post: Callable[[Reply], Awaitable[object]]
    ) -> None:
        """Answer a mention in public, once. A channel's are answered in order."""

        async def answer() -> None:
            reply = await self.service.answer_mention(asker, text)
            if reply and (asker.channel, message_id) not in self._gone:
                await post(reply)

        delivery = f"{asker.channel}:{message_id}"
        if delivery not in self._delivered and not self.closing:
            self._delivered[delivery] = True
            self._mentions.add(asker.channel, answer)

    def hear(self, community: str, channel: str, read: Callable[[], Awaitable[Message]]) -> None:
        """`read` may cost a call to the platform, so it is made only in a watched channel."""

        async def consider() -> None:
            if binding := await self.service.listens(community, channel):
                await self._after_the_rush()
                await self._tag_and_hint(await read(), may_hint=binding.hints)

        if self.closing or not self.service.serves(community):
            return
        if not self._messages.add(channel, consider):
            self.has_missed.set()

    async def hear_missed(self, message: Message) -> bool:
        """Whether it was heard. Hearing one twice changes nothing."""
        await self._after_the_rush()
        job = partial(self._tag_and_hint, message)
        return await _outcome(None if self.closing else self._messages.add(message.channel, job))

    async def retry(self, key: MessageKey) -> bool:
        """Show whatever is still due on a message when its turn comes."""

        async def show() -> None:
            label, hint = await self.service.run_in_order(catch_up.due_on, key)
            if label:
                await self._show(label)
            if hint:
                await self._show_hint(key, is_retry=True)

        return await _outcome(None if self.closing else self._labelling.add(key.channel, show))

    def deleted(self, community: str, channel: str, message_id: str = "") -> None:
        """With no message, the channel itself is gone."""
        self._gone[channel, message_id] = True
        self._messages.add(channel, partial(self.service.deleted, community, channel, message_id))

    @property
    def tasks(self) -> list[asyncio.Task[bool]]:
        backlogs = (self.replies, self.uploads, self._messages, self._labelling, self._mentions)
        return [task for backlog in backlogs for task in backlog.tasks]

    @property
    def _is_rushed(self) -> bool:
        return len(self.replies.tasks) > RUSH

    async def _after_the_rush(self) -> None:
        while self._is_rushed:
            await asyncio.sleep(0.1)

    async def _fetch_all(self, keys: Sequence[MessageKey]) -> dict[MessageKey, Message | None]:
        found: dict[MessageKey, Message | None] = {}
        turns = asyncio.Semaphore(FETCHED_AT_ONCE)

        async def fetch(key: MessageKey) -> None:
            async with turns:
                with suppress(UserError):
                    found[key] = await self.directory.fetch(key)
                    if not found[key]:
                        self.deleted(*key)

        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*map(fetch, keys)), FETCH_SECONDS)
        return found

    async def _reopen_if_followed_up(self, reply: Message) -> None:
        if key := await self.service.run_in_order(replies.would_reopen, reply):
            with suppress(OutOfSight, TooOld):
                if question := await self.directory.fetch(key):
                    await self.service.run_in_order(replies.on_follow_up, question, reply)

    async def _tag_and_hint(self, message: Message, may_hint: bool = True) -> None:
        if (message.channel, message.id) in self._gone:  # Since it was read from the history.
            return
        if label := await self.service.hear(message):
            self._label(message, partial(self._show, label))
        if message.is_reply:
            await self._reopen_if_followed_up(message)
        elif may_hint and await self.service.hint_for(message):
            self._label(message, partial(self._show_hint, message.key))

    def _label(
        self, message: Message, job: Callable[[], Awaitable[object]]
    ) -> asyncio.Task[bool] | None:
        """What fails, or finds no room, is still due in state.db, and is tried again from there."""

        def notice(task: asyncio.Task[bool] | None) -> None:
            if not task or task.cancelled() or not task.result():
                self.has_failed.set()

        if task := self._labelling.add(message.channel, job):
            task.add_done_callback(notice)
        else:
            notice(task)
        return task

    async def _relabel(self, label: Label) -> bool:
        """False if it is known to have failed. A reply does not wait out a rate limit."""
        task = self._label(label.message, partial(self._show, label))
        done = task and (await asyncio.wait([task], timeout=1))[0]
        return task is not None and (not done or task.result())

    async def _show(self, label: Label) -> None:
        key = label.message.channel, label.message.id
        if key in self._gone:  # Deleted while its label waited.
            return
        # The label's receipt is out of date if an earlier label was shown since it was made.
        receipt, is_shown = self._receipts.get(key, label.receipt), False

        async def save_receipt(expected: str) -> None:
            nonlocal receipt
            receipt = expected
            if not expected.startswith("reaction"):  # A reaction can safely be added twice.
                await self.service.labelled(label, expected, is_shown=False)

        try:
            if receipt:
                await self.labels.remove(label, receipt)
                receipt = ""
            if label.tag is not None:
                receipt = await self.labels.add(label, save_receipt)
            is_shown = True
        finally:
            self._receipts[key] = receipt
            await self.service.labelled(label, receipt, is_shown)

    async def _show_hint(self, key: MessageKey, is_retry: bool = False) -> None:
        """Show the hint as it is now, first dropping links to messages that nobody can open."""
        hint = await self.service.run_in_order(hints.current, key)
        for link in hint.links if hint and not hint.receipt else ():
            try:
                if not await self.directory.fetch(link.key):
                    await self.service.deleted(*link.key)
            except TooOld:
                await self.service.run_in_order(catch_up.on_too_old, link.key)
        if hint := await self.service.run_in_order(hints.current, key):
            receipt = await self.labels.show_hint(hint, hints.reply_of(hint), is_retry)
            await self.service.hinted(hint, receipt)


async def _outcome(task: asyncio.Task[bool] | None) -> bool:
    """A job that has begun is finished, even if the one who waits for it is cancelled."""
    return task is not None and await asyncio.shield(task)
