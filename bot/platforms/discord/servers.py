"""The servers that the bot is in: giving them its commands, and noticing its removal."""

import logging
from pathlib import Path

import discord

from bot.platforms.discord.events import API_ERRORS
from bot.platforms.discord.permissions import invite_link
from bot.platforms.discord.tree import Tree
from bot.runtime.service import Service
from db.folder import replacing

log = logging.getLogger(__name__)

_SNOWFLAKE_TIME_SHIFT = 22  # Discord gives a server to a shard by the time in its id.


class Servers:
    def __init__(self, client: discord.AutoShardedClient, tree: Tree, service: Service) -> None:
        self._client = client
        self._tree = tree
        self._service = service
        self._synced: dict[int, bool] = {}

    async def sync(self, guild: discord.Guild) -> None:
        """A listed server gets the commands. Any other loses those that it had."""
        listed, application = self._service.serves(str(guild.id)), self._client.application_id
        if application is None or self._synced.get(guild.id) == listed:
            return
        if not listed:
            log.info("Discord server %s is not under discord.servers in config.yaml.", guild.id)
        self._synced[guild.id] = listed
        try:
            await self._tree.offer(guild, listed)
        except API_ERRORS as error:
            self._synced.pop(guild.id, None)
            log.warning(
                "Discord server %s did not take the commands (%s). Invite the bot again with %s",
                *(guild.id, error, invite_link(application)),
            )

    async def joined(self, guild: discord.Guild) -> None:
        if not self._client.get_guild(guild.id):  # Removed again while this waited.
            return
        self._service.join(str(guild.id))
        if guild.id not in (known := self._known()):
            self._remember(known | {guild.id})
        await self.sync(guild)

    async def left(self, server: int) -> None:
        await self._service.leave(str(server))
        self._synced.pop(server, None)
        self._remember(self._known() - {server})
        log.info("The bot was removed from Discord server %s, so its data was erased.", server)

    async def notice_removals(self, shard: int) -> None:
        """Erase the servers that removed the bot while it was away. An outage is no removal."""
        count = self._client.shard_count or 1
        known = {
            server for server in self._known() if (server >> _SNOWFLAKE_TIME_SHIFT) % count == shard
        }
        down = self._unavailable()
        try:
            present = {guild.id async for guild in self._client.fetch_guilds(limit=None)}
        except API_ERRORS:
            return
        for server in known - present - down - self._unavailable():
            await self.left(server)

    def _unavailable(self) -> set[int]:
        return {guild.id for guild in self._client.guilds if guild.unavailable}

    @property
    def _record(self) -> Path:
        """One for each app, so that starting with another app's token erases nothing."""
        return self._service.campus.folder.root / f".discord-{self._client.application_id}"

    def _known(self) -> set[int]:
        words = self._record.read_text().split() if self._record.exists() else []
        return {int(word) for word in words if word.isdecimal()}

    def _remember(self, servers: set[int]) -> None:
        try:
            with replacing(self._record) as draft:
                draft.write_text("\n".join(map(str, sorted(servers))))
        except OSError as error:
            log.warning("The list of Discord servers could not be saved: %s", error)
