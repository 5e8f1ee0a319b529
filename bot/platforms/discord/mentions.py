"""A message that mentions the bot is answered in its thread."""

import re
from contextlib import suppress

import discord

from bot.platforms.discord import rendering
from bot.platforms.discord.events import API_ERRORS, home_of, message_of
from bot.platforms.discord.permissions import NEEDED, lacking
from bot.platforms.discord.threads import UNTITLED, Thread
from bot.runtime.relay import Relay
from db.errors import UserError
from handlers.core.reply import Reply
from handlers.core.request import Asker

_MENTION = re.compile(r"<(?:@[!&]?|#)\d+>")


def answer_mention(relay: Relay, client: discord.Client, message: discord.Message) -> None:
    async def post(reply: Reply) -> None:
        try:
            with suppress(discord.NotFound):  # The question has been deleted.
                await _post(client, message, reply)
        except API_ERRORS as error:
            raise UserError(f"Discord refused the answer to a mention: {error}") from None

    asker = Asker(
        str(message.guild and message.guild.id), home_of(message.channel), str(message.author.id)
    )
    relay.mentioned(asker, str(message.id), _MENTION.sub(" ", message.content), post)


async def _post(client: discord.Client, message: discord.Message, reply: Reply) -> None:
    channel, shown = message.channel, rendering.message(reply)
    if not message.guild:
        return
    if isinstance(channel, discord.Thread):
        needed: tuple[str, ...] = ("send_messages_in_threads",)
    else:  # The chat of a voice channel has no threads.
        needed = NEEDED["reply"] if isinstance(channel, discord.TextChannel) else ("send_messages",)
    # Checked first, because Discord blocks a host that makes many forbidden calls.
    if missing := lacking(channel.permissions_for(message.guild.me), [*needed, "embed_links"]):
        raise UserError(f"To answer a mention in #{channel}, the bot needs: {missing}.")
    if isinstance(channel, discord.TextChannel):
        await Thread(client, message_of(message)).post(reply.title or UNTITLED, **shown)
    else:
        await channel.send(**shown, silent=True)
