"""Discord's interactions and messages in the handlers' terms."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.discord.rendering import component_call
from bot.discord.tree import called
from db.errors import UserError
from handlers.request import Asker, Request, Role, Upload
from handlers.tagging.messages import Message

FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)


def home_of(channel: Any) -> str:
    """The channel that staff watch: for a thread or forum post, its parent."""
    return str(channel.parent_id if isinstance(channel, discord.Thread) else channel.id)


def asker_of(interaction: discord.Interaction) -> Asker:
    channel = home_of(interaction.channel) if interaction.channel else str(interaction.channel_id)
    role = Role.STAFF if interaction.permissions.manage_messages else Role.STUDENT
    return Asker(str(interaction.guild_id), channel, str(interaction.user.id), role)


def message_of(message: discord.Message, edited: bool = False) -> Message:
    channel, author = message.channel, message.author
    thread = channel if isinstance(channel, discord.Thread) else None
    home = thread.parent if thread else channel
    in_forum = isinstance(home, discord.ForumChannel)
    post = thread if thread and in_forum and thread.id == message.id else None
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
    )


async def request_of(interaction: discord.Interaction) -> Request:
    data: Any = interaction.data
    asker = asker_of(interaction)
    if interaction.type is discord.InteractionType.component:
        call = component_call(data.get("values", [data["custom_id"]])[0])
        if call is None:
            raise UserError("That button has expired. Type the command again.")
        target = call.arguments.get("message", "")
        return Request(asker, call, message=await _fetched(interaction, target))
    # discord.py reads resolved objects only for commands declared as Python functions.
    resolved, state, channel = data.get("resolved", {}), interaction._state, interaction.channel
    uploads = [
        _upload(discord.Attachment(data=attachment, state=state))
        for attachment in resolved.get("attachments", {}).values()
    ]
    targets = [
        message_of(discord.Message(state=state, channel=channel, data=target))  # type: ignore[arg-type]
        for target in resolved.get("messages", {}).values()
    ]
    return Request(asker, called(data)[0], next(iter(uploads), None), next(iter(targets), None))


async def _fetched(interaction: discord.Interaction, message_id: str) -> Message | None:
    if message_id.isdecimal() and isinstance(interaction.channel, discord.abc.Messageable):
        with suppress(*FAULTS):
            return message_of(await interaction.channel.fetch_message(int(message_id)))
    return None


def _upload(attachment: discord.Attachment) -> Upload:
    loop = asyncio.get_running_loop()

    def save(path: Path) -> None:
        try:
            path.write_bytes(asyncio.run_coroutine_threadsafe(attachment.read(), loop).result())
        except (discord.HTTPException, aiohttp.ClientError, TimeoutError):
            raise UserError(f"Discord would not hand over {path.name}. Send it again.") from None

    return Upload(attachment.filename, attachment.size, save)
