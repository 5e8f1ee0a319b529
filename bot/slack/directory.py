"""Who is staff, and what a message says. Slack's payloads carry no roles, so they are asked for."""

from contextlib import suppress
from typing import Any

from cachetools import TTLCache
from slack_sdk.web.async_client import AsyncWebClient

from bot.slack.markup import unescape
from bot.slack.web import FAULTS, Web, reason
from db.errors import UserError
from handlers.request import ChannelView, unseen_channel
from handlers.tagging.messages import Message

Json = dict[str, Any]


class Directory:
    def __init__(self, web: Web, team: str) -> None:
        self._web = web
        self.team = team
        self._admins: TTLCache[str, bool] = TTLCache(20_000, ttl=300)
        self._creators: TTLCache[str, str] = TTLCache(2_000, ttl=300)  # Where the bot is a member.

    async def is_staff(self, channel: str, user: str, patient: bool = True) -> bool | None:
        """None if Slack would not say."""
        api = self._web.api if patient else self._web.impatient
        try:
            return user == await self._creator(api, channel) or await self._is_admin(api, user)
        except FAULTS:
            return None

    async def is_outside(self, channel: str) -> bool:
        """Whether the bot is known not to be in a channel, and so hears nothing from it."""
        with suppress(*FAULTS):
            await self._creator(self._web.impatient, channel)
            return channel not in self._creators
        return False

    async def message(self, team: str, channel: str, raw: Json, edited: bool = False) -> Message:
        author, by_bot = raw.get("user", ""), "bot_id" in raw
        is_reply = raw.get("thread_ts", raw["ts"]) != raw["ts"]
        matters = author and not by_bot and not is_reply
        return Message(
            community=team,
            channel=channel,
            id=raw["ts"],
            author=author,
            text=unescape(raw.get("text", "")),
            sent=float(raw["ts"]),
            by_staff=await self.is_staff(channel, author, patient=False) if matters else None,
            by_bot=by_bot,
            is_reply=is_reply,
            edited=edited,
        )

    async def fetch(self, team: str, channel: str, ts: str) -> Message | None:
        """None if it is gone or out of the bot's sight."""
        try:
            history = await self._web.api.conversations_history(
                channel=channel, latest=ts, inclusive=True, limit=1
            )
        except FAULTS as error:
            if reason(error) in ("channel_not_found", "not_in_channel"):
                return None
            raise UserError(f"Slack would not hand over a message ({reason(error)}).") from None
        for raw in history["messages"]:
            if raw["ts"] == ts and raw.get("subtype") != "tombstone":
                return await self.message(team, channel, raw)
        return None

    async def look_up(self, channel: str, user: str) -> ChannelView:
        """A channel other than the one typed in. Its creator counts only while still a member."""
        with suppress(*FAULTS):
            info = (await self._web.api.conversations_info(channel=channel))["channel"]
            is_staff = await self._is_admin(self._web.api, user) or (
                user == info.get("creator") and await self._is_member(channel, user)
            )
            if is_staff or not info.get("is_private"):
                return ChannelView(f"#{info['name']}", is_staff)
        return unseen_channel(channel)

    async def _is_member(self, channel: str, user: str) -> bool:
        async for page in await self._web.api.conversations_members(channel=channel, limit=1000):
            if user in page["members"]:
                return True
        return False

    async def _creator(self, api: AsyncWebClient, channel: str) -> str:
        if (creator := self._creators.get(channel)) is not None:
            return creator
        try:
            info = (await api.conversations_info(channel=channel))["channel"]
        except FAULTS as error:
            # A direct message, or a private channel that the bot is not in.
            if reason(error) in ("channel_not_found", "missing_scope"):
                return ""
            raise
        if info.get("is_member"):
            self._creators[channel] = info.get("creator", "")
        return info.get("creator", "")

    async def _is_admin(self, api: AsyncWebClient, user: str) -> bool:
        if (admin := self._admins.get(user)) is None:
            info = (await api.users_info(user=user))["user"]
            # In a channel shared between organisations, a guest may be an admin of their own.
            has_rank = bool(info.get("is_admin") or info.get("is_owner"))
            admin = self._admins[user] = has_rank and info.get("team_id") == self.team
        return admin
