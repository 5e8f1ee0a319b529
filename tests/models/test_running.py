import os
import signal

import pytest

from db.folder import Folder
from db.settings import Settings
from models.build.running import Task, aside
from models.errors import ModelError


def doubling(job):
    job.note("Doubled.")
    job.unfinished()
    return {"doubled": job.table("numbers") * 2}


def refusing(job):
    raise ModelError("Too few.")


def dying(job):
    os.kill(os.getpid(), signal.SIGKILL)


def task(run, tmp_path):
    return Task(run, Folder(tmp_path), Settings(), {"numbers": [1]})


def test_a_stage_has_the_same_outcome_in_another_process(tmp_path):
    with aside(task(doubling, tmp_path)) as outcome:
        assert (
            outcome()
            == task(doubling, tmp_path).do(print)
            == ({"doubled": [1, 1]}, ["Doubled."], False)
        )


@pytest.mark.parametrize(("run", "failure"), [(refusing, ModelError), (dying, MemoryError)])
def test_a_failure_there_is_raised_here(tmp_path, run, failure):
    with aside(task(run, tmp_path)) as outcome, pytest.raises(failure):
        outcome()
