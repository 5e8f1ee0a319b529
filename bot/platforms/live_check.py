"""`doctor --live`: doing in a real channel all that the bot does, and then undoing it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Protocol

from bot.platforms.platform import Finding
from handlers.core.reply import Field, Reply, Table
from handlers.tagging.messages import Emoji
from handlers.views.charts import drawing
from handlers.views.charts.specs import Chart, Line, Trend

EMOJI = Emoji("📝", "memo")
CARD = Reply(
    "coursebot is checking this channel",
    "An admin ran a test. This message will be gone in a moment.",
    [Field("A field", "With some text.")],
    Table(("A", "table"), [("1", "2")]),
    Chart(
        "A test chart",
        (Trend("A test chart", "Count", ("A", "B"), (Line("Test", (0, 1), (1, 2)),)),),
    ),
    footer="coursebot doctor --live",
)

Undo = Callable[[], Awaitable[object]]


class LiveChannel(Protocol):
    """One channel. Each step adds to `undos` a way to delete whatever it has left there."""

    undos: list[Undo]
    api_errors: tuple[type[Exception], ...]

    def reason(self, error: Exception) -> str: ...

    async def post(self) -> None: ...

    async def show_chart(self, png: bytes) -> None: ...

    async def react(self) -> None: ...

    async def reply_in_thread(self) -> None: ...


async def run_live_check(channel: LiveChannel) -> AsyncIterator[Finding]:
    async def attempt(what: str, step: Undo) -> Finding:
        try:
            await step()
        except channel.api_errors as error:
            return Finding("FAIL", f"The bot could not {what}: {channel.reason(error)}")
        return Finding("ok", f"The bot can {what}.")

    assert CARD.chart
    png = await asyncio.to_thread(drawing.render, CARD.chart)
    yield (posted := await attempt("post a card", channel.post))
    if posted.verdict != "ok":
        return
    try:
        yield await attempt("show a chart", lambda: channel.show_chart(png))
        yield await attempt("react", channel.react)
        yield await attempt("reply in a thread", channel.reply_in_thread)
    finally:
        undone = [await attempt("clean up", undo) for undo in reversed(channel.undos)]
    yield next((finding for finding in undone if finding.verdict != "ok"), undone[0])
