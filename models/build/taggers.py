"""Keeping taggers/ up to date: shared taggers from added posts, and those trained in chat.

Each weights file records what it was trained on, so only those whose posts changed are redone.
Keywords in the config or typed in chat need no training, and never pass through here.
"""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from db.answers import taggers as shared
from db.answers.store import Answers
from db.folder import Folder, replacing
from db.settings import Settings
from db.state import taggers as own
from db.state.store import State
from models.build.stage import Job, Stage, Tables
from models.errors import ModelError
from models.tagger import readiness
from models.tagger.keywords import split_lists
from models.tagger.tagger import Tagger
from models.tagger.weights import Weights, path_of, source_of

if TYPE_CHECKING:
    from pandas import DataFrame

AUTHOR = "author"

Posts = Sequence[tuple[str, str]]  # Tag and content.


def fit(files: Posts, examples: Posts = ()) -> Weights:
    """Rows of `files` may be lists of keywords; `examples` are always posts."""
    import pandas as pd

    from models.tagger.training import train

    posts, keywords = split_lists(files)
    return train(pd.DataFrame([*posts, *examples], columns=["tag", "content"]), keywords).weights


def outdated(folder: Folder, state: State) -> list[Path]:
    """The weights files of chat's taggers that are missing or do not match their examples."""
    wanted = {
        path_of(folder.taggers, row.tagger): row.version for row in own.example_versions(state)
    }
    present = folder.taggers.glob(f"{own.KEY_PREFIX}*.npz")
    return [
        path
        for path in {*wanted, *present}
        if (source_of(path) or "").partition(" ")[0] != wanted.get(path)
    ]


def retrain_own(
    folder: Folder, step: Callable[[str], None], base_posts: Callable[[str], Posts] | None = None
) -> None:
    """Train the taggers made in chat whose examples, or whose base's posts, have changed."""
    state = State(folder.state)
    base_posts = base_posts or partial(_built_posts, folder)
    folder.taggers.mkdir(exist_ok=True)
    with FileLock(folder.taggers / ".lock"):
        settled = False
        while not settled:  # An example that was erased meanwhile must not stay in the weights.
            versions = own.example_versions(state)
            for row in versions:
                base = base_posts(row.base)
                path, source = path_of(folder.taggers, row.tagger), f"{row.version} {_digest(base)}"
                if source_of(path) != source:
                    step("Training a channel's tagger")
                    _save(fit(base, _pairs(own.examples(state, row.tagger))), path, source)
            settled = versions == own.example_versions(state)
        for path in outdated(folder, state):
            path.unlink(missing_ok=True)


def _built_posts(folder: Folder, name: str) -> Posts:
    posts = _pairs(shared.posts(Answers(folder.answers), name))
    if not posts and path_of(folder.taggers, name).exists():
        raise ModelError(
            f"The examples are saved, but the posts of {name}, which this tagger is a copy of, are "
            "not built yet. An admin's next reload will finish the training."
        )
    return posts


def _run(job: Job) -> Tables:
    import pandas as pd

    posts = _labelled(job.table("posts").query("tagger != ''"))
    by_tagger = {name: _pairs(rows.itertuples()) for name, rows in posts.groupby("tagger")}
    digests = {name: _digest(rows) for name, rows in by_tagger.items()}
    for name, digest in digests.items():
        if source_of(path_of(job.folder.taggers, name)) != digest:
            _train_shared(job, name, by_tagger[name], digest)
    for path in job.folder.taggers.glob("*.npz"):
        if path.stem not in digests and not path.stem.startswith(own.KEY_PREFIX):
            path.unlink()
    if job.folder.state.exists():
        own.erase_corrections_outside(State(job.folder.state), job.settings.learn_from_corrections)
        try:
            retrain_own(job.folder, job.step, lambda base: by_tagger.get(base, []))
        except ModelError as error:
            job.note(f"A tagger made in chat was not trained. {error}")
    taggers = pd.DataFrame(digests.items(), columns=["tagger", "digest"], dtype=str)
    return {"taggers": taggers, "tagger_posts": posts}


def _labelled(posts: DataFrame) -> DataFrame:
    """From a forum export, the author model learns who wrote a post in place of its topic."""
    by_role = (posts.tagger == AUTHOR) & (posts.role != "")
    return posts.assign(tag=posts.tag.mask(by_role, posts.role)).drop(columns="role")


def _train_shared(job: Job, name: str, posts: Posts, digest: str) -> None:
    job.step(f"Training the tagger {name}")
    try:
        weights = fit(posts)
        settings = job.settings.taggers.get(name)
        tagger = Tagger(weights, settings.keywords if settings else None)
    except ModelError as error:
        job.note(f"Tagger {name} was not trained. {error}")
    else:
        _save(weights, path_of(job.folder.taggers, name), digest)
        job.note(" ".join([f"Tagger {name}:", readiness.summary(tagger), *readiness.needs(tagger)]))


def _save(weights: Weights, path: Path, source: str) -> None:
    with replacing(path) as draft:
        weights.save(draft, source)


def _pairs(rows: Iterable) -> Posts:
    return [(row.tag, row.content) for row in rows]


def _digest(posts: Posts) -> str:
    return hashlib.sha256(json.dumps(posts).encode()).hexdigest()


def _key(folder: Folder, settings: Settings) -> object:
    """Weights live outside answers.db, so one that is lost or behind must force a run."""
    built = shared.trained(Answers(folder.answers))
    lost = any(source_of(path_of(folder.taggers, name)) != built[name] for name in built)
    state, learning = State(folder.state), settings.learn_from_corrections
    behind = folder.state.exists() and (
        outdated(folder, state) or own.has_corrections_outside(state, learning)
    )
    return time.time() if lost or behind else None


STAGE = Stage("Training taggers", ("posts",), _run, _key)
