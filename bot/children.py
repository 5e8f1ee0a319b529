"""Slow work runs as another coursebot process, which keeps its libraries and crashes to itself."""

import logging
import os
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from db.errors import UserError
from db.folder import Folder

log = logging.getLogger(__name__)

# How a child marks its lines on standard error, when that is not a terminal.
STEP = "… "
ERROR = "Error: "
_REPORT_LINES = 60


class Children:
    def __init__(self, folder: Folder) -> None:
        self._command = [sys.executable, "-P", "-m", "bot", "--data", str(folder.root)]
        self._running: set[subprocess.Popen[str]] = set()

    def run(self, *arguments: str, progress: Callable[[str], None] | None = None) -> str:
        """Return the child's report, or raise its error. Steps go to `progress` as they come."""
        report: deque[str] = deque(maxlen=_REPORT_LINES)
        with self._start(arguments) as child:
            self._running.add(child)
            with suppress(OSError):  # Answers come before a build.
                os.setpriority(os.PRIO_PROCESS, child.pid, 10)
            for line in child.stderr or ():
                if not line.startswith(STEP):
                    report.append(line.rstrip())
                elif progress:
                    progress(line.removeprefix(STEP).rstrip())
        self._running.discard(child)
        if child.returncode:
            raise UserError(_why(child.returncode, "\n".join(report)))
        return "\n".join(report)

    def stop(self) -> None:
        for child in list(self._running):
            child.terminate()

    def _start(self, arguments: tuple[str, ...]) -> subprocess.Popen[str]:
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DISCORD_", "SLACK_"))
        }
        return subprocess.Popen(
            [*self._command, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env=environment,
        )


def _why(status: int, report: str) -> str:
    if status == -signal.SIGKILL:
        return "The job was killed, most likely for want of memory."
    if status == -signal.SIGTERM:
        return "The job was stopped because the bot is shutting down."
    if "Traceback (most recent call last)" in report or ERROR not in report:
        log.error("A child process ended with status %s:\n%s", status, report)
        return "The job crashed. An admin can find the details in the bot's log."
    return report.replace(ERROR, "")
