"""The thread under a question, or the forum post that it opens."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot.platforms.discord.events import API_ERRORS, is_written
from bot.platforms.discord.permissions import lacking
from bot.platforms.layout import truncate
from db.errors import UserError
from handlers.tagging.messages import Message

log = logging.getLogger(__name__)

UNTITLED = "Question"
_THREAD_EXISTS = 160004
_THREAD_IS_ARCHIVED = 50083
_MESSAGES_SEARCHED = 50


class Thread:
    """The thread under a question. Discord gives it the question's id."""

    def __init__(self, client: discord.Client, question: Message) -> None:
        self._client, self._question = client, question
        self.id = int(question.id)
        self._place = client.get_partial_messageable(self.id)

    async def even_if_archived[T](self, change: Callable[[], Awaitable[T]]) -> T:
        """An archived thread takes no tag, reaction or edit, so it is opened for the change."""
        try:
            return await change()
        except discord.HTTPException as error:
            if error.code != _THREAD_IS_ARCHIVED:
                raise
        thread: Any = await self._client.fetch_channel(self.id)
        missing = lacking(thread.parent.permissions_for(thread.guild.me), ["manage_threads"])
        if missing and thread.locked:
            raise UserError(
                f"To change a locked post in #{thread.parent}, the bot needs: {missing}."
            )
        await thread.edit(archived=False)
        try:
            return await change()
        finally:
            if not missing:
                with suppress(*API_ERRORS):  # Discord archives it again in time.
                    await thread.edit(archived=True)

    async def post(self, title: str, **message: Any) -> str:
        if not self._question.in_forum:
            home = self._client.get_partial_messageable(
                int(self._question.channel), guild_id=int(self._question.community)
            )
            try:
                await home.get_partial_message(self.id).create_thread(name=truncate(title, 100))
            except discord.HTTPException as error:
                if error.code != _THREAD_EXISTS:
                    raise
        return str((await self._place.send(**message, silent=True)).id)

    async def own(self, matches: Callable[[discord.Message], object]) -> str:
        """The id of the bot's first such message, if there is one."""
        with suppress(discord.NotFound):
            async for message in self._place.history(limit=_MESSAGES_SEARCHED, oldest_first=True):
                if message.author == self._client.user and matches(message):
                    return str(message.id)
        return ""

    def message(self, receipt: str) -> discord.PartialMessage:
        return self._place.get_partial_message(int(receipt))

    async def delete(self, receipt: str) -> None:
        with suppress(discord.NotFound):
            await self.message(receipt).delete()

    async def retitle(self, title: str) -> None:
        name = truncate(title, 100)
        if (thread := await self._if_own()) and thread.name != name:
            await thread.edit(name=name, archived=False)

    async def delete_if_empty(self) -> bool:
        """Only if the bot made it and nobody has written in it."""
        if not (thread := await self._if_own()):
            return False
        if any([is_written(each) async for each in thread.history(limit=_MESSAGES_SEARCHED)]):
            return False
        if thread.permissions_for(thread.guild.me).manage_threads:
            with suppress(discord.Forbidden):  # As in a server that asks for 2FA.
                await thread.delete()
                return True
        return False

    async def _if_own(self) -> Any:
        thread: Any = await self._client.fetch_channel(self.id)
        return thread if thread.owner_id == thread.guild.me.id else None


class Renames:
    """Discord renames a thread only twice in ten minutes, so a rename waits apart from the tags."""

    def __init__(self) -> None:
        self._titles: dict[int, str] = {}  # The latest that each thread should have.
        self._tasks: dict[int, asyncio.Task[None]] = {}

    def request(self, thread: Thread, title: str) -> None:
        self._titles[thread.id] = title
        if thread.id not in self._tasks:
            self._tasks[thread.id] = asyncio.create_task(self._rename(thread))

    async def _rename(self, thread: Thread) -> None:
        try:
            while title := self._titles.pop(thread.id, None):
                with suppress(discord.NotFound):
                    await thread.retitle(title)
        except (*API_ERRORS, RuntimeError) as error:  # The last if the client closed meanwhile.
            log.warning("Discord did not rename a thread: %s", error)
        finally:
            del self._tasks[thread.id]
