"""The Slack app's manifest, from the declared commands and the config's names for them."""

from typing import Any

from bot.platforms.layout import families, truncate
from bot.platforms.slack import Slack
from db.errors import UserError
from handlers.core.command import Command, commands

SCOPES = {
    "commands": "take commands and shortcuts",
    "channels:history": "read watched channels, and hear mentions",
    "groups:history": "read watched private channels",
    "channels:read": "learn who made a channel",
    "groups:read": "learn who made a private channel",
    "users:read": "learn who is an admin, and who shared a card",
    "reactions:write": "show tags as reactions",
    "chat:write": "show tags and answer mentions in threads",
    "files:read": "take files from staff",
    "files:write": "send charts",
    "im:write": "send a private chart",
}
_EVENTS = [
    "app_uninstalled",
    "channel_deleted",
    "group_deleted",
    "message.channels",
    "message.groups",
]
# Slack publishes no list for developers. These are the built-in commands that people report.
_BUILT_IN = """apps archive away call collapse dm dnd expand feed feedback help invite join leave
    me msg mute open pro remind rename search shortcuts shrug status topic who"""


def slash_names(settings: Slack) -> dict[str, str]:
    """Each command as this workspace types it, with its declared name."""
    declared = families()
    if unknown := sorted(settings.rename.keys() - declared.keys()):
        raise UserError(
            f"config.yaml: slack.rename: there is no command {unknown[0]}. "
            f"The commands are {', '.join(declared)}."
        )
    names: dict[str, str] = {}
    for name in declared:
        typed = settings.name_of(name)
        if f"/{typed}" in names or typed in _BUILT_IN.split():
            raise UserError(f"config.yaml: slack.rename: /{typed} is taken. Choose another name.")
        names[f"/{typed}"] = name
    return names


def manifest(settings: Slack) -> dict[str, Any]:
    slash_commands = [
        _slash_command(typed, families()[name]) for typed, name in slash_names(settings).items()
    ]
    shortcuts = [
        {
            "type": "message",
            "name": truncate(command.menu, 24),
            "callback_id": command.name,
            "description": truncate(command.description, 150),
        }
        for command in commands().values()
        if command.menu
    ]
    return {
        "display_information": {
            "name": "coursebot",
            "description": "Course reviews, recommendations and question tags",
        },
        "features": {
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": True},
            "bot_user": {"display_name": "coursebot"},
            "shortcuts": shortcuts,
            "slash_commands": slash_commands,
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": _EVENTS},
            "interactivity": {"is_enabled": True},
            "socket_mode_enabled": True,
            "token_rotation_enabled": False,
        },
    }


def _slash_command(typed: str, members: list[Command]) -> dict[str, Any]:
    subcommands = [member.name.partition(" ")[2] for member in members]
    hint = " | ".join(subcommands) or members[0].usage
    description = (
        f"One of: {', '.join(subcommands)}" if any(subcommands) else members[0].description
    )
    entry = {"command": typed, "description": description, "should_escape": True}
    return entry | ({"usage_hint": hint} if hint else {})
