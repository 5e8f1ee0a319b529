"""`tag`, `hints` and `eval tagger`."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.output import progress, say, write_csv
from bot.config import load_settings
from bot.pipeline.hub import fetch_encoder
from bot.pipeline.stage import Build
from db.errors import UserError
from db.folder import Folder
from db.ingest.formats.posts import CONTENT
from db.ingest.recognition import read_columns
from db.output import printable
from db.settings import Settings
from db.state.store import State
from db.state.taggers import own_taggers
from handlers.core.encoder import local_encoder
from handlers.tagging.live import LiveTaggers, shared_names
from models.tagger import readiness
from models.tagger.repeats import repeats_in_order
from models.tagger.tagger import Tagger, judge_all

if TYPE_CHECKING:
    from pandas import DataFrame

FILE = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("name")
@click.argument("file", type=FILE)
@click.option("--in-order", is_flag=True, help="The rows are one channel's messages, oldest first.")
@click.option("--community", help="Whose tagger, if several made one of this name in chat.")
@click.option("--channel", help="Where it was made, if a community has several of this name.")
@click.pass_obj
def tag(
    folder: Folder,
    name: str,
    file: Path,
    in_order: bool,
    community: str | None,
    channel: str | None,
) -> None:
    """Tag each row's content as the listener would."""
    settings, state = load_settings(folder), State(folder.state)
    tagger = LiveTaggers(folder).get(
        state, settings, _key(folder, settings, name, community, channel)
    )
    if tagger is None:
        raise UserError(
            f"There is no tagger {name} with any tags. Add posts with `coursebot add FILE --tagger "
            f"{name}` and build, or list keywords under `taggers` in the config."
        )
    texts = [row.get("content", "") for row in read_columns(file, [CONTENT], settings)]
    rows = ((v.tag, v.confidence, int(v.applied)) for v in judge_all(tagger, texts, in_order))
    write_csv(["tag", "confidence", "applied"], rows)


@click.command()
@click.argument("file", type=FILE)
@click.pass_obj
def hints(folder: Folder, file: Path) -> None:
    """Find repeats among one channel's questions, oldest first, as if all were answered."""
    settings = load_settings(folder)
    texts = [row.get("content", "") for row in read_columns(file, [CONTENT], settings)]
    rows = (
        [" ".join(str(r.earlier + 1) for r in found if r.is_sure or every) for every in (1, 0)]
        for found in repeats_in_order(fetch_encoder(folder, settings.encoder), texts)
    )
    write_csv(["earlier", "shown"], rows)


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
    from models.tagger.evaluation import report

    settings = load_settings(folder)
    examples, posts = _read_posts(train, settings), _read_posts(test, settings)
    texts = [" ".join(text.split()[:words]) if words else text for _, text in posts]
    direction = -1 if order == "newest-first" else 1
    guesses = _guess(Build(folder, settings), method, examples, texts[::direction], bool(order))[
        ::direction
    ]
    truth = [tag for tag, _ in posts]
    if each_post:
        _list_posts(len(examples), truth, texts, guesses)
    else:
        table = report(truth, guesses)
        write_csv(list(table.columns), table.itertuples(index=False))


def _key(
    folder: Folder, settings: Settings, name: str, community: str | None, channel: str | None
) -> str:
    if not (community or channel) and name in shared_names(folder, settings):
        return name
    named = [own for own in own_taggers(State(folder.state), community) if own.name == name]
    matches = [own for own in named if channel in (None, own.channel)]
    if len(matches) > 1:
        choices = ", or ".join(f"--community {o.community} --channel {o.channel}" for o in matches)
        raise UserError(f"Several taggers are called {name}. Choose one with {choices}.")
    return matches[0].tagger if matches else ""


def _read_posts(path: Path, settings: Settings) -> Sequence[tuple[str, str]]:
    from bot.pipeline.training import read_posts

    posts, remarks = read_posts(path, settings)
    for line in remarks:
        say(line)
    return posts


def _guess(
    build: Build, method: str, examples: Sequence[tuple[str, str]], texts: list[str], in_order: bool
) -> DataFrame:
    """Each text's `tag`, `score` (a log-probability or a margin) and whether it is `applied`."""
    import pandas as pd

    from bot.pipeline.training import fit
    from models.tagger import baseline, classic

    if method != "default":
        classify = baseline.classify if method == "baseline" else classic.classify
        return classify(pd.DataFrame(examples, columns=["tag", "content"]), texts).assign(
            applied=True
        )
    encoder = partial(local_encoder, build.folder, build.settings.encoder)
    with progress() as step:
        step(f"Training on {len(examples):,} posts")
        tagger = Tagger(fit(examples, build=build), get_encoder=encoder)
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
