"""The data folder: `sources`, `remove`, `build`, `export`, `backup` and `restore`."""

from pathlib import Path

import click

from bot.cli.output import progress, say, write_csv
from bot.cli.stars import export_recommendations
from bot.config import load_settings
from bot.pipeline.stage import Build
from db.answers import exports
from db.answers.store import Answers
from db.backup import restore_backup, write_backup
from db.folder import Folder
from db.ingest import inventory


@click.command()
@click.pass_obj
def sources(folder: Folder) -> None:
    """List what was added, oldest first. Where two disagree, the later wins."""
    listed = inventory.listing(folder, load_settings(folder))
    write_csv(["name", "added", "holds"], ((each.name, each.added, each.holds) for each in listed))


@click.command()
@click.argument("name")
@click.pass_obj
def remove(folder: Folder, name: str) -> None:
    """Drop one source. The next build forgets its data."""
    say(f"{inventory.remove_named(folder, name)} Run `coursebot build` or /reload.")


@click.command()
@click.pass_obj
def build(folder: Folder) -> None:
    """Compute the answers, redoing only what has changed."""
    from bot.pipeline import driver

    settings = load_settings(folder)
    with progress() as step:
        driver.update_answers(Build(folder, settings), step, say)


@click.command()
@click.argument("table", type=click.Choice([*exports.QUERIES, "recommendations"]))
@click.pass_obj
def export(folder: Folder, table: str) -> None:
    """Print a computed table as CSV."""
    answers = Answers(folder.answers)
    if table == "recommendations":
        export_recommendations(folder)
    else:
        write_csv(*exports.table(answers, table))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.pass_obj
def backup(folder: Folder, file: Path) -> None:
    """Save the config, formats, sources and chat state to one zip. Safe while serving."""
    write_backup(folder, file)
    say(f"Saved {file}. It holds students' ratings, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_context
def restore(ctx: click.Context, file: Path) -> None:
    """Unpack a backup into the data folder, and build."""
    restored = restore_backup(ctx.obj, file)
    say(f"Restored {', '.join(restored) or 'nothing: the folder had it all'}.")
    ctx.invoke(build)
