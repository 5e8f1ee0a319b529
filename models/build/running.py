"""Running one stage: here, or in a second process while the others go on."""

import multiprocessing
import os
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import NamedTuple

from db.folder import Folder
from db.settings import Settings
from models.build.stage import Job, Tables

# With fewer rows to read, a second process takes longer to start than it saves.
WORTH_A_PROCESS = 10_000


class Outcome(NamedTuple):
    tables: Tables
    notes: list[str]
    finished: bool


@dataclass(frozen=True)
class Task:
    run: Callable[[Job], Tables]
    folder: Folder
    settings: Settings
    inputs: Tables

    def do(self, step: Callable[[str], None]) -> Outcome:
        notes: list[str] = []
        unfinished = threading.Event()

        job = Job(
            self.folder,
            self.settings,
            lambda name: self.inputs[name].copy(),
            step,
            notes.append,
            unfinished.set,
        )
        return Outcome(self.run(job), notes, not unfinished.is_set())

    @property
    def is_worth_a_process(self) -> bool:
        return (os.cpu_count() or 1) > 1 and sum(map(len, self.inputs.values())) >= WORTH_A_PROCESS


@contextmanager
def aside(task: Task) -> Iterator[Callable[[], Outcome]]:
    """Start the task in another process. Yields a function that waits for its outcome."""
    processes = multiprocessing.get_context("spawn")
    receiver, sender = processes.Pipe(duplex=False)
    helper = processes.Process(target=_help, args=(task, sender))
    helper.start()
    sender.close()

    def outcome() -> Outcome:
        try:
            sent = receiver.recv()
        except EOFError:  # It died without a word, as the system's killer leaves it.
            raise MemoryError from None
        if isinstance(sent, Exception):
            raise sent
        return sent

    try:
        yield outcome
    finally:
        helper.kill()
        helper.join()


def _help(task: Task, sender: Connection) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        sender.send(task.do(lambda _: None))
    except Exception as error:
        error.add_note(traceback.format_exc())
        sender.send(error)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
