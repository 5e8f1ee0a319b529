"""Discord.

The adapter has met only a simulator. It relies on these facts, from Discord's developer docs:

- An interaction must be answered or deferred in 3 seconds, and autocomplete cannot be deferred.
- Tagging a forum post needs Manage Threads, and a thread reply needs Send Messages in Threads.
- An archived thread takes no edit or reaction until it is opened.
- The REST API gives a message's text if Message Content is on in the portal, whatever the intents.
- A server that is deleted without `unavailable` has removed the bot (as libraries quote the docs).

Two more rest only on reports in the tracker of those docs: a bot's `mfa_enabled` is its owner's,
and a thread can be renamed twice in ten minutes.
"""

from collections.abc import AsyncIterator, Mapping
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from bot.platforms.platform import Finding, Platform, Shards, Watched, matching

if TYPE_CHECKING:
    from bot.platforms.interface import Adapter
    from bot.runtime.service import Service

ID = r"[0-9]+"
_SERVER_FIX = "a server id is all digits: right-click the server and choose Copy Server ID"


class Discord(Platform):
    name = "Discord"
    tokens = ("DISCORD_TOKEN",)
    communities_key = "servers"
    unnamed_channels = ID

    servers: list[Annotated[str, matching(ID, _SERVER_FIX)]] = Field(default_factory=list)

    def adapter(self, service: Service, shards: Shards | None) -> Adapter:
        from bot.platforms.discord.adapter import DiscordAdapter

        return DiscordAdapter(service, shards)

    def check(self, in_chat: Mapping[str, Watched], in_config: Watched) -> AsyncIterator[Finding]:
        from bot.platforms.discord import doctor

        return doctor.check(in_chat, in_config)

    def check_live(self, channel: str) -> AsyncIterator[Finding]:
        from bot.platforms.discord import doctor

        return doctor.check_live(channel, self.servers)
