"""`doctor --live` on Discord, through its REST API alone."""

from collections.abc import AsyncIterator, Collection
from typing import Any

import discord

from bot.platforms.discord import rendering
from bot.platforms.discord.events import FAULTS
from bot.platforms.discord.permissions import NEEDS_2FA, TWO_FACTOR_REQUIRED
from bot.platforms.interface import Finding
from bot.platforms.live_check import CARD, EMOJI, Undo, rehearse
from bot.runtime.logs import token


async def check(channel: str, servers: Collection[str]) -> AsyncIterator[Finding]:
    intents = discord.Intents(guilds=True)
    async with discord.Client(intents=intents, allowed_mentions=rendering.QUIET) as client:
        try:
            await client.login(token("DISCORD_TOKEN"))
            place = await client.fetch_channel(int(channel))
        except (discord.LoginFailure, *FAULTS) as error:
            yield Finding("FAIL", f"The bot cannot open Discord channel {channel}: {error}")
            return
        if not isinstance(place, discord.TextChannel | discord.ForumChannel):
            yield Finding("FAIL", f"{channel} is neither a text channel nor a forum.")
        elif str(place.guild.id) not in servers:
            yield Finding("FAIL", f"#{place.name} is in no server that config.yaml lists.")
        else:
            async for finding in rehearse(_DiscordChannel(place)):
                yield finding


class _DiscordChannel:
    faults: tuple[type[Exception], ...] = FAULTS

    def __init__(self, channel: discord.TextChannel | discord.ForumChannel) -> None:
        self.made: list[Undo] = []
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
            self.made.append(self._thread.delete)
        else:
            self._card = await self._channel.send(embed=embed, silent=True)
            self.made.append(self._card.delete)

    async def show_chart(self, png: bytes) -> None:
        message = rendering.message(CARD, png)
        await self._card.edit(
            embed=message["embed"], attachments=message["files"], allowed_mentions=rendering.QUIET
        )

    async def react(self) -> None:
        await self._card.add_reaction(EMOJI.character)

    async def reply_in_thread(self) -> None:
        if not self._thread:
            self._thread = await self._card.create_thread(name=CARD.title)
            self.made.append(self._thread.delete)
        await self._thread.send("Tagged: test", silent=True)
