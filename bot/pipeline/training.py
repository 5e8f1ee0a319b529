"""Training taggers, and keeping the files of those made in chat in step with their examples.

Keywords in the config or typed in chat need no training, and never pass through here.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd
from filelock import FileLock

from bot.pipeline.cache import software_digest
from bot.pipeline.hub import try_fetch_encoder
from bot.pipeline.stage import Build, Say
from db import tagger_files as files
from db.answers.store import Answers
from db.encoder_files import encoder_files
from db.errors import SourceError, UserError
from db.folder import Folder, replacing
from db.ingest.recognition import read_path
from db.schema.campus import LabelledPost
from db.schema.records import Post
from db.settings import Settings
from db.state import taggers as stored
from db.state.store import State
from db.state.taggers import Posts
from db.tagger_files import Origin
from models.tagger.keywords import split_lists
from models.tagger.training import train
from models.tagger.weights import Weights

_MOST_REMARKS = 5


def read_posts(path: Path, settings: Settings) -> tuple[Posts, list[str]]:
    """A file's labelled posts, and what to say about those that were left out."""
    found = read_path(path, settings)
    posts = [(record.tag, record.content) for record in found.records if isinstance(record, Post)]
    problems = found.problems[:_MOST_REMARKS]
    if not posts:
        advice = "expected a table with the columns tag and content, or a Piazza or Ed export"
        raise SourceError("\n".join([*problems, f"{path.name}: no posts; {advice}"]))
    return posts, [*found.remarks[:_MOST_REMARKS], *problems]


def fit(posts: Posts, examples: Posts = (), build: Build | None = None) -> Weights:
    """Rows of `posts` may be lists of keywords; `examples` never are."""
    posts, keywords = split_lists(posts)
    rows = pd.DataFrame([*posts, *examples], columns=["tag", "content"])
    return train(
        rows,
        keywords,
        lambda: try_fetch_encoder(build.folder, build.settings.encoder) if build else None,
    ).weights


def origin(build: Build, posts: Posts, examples: Posts = ()) -> Origin:
    return Origin(files.digest(examples), files.digest(posts), software_of(build))


def software_of(build: Build) -> str:
    """The software and the encoder, either of which changes what training gives."""
    setting = build.settings.encoder
    found = encoder_files(build.folder, setting)
    # Two revisions of a network are often the same size.
    return f"{software_digest()} {found and (setting, found.network.stat().st_size)}"


def fit_copy(build: Build, base: str, examples: Posts) -> tuple[Weights, Origin]:
    """A shared tagger's posts, if there is one, and some examples from chat. Nothing is stored."""
    posts = _built_posts(build.folder, base)
    return fit(posts, examples, build), origin(build, posts, examples)


def refresh(build: Build, key: str, posts: Posts, examples: Posts, step: Say) -> Weights | None:
    """Train and store a tagger, unless its file is up to date."""
    if files.origin_of(build.folder, key) == origin(build, posts, examples):
        return None
    step("Training a channel's tagger" if examples else f"Training the tagger {key}")
    weights = fit(posts, examples, build)
    with replacing(files.path_of(build.folder, key)) as draft:
        files.write(draft, weights.arrays(), origin(build, posts, examples))
    return weights


def refresh_own(build: Build, step: Say, base_posts: Callable[[str], Posts] | None = None) -> None:
    folder, state = build.folder, State(build.folder.state)
    base_posts = base_posts or partial(_built_posts, folder)
    folder.taggers.mkdir(exist_ok=True)
    with FileLock(folder.taggers / ".lock"):
        while True:
            for tagger in stored.trainable(state):
                examples = stored.posts(state, tagger.tagger)
                refresh(build, tagger.tagger, base_posts(tagger.base), examples, step)
            # An example that was erased meanwhile must not stay in the weights.
            if not files.discard_outdated(folder, state):
                return


def _built_posts(folder: Folder, name: str) -> Posts:
    if not name or not files.path_of(folder, name).exists():
        return []
    answers = Answers(folder.answers)
    clauses = "WHERE tagger = ? ORDER BY rowid"
    if answers.problem or not (rows := answers.select(LabelledPost, clauses, name)):
        raise UserError(
            f"The posts of {name}, which this tagger is a copy of, are not built yet. Try again "
            "after an admin's next reload."
        )
    return [(row.tag, row.content) for row in rows]
