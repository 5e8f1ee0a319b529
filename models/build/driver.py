"""Runs the stages whose inputs changed, then swaps answers.db in whole."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from db.answers.census import census
from db.answers.draft import Draft
from db.answers.store import Answers
from db.errors import UserError
from db.folder import Folder
from db.settings import Settings
from models.build import analytics, highlights, recommendations, sources, taggers, views
from models.build.stage import Job, Stage

STAGES = [
    sources.STAGE,
    taggers.STAGE,
    *analytics.STAGES,
    highlights.STAGE,
    *recommendations.STAGES,
    *views.STAGES,
]

Say = Callable[[str], None]


def build(folder: Folder, settings: Settings, step: Say, note: Say) -> None:
    with _alone(folder):
        draft = Draft(folder.answers)
        code = _code_digest()
        ran = False
        for stage in STAGES:
            inputs = code, stage.key(folder, settings), [draft.digest(t) for t in stage.reads]
            key = hashlib.sha256(repr(inputs).encode()).hexdigest()
            if draft.keys.get(stage.name) != key:
                ran = True
                step(stage.name)
                draft.keys[stage.name] = key
                draft.put(stage.run(_job(stage, draft, folder, settings, step, note)))
        if not ran:
            note("Nothing changed.")
            return
        step("Saving the tables")
        draft.publish(
            [index for stage in STAGES for index in stage.indexes],
            [index for stage in STAGES for index in stage.searchable],
        )
        note(
            census(Answers(folder.answers)).since(
                None if draft.is_first else census(draft.previous)
            )
        )


def _job(
    stage: Stage, draft: Draft, folder: Folder, settings: Settings, step: Say, note: Say
) -> Job:
    readers = dict.fromkeys(stage.reads, draft.table)

    def unfinished() -> None:
        draft.keys[stage.name] = ""

    return Job(folder, settings, lambda name: readers[name](name), step, note, unfinished)


@contextmanager
def _alone(folder: Folder) -> Iterator[None]:
    """The system frees the lock of a killed build, and the next one clears away its draft."""
    folder.root.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder.root / ".build.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise UserError("Another build is already running. Wait for it to finish.") from None
    try:
        for leftover in folder.root.glob(f".{folder.answers.name}.*.draft*"):
            leftover.unlink()
        yield
    finally:
        lock.release()


def _code_digest() -> str:
    """An upgrade may change any model, so it redoes every stage."""
    digest = hashlib.sha256()
    for package in ("db", "models"):
        for path in sorted((Path(__file__).parents[2] / package).rglob("*.*")):
            if path.suffix in (".py", ".toml", ".txt"):
                digest.update(path.read_bytes())
    return digest.hexdigest()
