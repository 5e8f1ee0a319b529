"""Prints docs/commands.md from the commands' own declarations."""

from collections import Counter
from collections.abc import Iterator

import click

from bot.cli.main import main
from handlers.core.command import Command, commands
from handlers.core.request import Role

_HEADINGS = {
    Role.STUDENT: "For everyone",
    Role.STAFF: "For a channel's staff",
    Role.ADMIN: "For admins",
}


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _options(command: Command) -> list[tuple[str, str]]:
    """Each option's name and meaning."""
    return [
        (o.name, o.description + (f" ({', '.join(o.choices)})" if o.choices else ""))
        for o in command.visible_options
    ]


def _shared_options(listed: list[Command]) -> dict[str, str]:
    """The usual meaning of each option that several commands have."""
    shared: dict[str, str] = {}
    uses = Counter(option for command in listed for option in _options(command))
    for (name, meaning), count in uses.most_common():
        if count > 1:
            shared.setdefault(name, meaning)
    return shared


def _chat_row(command: Command, shared: dict[str, str]) -> str:
    typed = (
        f"Message menu: {command.menu}"
        if command.menu
        else f"`/{command.name} {command.usage}".strip() + "`"
    )
    own = [f"`{name}`: {text}" for name, text in _options(command) if shared.get(name) != text]
    return _row(typed, "<br>".join([command.description, *own]))


def _chat_sections() -> Iterator[str]:
    listed = [command for command in commands().values() if command.menu or not command.hidden]
    shared = _shared_options(listed)
    for role, heading in _HEADINGS.items():
        yield f"\n## {heading}\n\n| Command | Does |\n|---|---|"
        yield from (_chat_row(command, shared) for command in listed if command.role == role)
    yield "\n## Shared options\n\n| Option | Unless the command says otherwise |\n|---|---|"
    yield from (_row(f"`{name}`", meaning) for name, meaning in sorted(shared.items()))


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
            typed = " ".join([prefix + name, *arguments, *flags])
            summary = " ".join((command.help or "").split("\n\n")[0].split())
            rows.append(_row(f"`{typed}`", summary))
    return rows


def page() -> str:
    return "\n".join(
        [
            "# Commands\n",
            "`make reference` writes this page from the commands themselves.\n",
            "On Discord, each option is a field. On Slack and in the terminal, options follow the",
            "command on one line, and you can name any of them: `/gems CS fall max_hours:5`.",
            "Those that several commands have are under [shared options](#shared-options).",
            "A year with no season means the academic year that starts in it.",
            *_chat_sections(),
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
