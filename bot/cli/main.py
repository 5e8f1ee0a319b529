"""The `coursebot` command: its subcommands, and the one place where errors become messages."""

import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from bot.cli import analytics, backup, chat, data, export, ratings, serve, tagger
from db.errors import UserError, machine_failures_explained
from db.folder import Folder
from models.errors import ModelError


class ErrorReportingGroup(click.Group):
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
    # Our matrices are small, and idle BLAS threads spin on cores that other stages could use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    ctx.obj = Folder(root)


@main.group("eval")
def evaluate() -> None:
    """Test a model on your own data, beside the classic method."""


for module in (analytics, backup, chat, data, export, ratings, serve, tagger):
    for name, command in vars(module).items():
        if isinstance(command, click.Command):
            (evaluate if name.startswith("eval_") else main).add_command(command)
