"""A third platform, added to a copy of the project."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

from bot.config import TOKENS, Config
from tests.simulators.process import Process

ROOT = Path(__file__).parents[2]
CONFIG = """
pager: {networks: [1]}
channels:
  8: {tagger: cs124}  # Discord's, as it names no platform.
  2: {tagger: cs124, platform: pager}
"""


async def test_a_platform_is_one_folder_and_one_field_of_the_config(folder, tmp_path):
    project = tmp_path / "project"
    for package in ("bot", "db", "handlers", "models"):
        shutil.copytree(ROOT / package, project / package)
    shutil.copytree(ROOT / "tests/bot/pager", project / "bot/platforms/pager")
    heading = "class Config(Settings):\n"
    added = f"from bot.platforms.pager import Pager\n{heading}    pager: Pager = Pager()\n"
    (project / "bot/config.py").write_text(
        (ROOT / "bot/config.py").read_text().replace(heading, added)
    )
    folder.config.write_text(CONFIG)

    async def coursebot(subcommand):
        given = dict.fromkeys(TOKENS, "") | {"PAGER_TOKEN": "hush", "PYTHONPATH": str(project)}
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", "--data", folder.root, subcommand),
            cwd=project,
            env=os.environ | given,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        return Process(child)

    doctor = await coursebot("doctor")
    assert await doctor.ended() == 0, doctor.log
    assert "Pager has no checks" in doctor.log

    bot = await coursebot("run")
    try:
        await bot.logged("Tagged exam in 2")
    finally:
        bot.child.terminate()
        await bot.ended()
    assert "CS 124" in bot.log and "/page-tags watch is only for" in bot.log
    assert "Pager: connected" in bot.log and " in 8" not in bot.log


def test_a_channel_needs_to_name_no_platform_on_discord_or_slack():
    channels = {"12": {}, "C12": {}, "34": {"platform": "slack"}, "#help": {}}
    config = Config.model_validate({"channels": channels})
    found = [config.platform_of_channel(channel) for channel in channels]
    assert found == [config.discord, config.slack, config.slack, None]
