"""Checking the Slack set-up. No socket is opened, as it would take a running bot's events."""

from collections.abc import AsyncIterator, Iterable

from slack_sdk.errors import SlackApiError

from bot.platforms.interface import Finding, expect
from bot.platforms.slack.manifest import SCOPES, slash_names
from bot.platforms.slack.web import FAULTS, Web, new_session, reason
from db.errors import UserError
from db.settings import Slack


async def check(settings: Slack, watched: Iterable[str]) -> AsyncIterator[Finding]:
    async with new_session() as session:
        web = Web(session)
        for step in (_names(settings), _app_token(web), _workspace(web, settings, watched)):
            try:
                async for finding in step:
                    yield finding
            except UserError as error:
                yield Finding("FAIL", str(error))
            except FAULTS as error:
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
