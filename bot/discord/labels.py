"""Showing a tag on Discord. A receipt is `style:what`, and names only what the bot itself added."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import discord

from bot.discord.events import FAULTS
from bot.discord.permissions import NEEDED, lacking
from bot.discord.rendering import escape
from bot.layout import truncate
from db.errors import UserError
from handlers.tagging.messages import Label, Message

_TAGS_A_POST = 5
_TAGS_A_FORUM = 20
_TAG_CHARACTERS = 20
_THREAD_EXISTS = 160004


class DiscordLabels:
    def __init__(self, client: Callable[[], discord.Client]) -> None:
        self._client = client  # There is a new client after each outage.

    async def add(self, label: Label) -> str:
        message, tag = label.message, label.tag or ""
        with _explained(message):
            if label.style == "forum" and (receipt := await self._tag(message, tag)) is not None:
                return receipt
            if label.style != "reply" and label.emoji:
                self._require(message, "reaction")
                await self._partial(message).add_reaction(label.emoji.character)
                return f"reaction:{label.emoji.character}"
            return await self._reply(message, tag)
        return ""

    async def remove(self, message: Message, receipt: str) -> None:
        style, _, added = receipt.partition(":")
        client = self._client()
        with _explained(message):
            if style == "reaction" and client.user:
                await self._partial(message).remove_reaction(added, client.user)
            elif style == "reply":
                thread = client.get_partial_messageable(int(message.id))
                await thread.get_partial_message(int(added)).delete()
            elif style == "forum":
                await (await self._post(message)).remove_tags(discord.Object(int(added)))

    async def _tag(self, message: Message, name: str) -> str | None:
        """None where a forum tag cannot be given, so that another style stands in."""
        forum = self._home(message)
        granted = forum.permissions_for(forum.guild.me)
        tag = next((t for t in forum.available_tags if _folded(t.name) == _folded(name)), None)
        if lacking(granted, NEEDED["forum"]):
            return None
        post = await self._post(message)
        if tag in post.applied_tags:
            return ""
        if len(post.applied_tags) >= _TAGS_A_POST:
            return None
        if tag is None and granted.manage_channels:
            tag = await self._new_tag(forum.id, name)
        if tag is None:
            return None
        await post.add_tags(tag)
        return f"forum:{tag.id}"

    async def _new_tag(self, forum_id: int, name: str) -> discord.ForumTag | None:
        # Tags are saved as a whole list, so a stale copy of the forum would drop someone's new one.
        forum: Any = await self._client().fetch_channel(forum_id)
        made = [tag for tag in forum.available_tags if _folded(tag.name) == _folded(name)]
        if made or len(forum.available_tags) >= _TAGS_A_FORUM or len(name) > _TAG_CHARACTERS:
            return next(iter(made), None)
        return await forum.create_tag(name=name)

    async def _post(self, message: Message) -> Any:
        """Afresh, as its tags are saved as a whole list and a stale one would drop someone's."""
        return await self._client().fetch_channel(int(message.id))

    async def _reply(self, message: Message, tag: str) -> str:
        self._require(message, "reply")
        if not message.in_forum:
            try:
                await self._partial(message).create_thread(name=truncate(tag, 100))
            except discord.HTTPException as error:
                if error.code != _THREAD_EXISTS:
                    raise
        thread = self._client().get_partial_messageable(int(message.id))
        sent = await thread.send(truncate(f"Tagged: {tag}", 2000, escape), silent=True)
        return f"reply:{sent.id}"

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


@contextmanager
def _explained(message: Message) -> Iterator[None]:
    try:
        with suppress(discord.NotFound):  # Whatever was to be labelled has been deleted.
            yield
    except FAULTS as error:
        raise UserError(f"Discord refused a tag in channel {message.channel}: {error}") from None


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.casefold())
