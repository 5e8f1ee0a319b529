import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from db.worker import Worker, WorkerDied, report_step
from models.errors import ModelError


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


def doubling(numbers):
    report_step("Doubling")
    print("Stray output goes nowhere.")
    return numbers * 2


def refusing():
    raise ModelError("Too few.")


def dying():
    os.kill(os.getpid(), signal.SIGKILL)


def test_steps_results_and_errors_come_back_and_the_worker_goes_on():
    with Worker("test") as worker:
        with pytest.raises(ModelError, match="Too few"):
            worker.call(refusing)
        worker.start(doubling, [1])
        steps = []
        assert (worker.result(steps.append), steps) == ([1, 1], ["Doubling"])


def test_a_killed_worker_is_put_down_to_memory_and_replaced():
    with Worker("test") as worker:
        with pytest.raises(WorkerDied, match="memory"):
            worker.call(dying)
        assert worker.call(abs, -1) == 1


def test_a_worker_has_no_tokens(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    with Worker("test") as worker:
        assert worker.call(os.getenv, "DISCORD_TOKEN") is None


def test_a_busy_worker_ends_when_its_parent_is_killed():
    script = """
import os, time
from db.worker import Worker
worker = Worker("test")
print(worker.call(os.getpid), flush=True)
worker.call(time.sleep, 600)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    for _ in range(60):
        if not child.is_running() or child.status() == psutil.STATUS_ZOMBIE:
            return
        psutil.wait_procs([child], timeout=1)
    pytest.fail("the worker outlived its parent")
