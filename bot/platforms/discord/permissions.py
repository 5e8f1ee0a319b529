"""What the bot asks of Discord, and what each style of label needs."""

import base64
from collections.abc import Iterable
from contextlib import suppress

import discord

NEEDED = {
    "reading": ("view_channel", "read_message_history"),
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
    "Without the Message Content intent the bot cannot read questions, so it tags none. In the "
    "Developer Portal, open the app's Bot page, turn it on under Privileged Gateway Intents, and "
    "restart the bot."
)
TWO_FACTOR_REQUIRED = 60003
NEEDS_2FA = (
    "This server requires two-factor authentication to manage threads. The app's owner must turn "
    "that on for their own Discord account."
)


def intents(with_content: bool) -> discord.Intents:
    return discord.Intents(guilds=True, guild_messages=True, message_content=with_content)


def may_read_content(client: discord.Client) -> bool:
    """Whether Message Content is on in the Developer Portal. The REST API needs only that."""
    flags = client.application.flags if client.application else discord.ApplicationFlags()
    return flags.gateway_message_content or flags.gateway_message_content_limited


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
