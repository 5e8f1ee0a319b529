"""Runs the stages whose inputs changed, then swaps answers.db in whole."""

import os
from collections.abc import Iterator, Sequence, Set
from contextlib import ExitStack, contextmanager
from graphlib import TopologicalSorter

from filelock import FileLock, Timeout

from bot.pipeline.cache import digest, software_digest
from bot.pipeline.stage import Build, Job, Outcome, Say, Stage, perform, stages
from db.answers.draft import Draft
from db.answers.holdings import census
from db.answers.store import Answers
from db.errors import UserError
from db.folder import Folder, stamp, sweep
from db.schema.campus import CourseId
from db.schema.recommender import FittedRecommender
from db.schema.reviews import ChatGem, ChatSentence, ChatWordVector, Reviewed
from db.schema.row import Row
from db.state import reviews
from db.state.store import State
from db.worker import Worker, report_step

# With fewer classes or comments, a second process takes longer to start than it saves.
ROWS_WORTH_A_PROCESS = 2_000
_FROM_REVIEWS = {Reviewed, ChatGem, ChatSentence}  # A table of each of their stages.


def update_answers(build: Build, step: Say, note: Say) -> None:
    """An addition is kept only once the answers made from it are in place."""
    with _build_lock(build.folder, wait=False):
        draft = Draft(build.folder.answers)
        early, late = ([each for each in stages() if each.late == flag] for flag in (False, True))
        if draft.is_first:
            draft.clear(row for stage in late for row in stage.writes)
        has_changed = _update(draft, early, build, step, note)
        if build.addition:
            note(build.addition.keep())
        _release_reviews(build)  # Only now is it known which courses are one.
        last = [*_writers_of(_FROM_REVIEWS), *late]
        has_changed |= _update(Draft(build.folder.answers), last, build, step, note)
        previous = None if draft.is_first else census(draft.previous)
        now = census(Answers(build.folder.answers))
        note(now.since(previous) if has_changed else "Nothing changed.")


def refit_to_chat(build: Build) -> None:
    """Fit to the reviews and ratings as they are now, and to the tables of the last build.

    This never reads the sources, so it works while builds fail and publishes nothing that an
    admin has not.
    """
    with _build_lock(build.folder, wait=True):
        due = stamp(build.folder.refit_due)
        _release_reviews(build)
        # Reviews are published first, as someone may be waiting to see one gone.
        for results in (_FROM_REVIEWS, {ChatWordVector, FittedRecommender}):
            if not (draft := Draft(build.folder.answers)).is_first:
                _update(
                    draft, _writers_of(results), build, step=lambda _: None, note=lambda _: None
                )
        if stamp(build.folder.refit_due) == due:
            build.folder.refit_due.unlink(missing_ok=True)


def _writers_of(rows: Set[type[Row]]) -> list[Stage]:
    return [stage for stage in stages() if not rows.isdisjoint(stage.writes)]


def _release_reviews(build: Build) -> None:
    answers = Answers(build.folder.answers)
    if build.settings.reviews and build.folder.state.exists() and not answers.problem:
        current = {row.any_id: row.course_id for row in answers.select(CourseId)}
        reviews.release(State(build.folder.state), current, build.settings.min_responses)


def _update(draft: Draft, wanted: Sequence[Stage], build: Build, step: Say, note: Say) -> bool:
    """Returns whether anything changed."""
    before = dict(draft.keys)
    _run(draft, wanted, build, step, note)
    if draft.keys == before and not draft.has_new_tables:
        return False
    step("Saving the tables")
    draft.publish()
    return True


def _run(draft: Draft, wanted: Sequence[Stage], build: Build, step: Say, note: Say) -> None:
    """Each stage runs once those that write its inputs have finished."""
    writers = {row: stage for stage in wanted for row in stage.writes}
    order = TopologicalSorter({s: [writers[r] for r in s.reads if r in writers] for s in wanted})
    order.prepare()
    due: dict[Stage, int] = {}  # Ready to run, each with the number of rows that make it slow.
    in_workers: list[tuple[Stage, Worker]] = []

    def finish(stage: Stage, outcome: Outcome) -> None:
        draft.put(outcome.tables)
        if not outcome.is_finished:  # This key matches no digest, so the next build carries on.
            draft.keys[stage.name] = "unfinished"
        for line in outcome.notes:
            note(line)
        order.done(stage)

    with ExitStack() as workers:
        while order.is_active():
            if ready := order.get_ready():
                for stage in ready:
                    key = _key(stage, draft, build)
                    if key == draft.keys.get(stage.name) and not stage.rerun_if(build):
                        order.done(stage)
                    else:
                        draft.keys[stage.name] = key
                        due[stage] = sum(len(draft.table(row)) for row in stage.slow_with)
                continue
            if not due:
                stage, worker = in_workers.pop(0)
                step(stage.name)
                with worker:
                    finish(stage, worker.result(step))
                continue
            stage = max(due, key=due.__getitem__)
            del due[stage]
            inputs = {row: draft.table(row) for row in stage.reads}
            # A process takes seconds to start, so the last slow stage runs in this one.
            has_slow_ones_left = max(due.values(), default=0) >= ROWS_WORTH_A_PROCESS
            if has_slow_ones_left and (os.cpu_count() or 1) > 1:
                worker = workers.enter_context(Worker(stage.name))
                job = Job(Build(build.folder, build.settings), inputs, report_step)
                worker.start(perform, stage.run, stage.writes, job)
                in_workers.append((stage, worker))
            else:
                step(stage.name)
                finish(stage, perform(stage.run, stage.writes, Job(build, inputs, step)))


def _key(stage: Stage, draft: Draft, build: Build) -> str:
    """A digest of all that the stage's result depends on."""
    tables = [draft.digest(row) for row in stage.reads]
    return digest([software_digest(), repr(stage.key(build)), tables])


@contextmanager
def _build_lock(folder: Folder, wait: bool) -> Iterator[None]:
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
