import shutil

import pytest

from db.folder import Folder
from tests.faults.campus import put_edition
from tests.simulators.process import configure
from tests.simulators.slack_chat import SlackChat
from tests.support import run_cli


@pytest.fixture
def folder(built_once, tmp_path):
    def fill(folder):
        put_edition(folder, 1)
        run_cli(folder, "build")

    return Folder(shutil.copytree(built_once("first edition", fill).root, tmp_path / "data"))


@pytest.fixture
async def chat(folder):
    async with SlackChat() as chat:
        configure(folder, chat, commands_per_minute=100_000)
        yield chat
