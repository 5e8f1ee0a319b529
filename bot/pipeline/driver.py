"""Runs the stages whose inputs changed, then swaps answers.db in whole."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from graphlib import TopologicalSorter

from filelock import FileLock, Timeout

from bot.pipeline.software import software_digest
from bot.pipeline.stage import Build, Job, Outcome, Say, Stage, perform, stages
from bot.runtime.worker import Worker, report_step
from db.answers.draft import Draft
from db.answers.holdings import census
from db.answers.store import Answers
from db.errors import UserError
from db.folder import Folder, stamp, sweep
from db.schema.recommender import FittedRecommender

# With fewer rows to read, a second process takes longer to start than it saves.
ROWS_WORTH_A_PROCESS = 10_000


def build(what: Build, step: Say, note: Say) -> None:
    """An addition is kept only once the answers made from it are in place."""
    with _alone(what.folder, wait=False):
        draft = Draft(what.folder.answers)
        early, late = ([each for each in stages() if each.late == flag] for flag in (False, True))
        if draft.is_first:
            draft.clear(row for stage in late for row in stage.writes)
        has_changed = _update(draft, early, what, step, note)
        if what.addition:
            note(what.addition.keep())
        has_changed |= _update(Draft(what.folder.answers), late, what, step, note)
        previous = None if draft.is_first else census(draft.previous)
        now = census(Answers(what.folder.answers))
        note(now.since(previous) if has_changed else "Nothing changed.")


def refit_recommender(what: Build) -> None:
    """Fit to the chat ratings as they are now, and to the tables of the last build.

    This never reads the sources, so it works while builds fail and publishes nothing that an
    admin has not.
    """
    with _alone(what.folder, wait=True):
        due, draft = stamp(what.folder.refit_due), Draft(what.folder.answers)
        if not draft.is_first:
            fitting = [stage for stage in stages() if FittedRecommender in stage.writes]
            _update(draft, fitting, what, step=lambda _: None, note=lambda _: None)
        if stamp(what.folder.refit_due) == due:
            what.folder.refit_due.unlink(missing_ok=True)


def _update(draft: Draft, wanted: Sequence[Stage], what: Build, step: Say, note: Say) -> bool:
    """Returns whether anything changed."""
    before = dict(draft.keys)
    _run(draft, wanted, what, step, note)
    if draft.keys == before and not draft.has_new_tables:
        return False
    step("Saving the tables")
    draft.publish()
    return True


def _run(draft: Draft, wanted: Sequence[Stage], what: Build, step: Say, note: Say) -> None:
    writers = {row: stage for stage in wanted for row in stage.writes}
    order = TopologicalSorter({s: [writers[r] for r in s.reads if r in writers] for s in wanted})
    order.prepare()
    ready: list[Stage] = []
    elsewhere: list[tuple[Stage, Worker]] = []

    def finish(stage: Stage, outcome: Outcome) -> None:
        draft.put(outcome.tables)
        if not outcome.is_finished:  # A key that matches nothing has the next build carry on.
            draft.keys[stage.name] = "unfinished"
        for line in outcome.notes:
            note(line)
        order.done(stage)

    with ExitStack() as workers:
        while order.is_active():
            ready = sorted([*ready, *order.get_ready()], key=lambda stage: not stage.parallel)
            if not ready:
                stage, worker = elsewhere.pop(0)
                step(stage.name)
                with worker:
                    finish(stage, worker.result(step))
            elif not (_has_changed(stage := ready.pop(0), draft, what) or stage.rerun_if(what)):
                order.done(stage)
            else:
                inputs = {row: draft.table(row) for row in stage.given}
                is_large = sum(map(len, inputs.values())) >= ROWS_WORTH_A_PROCESS
                if stage.parallel and is_large and (os.cpu_count() or 1) > 1:
                    worker = workers.enter_context(Worker(stage.name, yields=False))
                    job = Job(Build(what.folder, what.settings), inputs, report_step)
                    worker.start(perform, stage.run, stage.writes, job)
                    elsewhere.append((stage, worker))
                else:
                    step(stage.name)
                    finish(stage, perform(stage.run, stage.writes, Job(what, inputs, step)))


def _has_changed(stage: Stage, draft: Draft, what: Build) -> bool:
    """Whether the stage was given anything else last time. Notes what it is given now."""
    inputs = software_digest(), stage.key(what), [draft.digest(row) for row in stage.reads]
    last, draft.keys[stage.name] = draft.keys.get(stage.name), _digest(inputs)
    return draft.keys[stage.name] != last


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


@contextmanager
def _alone(folder: Folder, wait: bool) -> Iterator[None]:
    """The system frees the lock of a killed build, and the next one clears away its drafts."""
    folder.root.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder.root / ".build.lock")
    try:
        lock.acquire(timeout=-1 if wait else 0)
    except Timeout:
        raise UserError("Another build is already running. Wait for it to finish.") from None
    try:
        for directory in (folder.root, folder.sources, folder.taggers):
            sweep(directory)
        yield
    finally:
        lock.release()
