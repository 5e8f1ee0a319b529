"""The `coursebot` command: its subcommands, and the one place where errors become messages.

`run` starts here too, so a subcommand imports pandas, scikit-learn or a platform's library only
when it is called.
"""

import importlib
import io
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from db.errors import UserError, machine_failures_explained
from db.folder import Folder
from models.errors import ModelError

_MODULES = ("add", "analytics", "chat", "data", "serve", "stars", "tagger")


class MainGroup(click.Group):
    """It imports the subcommands on demand, since together they take longer than most `add`s."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        _add_commands(["add"] if cmd_name == "add" else _MODULES)
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        _add_commands(_MODULES)
        return super().list_commands(ctx)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with machine_failures_explained():
                return super().invoke(ctx)
        except (UserError, ModelError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=MainGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--data",
    "root",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="COURSEBOT_DATA",
    default="data",
    help="The data folder. Default: $COURSEBOT_DATA, else ./data.",
)
@click.version_option(package_name="coursebot")
@click.pass_context
def main(ctx: click.Context, root: Path) -> None:
    """Course reviews, recommendations and question tagging for Discord and Slack."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    ctx.obj = Folder(root)


@main.group("eval")
def evaluate() -> None:
    """Test a model on your own data, beside the classic method."""


def _add_commands(modules: Iterable[str]) -> None:
    for module in modules:
        for name, command in vars(importlib.import_module(f"bot.cli.{module}")).items():
            if isinstance(command, click.Command):
                group = evaluate if name.startswith("eval_") else main
                group.add_command(command)
