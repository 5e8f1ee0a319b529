"""`doctor` on Slack. No socket is opened, as it would take a running bot's events."""

from collections.abc import AsyncIterator, Iterable
from functools import partial
from typing import Any

from slack_sdk.errors import SlackApiError

from bot.platforms.live_check import CARD, EMOJI, Undo, run_live_check
from bot.platforms.platform import Finding, expect
from bot.platforms.slack import Slack, blocks
from bot.platforms.slack.manifest import SCOPES, slash_names
from bot.platforms.slack.web import API_ERRORS, Web, new_session, reason
from db.errors import UserError


async def check(settings: Slack, watched: Iterable[str]) -> AsyncIterator[Finding]:
    async with new_session() as session:
        web = Web(session)
        for step in (_names(settings), _app_token(web), _workspace(web, settings, watched)):
            try:
                async for finding in step:
                    yield finding
            except UserError as error:
                yield Finding("FAIL", str(error))
            except API_ERRORS as error:
                advice = "Check the network."
                yield Finding("FAIL", f"Slack cannot be reached ({reason(error)}). {advice}")
                return


async def _names(settings: Slack) -> AsyncIterator[Finding]:
    yield Finding("ok", f"Slack's commands are {', '.join(slash_names(settings))}.")


async def _app_token(web: Web) -> AsyncIterator[Finding]:
    await web.check_token("SLACK_APP_TOKEN")
    yield Finding("ok", "Slack accepts SLACK_APP_TOKEN.")


async def _workspace(web: Web, settings: Slack, watched: Iterable[str]) -> AsyncIterator[Finding]:
    identity = await web.check_token("SLACK_BOT_TOKEN")
    team = identity["team_id"]
    yield expect(
        team in settings.workspaces or identity.get("enterprise_id") in settings.workspaces,
        f"Slack accepts SLACK_BOT_TOKEN, in {identity['team']}.",
        f"SLACK_BOT_TOKEN is for {team}. Add that to slack.workspaces in config.yaml.",
    )
    granted = identity.headers.get("x-oauth-scopes", "").replace(" ", "").split(",")
    missing = [f"{scope} (to {use})" for scope, use in SCOPES.items() if scope not in granted]
    yield expect(
        not missing,
        "The Slack app has every scope that it needs.",
        f"The Slack app lacks {', '.join(missing)}. Give it the manifest that "
        "`coursebot init` prints, then install it again.",
    )
    for channel in watched:
        try:
            info = (await web.api.conversations_info(channel=channel))["channel"]
        except SlackApiError:
            info = {}
        name = f"#{info['name']}" if info else f"channel {channel}"
        yield expect(
            info.get("is_member"),
            f"The bot can tag in {name}.",
            f"The bot is not in {name}. Check the id, and add the bot there with /invite.",
        )


async def check_live(channel: str) -> AsyncIterator[Finding]:
    async with new_session() as session:
        async for finding in run_live_check(_SlackChannel(Web(session), channel)):
            yield finding


class _SlackChannel:
    api_errors: tuple[type[Exception], ...] = API_ERRORS

    def __init__(self, web: Web, channel: str) -> None:
        self.undos: list[Undo] = []
        self._api, self._channel = web.posting, channel

    def reason(self, error: Exception) -> str:
        return f"{reason(error)}."

    async def post(self) -> None:
        self._card = await self._say(**blocks.message(CARD))

    async def show_chart(self, png: bytes) -> None:
        sent = await self._api.files_upload_v2(
            channel=self._channel,
            thread_ts=self._card,
            file=png,
            filename="chart.png",
            alt_txt="A test chart",
        )
        self.undos += [partial(self._api.files_delete, file=file["id"]) for file in sent["files"]]

    async def react(self) -> None:
        await self._api.reactions_add(channel=self._channel, timestamp=self._card, name=EMOJI.name)

    async def reply_in_thread(self) -> None:
        await self._say(thread_ts=self._card, **blocks.text_message("Tagged: test"))

    async def _say(self, **message: Any) -> str:
        ts = (await self._api.chat_postMessage(channel=self._channel, **message))["ts"]
        self.undos.append(partial(self._api.chat_delete, channel=self._channel, ts=ts))
        return ts
