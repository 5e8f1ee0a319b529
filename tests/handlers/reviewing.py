"""Writing and moderating reviews from a test."""

import pytest

from handlers.core.request import call
from tests.support import asker_of, run_cli, text_of

TERM = "Spring 2019"
COMMENTS = [
    "The lectures are clear and engaging.",
    "There is a generous curve on the final exam.",
    "Start the problem sets early.",
    "The readings are short. Professor Rook is rude.",
    "The final project is about a xylophone.",
]


def write(ask, user, course="CS 101", rating=4, community="terminal", **more):
    given = call("review", course=course, term=TERM, rating=rating, **more)
    saved = ask(given, user=f"writer-{user}", community=community)
    assert not saved.failed, saved.text
    return saved


def press(ask, reply, label, user="moderator"):
    return ask(next(button.call for button in reply.buttons if button.label == label), user=user)


def labels(reply):
    return [button.label for button in reply.buttons]


def approve_all(ask):
    queue = ask("/reviews", user="moderator")
    while "Approve" in labels(queue):
        queue = press(ask, queue, "Approve")


def five_with_comments(ask, course="CS 101", **more):
    for user, comment in enumerate(COMMENTS):
        write(ask, user, course, hours=6, comment=comment, **more)
    approve_all(ask)


def card(ask, course="CS 101"):
    return text_of(ask(f"/course {course}"))


def stored(folder):
    return b"".join(path.read_bytes() for path in folder.root.rglob("*") if path.is_file())


def rebuilt(folder, config):
    folder.config.write_text(config)
    run_cli(folder, "build")
    return asker_of(folder)


@pytest.fixture(name="folder")
def moderated_folder(catalog_folder):
    """In a module that imports it, it takes the place of the demo's folder."""
    catalog_folder.config.write_text("moderators: [moderator]")
    return catalog_folder
