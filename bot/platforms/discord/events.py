"""Discord's interactions and messages in the handlers' terms."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.platforms.discord.forms import filled
from bot.platforms.discord.rendering import component_call
from db.errors import UserError
from handlers.core.request import Asker, Call, ChannelView, Request, Role, Upload, unseen_channel
from handlers.tagging.messages import Message

API_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def home_of(channel: Any) -> str:
    """The channel that staff watch: for a thread or forum post, its parent."""
    return str(channel.parent_id if isinstance(channel, discord.Thread) else channel.id)


def asker_of(interaction: discord.Interaction) -> Asker:
    channel = home_of(interaction.channel) if interaction.channel else str(interaction.channel_id)
    role = Role.STAFF if interaction.permissions.manage_messages else Role.STUDENT
    return Asker(str(interaction.guild_id), channel, str(interaction.user.id), role)


def is_written(message: discord.Message) -> bool:
    """Not a system notice, nor the pointer that opens a thread made from a message."""
    return (
        not message.is_system() and message.type is not discord.MessageType.thread_starter_message
    )


def mentions_bot(message: discord.Message) -> bool:
    """In its text: a mere reply lists the bot too. Discord offers its role by the same name."""
    if not (guild := message.guild):
        return False
    by_role = guild.self_role is not None and guild.self_role.mention in message.content
    return by_role or re.search(rf"<@!?{guild.me.id}>", message.content) is not None


def message_of(message: discord.Message, edited: bool = False) -> Message:
    channel, author = message.channel, message.author
    thread = channel if isinstance(channel, discord.Thread) else None
    home = thread.parent if thread else channel
    in_forum = isinstance(home, discord.ForumChannel)
    post = thread if thread and in_forum and thread.id == message.id else None
    replied_to = message.reference if message.type is discord.MessageType.reply else None
    by_staff = None
    if isinstance(author, discord.Member) and isinstance(home, discord.abc.GuildChannel):
        by_staff = home.permissions_for(author).manage_messages
    return Message(
        community=str(message.guild and message.guild.id),
        channel=home_of(channel),
        id=str(message.id),
        author=str(author.id),
        text=f"{post.name}\n{message.content}" if post else message.content,
        sent=message.created_at.timestamp(),
        by_staff=by_staff,
        by_bot=author.bot or message.webhook_id is not None,
        is_reply=not post and (thread is not None or message.type is discord.MessageType.reply),
        edited=edited,
        in_forum=in_forum,
        mentions_bot=mentions_bot(message),
        parent=str(thread.id if thread else replied_to.message_id if replied_to else ""),
        has_file=bool(message.attachments),
    )


def request_of(
    interaction: discord.Interaction,
    call: Call,
    upload: Upload | None = None,
    message: Message | None = None,
) -> Request:
    return Request(asker_of(interaction), call, upload, message, partial(_look_up, interaction))


async def pressed(interaction: discord.Interaction) -> Request:
    """For a button or a menu under a reply, or a submitted form."""
    data: Any = interaction.data
    call = component_call(data.get("values", [data["custom_id"]])[0])
    if call is None:
        raise UserError("That button or form has expired. Type the command again.")
    target = await _fetched(interaction, call.arguments.get("message", ""))
    return replace(request_of(interaction, call, message=target), filled=filled(data))


def view_of(channel: discord.abc.GuildChannel, member: discord.Member) -> ChannelView:
    granted = channel.permissions_for(member)
    if granted.view_channel:
        return ChannelView(f"#{channel.name}", granted.manage_messages)
    return unseen_channel(str(channel.id))


def _look_up(interaction: discord.Interaction, channel_id: str) -> ChannelView:
    """The interaction carries the asker's roles as they are now."""
    guild, member = interaction.guild, interaction.user
    channel = guild.get_channel(int(channel_id)) if guild and channel_id.isdecimal() else None
    if channel and isinstance(member, discord.Member):
        return view_of(channel, member)
    return unseen_channel(channel_id)


async def _fetched(interaction: discord.Interaction, message_id: str) -> Message | None:
    if message_id.isdecimal() and isinstance(interaction.channel, discord.abc.Messageable):
        with suppress(*API_ERRORS):
            return message_of(await interaction.channel.fetch_message(int(message_id)))
    return None


def upload_of(attachment: discord.Attachment) -> Upload:
    loop = asyncio.get_running_loop()

    def save(path: Path) -> None:
        try:
            path.write_bytes(asyncio.run_coroutine_threadsafe(attachment.read(), loop).result())
        except discord.HTTPException, aiohttp.ClientError, TimeoutError:
            raise UserError(f"Discord would not hand over {path.name}. Send it again.") from None

    return Upload(attachment.filename, attachment.size, save)
