"""Reading from Discord what no event has brought."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import discord

from bot.platforms.discord.events import API_ERRORS, is_written, message_of, view_of
from bot.platforms.discord.permissions import NEEDED, NO_INTENT, lacking, may_read_content
from bot.platforms.interface import OutOfSight
from db.errors import UserError
from db.state.messages import MessageKey
from handlers.core.request import ChannelView, unseen_channel
from handlers.tagging.messages import Message


class DiscordDirectory:
    def __init__(self, client: Callable[[], discord.Client]) -> None:
        self._client = client  # There is a new client after each outage.

    async def ready(self) -> None:
        await self._client().wait_until_ready()

    def is_in(self, community: str) -> bool:
        return any(str(guild.id) == community for guild in self._client().guilds)

    def community_of(self, channel: str) -> str | None:
        found = self._cached(channel)
        return found and str(found.guild.id)

    async def fetch(self, key: MessageKey) -> Message | None:
        """A forum post is the first message of a thread with its id."""
        client = self._client()
        await client.wait_until_ready()
        with _explained(hidden=OutOfSight(key.channel)):
            channel: Any = self._cached(key.channel) or await client.fetch_channel(int(key.channel))
            if isinstance(channel, discord.ForumChannel):
                channel = await client.fetch_channel(int(key.message))
            message = await channel.fetch_message(int(key.message))
            if not may_read_content(client):  # Or it would seem to have been emptied.
                raise UserError(NO_INTENT)
            return message_of(message)
        return None

    async def history(self, community: str, channel: str, since: float, most: int) -> list[Message]:
        home, after = self._cached(channel), datetime.fromtimestamp(since, UTC)
        if not home or not may_read_content(self._client()):
            return []
        if lacking(home.permissions_for(home.guild.me), NEEDED["reading"]):
            return []
        # Threads with news. A forum has no messages of its own.
        threads = {*getattr(home, "threads", ()), *await _archived_since(home, after)}
        places = [thread for thread in threads if _last_change(thread) > after]
        found: list[discord.Message] = []
        for place in [home, *sorted(places, key=_last_change, reverse=True)]:
            if len(found) < most and isinstance(place, discord.abc.Messageable):
                with _explained():
                    # Asked for with `after`, discord.py pages on through all that is older.
                    async for message in place.history(limit=most - len(found)):
                        if message.created_at <= after:
                            break
                        found.append(message)
        return await self._messages_of(channel, found)

    async def replies(self, key: MessageKey) -> list[Message]:
        """A message's thread has its id."""
        if not may_read_content(client := self._client()):
            return []
        with _explained():
            thread: Any = await client.fetch_channel(int(key.message))
            said = await self._messages_of(
                key.channel, [message async for message in thread.history()]
            )
            return [message for message in reversed(said) if message.is_reply]
        return []

    async def _messages_of(self, channel: str, found: list[discord.Message]) -> list[Message]:
        said = [message for message in found if is_written(message)]
        # Unlike an event, a fetched message does not come with its author's roles.
        authors = {message.author.id for message in said if not message.author.bot}
        staff = {user for user in authors if (await self.view(channel, str(user))).is_staff}
        return [replace(message_of(each), by_staff=each.author.id in staff) for each in said]

    async def view(self, channel: str, user: str) -> ChannelView:
        if home := self._cached(channel):
            with _explained():
                return view_of(home, await home.guild.fetch_member(int(user)))
        return unseen_channel(channel)

    def _cached(self, channel: str) -> Any:
        return self._client().get_channel(int(channel)) if channel.isdecimal() else None


async def _archived_since(home: Any, after: datetime) -> list[discord.Thread]:
    """The cache has only active threads. Discord lists the last to be archived first."""
    found = []
    if isinstance(home, discord.TextChannel | discord.ForumChannel):
        with _explained():
            async for thread in home.archived_threads(limit=None):
                if thread.archive_timestamp <= after:
                    break
                found.append(thread)
    return found


def _last_change(thread: discord.Thread) -> datetime:
    return discord.utils.snowflake_time(thread.last_message_id or thread.id)


@contextmanager
def _explained(hidden: UserError | None = None) -> Iterator[None]:
    try:
        with suppress(discord.NotFound):
            yield
    except discord.Forbidden:
        if hidden:
            raise hidden from None
    except API_ERRORS as error:
        raise UserError(f"Discord would not say what is in a channel: {error}.") from None
