"""`ask`, `chat` and `demo`: the bot in a terminal."""

import asyncio
from pathlib import Path

import click
from click.core import ParameterSource

from bot.cli import data
from bot.demo.campus import SCRIPT, holds_other_data, write_demo
from bot.platforms.terminal.session import Session
from db.errors import UserError
from db.folder import Folder

_ROLES = click.Choice(["student", "staff", "admin"])
_user = click.option("--user", default="you", metavar="ID", help="Whose ratings to use.")


@click.command()
@click.argument("text", nargs=-1, required=True)
@_user
@click.option("--role", type=_ROLES, default="student", show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the reply as JSON.")
@click.pass_obj
def ask(folder: Folder, text: tuple[str, ...], user: str, role: str, as_json: bool) -> None:
    """Send one chat command, such as "/course CS124", and print the reply."""
    session = Session(folder, user, role, as_json)
    session.service.jobs.uploads.can_wait = False
    asyncio.run(session.command(" ".join(text)))


@click.command()
@_user
@click.option("--role", type=_ROLES, default="admin", show_default=True)
@click.pass_obj
def chat(folder: Folder, user: str, role: str) -> None:
    """Chat with the bot in this terminal. A plain line is tagged as a channel's would be."""
    asyncio.run(Session(folder, user, role).converse(tour={}))


@click.command()
@click.pass_context
def demo(ctx: click.Context) -> None:
    """Build a small fictional campus in ./demo-data, or in --data, and chat about it."""
    # COURSEBOT_DATA and ./data are where real data goes, and the two must never mix.
    if ctx.find_root().get_parameter_source("root") is not ParameterSource.COMMANDLINE:
        ctx.obj = Folder(Path("demo-data"))
    if holds_other_data(ctx.obj):
        raise UserError(f"{ctx.obj.root} holds other data. Give the demo an empty folder.")
    write_demo(ctx.obj)
    ctx.invoke(data.build)
    asyncio.run(Session(ctx.obj, "you", "admin").converse(SCRIPT["tour"]))
