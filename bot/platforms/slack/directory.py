"""Who is staff, and what a message says. Slack's payloads carry no roles, so they are asked for."""

import re
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from cachetools import TTLCache
from slack_sdk.web.async_client import AsyncWebClient

from bot.platforms.interface import OutOfSight, TooOld
from bot.platforms.slack.blocks import Json, unescape
from bot.platforms.slack.web import API_ERRORS, Web, reason
from db.errors import UserError
from db.state.messages import MessageKey
from handlers.core.request import ChannelView, unseen_channel
from handlers.tagging.messages import Message

_NAMELESS = "a member"
_PAGE = 200
_DAY = 24 * 3600
FREE_HISTORY_SECONDS = 89 * _DAY  # A free workspace shows 90 days, however Slack counts them.
_OUT_OF_SIGHT = ("channel_not_found", "not_in_channel")
WRITTEN_SUBTYPES = {None, "file_share", "me_message", "thread_broadcast"}


class _User(NamedTuple):
    name: str
    is_admin: bool
    organization: str
    workspaces: Collection[str]


class SlackDirectory:
    def __init__(self, listed: Callable[[], Collection[str]]) -> None:
        self._listed = listed
        self._team = self._organization = self._bot_user = ""
        self._users: TTLCache[str, _User] = TTLCache(20_000, ttl=300)
        self._creators: TTLCache[str, str] = TTLCache(2_000, ttl=300)  # Where the bot is a member.

    def connect(self, web: Web, identity: Any) -> None:
        """With Slack's answer to auth.test."""
        self._web, self._team = web, identity["team_id"]
        self._organization = identity.get("enterprise_id") or ""
        self._bot_user = identity["user_id"]

    @property
    def community(self) -> str:
        """Where the app is installed. A payload's own team is its sender's, or its channel's.

        On Enterprise Grid the config may name the organization, as its web address does.
        """
        listed = self._listed()
        is_by_organization = self._team not in listed and self._organization in listed
        return self._organization if is_by_organization else self._team

    async def community_for(self, user: str, home: str) -> str:
        """A guest from elsewhere can press a shared card's buttons, and is not of the community."""
        with suppress(*API_ERRORS):
            if home == self._team or self._belongs(await self._user(self._web.api, user)):
                return self.community
        return ""

    async def is_installed(self) -> bool:
        with suppress(*API_ERRORS):
            await self._web.no_retry.auth_test()
            return True
        return False

    async def ready(self) -> None:
        pass

    def is_in(self, community: str) -> bool:
        return community == self.community

    def community_of(self, channel: str) -> str | None:
        return self.community

    async def name_of(self, user: str) -> str:
        with suppress(*API_ERRORS):
            return (await self._user(self._web.no_retry, user)).name or _NAMELESS
        return _NAMELESS

    async def is_staff(self, channel: str, user: str, retries: bool = True) -> bool | None:
        """None if Slack would not say."""
        api = self._web.api if retries else self._web.no_retry
        try:
            return user == await self._creator(api, channel) or await self._is_admin(api, user)
        except API_ERRORS:
            return None

    async def is_outside(self, channel: str) -> bool:
        """Whether the bot is known not to be in a channel, and so hears nothing from it."""
        with suppress(*API_ERRORS):
            await self._creator(self._web.no_retry, channel)
            return channel not in self._creators
        return False

    def mentions_bot(self, raw: Json) -> bool:
        return re.search(rf"<@{self._bot_user}[|>]", raw.get("text", "")) is not None

    async def message(self, team: str, channel: str, raw: Json, edited: bool = False) -> Message:
        author, by_bot = raw.get("user", ""), "bot_id" in raw
        is_reply = raw.get("thread_ts", raw["ts"]) != raw["ts"]
        matters = author and not by_bot
        return Message(
            community=team,
            channel=channel,
            id=raw["ts"],
            author=author,
            text=unescape(raw.get("text", "")),
            sent=float(raw["ts"]),
            by_staff=await self.is_staff(channel, author, retries=False) if matters else None,
            by_bot=by_bot,
            is_reply=is_reply,
            edited=edited,
            mentions_bot=self.mentions_bot(raw),
            parent=raw["thread_ts"] if is_reply else "",
            has_file=bool(raw.get("files")),
        )

    async def fetch(self, key: MessageKey) -> Message | None:
        team, channel, ts = key
        try:
            history = await self._web.api.conversations_history(
                channel=channel, latest=ts, inclusive=True, limit=1
            )
        except API_ERRORS as error:
            if reason(error) in _OUT_OF_SIGHT:
                raise OutOfSight(channel) from None
            raise UserError(f"Slack would not hand over a message ({reason(error)}).") from None
        for raw in history["messages"]:
            if raw["ts"] == ts and raw.get("subtype") != "tombstone":
                return await self.message(team, channel, raw)
        if history.get("is_limited") and float(ts) < time.time() - FREE_HISTORY_SECONDS:
            raise TooOld
        return None

    async def history(self, community: str, channel: str, since: float, most: int) -> list[Message]:
        api, found = self._web.api, []
        with _listing():
            # Without `latest`, Slack may start from the oldest. A day allows for a slow clock.
            oldest, latest = f"{since:.6f}", f"{time.time() + _DAY:.6f}"
            pages = await api.conversations_history(
                channel=channel, oldest=oldest, latest=latest, limit=_PAGE
            )
            async for page in pages:  # The newest first.
                found += page["messages"]
                if len(found) >= most:
                    break
            del found[most:]
            for thread in [raw for raw in found if raw.get("reply_count")]:
                found += await self._thread(channel, thread["ts"])
            return await self._messages_of(community, channel, found)
        return []

    async def replies(self, key: MessageKey) -> list[Message]:
        with _listing():
            return await self._messages_of(*key[:2], await self._thread(key.channel, key.message))
        return []

    async def _thread(self, channel: str, ts: str) -> list[Json]:
        with _listing():
            thread = await self._web.api.conversations_replies(channel=channel, ts=ts)
            return thread["messages"][1:]
        return []

    async def _messages_of(self, community: str, channel: str, found: list[Json]) -> list[Message]:
        said = [raw for raw in found if raw.get("subtype") in WRITTEN_SUBTYPES]
        for user in {raw["user"] for raw in said if "user" in raw and "bot_id" not in raw}:
            await self._user(self._web.api, user)  # Here there is time to wait out a rate limit.
        return [await self.message(community, channel, raw) for raw in said]

    async def view(self, channel: str, user: str) -> ChannelView:
        """A channel other than the one typed in. Its creator counts only while still a member."""
        try:
            info = (await self._web.api.conversations_info(channel=channel))["channel"]
            is_staff = await self._is_admin(self._web.api, user) or (
                user == info.get("creator") and await self._is_member(channel, user)
            )
        except API_ERRORS as error:
            if reason(error) in _OUT_OF_SIGHT:
                return unseen_channel(channel)
            raise UserError(f"Slack would not describe a channel ({reason(error)}).") from None
        is_seen = is_staff or not info.get("is_private")
        return ChannelView(f"#{info['name']}", is_staff) if is_seen else unseen_channel(channel)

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
        except API_ERRORS as error:
            # A direct message, or a private channel that the bot is not in.
            if reason(error) in ("channel_not_found", "missing_scope"):
                return ""
            raise
        if info.get("is_member"):
            self._creators[channel] = info.get("creator", "")
        return info.get("creator", "")

    async def _is_admin(self, api: AsyncWebClient, user: str) -> bool:
        return (await self._user(api, user)).is_admin

    def _belongs(self, user: _User) -> bool:
        is_colleague = bool(user.organization) and user.organization == self._organization
        is_open_to_all = self._organization in self._listed()
        return is_colleague and (is_open_to_all or self._team in user.workspaces)

    async def _user(self, api: AsyncWebClient, user: str) -> _User:
        if (known := self._users.get(user)) is None:
            info = await _user_info(api, user)
            profile, in_grid = info.get("profile", {}), info.get("enterprise_user", {})
            organization = in_grid.get("enterprise_id", "")
            # Being an admin of another workspace or organization does not count.
            ranks = []
            if info.get("team_id") == self._team:
                ranks.append(info)
            if organization == self._organization:
                ranks.append(in_grid)
            known = self._users[user] = _User(
                profile.get("display_name") or profile.get("real_name", ""),
                any(rank.get("is_admin") or rank.get("is_owner") for rank in ranks),
                organization,
                in_grid.get("teams", ()),
            )
        return known


async def _user_info(api: AsyncWebClient, user: str) -> Json:
    """Empty for someone whom Slack will not describe, such as a shared channel's guest."""
    try:
        return (await api.users_info(user=user))["user"]
    except API_ERRORS as error:
        if reason(error) in ("user_not_found", "user_not_visible"):
            return {}
        raise


@contextmanager
def _listing() -> Iterator[None]:
    """What is hidden or gone has no messages to list."""
    try:
        yield
    except API_ERRORS as error:
        if reason(error) not in (*_OUT_OF_SIGHT, "thread_not_found"):
            raise UserError(f"Slack would not list messages ({reason(error)}).") from None
