"""`add` and `build`."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import click

from bot.cli.output import progress, say
from bot.config import load_settings
from db.errors import UserError
from db.folder import Folder
from db.settings import TAGGER_NAME, Settings
from db.sources import entries
from db.sources.records import Comment, Listing, Post, Rating, Record, Report
from db.terms import term_span

_NOUNS = {
    Report: "reports",
    Listing: "listings",
    Comment: "comments",
    Rating: "ratings",
    Post: "posts",
}


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--tagger", default="", metavar="NAME", help="The tagger that these posts train.")
@click.pass_obj
def add(folder: Folder, paths: tuple[Path, ...], tagger: str) -> None:
    """Check files, folders or archives, and keep their data in sources/."""
    tagger = tagger.casefold()
    if tagger and not re.fullmatch(TAGGER_NAME, tagger):
        raise UserError("A tagger's name is up to 40 letters, digits, - and _, such as eecs280.")
    settings = load_settings(folder)
    with progress() as step:
        useful = [_add(folder, settings, path, tagger, step) for path in paths]
    if not any(useful):
        raise UserError("Nothing was added. docs/data.md lists the files that coursebot reads.")


def _add(
    folder: Folder, settings: Settings, path: Path, tagger: str, step: Callable[[str], None]
) -> bool:
    from db.sources.reading import read_path

    name = path.resolve().name
    step(f"Reading {name}")
    found = read_path(path, settings, step)
    for line in [*found.remarks, *found.problem_lines]:
        say(line)
    records = [record for record in found.records if tagger or not isinstance(record, Post)]
    if len(records) < len(found.records):
        say(f"Skipped the labelled posts in {name}: add them with --tagger NAME, or /tags train.")
    if not records:
        return False
    has_posts = any(isinstance(record, Post) for record in records)
    if tagger and not has_posts:
        say(f"{name} holds no labelled posts, so --tagger does not apply to it.")
    saved = entries.save(folder, name, found.digest, records, tagger if has_posts else "")
    files = ", ".join(
        f"{kind} ×{count:,}" if count > 1 else kind for kind, count in found.files.items()
    )
    say(f"Added {name}: {files}; {_summary(records)}." if saved else f"{name} was already added.")
    return True


def _summary(records: list[Record]) -> str:
    counts = Counter(_NOUNS[type(record)] for record in records)
    parts = [f"{count:,} {noun}" for noun, count in counts.items()]
    if tags := {record.tag for record in records if isinstance(record, Post)}:
        parts.append(f"{len(tags):,} tags")
    terms = {getattr(record, "term", 0) for record in records} - {0}
    return ", ".join(
        filter(None, [*parts, term_span(min(terms, default=0), max(terms, default=0))])
    )


@click.command()
@click.pass_obj
def build(folder: Folder) -> None:
    """Compute the answers, redoing only what has changed."""
    from models.build import driver

    settings = load_settings(folder)
    with progress() as step:
        driver.build(folder, settings, step, say)
