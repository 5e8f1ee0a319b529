"""The deployment recipes, as far as they can be run without their hosts."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.simulators.discord_chat import DiscordChat
from tests.simulators.process import Process, configure, environment_for
from tests.simulators.slack_chat import SlackChat

ROOT = Path(__file__).parents[1]
# Set this to try an installation other than the one under test, such as a clean one.
INSTALLED = Path(os.environ.get("COURSEBOT_BIN", Path(sys.executable).parent))
PATH = f"{INSTALLED}{os.pathsep}{os.environ['PATH']}"


async def test_a_process_manager_runs_the_procfile_and_stops_it(folder, tmp_path):
    shutil.copy(ROOT / "Procfile", tmp_path)
    shutil.copy(ROOT / "tests/simulators/launch.py", tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import launch\nlaunch.confine()")
    async with DiscordChat() as discord, SlackChat() as slack:
        configure(folder, discord, slack)
        given = {"PATH": PATH, "PYTHONPATH": str(tmp_path), "COURSEBOT_DATA": str(folder.root)}
        honcho = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "honcho", "start"),
            cwd=tmp_path,
            env=os.environ | environment_for(discord, slack) | given,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        process = Process(honcho)
        try:
            for chat in (discord, slack):
                await process.logged(f"{chat.name}: connected")
                await chat.ready()
                assert "Algorithms" in (await chat.ask(chat.student, "course", course="CS124")).text
        finally:
            honcho.terminate()
            await process.ended()
    assert "Stopping." in process.log and "Traceback" not in process.log


@pytest.mark.parametrize("given", [["--version"], ["coursebot", "--version"]])
def test_the_image_takes_a_subcommand_or_a_procfiles_whole_line(given):
    recipe = (ROOT / "Dockerfile").read_text()
    entrypoint = json.loads(re.search(r"(?m)^ENTRYPOINT (.*)", recipe)[1])
    said = subprocess.check_output([*entrypoint, *given], env={"PATH": PATH}, text=True)
    assert "version" in said
    assert not re.search(r"(?m)^VOLUME", recipe)
    assert f"FROM python:{(ROOT / '.python-version').read_text().strip()}-" in recipe


def test_dokkus_volume_is_given_to_the_images_user():
    user = re.search(r"useradd .*--uid (\d+)", (ROOT / "Dockerfile").read_text())[1]
    assert f"chown {user}:{user} /var/lib/dokku" in (ROOT / "docs/hosting.md").read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_unit(tmp_path):
    unit = re.search(r"```ini\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    path = tmp_path / "coursebot.service"
    path.write_text(unit.replace("/opt/coursebot/.venv/bin", str(INSTALLED)))
    checked = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    assert (checked.returncode, "coursebot" in checked.stderr) == (0, False), checked.stderr
