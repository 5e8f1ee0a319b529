"""Slack.

The adapter has met only a simulator. It relies on these facts, from Slack's docs:

- A `response_url` takes five posts in 30 minutes. It threads only a public message, so a private
  answer in a thread uses `chat.postEphemeral`.
- Escaped text in a `verbatim` section stays text. No source shows that a `response_url` takes
  `rich_text`, so replies use none.
- `is_limited` marks history that a free workspace hides.
- `users.info` lists a Grid user's workspaces, and may not find an author (the API spec of 2021).

From Slack's maintainers:

- A file cannot be shared in a message for one person (slackapi/node-slack-sdk#1790).
- On Grid, a click has its user's home workspace, and a shared channel's event may have another's
  (slackapi/bolt-js#1875, slackapi/java-slack-sdk#629).

From users' reports only: a slash command's `response_url` cannot replace its own answer, and a
download may redirect to another of Slack's hosts. It is not confirmed that `app_uninstalled`
arrives over Socket Mode; `coursebot erase` covers that.
"""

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
