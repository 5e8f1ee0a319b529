"""Showing tags and hints on Discord."""

import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.platforms.discord import rendering
from bot.platforms.discord.events import API_ERRORS
from bot.platforms.discord.permissions import NEEDED, NEEDS_2FA, TWO_FACTOR_REQUIRED, lacking
from bot.platforms.discord.rendering import escape
from bot.platforms.discord.threads import UNTITLED, Renames, Thread
from bot.platforms.interface import TAGGED, UNKNOWN_REPLY, SaveReceipt
from bot.platforms.layout import truncate
from db.errors import UserError
from handlers.core.reply import Reply
from handlers.tagging.messages import Hint, Label, Message

log = logging.getLogger(__name__)

_MOST_TAGS_ON_POST = 5
_MOST_TAGS_IN_FORUM = 20
_TAG_CHARACTERS = 20


class DiscordLabels:
    def __init__(self, client: Callable[[], discord.Client]) -> None:
        self._client = client  # There is a new client after each outage.
        self._renames = Renames()

    async def add(self, label: Label, save_receipt: SaveReceipt) -> str:
        await self._client().wait_until_ready()
        return await self._change(label.message, partial(self._add, label, save_receipt)) or ""

    async def remove(self, label: Label, receipt: str) -> None:
        await self._change(label.message, partial(self._remove, label, receipt))

    async def show_hint(self, hint: Hint, reply: Reply | None, is_retry: bool) -> str:
        return await self._change(hint.message, partial(self._hint, hint, reply, is_retry)) or ""

    async def send_direct(self, user: str, reply: Reply, png: bytes | None) -> None:
        try:
            with suppress(discord.Forbidden, discord.NotFound):  # They take no direct messages.
                direct = await self._client().create_dm(discord.Object(int(user)))
                await direct.send(**rendering.message(reply, png))
        except API_ERRORS as error:
            raise UserError(f"Discord refused a direct message: {error}.") from None

    async def _change[T](self, message: Message, change: Callable[[], Awaitable[T]]) -> T | None:
        try:
            return await Thread(self._client(), message).even_if_archived(change)
        except discord.NotFound:  # Whatever was to be labelled has been deleted.
            return None
        except API_ERRORS as error:
            where = f"channel {message.channel}"
            raise UserError(f"Discord refused a tag in {where}: {error}") from None

    async def _add(self, label: Label, save_receipt: SaveReceipt) -> str:
        message, tag = label.message, label.tag or ""
        given = await self._tag(message, tag, save_receipt) if label.style == "forum" else None
        if given is not None:
            return given
        if label.style != "reply" and label.emoji:
            self._require(message, "reaction")
            await save_receipt(receipt := f"reaction:{label.emoji.character}")
            await self._partial(message).add_reaction(label.emoji.character)
            return receipt
        self._require(message, "reply")
        await save_receipt(UNKNOWN_REPLY)
        text = truncate(TAGGED + tag, 2000, escape)
        return f"reply:{await Thread(self._client(), message).post(tag, content=text)}"

    async def _remove(self, label: Label, receipt: str) -> None:
        style, _, added = receipt.partition(":")
        client, message = self._client(), label.message
        if style == "reaction" and client.user:
            await self._partial(message).remove_reaction(added, client.user)
        elif style == "reply":
            thread = Thread(client, message)
            if added := added or await thread.own(lambda own: own.content.startswith(TAGGED)):
                await thread.delete(added)
            if (label.tag and label.style == "reply") or not await thread.delete_if_empty():
                self._renames.request(thread, label.tag or UNTITLED)
        elif style == "forum":
            post = await self._post(message)
            if any(tag.id == int(added) for tag in post.applied_tags):
                await post.remove_tags(discord.Object(int(added)))

    async def _hint(self, hint: Hint, reply: Reply | None, is_retry: bool) -> str:
        thread = Thread(self._client(), hint.message)
        if not reply:
            if hint.receipt:
                await thread.delete(hint.receipt)
                await thread.delete_if_empty()
            return ""
        shown = {part: rendering.message(reply)[part] for part in ("embed", "view")}
        receipt = hint.receipt or (await thread.own(lambda own: own.embeds) if is_retry else "")
        if receipt:
            await thread.message(receipt).edit(**shown, allowed_mentions=rendering.NO_MENTIONS)
            return receipt
        self._require(hint.message, "reply")
        return await thread.post(UNTITLED, **shown)

    async def _tag(self, message: Message, name: str, save_receipt: SaveReceipt) -> str | None:
        """None where a forum tag cannot be given, so that another style stands in."""
        forum = self._home(message)
        granted = forum.permissions_for(forum.guild.me)
        tag = next((t for t in forum.available_tags if _folded(t.name) == _folded(name)), None)
        if lacking(granted, NEEDED["forum"]):
            return None
        post = await self._post(message)
        if tag in post.applied_tags:
            return ""
        if len(post.applied_tags) >= _MOST_TAGS_ON_POST:
            return None
        try:
            if tag is None and granted.manage_channels:
                tag = await self._new_tag(forum.id, name)
            if tag is None:
                return None
            await save_receipt(f"forum:{tag.id}")
            await post.add_tags(tag)
        except discord.Forbidden as error:
            if error.code != TWO_FACTOR_REQUIRED:
                raise
            log.warning("Posts in #%s get reactions in place of tags. %s", forum.name, NEEDS_2FA)
            return None
        return f"forum:{tag.id}"

    async def _new_tag(self, forum_id: int, name: str) -> discord.ForumTag | None:
        # Tags are saved as a whole list, so a stale copy of the forum would drop someone's new one.
        forum: Any = await self._client().fetch_channel(forum_id)
        made = [tag for tag in forum.available_tags if _folded(tag.name) == _folded(name)]
        if made or len(forum.available_tags) >= _MOST_TAGS_IN_FORUM or len(name) > _TAG_CHARACTERS:
            return next(iter(made), None)
        return await forum.create_tag(name=name)

    async def _post(self, message: Message) -> Any:
        """Not from the cache: tags are saved as a whole list, so a stale copy would drop some."""
        return await self._client().fetch_channel(int(message.id))

    def _home(self, message: Message) -> Any:
        channel = self._client().get_channel(int(message.channel))
        if channel is None:
            raise UserError(f"Discord channel {message.channel} is gone, or hidden from the bot.")
        return channel

    def _require(self, message: Message, style: str) -> None:
        """Checked first, because Discord blocks a host that makes many forbidden calls."""
        channel = self._home(message)
        if missing := lacking(channel.permissions_for(channel.guild.me), NEEDED[style]):
            raise UserError(f"To show tags in #{channel.name}, the bot needs: {missing}.")

    def _partial(self, message: Message) -> discord.PartialMessage:
        place = message.id if message.in_forum else message.channel
        channel = self._client().get_partial_messageable(
            int(place), guild_id=int(message.community)
        )
        return channel.get_partial_message(int(message.id))


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.casefold())
