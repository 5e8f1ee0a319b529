"""`doctor` on Discord, through its REST API alone, so that a running bot is not disturbed."""

from collections.abc import AsyncIterator, Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

import discord
from discord.app_commands import CommandTree

from bot.platforms.discord import rendering
from bot.platforms.discord.events import API_ERRORS
from bot.platforms.discord.permissions import (
    BAD_TOKEN,
    NEEDED,
    NEEDS_2FA,
    NO_INTENT,
    TWO_FACTOR_REQUIRED,
    invite_link,
    lacking,
    may_read_content,
)
from bot.platforms.live_check import CARD, EMOJI, Undo, run_live_check
from bot.platforms.platform import Finding, Watched, expect, token


async def check(servers: Mapping[str, Watched], configured: Watched) -> AsyncIterator[Finding]:
    """`configured` holds the config's channels, which could be in any of the servers."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await client.login(token("DISCORD_TOKEN"))
            yield Finding("ok", f"Discord accepts the token, as {client.user}.")
            yield _intent(client, is_tagging=any([*servers.values(), configured]))
            if client.application and client.application.bot_public:
                fix = "Turn off Public Bot on the app's Bot page."
                yield Finding("note", f"Anyone can add this bot to a server. {fix}")
            tree = CommandTree(client)
            not_found = set(configured).union(*servers.values())
            for server, watched in servers.items():
                async for finding in _server(tree, server, {**configured, **watched}, not_found):
                    yield finding
            for channel in sorted(not_found):
                yield await _not_found(client, channel)
        except discord.LoginFailure:
            yield Finding("FAIL", BAD_TOKEN)
        except API_ERRORS as error:
            yield Finding("FAIL", f"Discord cannot be reached ({error}). Check the network.")


def _intent(client: discord.Client, is_tagging: bool) -> Finding:
    if may_read_content(client):
        return Finding("ok", "The Message Content intent is on.")
    return Finding("FAIL" if is_tagging else "note", NO_INTENT)


async def _not_found(client: discord.Client, channel: str) -> Finding:
    """A server's list of channels leaves out those that the bot may not view."""
    try:
        with suppress(discord.NotFound, ValueError):
            await client.fetch_channel(int(channel))
    except discord.Forbidden:
        fix = "Grant it View Channel in that channel's Permissions."
        return Finding("FAIL", f"Channel {channel} is hidden from the bot. {fix}")
    fix = "Correct its id under `channels` in config.yaml, or remove it."
    return Finding("FAIL", f"Channel {channel} is in no listed Discord server. {fix}")


async def _server(
    tree: CommandTree, server: str, watched: Watched, not_found: set[str]
) -> AsyncIterator[Finding]:
    client = tree.client
    application = client.application_id or 0
    invite = f"Invite it with {invite_link(application)}"
    try:
        guild = await client.fetch_guild(int(server))
        me = await guild.fetch_member(client.user.id if client.user else 0)
        channels = await guild.fetch_channels()
    except discord.NotFound, discord.Forbidden:
        yield Finding("FAIL", f"The bot is not in Discord server {server}. {invite}")
        return
    yield Finding("ok", f"The bot is in {guild.name}.")
    try:
        await tree.fetch_commands(guild=guild)
    except discord.Forbidden:
        yield Finding("FAIL", f"In {guild.name} it lacks the applications.commands scope. {invite}")
    if missing := lacking(me.guild_permissions, NEEDED["cards"]):
        yield Finding("FAIL", f"In {guild.name} its role lacks: {missing}. {invite}")
    for channel in channels:
        not_found.discard(str(channel.id))
        if style := watched.get(str(channel.id)):
            for finding in _channel(channel, channel.permissions_for(me), style):
                yield finding
            # A bot has two-factor authentication if its owner has.
            is_barred = guild.mfa_level.value and not (client.user and client.user.mfa_enabled)
            if is_barred and isinstance(channel, discord.ForumChannel):
                yield Finding("FAIL", f"The bot cannot tag posts in #{channel.name}. {NEEDS_2FA}")


def _channel(
    channel: discord.abc.GuildChannel, granted: discord.Permissions, style: str
) -> Iterator[Finding]:
    is_forum = isinstance(channel, discord.ForumChannel)
    missing = lacking(granted, NEEDED["forum" if is_forum else style])
    yield expect(
        not missing,
        f"The bot can tag in #{channel.name}.",
        f"In #{channel.name} the bot lacks: {missing}. Grant that in the channel's Permissions.",
    )
    if is_forum and not granted.manage_channels:
        advice = "Add them yourself, or grant it Manage Channel there."
        yield Finding("note", f"The bot cannot create missing tags in #{channel.name}. {advice}")


async def check_live(channel: str, servers: Collection[str]) -> AsyncIterator[Finding]:
    intents = discord.Intents(guilds=True)
    async with discord.Client(intents=intents, allowed_mentions=rendering.NO_MENTIONS) as client:
        try:
            await client.login(token("DISCORD_TOKEN"))
            place = await client.fetch_channel(int(channel))
        except (discord.LoginFailure, ValueError, *API_ERRORS) as error:
            yield Finding("FAIL", f"The bot cannot open Discord channel {channel}: {error}")
            return
        if not isinstance(place, discord.TextChannel | discord.ForumChannel):
            yield Finding("FAIL", f"{channel} is neither a text channel nor a forum.")
        elif str(place.guild.id) not in servers:
            yield Finding("FAIL", f"#{place.name} is in no server that config.yaml lists.")
        else:
            async for finding in run_live_check(_DiscordChannel(place)):
                yield finding


class _DiscordChannel:
    api_errors: tuple[type[Exception], ...] = API_ERRORS

    def __init__(self, channel: discord.TextChannel | discord.ForumChannel) -> None:
        self.undos: list[Undo] = []
        self._channel = channel
        self._thread: Any = None

    def reason(self, error: Exception) -> str:
        return NEEDS_2FA if getattr(error, "code", 0) == TWO_FACTOR_REQUIRED else f"{error}."

    async def post(self) -> None:
        embed = rendering.message(CARD)["embed"]
        if isinstance(self._channel, discord.ForumChannel):
            tags = self._channel.available_tags[: int(self._channel.flags.require_tag)]
            self._thread, self._card = await self._channel.create_thread(
                name=CARD.title, embed=embed, applied_tags=tags
            )
            self.undos.append(self._thread.delete)
        else:
            self._card = await self._channel.send(embed=embed, silent=True)
            self.undos.append(self._card.delete)

    async def show_chart(self, png: bytes) -> None:
        message = rendering.message(CARD, png)
        await self._card.edit(
            embed=message["embed"],
            attachments=message["files"],
            allowed_mentions=rendering.NO_MENTIONS,
        )

    async def react(self) -> None:
        await self._card.add_reaction(EMOJI.character)

    async def reply_in_thread(self) -> None:
        if not self._thread:
            self._thread = await self._card.create_thread(name=CARD.title)
            self.undos.append(self._thread.delete)
        await self._thread.send("Tagged: test", silent=True)
