"""Runs the stages whose inputs changed, then swaps answers.db in whole."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from db.answers.census import census
from db.answers.draft import Draft
from db.answers.store import Answers
from db.errors import UserError
from db.folder import Folder
from db.settings import Settings
from models.build import analytics, highlights, recommendations, sources, taggers, views
from models.build.running import Outcome, Task, aside
from models.build.stage import Stage

STAGES = [
    sources.STAGE,
    highlights.STAGE,
    taggers.STAGE,
    *analytics.STAGES,
    *recommendations.STAGES,
    *views.STAGES,
]

Say = Callable[[str], None]


def build(folder: Folder, settings: Settings, step: Say, note: Say) -> None:
    with _alone(folder), ExitStack() as helpers:
        draft, code = Draft(folder.answers), _code_digest()
        before = dict(draft.keys)
        under_way: dict[Stage, Callable[[], Outcome]] = {}

        def finish(stage: Stage, work: Callable[[], Outcome]) -> None:
            step(stage.name)
            outcome = work()
            draft.put(outcome.tables)
            if not outcome.finished:  # A key that matches nothing has the next build carry on.
                draft.keys[stage.name] = f"unfinished at {time.time()}"
            for line in outcome.notes:
                note(line)

        for stage in STAGES:
            for needed in [other for other in under_way if set(other.aside) & set(stage.reads)]:
                finish(needed, under_way.pop(needed))
            inputs = code, stage.key(folder, settings), [draft.digest(t) for t in stage.reads]
            key = hashlib.sha256(repr(inputs).encode()).hexdigest()
            if draft.keys.get(stage.name) == key:
                continue
            draft.keys[stage.name] = key
            task = Task(stage.run, folder, settings, {t: draft.table(t) for t in stage.reads})
            if stage.aside and task.is_worth_a_process:
                under_way[stage] = helpers.enter_context(aside(task))
            else:
                finish(stage, partial(task.do, step))
        for stage, work in under_way.items():
            finish(stage, work)
        if draft.keys == before:
            note("Nothing changed.")
        else:
            step("Saving the tables")
            note(_publish(draft, folder))


def _publish(draft: Draft, folder: Folder) -> str:
    """Swap the draft in, and say what changed."""
    draft.publish(
        [index for stage in STAGES for index in stage.indexes],
        [index for stage in STAGES for index in stage.searchable],
    )
    return census(Answers(folder.answers)).since(None if draft.is_first else census(draft.previous))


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
