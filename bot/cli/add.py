"""`add`: checking files, and keeping their data."""

import dataclasses
import re
import shlex
import sys
from pathlib import Path

import click

from bot.cli.confirm import confirm
from bot.cli.next_command import commands_to_run
from bot.cli.output import progress, say
from bot.config import load_settings
from db.errors import UserError
from db.folder import Folder
from db.ingest.addition import Addition, addition_from, check_encoding
from db.ingest.hints import Hints
from db.ingest.inspection import AddOptions, Inspection, inspect_path
from db.output import printable
from db.settings import TAGGER_NAME


def _tagger_name(text: str) -> str:
    if not re.fullmatch(TAGGER_NAME, text.casefold()):
        raise ValueError("a tagger's name is up to 40 letters, digits, - and _, such as eecs280")
    return text.casefold()


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--tagger", type=_tagger_name, metavar="NAME", help="The tagger that these posts train."
)
@click.option(
    "--encoding", type=check_encoding, metavar="NAME", help="Such as windows-1250 or gbk."
)
@click.option(
    "--replace", metavar="NAME", help="The source that this one corrects, which then goes."
)
@click.option("--term", metavar="TERM", help='Such as "Fall 2024", or for codes "2248=Fall 2024".')
@click.option("--scale", metavar="1-6", help="The worst and the best evaluation score.")
@click.option("--column", multiple=True, metavar="HEADER=field", help="What a column means.")
@click.option(
    "--grades", metavar="POINTS", help='Best first, as "A=10, B=8, F=0"; or marks, as 0-100.'
)
@click.option("--course", metavar="CODE", help="The course of a file that names none.")
@click.option("--query", metavar="SQL", help="A SELECT from `file`, to be read in its place.")
@click.option("--review", is_flag=True, help="Confirm even headers that were accepted before.")
@click.option("--dry-run", is_flag=True, help="Show what is understood, and keep nothing.")
@click.pass_obj
def add(
    folder: Folder,
    paths: tuple[Path, ...],
    tagger: str | None,
    encoding: str | None,
    replace: str | None,
    term: str | None,
    scale: str | None,
    column: tuple[str, ...],
    grades: str | None,
    course: str | None,
    query: str | None,
    review: bool,
    dry_run: bool,
) -> None:
    """Check files, folders or archives, and keep their data in sources/."""
    hints = Hints.of(column, term=term, scale=scale, grades=grades, course=course, query=query)
    options = AddOptions(tagger or "", encoding or "", replace or "", hints, dry_run, review)
    if review and not sys.stdin.isatty():
        raise UserError("--review needs a terminal. --dry-run shows how the files are read.")
    if options.replace and len(paths) > 1:
        raise UserError("--replace takes one file, folder or archive at a time.")
    is_useful, advice = False, []
    for path in paths:
        with progress() as step:
            inspection = inspect_path(folder, load_settings(folder), path, options, step)
        if sys.stdin.isatty():
            inspection = confirm(inspection)
        advice += commands_to_run(inspection)
        try:
            is_useful |= _add(inspection)
        except UserError as error:
            raise UserError(printable("\n".join([str(error), *advice]))) from None
    if not is_useful:
        advice = advice or ["docs/data.md lists the files that coursebot reads."]
        raise UserError(printable("Nothing was added. " + "\n".join(advice)))
    for line in advice:
        say(line)


def _add(inspection: Inspection) -> bool:
    addition = addition_from(inspection, say)
    if addition is None:
        return False
    if inspection.options.dry_run:
        say(addition.if_kept)
        return True
    if sys.stdin.isatty():
        addition = _offer_to_replace(addition)
    say(addition.keep())
    for earlier in addition.namesakes:
        say(
            f"An earlier source is also called {addition.source.name}, and both count. To have "
            f"this one replace it: coursebot remove {shlex.quote(earlier.full_name)}"
        )
    return True


def _offer_to_replace(addition: Addition) -> Addition:
    for earlier in reversed(addition.namesakes):
        holds = f" ({earlier.head.holds})" if earlier.head and earlier.head.holds else ""
        question = f"Does this replace the {earlier.name} added on {earlier.when}{holds}?"
        if click.confirm(printable(question), default=False, err=True):
            return dataclasses.replace(addition, replaced=earlier)
    return addition
