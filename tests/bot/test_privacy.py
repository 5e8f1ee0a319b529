"""Promises of docs/privacy.md that concern the whole process."""

import logging

from tests.simulators.chat import until

EXAM = "Will the midterm cover the xylophone, and can we bring a cheat sheet?"


def everything_stored(folder):
    return b"".join(path.read_bytes() for path in folder.root.rglob("*") if path.is_file())


async def test_what_people_type_is_neither_stored_nor_logged(host, folder, chat, caplog):
    caplog.set_level(logging.INFO)
    bot = await host(folder, channels={chat.channel: {"tagger": "cs124"}})
    await chat.ask(chat.student, "course", course="xylophone")
    await chat.ask(chat.student, "recommend", interests="xylophone")
    await chat.ask(chat.student, "rate", course="CS124", comment="loved the xylophone")
    message = chat.say(chat.student, EXAM)
    await until(lambda: chat.labels(message))
    await bot.settled()
    assert b"xylophone" not in everything_stored(folder)
    assert chat.student.encode() not in everything_stored(folder)
    assert "xylophone" not in caplog.text


async def test_nobody_else_sees_a_rating_and_no_reply_with_one_can_be_shared(host, folder, chat):
    await host(folder)
    saved = await chat.ask(chat.student, "rate", course="CS124", stars="1.5")
    for seen in (saved, *[await chat.ask(chat.student, name) for name in ("ratings", "recommend")]):
        assert seen.private
        assert "Share" not in seen.buttons
    assert "rated nothing" in (await chat.ask(chat.admin, "ratings")).text
