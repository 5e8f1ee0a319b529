"""The connection to Slack over Socket Mode, and where each of its payloads goes."""

import asyncio
import json
import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp

from bot.platforms.platform import token
from bot.platforms.slack import blocks, forms
from bot.platforms.slack.answering import Exchange, Origin
from bot.platforms.slack.blocks import Json
from bot.platforms.slack.directory import WRITTEN_SUBTYPES, SlackDirectory
from bot.platforms.slack.labels import SlackLabels
from bot.platforms.slack.manifest import slash_names
from bot.platforms.slack.web import API_ERRORS, Web, new_session, reason
from bot.runtime.relay import Relay
from bot.runtime.service import Service
from db.errors import UserError
from handlers.core.reply import Reply
from handlers.core.request import Asker, Call

log = logging.getLogger(__name__)


CHECK_SECONDS, HANDSHAKE_SECONDS = 5.0, 15.0
MOST_MISSED_CHECKS = 4
_ANY = re.compile(".*")
_MENTION = re.compile(r"<[@#!][^>]*>")


class SlackAdapter:
    def __init__(self, service: Service) -> None:
        self._directory = SlackDirectory(lambda: service.settings.slack.workspaces)
        self.relay = Relay(service, self._directory, SlackLabels(lambda: self._web))

    async def serve(self, report: Callable[[str], None]) -> None:
        slash_names(self.relay.service.settings.slack)
        async with new_session() as session:
            self._web = web = Web(session)
            self._directory.connect(web, await web.check_token("SLACK_BOT_TOKEN"))
            address = (await web.check_token("SLACK_APP_TOKEN"))["url"]
            if not self.relay.service.serves(team := self._directory.community):
                log.warning(
                    "Slack workspace %s is not under slack.workspaces in config.yaml.", team
                )
            handler = AsyncSocketModeHandler(
                self._app(), token("SLACK_APP_TOKEN"), ping_interval=CHECK_SECONDS
            )
            handler.client.wss_uri = address
            try:
                # An address works once, but after a failed handshake the SDK tries it for ever.
                await asyncio.wait_for(handler.connect_async(), HANDSHAKE_SECONDS)
                await self._watch(handler, report)
            finally:
                await handler.close_async()

    async def _watch(self, handler: AsyncSocketModeHandler, report: Callable[[str], None]) -> None:
        """The SDK mends a dropped socket, but would retry a revoked token or a spent address for
        ever. So a connection that stays down is given up, and made again from the start."""
        misses = 0
        while misses < MOST_MISSED_CHECKS:
            misses = 0 if await handler.client.is_connected() else misses + 1
            report("reconnecting" if misses else "connected")
            await asyncio.sleep(CHECK_SECONDS)
        raise ConnectionError("the socket stayed closed")

    def _app(self) -> AsyncApp:
        """Each listener acknowledges and returns. The work goes on behind it."""
        errors = logging.getLogger("slack")
        errors.setLevel(logging.ERROR)  # Bolt warns of nothing that an admin could act on.
        app = AsyncApp(client=self._web.api, logger=errors, process_before_response=True)
        app.event(_ANY)(self._on_event)
        app.command(_ANY)(self._on_command)
        app.action(_ANY)(self._on_press)
        app.message_shortcut(_ANY)(self._on_shortcut)
        app.view_submission(_ANY)(self._on_submission)
        return app

    async def _on_command(self, ack: AsyncAck, body: Json) -> None:
        await ack()
        asker = Asker(body["team_id"], body["channel_id"], body["user_id"])
        self._start(body["trigger_id"], asker, Origin.of(body), lambda e: e.command(body))

    async def _on_press(self, ack: AsyncAck, body: Json, action: Json) -> None:
        await ack()
        asker, call = _asker_of(body, body["channel"]["id"]), Call.decode(blocks.pressed(action))
        self._start(body["trigger_id"], asker, Origin.of(body), lambda e: e.press(call))

    async def _on_shortcut(self, ack: AsyncAck, body: Json) -> None:
        await ack()
        asker = _asker_of(body, body["channel"]["id"])
        self._start(body["trigger_id"], asker, Origin.of(body), lambda e: e.shortcut(body))

    async def _on_submission(self, ack: AsyncAck, body: Json, view: Json) -> None:
        await ack()
        carried = json.loads(view["private_metadata"])
        asker, asked = _asker_of(body, carried["channel"]), carried["asked"]

        async def submit(exchange: Exchange) -> None:
            if view["callback_id"] == forms.UPLOAD:
                await exchange.file_sent(asked, forms.uploaded(view))
            else:
                await exchange.press(Call.decode(asked), forms.filled(view))

        self._start(view["id"], asker, Origin(**carried["origin"]), submit)

    async def _on_event(self, body: Json, event: Json) -> None:
        self.relay.once(body["event_id"], partial(self._handle, self._directory.community, event))

    async def _handle(self, team: str, event: Json) -> None:
        channel, subtype = event.get("channel", ""), event.get("subtype")
        raw, previous = event.get("message", event), event.get("previous_message", {})
        if event["type"] == "app_uninstalled":
            await self.relay.service.leave(team)
            log.info("The app was removed from Slack workspace %s, so its data was erased.", team)
            return
        await self._rejoin_if_reinstalled()
        if event["type"] in ("channel_deleted", "group_deleted"):
            self.relay.deleted(team, channel)
        elif subtype == "message_deleted":
            self.relay.deleted(team, channel, event["deleted_ts"])
        elif raw.get("subtype") == "tombstone":  # Deleted, with replies still under it.
            self.relay.deleted(team, channel, raw["ts"])
        elif event["type"] == "message" and raw.get("subtype") in WRITTEN_SUBTYPES:
            edited = subtype == "message_changed"
            if not edited and "bot_id" not in raw and self._directory.mentions_bot(raw):
                await self._answer_mention(channel, raw)
            # A link's preview or a new reply also counts as a change.
            elif not edited or raw.get("text") != previous.get("text"):
                read = partial(self._directory.message, team, channel, raw, edited)
                self.relay.hear(team, channel, read)

    async def _answer_mention(self, channel: str, raw: Json) -> None:
        """Mentions come as ordinary messages, so they need no scope or event of their own."""

        async def post(reply: Reply) -> None:
            thread, shown = raw.get("thread_ts", raw["ts"]), blocks.message(reply, self._web.site)
            try:
                await self._web.posting.chat_postMessage(channel=channel, thread_ts=thread, **shown)
            except API_ERRORS as error:
                raise UserError(
                    f"Slack refused the answer to a mention: {reason(error)}."
                ) from None

        home = raw.get("user_team") or raw.get("team", "")
        community = await self._directory.community_for(raw["user"], home)
        text = blocks.unescape(_MENTION.sub(" ", raw["text"]))
        self.relay.mentioned(Asker(community, channel, raw["user"]), raw["ts"], text, post)

    async def _rejoin_if_reinstalled(self) -> None:
        """Slack has no event for an installation, and a payload may be from before the removal."""
        service, team = self.relay.service, self._directory.community
        if service.has_left(team) and await self._directory.is_installed():
            service.join(team)

    def _start(
        self,
        delivery: str,
        sender: Asker,
        origin: Origin,
        act: Callable[[Exchange], Awaitable[None]],
    ) -> None:
        async def work() -> None:
            await self._rejoin_if_reinstalled()
            community = await self._directory.community_for(sender.user, sender.community)
            asker = replace(sender, community=community)
            await act(Exchange(self.relay, self._web, self._directory, asker, origin))

        self.relay.once(delivery, work)


def _asker_of(body: Json, channel: str) -> Asker:
    """With their home workspace, wherever they clicked."""
    return Asker(body["user"].get("team_id", ""), channel, body["user"]["id"])
