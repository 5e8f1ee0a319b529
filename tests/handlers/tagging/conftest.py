import itertools
import shutil
import time
from dataclasses import replace

import pytest
import yaml

from bot.runtime.service import Service
from db.folder import Folder
from handlers.core.context import Context
from handlers.core.dispatch import dispatch
from handlers.core.request import Asker, Request, Role, call
from handlers.tagging import listener
from handlers.tagging.messages import Message
from tests import forum
from tests.support import in_this_process, run_cli

CONFIG = {
    "discord": {"servers": ["1", "2"]},
    "admins": ["dean"],
    "channels": {"physics": {"tagger": "phys", "staff": ["listed"]}, "lab": {"tagger": "phys"}},
}


class Classroom:
    """Community 1 and its channel `physics`, unless told otherwise."""

    def __init__(self, folder, **config):
        folder.config.write_text(yaml.safe_dump(CONFIG | config))
        service = in_this_process(Service(folder))
        self.folder, self.campus, self._ids = folder, service.campus, itertools.count(1)

    def message(self, text, **changes):
        sent = Message("1", "physics", str(next(self._ids)), "ana", text, time.time(), False)
        return replace(sent, **changes)

    def hear(self, message):
        label = listener.on_message(self.campus, message)
        if label:
            listener.on_labelled(self.campus, label, label.tag or "")
        return label

    def tag(self, text, **changes):
        label = self.hear(self.message(text, **changes))
        return label and label.tag

    def ask(self, line, user="prof", role=Role.STAFF, community="1", channel="physics", **more):
        request = Request(Asker(community, channel, user, role), line, **more)
        return dispatch(Context(self.campus, request, lambda _: None))

    def fix(self, message, choice, **asker):
        menu = self.ask(call("fix-tag"), message=message, **asker)
        button = next(button for button in menu.buttons if button.label == choice)
        return self.ask(button.call, message=message, **asker)

    def settle(self):
        """Wait for retraining in the background."""
        self.campus.jobs.wait()

    def stored(self):
        return b"".join(path.read_bytes() for path in self.folder.root.glob("state.db*"))


@pytest.fixture
def open_classroom(built_once, tmp_path):
    def fill(folder):
        authors = [("instructor", f"reminder all: lens sheet {n} is posted") for n in range(30)]
        authors += [("student", content) for _, content in forum.posts(20)]
        for name, posts in {"phys": forum.posts(), "author": authors}.items():
            run_cli(folder, "add", forum.write(tmp_path / f"{name}.csv", posts), "--tagger", name)
        run_cli(folder, "build")

    shutil.copytree(built_once("tagging", fill).root, tmp_path / "data")
    return lambda **config: Classroom(Folder(tmp_path / "data"), **config)


@pytest.fixture
def room(open_classroom):
    return open_classroom()
