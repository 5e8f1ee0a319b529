"""`tag` and `eval tagger`, and the child process that trains a channel's tagger."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.output import printable, progress, say, write_csv
from db.errors import SourceError, UserError

if TYPE_CHECKING:
    from pandas import DataFrame

    from db.folder import Folder
    from db.settings import Settings
    from db.state.store import State

FILE = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("name")
@click.argument("file", type=FILE)
@click.option("--in-order", is_flag=True, help="The rows are one channel's messages, oldest first.")
@click.option("--community", help="Whose tagger, if several made one of this name in chat.")
@click.pass_obj
def tag(folder: Folder, name: str, file: Path, in_order: bool, community: str | None) -> None:
    """Tag each row's content as the listener would."""
    from bot.config import load_settings
    from db.sources.formats.posts import CONTENT
    from db.sources.reading import read_columns
    from db.state.store import State
    from handlers.tagging.live import LiveTaggers
    from models.tagger.tagger import judge_all

    settings, state = load_settings(folder), State(folder.state)
    tagger = LiveTaggers(folder).get(
        state, settings, _key(folder, settings, state, name, community)
    )
    if tagger is None:
        raise UserError(
            f"There is no tagger {name} with any tags. Add posts with `coursebot add FILE --tagger "
            f"{name}` and build, or list keywords under `taggers` in the config."
        )
    texts = [row.get("content", "") for row in read_columns(file, [CONTENT], settings)]
    rows = ((v.tag, v.confidence, int(v.applied)) for v in judge_all(tagger, texts, in_order))
    write_csv(["tag", "confidence", "applied"], rows)


@click.command("tagger")
@click.argument("train", type=FILE)
@click.argument("test", type=FILE)
@click.option(
    "--method",
    type=click.Choice(["default", "baseline", "classic"]),
    default="default",
    help="The baseline is tf-idf with a linear SVM. The classic is the EECS 280 naive Bayes.",
)
@click.option("--posts", "each_post", is_flag=True, help="List each post in place of the table.")
@click.option(
    "--order",
    type=click.Choice(["oldest-first", "newest-first"]),
    help="TEST is one channel's messages, in this order. Otherwise each is tagged by itself.",
)
@click.option("--words", type=click.IntRange(1), help="Cut each test post to its first words.")
@click.pass_obj
def eval_tagger(
    folder: Folder,
    train: Path,
    test: Path,
    method: str,
    each_post: bool,
    order: str | None,
    words: int | None,
) -> None:
    """Train on TRAIN's labelled posts, and score the tags given to TEST's."""
    from bot.config import load_settings
    from models.tagger.evaluation import report

    settings = load_settings(folder)
    examples, posts = _read_posts(train, settings), _read_posts(test, settings)
    texts = [" ".join(text.split()[:words]) if words else text for _, text in posts]
    direction = -1 if order == "newest-first" else 1
    guesses = _guess(method, examples, texts[::direction], in_order=bool(order))[::direction]
    truth = [tag for tag, _ in posts]
    if each_post:
        _list_posts(len(examples), truth, texts, guesses)
    else:
        table = report(truth, guesses)
        write_csv(list(table.columns), table.itertuples(index=False))


@click.command("train-tagger", hidden=True)
@click.argument("key", required=False)
@click.argument("file", type=FILE, required=False)
@click.option("--replace", is_flag=True)
@click.pass_obj
def train_tagger(folder: Folder, key: str | None, file: Path | None, replace: bool) -> None:
    """Give FILE's posts to the tagger with KEY, then retrain chat's taggers that are behind."""
    from bot.config import load_settings
    from db.state.store import State
    from handlers.tagging.uploads import store_upload
    from models.build.taggers import retrain_own

    if key and file:
        settings = load_settings(folder)
        store_upload(
            folder, State(folder.state), settings, key, _read_posts(file, settings), replace
        )
    with progress() as step:
        retrain_own(folder, step)


def _key(folder: Folder, settings: Settings, state: State, name: str, community: str | None) -> str:
    from db.state.taggers import own_taggers
    from handlers.tagging.live import shared_names

    if community is None and name in shared_names(folder, settings):
        return name
    keys = [own.tagger for own in own_taggers(state, community) if own.name == name]
    if len(keys) > 1:
        raise UserError(f"Several communities have a tagger {name}. Choose one with --community.")
    return keys[0] if keys else ""


def _read_posts(path: Path, settings: Settings) -> list[tuple[str, str]]:
    from db.sources.reading import read_path
    from db.sources.records import Post

    found = read_path(path, settings)
    posts = [(record.tag, record.content) for record in found.records if isinstance(record, Post)]
    if not posts:
        advice = "expected a table with the columns tag and content, or a Piazza or Ed export"
        raise SourceError("\n".join([*found.problems[:5], f"{path.name}: no posts; {advice}"]))
    for line in [*found.remarks[:5], *found.problems[:5]]:
        say(line)
    return posts


def _guess(
    method: str, examples: Sequence[tuple[str, str]], texts: list[str], in_order: bool
) -> DataFrame:
    """Each text's `tag`, `score` (a log-probability or a margin) and whether it is `applied`."""
    import pandas as pd

    from models.build.taggers import fit
    from models.tagger import baseline, classic, readiness
    from models.tagger.tagger import Tagger, judge_all

    if method != "default":
        classify = baseline.classify if method == "baseline" else classic.classify
        return classify(pd.DataFrame(examples, columns=["tag", "content"]), texts).assign(
            applied=True
        )
    with progress() as step:
        step(f"Training on {len(examples):,} posts")
        tagger = Tagger(fit(examples))
    for sentence in readiness.needs(tagger):
        say(sentence)
    rows = [(v.tag, math.log(v.confidence), v.applied) for v in judge_all(tagger, texts, in_order)]
    return pd.DataFrame(rows, columns=["tag", "score", "applied"])


def _list_posts(trained_on: int, truth: list[str], texts: list[str], guesses: DataFrame) -> None:
    """In the words of the classic classifier, so that the two can be compared with diff."""
    lines = [f"trained on {trained_on} examples", "", "test data:"]
    for correct, text, guess in zip(truth, texts, guesses.itertuples(), strict=True):
        lines += [
            f"  correct = {correct}, predicted = {guess.tag}, "
            f"log-probability score = {guess.score:.3g}",
            f"  content = {text}",
            "",
        ]
    right = (guesses.tag == truth).sum()
    lines.append(f"performance: {right} / {len(truth)} posts predicted correctly")
    click.echo(printable("\n".join(lines)))
