"""Running code in a child process: for builds, charts, training and llama.cpp.

A child keeps its libraries, its memory and its crashes to itself. Unlike multiprocessing's, this
one inherits no tokens, yields the processor to its parent, and never outlives it.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any, Self

from bot.runtime.logs import TOKENS
from bot.runtime.tuning import tune_process
from db.errors import UserError

NICENESS = 10


class WorkerDied(UserError):
    """The child ended before it answered."""


class Worker:
    """Calls one function at a time. The function, its arguments and its result must pickle."""

    def __init__(self, name: str, yields: bool = True) -> None:
        """`name` only tells children apart. One that its parent waits for need not yield to it."""
        self._connection, theirs = Pipe()
        self._stopped = False
        environment = {key: value for key, value in os.environ.items() if key not in TOKENS}
        niceness = NICENESS if yields else 0
        start = f"from {__name__} import _serve; _serve({theirs.fileno()}, {niceness})"
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", start, name],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=environment,
            )

    def call[**P, T](self, function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
        self.start(function, *arguments, **named)
        return self.result()

    def start[**P](self, function: Callable[P, Any], *arguments: P.args, **named: P.kwargs) -> None:
        with suppress(ConnectionError):  # `result` will say why the child is gone.
            self._connection.send((function, arguments, named))

    def result(self, progress: Callable[[str], None] = lambda _: None) -> Any:
        """What the function returned or raised. Its calls to `report_step` reach `progress`."""
        while True:
            try:
                kind, value = self._connection.recv()
            except EOFError, OSError:
                raise WorkerDied(self._cause_of_death()) from None
            if kind == "step":
                progress(value)
            elif kind == "error":
                raise value
            else:
                return value

    def stop(self) -> None:
        """May be called from any thread."""
        self._stopped = True
        self.process.kill()

    def close(self) -> None:
        with self.process, self._connection:
            self.process.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _cause_of_death(self) -> str:
        status = self.process.wait()
        if self._stopped:
            return "The job was stopped because the bot is shutting down."
        if status == -signal.SIGKILL:  # The out-of-memory killer leaves no message.
            return "The job was killed, most likely for want of memory."
        return f"The job crashed with status {status}."


_parent: Connection


def report_step(step: str) -> None:
    """For a function that runs in a worker."""
    _parent.send(("step", step))


def _serve(descriptor: int, niceness: int) -> None:
    global _parent
    _parent = Connection(descriptor)
    os.nice(niceness)
    tune_process()
    # Ctrl-C and systemd signal the whole group, but the parent decides when its children end.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            _answer(_parent.recv_bytes())


def _answer(request: bytes) -> None:
    try:
        function, arguments, named = pickle.loads(request)
        _parent.send(("result", function(*arguments, **named)))
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        _parent.send(("error", error))


def _end_with_parent() -> None:
    """The parent never writes to our standard input, which closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)
