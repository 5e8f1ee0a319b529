"""A student finds the way to an advanced course from nothing, on Discord and on Slack."""

import shutil

from db.folder import Folder
from tests.handlers import sequences


async def test_the_way_to_a_course_in_six_messages(built_once, tmp_path, host, chat):
    shutil.copytree(built_once("sequences", sequences.FILL).root, tmp_path / "sequences")
    await host(Folder(tmp_path / "sequences"))
    student = chat.student

    quickest = await chat.ask(student, "path", course="BOT 150", start="fall")
    assert "3 terms at the fewest" in quickest.text
    assert "SUM 9: “AP score of 5”" in quickest.text
    usual = await chat.press(student, quickest, "Without SUM 9")
    assert "4 terms at the fewest" in usual.text
    assert all(code in usual.text for code in ("SUM 1", "SUM 2", "SUM 3", "BOT 10", "BOT 20"))
    await chat.ask(student, "rate", courses="BOT 20 taken, SUM 2 taken")
    nearer = await chat.ask(student, "path", course="BOT 150", start="winter")
    assert "2 terms at the fewest" in nearer.text
    assert "✓ BOT 20" in nearer.text
    assert nearer.private
    await chat.ask(student, "rate", course="SUM 3", stars="taken")
    ready = await chat.ask(student, "ask", text="can I take BOT 150?")
    assert "Yes, as far as courses go" in ready.text
    assert "“junior standing”" in ready.text
