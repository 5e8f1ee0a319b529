"""`doctor --live` on Slack, through its Web API alone."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from bot.platforms.interface import Finding
from bot.platforms.live_check import CARD, EMOJI, Undo, rehearse
from bot.platforms.slack import blocks
from bot.platforms.slack.web import FAULTS, Web, new_session, reason


async def check(channel: str) -> AsyncIterator[Finding]:
    async with new_session() as session:
        async for finding in rehearse(_SlackChannel(Web(session), channel)):
            yield finding


class _SlackChannel:
    faults: tuple[type[Exception], ...] = FAULTS

    def __init__(self, web: Web, channel: str) -> None:
        self.made: list[Undo] = []
        self._api, self._channel = web.once, channel

    def reason(self, error: Exception) -> str:
        return f"{reason(error)}."

    async def post(self) -> None:
        self._card = await self._say(**blocks.message(CARD))

    async def show_chart(self, png: bytes) -> None:
        sent = await self._api.files_upload_v2(
            channel=self._channel,
            thread_ts=self._card,
            file=png,
            filename="chart.png",
            alt_txt="A test chart",
        )
        self.made += [partial(self._api.files_delete, file=file["id"]) for file in sent["files"]]

    async def react(self) -> None:
        await self._api.reactions_add(channel=self._channel, timestamp=self._card, name=EMOJI.name)

    async def reply_in_thread(self) -> None:
        await self._say(thread_ts=self._card, **blocks.text_message("Tagged: test"))

    async def _say(self, **message: Any) -> str:
        ts = (await self._api.chat_postMessage(channel=self._channel, **message))["ts"]
        self.made.append(partial(self._api.chat_delete, channel=self._channel, ts=ts))
        return ts
