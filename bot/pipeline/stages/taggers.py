"""Keeping taggers/ up to date. Only those whose posts have changed are trained again."""

import time
from contextlib import suppress

from bot.pipeline import training
from bot.pipeline.stage import Build, Job, Tables, stage
from db import tagger_files as files
from db.answers.store import Answers
from db.errors import StorageError
from db.schema.campus import LabelledPost
from db.schema.ledger import SharedTagger
from db.state import taggers
from db.state.store import State
from db.state.taggers import Posts
from models.errors import ModelError
from models.tagger import readiness
from models.tagger.tagger import Tagger


def _key_if_behind(build: Build) -> object:
    """Weights live outside answers.db. If any is lost or out of date, a new key forces a run."""
    folder, state = build.folder, State(build.folder.state)
    built: list[SharedTagger] = []
    with suppress(StorageError):
        built = Answers(folder.answers).select(SharedTagger)
    keys = files.stored_keys(folder)
    origins = {key: origin for key in keys if (origin := files.origin_of(folder, key))}
    is_lost = any(
        row.tagger not in origins or origins[row.tagger].posts != row.digest for row in built
    )
    is_stale = origins and {origin.software for origin in origins.values()} != {
        training.software_of(build)
    }
    is_stray = built and files.stored_shared(folder) - {row.tagger for row in built}
    is_behind = folder.state.exists() and (
        files.outdated(folder, state)
        or taggers.has_learned_outside(state, build.settings.learn_from_corrections)
    )
    return time.time() if is_lost or is_stale or is_stray or is_behind else None


@stage("Training taggers", reads=[LabelledPost], writes=[SharedTagger], key=_key_if_behind)
def train_taggers(job: Job) -> Tables:
    folder = job.build.folder
    by_tagger = {
        str(name): list(zip(rows["tag"], rows["content"], strict=True))
        for name, rows in job.table(LabelledPost).groupby("tagger")
    }
    trained = {name for name, posts in by_tagger.items() if _train_shared(job, name, posts)}
    for name in files.stored_shared(folder) - trained:
        files.path_of(folder, name).unlink()

    if folder.state.exists():
        learning = job.build.settings.learn_from_corrections
        taggers.erase_learned_outside(State(folder.state), learning)
        try:
            training.refresh_own(job.build, job.step, lambda base: by_tagger.get(base, []))
        except ModelError as error:
            job.notes.append(f"A tagger made in chat was not trained. {error}")
    digests = [SharedTagger(name, files.digest(posts)) for name, posts in by_tagger.items()]
    return {SharedTagger: digests}


def _train_shared(job: Job, name: str, posts: Posts) -> bool:
    configured = job.build.settings.taggers.get(name)
    try:
        if weights := training.refresh(job.build, name, posts, (), job.step):
            tagger = Tagger(weights, configured.keywords if configured else None)
            report = [f"Tagger {name}:", readiness.summary(tagger), *readiness.needs(tagger)]
            job.notes.append(" ".join(report))
    except ModelError as error:
        job.notes.append(f"Tagger {name} was not trained. {error}")
        return False
    return True
