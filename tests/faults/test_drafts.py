"""What a killed process was writing does not stay behind."""

import os
import subprocess
import sys
import time

import psutil
import pytest

from db.folder import scratch
from tests.support import run_cli

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads a process's I/O counts")

KILLED_WHILE_WRITING = """
import os, signal, sys
from pathlib import Path
from db.folder import replacing
with replacing(Path(sys.argv[1])) as draft:
    draft.write_text("Someone's ratings")
    os.kill(os.getpid(), signal.SIGKILL)
"""


def test_a_backup_killed_while_it_zips_leaves_nothing(folder, tmp_path):
    (folder.sources / "noise.bin").write_bytes(os.urandom(40_000_000))
    (backups := tmp_path / "backups").mkdir()
    command = [sys.executable, "-m", "bot", "--data", folder.root, "backup", backups / "b.zip"]
    with psutil.Popen(command, env=os.environ | {"TMPDIR": str(backups)}) as backup:
        while backup.io_counters().write_chars < 1_000_000:
            time.sleep(0.005)
        backup.kill()
    assert list(backups.iterdir()) == []


def test_the_next_write_sweeps_a_dead_draft_and_spares_a_live_one(folder, tmp_path):
    target = tmp_path / "backups" / "b.zip"
    with scratch(target.parent) as live:
        subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, target], check=False)
        assert len(list(target.parent.iterdir())) == 2
        run_cli(folder, "backup", target)
        assert set(target.parent.iterdir()) == {live, target}
