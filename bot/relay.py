"""What Discord and Slack need alike between their events and the service."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol, TypeVar

from cachetools import LRUCache, TTLCache

from bot.backlog import Backlog
from bot.chart_worker import charts
from bot.logs import redacted
from bot.service import Service
from handlers.context import Progress
from handlers.dispatch import failure
from handlers.reply import Reply
from handlers.request import Request
from handlers.tagging.messages import Label, Message

T = TypeVar("T")

MOST_WAITING = 5000
MOST_UPLOADS = 32
RUSH = 64  # With this many replies under way, they come before charts and tags.
UNDELIVERABLE = failure("The answer could not be sent here. An admin can find why in the log.")
STARTED = "Working on it"
_NOT_SHOWN = "The bot could not show that tag here. `coursebot doctor` tells an admin why."


class Labels(Protocol):
    """A platform's way of showing tags. Both raise UserError for what an admin can fix."""

    async def add(self, label: Label) -> str:
        """Return a receipt for what was added."""

    async def remove(self, message: Message, receipt: str) -> None: ...


@dataclass
class Waiting:
    """Tells someone how slow work is going: after each pause, if there is news."""

    show: Callable[[str], Awaitable[object]]
    pauses: Iterable[float]
    step: str = STARTED

    def progress(self, step: str) -> None:
        self.step = redacted(step)

    async def until(self, slow: Awaitable[T]) -> T:
        work, shown = asyncio.ensure_future(slow), ""
        for pause in self.pauses:
            if (await asyncio.wait([work], timeout=pause))[0]:
                break
            if self.step != shown:
                shown = self.step
                await self.show(f"{shown}…")
        return await work


class Relay:
    def __init__(self, service: Service, labels: Labels) -> None:
        self.service = service
        self.closing = False
        self.replies = Backlog("replies", MOST_WAITING)
        self.uploads = Backlog("chart uploads", MOST_UPLOADS)
        self._messages = Backlog("messages", MOST_WAITING)
        self._labelling = Backlog("labels", MOST_WAITING)
        self._labels = labels
        self._delivered: TTLCache[str, bool] = TTLCache(50_000, ttl=600)
        self._receipts: LRUCache[tuple[str, str], str] = LRUCache(MOST_WAITING)
        self._gone: LRUCache[tuple[str, str], bool] = LRUCache(MOST_WAITING)

    def once(self, delivery: str, work: Callable[[], Awaitable[object]]) -> None:
        """Start on something that the platform sent, unless it has sent it before."""
        if delivery not in self._delivered:
            self._delivered[delivery] = True
            self.replies.add(delivery, work)

    async def answer(
        self, request: Request, name: str, progress: Progress
    ) -> tuple[Reply, bytes | None]:
        """The reply to the person of that name, and its chart if one can be sent."""
        if self.closing:
            return failure("The bot is restarting. Try again in a minute."), None
        reply = await self.service.answer(request, progress)
        if reply.label and not await self._relabel(reply.label):
            reply = replace(reply, text=f"{reply.text}\n{_NOT_SHOWN}")
        if not reply.private:  # Neither platform shows who pressed the button that posted a card.
            reply = replace(reply, footer=f"Shared by {name}. {reply.footer}".strip())
        has_room = not self._is_rushed and not self.uploads.is_full
        return reply, await charts.draw(reply.chart) if has_room else None

    def hear(self, community: str, channel: str, read: Callable[[], Awaitable[Message]]) -> None:
        """`read` may cost a call to the platform, so it is made only in a watched channel."""

        async def consider() -> None:
            while self._is_rushed:
                await asyncio.sleep(0.1)
            listens = await self.service.listens(community, channel)
            if listens and (label := await self.service.hear(await read())):
                self._labelling.add(channel, partial(self._show, label))

        if self.service.serves(community) and not self.closing:
            self._messages.add(channel, consider)

    def deleted(self, community: str, channel: str, message_id: str = "") -> None:
        """With no message, the channel itself is gone."""
        self._gone[channel, message_id] = True
        self._messages.add(channel, partial(self.service.deleted, community, channel, message_id))

    @property
    def tasks(self) -> list[asyncio.Task[bool]]:
        backlogs = (self.replies, self.uploads, self._messages, self._labelling)
        return [task for backlog in backlogs for task in backlog.tasks]

    @property
    def _is_rushed(self) -> bool:
        return len(self.replies.tasks) > RUSH

    async def _relabel(self, label: Label) -> bool:
        """False if it is known to have failed. A reply does not wait out a rate limit."""
        task = self._labelling.add(label.message.channel, partial(self._show, label))
        done = task and (await asyncio.wait([task], timeout=1))[0]
        return task is not None and (not done or task.result())

    async def _show(self, label: Label) -> None:
        key = label.message.channel, label.message.id
        if key in self._gone:  # Deleted while its label waited.
            return
        # The label's own receipt is stale if it was issued while an earlier label still waited.
        receipt = self._receipts.get(key, label.receipt)
        try:
            if receipt:
                await self._labels.remove(label.message, receipt)
                receipt = ""
            if label.tag is not None:
                receipt = await self._labels.add(label)
        finally:
            self._receipts[key] = receipt
            await self.service.labelled(label, receipt)
