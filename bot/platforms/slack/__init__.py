"""Slack."""

from collections.abc import AsyncIterator, Mapping
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from bot.platforms.platform import Finding, Platform, Shards, Watched, matching

if TYPE_CHECKING:
    from bot.platforms.interface import Adapter
    from bot.runtime.service import Service

WORKSPACE_ID, USER_ID = r"[TE][A-Z0-9]+", r"[UW][A-Z0-9]+"
_WORKSPACE_FIX = "a workspace id looks like T012AB3CD and is in the workspace's web address"

WorkspaceId = Annotated[str, matching(WORKSPACE_ID, _WORKSPACE_FIX)]
CommandName = Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,31}$")]


class Slack(Platform):
    name = "Slack"
    tokens = ("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN")
    communities_key = "workspaces"
    has_custom_emoji = True
    unnamed_channels = r"[CG][A-Z0-9]+"

    workspaces: list[WorkspaceId] = Field(default_factory=list)
    prefix: Annotated[str, Field(pattern=r"^[a-z0-9_-]{0,16}$")] = ""
    rename: dict[str, CommandName] = Field(default_factory=dict)

    def name_of(self, command: str) -> str:
        return self.rename.get(command, self.prefix + command)

    def adapter(self, service: Service, shards: Shards | None) -> Adapter:
        from bot.platforms.slack.adapter import SlackAdapter

        return SlackAdapter(service)

    def check(self, in_chat: Mapping[str, Watched], in_config: Watched) -> AsyncIterator[Finding]:
        from bot.platforms.slack import doctor

        return doctor.check(self, sorted(set(in_config).union(*in_chat.values())))

    def check_live(self, channel: str) -> AsyncIterator[Finding]:
        from bot.platforms.slack import doctor

        return doctor.check_live(channel)
