"""What the libraries send and leave behind, in real processes with a home folder of their own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from db.answers.store import Answers
from db.folder import Folder
from db.schema.indexes import CourseVector

pytestmark = pytest.mark.encoder

ROOT = Path(__file__).parents[2]
EVALUATIONS = "course,title,term,instructor,responses,hours,rating,comment\n" + "".join(
    f"ART {n},Zanzibar Clay {n},Fall {year},Ada Quill,20,{n + 3},4.{n},The kiln is great.\n"
    for n in range(1, 4)
    for year in (2024, 2025)
)


@pytest.fixture
def home(tmp_path):
    (home := tmp_path / "home").mkdir()
    return home


@pytest.fixture
def coursebot(tmp_path, home, hub, from_the_hub):
    """Runs a command. Its working, temporary and home folders are all `home`."""

    def run(*arguments, **variables):
        given = {"HOME": home, "TMPDIR": home, "PYTHONPATH": ROOT, "HF_ENDPOINT": hub.url}
        given["https_proxy"] = hub.url
        kept = {
            name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ
        }
        command = [sys.executable, "-m", "bot", "--data", tmp_path / "data", *arguments]
        return subprocess.check_output(command, env=kept | given | variables, cwd=home, text=True)

    return run


def test_a_build_and_a_chart_leave_nothing_outside_and_tell_the_hub_only_what_is_wanted(
    coursebot, tmp_path, home, hub
):
    (token := home / ".cache/huggingface/token").parent.mkdir(parents=True)
    token.write_text("hf_stored")
    (source := tmp_path / "evaluations.csv").write_text(EVALUATIONS)
    coursebot("add", source)
    coursebot("build", HF_HUB_USER_AGENT_ORIGIN="campus", HF_HUB_DISABLE_TELEMETRY="0")
    coursebot("ask", "/history ART 1")
    folder = Folder(tmp_path / "data")
    assert Answers(folder.answers).select(CourseVector) and list(folder.cache.glob("charts/*.png"))
    left = [path for path in home.rglob("*") if path.is_file() and path != token]
    # matplotlib lists the machine's fonts.
    assert [path for path in left if not path.match("*matplotlib/fontlist-*.json")] == []
    assert not any(b"Zanzibar" in path.read_bytes() for path in left)
    assert hub.other_hosts == [] and token.read_text() == "hf_stored"

    plain = {"host", "accept", "accept-encoding", "connection", "user-agent"}
    # The client numbers each request at random, and marks those that are part of a download.
    harmless = plain | {"x-amzn-trace-id", "x-hf-download-counter"}
    for _, path, headers in hub.requests:
        assert re.fullmatch(r"/Xenova/all-MiniLM-L6-v2/resolve/[0-9a-f]{40}/[\w/.]+", path)
        assert set(headers) <= harmless and headers["user-agent"] == "coursebot"
    assert sorted(hub.downloads) == ["model_quantized.onnx", "tokenizer.json"]
