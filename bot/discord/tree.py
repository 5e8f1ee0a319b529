"""The declared commands in Discord's form, and a use of one as a call."""

from typing import Any

from discord import AppCommandOptionType as Kind
from discord import AppCommandType

from bot.fitting import families, fit
from db import limits
from handlers.command import Command, Option, commands
from handlers.request import Call

Json = dict[str, Any]


def command_tree() -> list[Json]:
    """No command is hidden by permission: the config can name staff whom Discord doesn't know."""
    tree = [
        {"type": AppCommandType.message.value, "name": command.menu}
        for command in commands().values()
        if command.menu
    ]
    for name, members in families().items():
        if members[0].name == name:
            tree.append(_leaf(members[0], AppCommandType.chat_input.value))
        else:
            subcommands = [_leaf(member, Kind.subcommand.value) for member in members]
            summary = ", ".join(subcommand["name"] for subcommand in subcommands)
            tree.append({"name": name, "description": fit(summary, 100), "options": subcommands})
    return tree


def called(data: Json) -> tuple[Call, list[Json]]:
    """The call that a slash command or a message menu makes, and its options as given."""
    name, options = data["name"], data.get("options", [])
    if data["type"] == AppCommandType.message.value:
        name = next((c.name for c in commands().values() if c.menu == name), name)
    elif options and options[0]["type"] == Kind.subcommand.value:
        name, options = f"{name} {options[0]['name']}", options[0].get("options", [])
    typed = {o["name"]: o["value"] for o in options if o["type"] == Kind.string.value}
    return Call(name, typed), options


def _leaf(command: Command, kind: int) -> Json:
    required_first = sorted(command.visible_options, key=lambda option: not option.required)
    return {
        "type": kind,
        "name": command.name.split()[-1],
        "description": fit(command.description, 100),
        "options": [_option(option) for option in required_first],
    }


def _option(option: Option) -> Json:
    shared = {
        "name": option.name,
        "description": fit(option.description, 100),
        "required": option.required,
    }
    if option.is_file:
        return shared | {"type": Kind.attachment.value}
    if option.choices:
        choices = [{"name": choice, "value": choice} for choice in option.choices]
        return shared | {"type": Kind.string.value, "choices": choices}
    return shared | {
        "type": Kind.string.value,
        "autocomplete": option.suggest is not None,
        "max_length": limits.COMMAND_CHARACTERS,
    }
