"""The bot's own messages in a question's thread, and the threads that it starts for them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord

from bot.discord.events import is_said
from bot.layout import truncate
from handlers.tagging.messages import Message

UNTITLED = "Question"
_THREAD_EXISTS = 160004
_SEARCHED = 50


class Thread:
    """It has its question's id, whether or not it exists yet."""

    def __init__(self, client: discord.Client, question: Message) -> None:
        self._client, self._question = client, question
        self._place = client.get_partial_messageable(int(question.id))

    async def post(self, title: str, **message: Any) -> str:
        if not self._question.in_forum:
            home = self._client.get_partial_messageable(
                int(self._question.channel), guild_id=int(self._question.community)
            )
            try:
                await home.get_partial_message(self._place.id).create_thread(
                    name=truncate(title, 100)
                )
            except discord.HTTPException as error:
                if error.code != _THREAD_EXISTS:
                    raise
        return str((await self._place.send(**message, silent=True)).id)

    async def own(self, matches: Callable[[discord.Message], object]) -> str:
        """The id of the bot's first such message, if there is one."""
        with suppress(discord.NotFound):
            async for message in self._place.history(limit=_SEARCHED, oldest_first=True):
                if message.author == self._client.user and matches(message):
                    return str(message.id)
        return ""

    def message(self, receipt: str) -> discord.PartialMessage:
        return self._place.get_partial_message(int(receipt))

    async def delete(self, receipt: str) -> None:
        with suppress(discord.NotFound):
            await self.message(receipt).delete()

    async def retitle(self, title: str) -> None:
        if (thread := await self._if_own()) and thread.name != title:
            await thread.edit(name=truncate(title, 100), archived=False)

    async def delete_if_empty(self) -> bool:
        """Nobody's words go with it."""
        if not (thread := await self._if_own()):
            return False
        if any([is_said(each) async for each in thread.history(limit=_SEARCHED)]):
            return False
        if thread.permissions_for(thread.guild.me).manage_threads:
            with suppress(discord.Forbidden):  # As in a server that asks for 2FA.
                await thread.delete()
                return True
        return False

    async def _if_own(self) -> Any:
        thread: Any = await self._client.fetch_channel(self._place.id)
        return thread if thread.owner_id == thread.guild.me.id else None
