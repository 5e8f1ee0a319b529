"""The connection to Discord, and where each of its events goes."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.platforms.discord import Discord, permissions, rendering
from bot.platforms.discord.answering import start_answering
from bot.platforms.discord.directory import DiscordDirectory
from bot.platforms.discord.events import API_ERRORS, home_of, is_written, mentions_bot, message_of
from bot.platforms.discord.labels import DiscordLabels
from bot.platforms.discord.mentions import answer_mention
from bot.platforms.discord.servers import Servers
from bot.platforms.discord.tree import Tree
from bot.platforms.platform import Shards, token
from bot.runtime.relay import Relay
from bot.runtime.service import Service
from db.errors import UserError
from db.state import messages
from handlers.core.context import Campus
from handlers.tagging.messages import Message

log = logging.getLogger(__name__)

GUILD_READY_SECONDS = 2.0  # After the last server arrives, in case there is another.
_AUTHENTICATION_FAILED = 4004
_SPARE_SIGN_INS = 50
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no voice.


class DiscordAdapter:
    def __init__(self, service: Service, shards: Shards | None = None) -> None:
        directory, labels = DiscordDirectory(self._current), DiscordLabels(self._current)
        self.relay = Relay(service, directory, labels)
        self._shards = shards

    async def serve(self, report: Callable[[str], None]) -> None:
        is_tagging = await self.relay.service.run_in_order(self._is_tagging)
        try:
            await self._serve(report, with_content=is_tagging)
        except discord.PrivilegedIntentsRequired:
            log.warning("%s", permissions.NO_INTENT)
            await self._serve(report, with_content=False)

    def _is_tagging(self, campus: Campus) -> bool:
        settings = self.relay.service.settings
        in_chat = (messages.watched(campus.state, server) for server in settings.discord.servers)
        return bool(settings.watched_on(Discord.name)) or any(in_chat)

    def _current(self) -> discord.Client:
        return self._client

    async def _serve(self, report: Callable[[str], None], with_content: bool) -> None:
        self._client = client = _Client(self.relay, report, self._shards, with_content)
        loop = asyncio.get_running_loop()

        def on_reload() -> None:
            loop.call_soon_threadsafe(client.dispatch, "reload")

        self.relay.service.on_reload.append(on_reload)
        try:
            async with client:
                await client.login(token("DISCORD_TOKEN"))
                if pause := sign_in_pause(await client.fetch_session_start_limits()):
                    log.warning("The bot has signed in often today, so it waits %.0f s.", pause)
                    await asyncio.sleep(pause)
                await client.connect()
        except discord.LoginFailure:
            raise UserError(permissions.BAD_TOKEN) from None
        except discord.ConnectionClosed as error:
            if error.code == _AUTHENTICATION_FAILED:
                raise UserError(permissions.BAD_TOKEN) from None
            raise
        finally:
            self.relay.service.on_reload.remove(on_reload)


def sign_in_pause(limits: discord.SessionStartLimits) -> float:
    """Discord resets a token that runs out of sign-ins, however fast its host restarts the bot.

    So once half are used, the rest are spread over what is left of the day.
    """
    if limits.remaining > limits.total / 2:
        return 0
    return limits.reset_after / 1000 / max(limits.remaining - _SPARE_SIGN_INS, 1)


class _Client(discord.AutoShardedClient):
    def __init__(
        self, relay: Relay, report: Callable[[str], None], shards: Shards | None, with_content: bool
    ) -> None:
        ids, count = shards or (None, None)
        super().__init__(
            intents=permissions.intents(with_content),
            allowed_mentions=rendering.NO_MENTIONS,
            max_messages=None,  # No message's text is kept, even in memory.
            guild_ready_timeout=GUILD_READY_SECONDS,
            shard_ids=ids,  # type: ignore[arg-type]
            shard_count=count,
        )
        self._relay = relay
        self._report = report
        self._servers = Servers(self, Tree(self, relay), relay.service)

    async def on_connect(self) -> None:
        self._report("connected")

    on_resumed = on_connect

    async def on_disconnect(self) -> None:
        self._report("reconnecting")

    async def on_shard_connect(self, shard: int) -> None:
        self._relay.replies.add("servers", partial(self._servers.notice_removals, shard))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        # Behind any removal that is still being erased.
        self._relay.replies.add("servers", partial(self._servers.joined, guild))

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._servers.joined(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._relay.replies.add("servers", partial(self._servers.left, guild.id))

    async def on_reload(self) -> None:
        for guild in self.guilds:
            await self._servers.sync(guild)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:  # The tree takes the rest.
            start_answering(self._relay, interaction)

    async def on_message(self, message: discord.Message, edited: bool = False) -> None:
        async def read() -> Message:
            if not self.intents.message_content and not message.author.bot:
                # No channel was watched when this session began, so its events have no text.
                try:
                    message.content = (await message.fetch()).content
                except API_ERRORS as error:
                    raise UserError(f"A Discord message could not be read: {error}") from None
            return message_of(message, edited)

        # Discord sends the text of a mention even without the Message Content intent.
        if not edited and not message.author.bot and is_written(message) and mentions_bot(message):
            answer_mention(self._relay, self, message)
        elif message.guild and is_written(message) and permissions.may_read_content(self):
            self._relay.hear(str(message.guild.id), home_of(message.channel), read)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at:  # Link previews and pins arrive as edits too.
            await self.on_message(event.message, edited=True)

    async def on_thread_update(self, before: discord.Thread, post: discord.Thread) -> None:
        async def read() -> Message:
            try:
                return message_of(await post.fetch_message(post.id), edited=True)
            except API_ERRORS as error:
                raise UserError(f"A renamed Discord post could not be read: {error}") from None

        is_renamed = before.name != post.name and isinstance(post.parent, discord.ForumChannel)
        if is_renamed and permissions.may_read_content(self):
            self._relay.hear(str(post.guild.id), str(post.parent_id), read)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(event.guild_id, event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(event.guild_id, event.channel_id, event.message_ids)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if isinstance(self.get_channel(event.parent_id), discord.ForumChannel):
            await self._deleted(event.guild_id, event.parent_id, {event.thread_id})

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._relay.deleted(str(channel.guild.id), str(channel.id))

    async def _deleted(self, server: int | None, channel_id: int, ids: set[int]) -> None:
        channel = self.get_channel(channel_id)
        if channel is None and channel_id in ids:  # An archived post is not in the cache.
            with suppress(*API_ERRORS):
                channel = await self.fetch_channel(channel_id)
        for message in ids if channel else ():
            self._relay.deleted(str(server), home_of(channel), str(message))
