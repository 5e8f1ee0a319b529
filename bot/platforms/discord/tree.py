"""The declared commands as discord.py's tree, each use of which becomes a Request."""

import inspect
import logging
from typing import Any

import discord
from discord import app_commands

from bot.platforms.discord.answering import start_answering
from bot.platforms.discord.events import asker_of, message_of, request_of, upload_of
from bot.platforms.layout import families, truncate
from bot.runtime.relay import Relay
from db import limits
from handlers.core.command import Command, Option, commands
from handlers.core.request import Call

log = logging.getLogger(__name__)

_TEXT_CHARACTERS = 100  # Of a description, and of a suggestion's label and value.
_MOST_SUGGESTIONS = 25


class Tree(app_commands.CommandTree):
    """No command is hidden by permission: the config can name staff whom Discord doesn't know."""

    def __init__(self, client: discord.Client, relay: Relay) -> None:
        super().__init__(client)
        self._relay = relay
        for command in commands().values():
            if command.menu:
                self.add_command(self._menu(command))
        for name, members in families().items():
            if members[0].name == name:
                self.add_command(self._slash(members[0]))
            else:
                self.add_command(self._group(name, members))

    async def offer(self, guild: discord.Guild, listed: bool) -> None:
        """Give a server all the commands, or none. They are never published globally."""
        self.clear_commands(guild=guild)
        if listed:
            self.copy_global_to(guild=guild)
        await self.sync(guild=guild)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            # The reply to a call of no command says that it is from another version.
            start_answering(self._relay, interaction, request_of(interaction, Call("")))
        else:
            log.error("A Discord command failed", exc_info=error)

    def _group(self, name: str, members: list[Command]) -> app_commands.Group:
        summary = ", ".join(member.name.split()[-1] for member in members)
        group = app_commands.Group(name=name, description=truncate(summary, _TEXT_CHARACTERS))
        for member in members:
            group.add_command(self._slash(member))
        return group

    def _menu(self, command: Command) -> app_commands.ContextMenu:
        async def used(interaction: discord.Interaction, target: discord.Message) -> None:
            request = request_of(interaction, Call(command.name), message=message_of(target))
            start_answering(self._relay, interaction, request)

        return app_commands.ContextMenu(name=command.menu, callback=used)

    def _slash(self, command: Command) -> app_commands.Command:
        async def used(interaction: discord.Interaction, **given: Any) -> None:
            typed = {name: value for name, value in given.items() if isinstance(value, str)}
            files = (upload_of(v) for v in given.values() if isinstance(v, discord.Attachment))
            request = request_of(interaction, Call(command.name, typed), upload=next(files, None))
            start_answering(self._relay, interaction, request)

        # discord.py learns a command's options from the signature of its function.
        options = command.visible_options
        first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
        used.__signature__ = inspect.Signature([first, *map(_parameter, options)])  # type: ignore[attr-defined]
        slash: app_commands.Command = app_commands.Command(
            name=command.name.split()[-1],
            description=truncate(command.description, _TEXT_CHARACTERS),
            callback=used,
        )
        described = {o.name: truncate(o.description, _TEXT_CHARACTERS) for o in options}
        app_commands.describe(**described)(slash)
        for option in options:
            if option.choices:
                choices = [app_commands.Choice(name=text, value=text) for text in option.choices]
                app_commands.choices(**{option.name: choices})(slash)
            elif option.suggest:
                slash.autocomplete(option.name)(self._suggester(command, option))
        return slash

    def _suggester(self, command: Command, option: Option) -> Any:
        async def suggest(
            interaction: discord.Interaction, typed: str
        ) -> list[app_commands.Choice]:
            asker = asker_of(interaction)
            found = await self._relay.service.suggest(asker, command.name, option.name, typed)
            choices = [
                app_commands.Choice(name=truncate(label, _TEXT_CHARACTERS), value=value)
                for label, value in found
                if label and 0 < len(value) <= _TEXT_CHARACTERS
            ]
            return choices[:_MOST_SUGGESTIONS]

        return suggest


def _parameter(option: Option) -> inspect.Parameter:
    text = str if option.choices else app_commands.Range[str, None, limits.COMMAND_CHARACTERS]
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if option.required else None,
        annotation=discord.Attachment if option.is_file else text,
    )
