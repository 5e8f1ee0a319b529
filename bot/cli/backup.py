"""`backup` and `restore`."""

from pathlib import Path

import click

from bot.cli import data
from bot.cli.output import say
from db.backup import restore_backup, write_backup
from db.folder import Folder


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.pass_obj
def backup(folder: Folder, file: Path) -> None:
    """Save the config, sources and chat state to one zip. Safe while serving."""
    write_backup(folder, file)
    say(f"Saved {file}. It holds students' ratings, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_context
def restore(ctx: click.Context, file: Path) -> None:
    """Unpack a backup into the data folder, and build."""
    restored = restore_backup(ctx.obj, file)
    say(f"Restored {', '.join(restored) or 'nothing: the folder had it all'}.")
    ctx.invoke(data.build)
