"""What the bot asks of Discord, and what each style of label needs."""

import base64
from collections.abc import Iterable
from contextlib import suppress

import discord

INTENTS = discord.Intents(guilds=True, guild_messages=True, message_content=True)

NEEDED = {
    "reaction": ("view_channel", "read_message_history", "add_reactions"),
    "reply": (
        "view_channel",
        "read_message_history",
        "create_public_threads",
        "send_messages_in_threads",
    ),
    "forum": ("view_channel", "read_message_history", "manage_threads"),
    "cards": ("send_messages", "embed_links", "attach_files"),
}

BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. In the Developer Portal, open the app's Bot page, "
    "choose Reset Token, and set the variable to the new one."
)
NO_INTENT = (
    "Discord refused the Message Content intent. In the Developer Portal, open the app's "
    "Bot page and turn it on under Privileged Gateway Intents."
)


def application_of(token: str) -> str:
    """A token starts with its bot's public id, which is also the application's."""
    with suppress(ValueError):
        return str(int(base64.b64decode(token.partition(".")[0] + "==")))
    return ""


def invite_link(application: object) -> str:
    least = discord.Permissions(**{name: True for names in NEEDED.values() for name in names})
    return discord.utils.oauth_url(str(application), permissions=least)


def lacking(granted: discord.Permissions, names: Iterable[str]) -> str:
    """The permissions that are missing, as Discord's settings spell them."""
    return ", ".join(name.replace("_", " ").title() for name in names if not getattr(granted, name))
