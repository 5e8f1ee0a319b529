"""Prints docs/commands.md from the commands' own declarations."""

import click

from bot.cli.main import main
from handlers.core.command import Command, commands
from handlers.core.request import Role

_WHO = {Role.STUDENT: "All", Role.STAFF: "Staff", Role.ADMIN: "Admins"}


def _chat_row(command: Command) -> str:
    typed = (
        f"Message menu: {command.menu}"
        if command.menu
        else f"`/{command.name} {command.usage}".strip() + "`"
    )
    options = [
        f"`{option.name}`: {option.description}"
        + (f" ({', '.join(option.choices)})" if option.choices else "")
        for option in command.visible_options
    ]
    return f"| {typed} | {_WHO[command.role]} | {command.description} | {'<br>'.join(options)} |"


def _shell_rows(group: click.Group, prefix: str = "") -> list[str]:
    rows = []
    for name in group.list_commands(click.Context(group)):
        command = group.get_command(click.Context(group), name)
        assert command
        if isinstance(command, click.Group):
            rows += _shell_rows(command, f"{name} ")
        elif not command.hidden:
            arguments = command.collect_usage_pieces(click.Context(command))[1:]
            flags = [f"[{p.opts[0]}]" for p in command.params if isinstance(p, click.Option)]
            typed = " ".join([prefix + name, *arguments, *flags]).replace("|", "\\|")
            summary = " ".join((command.help or "").split("\n\n")[0].split())
            rows.append(f"| `{typed}` | {summary} |")
    return rows


def page() -> str:
    return "\n".join(
        [
            "# Commands\n",
            "Written by `make reference`.\n",
            "## Chat\n",
            "On Slack and in the terminal, options follow the command in one line, and any may be",
            "named: `/gems CS fall max_hours:5`. A channel's staff are those who may manage its",
            "messages on Discord, its creator and the workspace's admins on Slack, and anyone whom",
            "the config lists. A bare year opens an academic year, unless it has a season.\n",
            "| Command | Who | Does | Options |",
            "|---|---|---|---|",
            *(_chat_row(c) for c in commands().values() if c.menu or not c.hidden),
            "\n## Command line\n",
            "`coursebot [--data DIR] COMMAND`. Tables go to standard output as CSV, and messages",
            "to standard error. `--help` explains each option.\n",
            "| Command | Does |",
            "|---|---|",
            *_shell_rows(main),
        ]
    )


if __name__ == "__main__":
    print(page())
