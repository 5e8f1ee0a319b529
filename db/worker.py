"""Running code in a child process: for builds, charts, training, workbooks and llama.cpp.

A child keeps its libraries, its memory and its crashes to itself. Unlike one from multiprocessing,
this one inherits no tokens, reports its progress, and never outlives its parent.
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

from db.errors import UserError


class WorkerDied(UserError):
    """The child ended before it answered."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class Worker:
    """Calls one function at a time. The function, its arguments and its result must pickle.

    The child starts with the first call and is kept for the next. If it dies, the next call
    starts another.
    """

    def __init__(self, name: str) -> None:
        self.name = name  # Shown in the list of processes.
        self.process: subprocess.Popen[bytes] | None = None
        self._is_stopped = False

    def call[**P, T](self, function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
        self.start(function, *arguments, **named)
        return self.result()

    def start[**P](self, function: Callable[P, Any], *arguments: P.args, **named: P.kwargs) -> None:
        if not self.process:
            self._spawn()
        with suppress(ConnectionError):  # `result` will say why the child is gone.
            self._connection.send((function, arguments, named))

    def result(self, progress: Callable[[str], None] = lambda _: None) -> Any:
        """What the function returned or raised. Its calls to `report_step` reach `progress`."""
        try:
            kind, value = self._receive()
            while kind == "step":
                progress(value)
                kind, value = self._receive()
        except BaseException:  # After Ctrl-C too, or the next call would get this one's answer.
            self.close()
            raise
        if kind == "error":
            raise value
        return value

    def stop(self) -> None:
        """Make the call under way fail. May be called from any thread."""
        if process := self.process:
            self._is_stopped = True
            process.kill()

    def close(self) -> None:
        if process := self.process:
            self.process = None
            with process, self._connection:
                process.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _spawn(self) -> None:
        self._connection, theirs = Pipe()
        self._is_stopped = False
        code = f"from {__name__} import _serve; _serve({theirs.fileno()})"
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", code, self.name],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={key: value for key, value in os.environ.items() if not key.endswith("_TOKEN")},
            )

    def _receive(self) -> tuple[str, Any]:
        assert self.process
        try:
            return self._connection.recv()
        except EOFError, OSError:
            status = self.process.wait()
            raise WorkerDied(self._cause_of_death(status), status) from None

    def _cause_of_death(self, status: int) -> str:
        if self._is_stopped:
            return "The job was stopped because the bot is shutting down."
        if status == -signal.SIGKILL:  # The out-of-memory killer leaves no message.
            return "The job was killed, most likely for want of memory."
        return f"The job crashed with status {status}."


_parent: Connection


def report_step(step: str) -> None:
    """For a function that runs in a worker."""
    _parent.send(("step", step))


def _serve(descriptor: int) -> None:
    global _parent
    _parent = Connection(descriptor)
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
