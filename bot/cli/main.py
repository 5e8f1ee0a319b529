"""The `coursebot` command: its subcommands, and the one place where errors become messages."""

import io
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from bot.runtime.tuning import tune_process
from db.errors import UserError, machine_failures_explained
from db.folder import Folder
from models.errors import ModelError

# In the order that they are looked through, so that a command imports few of the others.
_MODULES = ("data", "tagger", "stars", "analytics", "chat", "serve")


def _subcommands(of_eval: bool) -> Iterator[click.Command]:
    for module in _MODULES:
        for name, command in vars(import_module(f"bot.cli.{module}")).items():
            if isinstance(command, click.Command) and name.startswith("eval_") == of_eval:
                yield command


class LazyGroup(click.Group):
    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        found = (command for command in _subcommands(self.name == "eval") if command.name == name)
        return super().get_command(ctx, name) or next(found, None)

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (command.name or "" for command in _subcommands(self.name == "eval"))
        return sorted({*super().list_commands(ctx), *names})


class ErrorReportingGroup(LazyGroup):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            with machine_failures_explained():
                return super().invoke(ctx)
        except (UserError, ModelError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=ErrorReportingGroup, context_settings={"help_option_names": ["-h", "--help"]})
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
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    ctx.obj = Folder(root)


@main.group("eval", cls=LazyGroup)
def evaluate() -> None:
    """Test a model on your own data, beside the classic method."""
