"""Discord."""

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
