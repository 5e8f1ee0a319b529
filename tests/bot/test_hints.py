"""Hints, open questions and weekly figures, through both platforms."""

import csv
import io
from dataclasses import replace

import pytest

from db.schema.state import CaughtUp, HintLink, QuestionVector, TaggedMessage, WeeklyReport
from handlers.tagging import hints
from tests.interleaving import Pause
from tests.simulators.chat import until

FIRST = "Can we bring a cheat sheet to the midterm exam?"
REPEAT = "can I bring a cheat sheet to the midterm exam"
OTHER = "Why does my program fail the autograder tests?"
UNTAGGED = "Where is the wombat enclosure?"


@pytest.fixture
async def watching(host, folder, chat):
    return await host(folder, channels={chat.channel: {"tagger": "cs124"}})


@pytest.fixture
async def bot(host, folder, chat, real_encoder):
    bot = await host(
        folder, encoder=str(real_encoder), channels={chat.channel: {"tagger": "cs124"}}
    )
    notice = await chat.ask(chat.staff, "tags hints")
    assert not notice.private and "not its text" in notice.text
    return bot


async def asked(bot, chat, text, user=None, answered=False, channel=None):
    message = chat.say(user or chat.student, text, channel)
    if answered:
        chat.say(chat.staff, "Yes, one page.", channel, reply_to=message)
    await bot.settled()
    return message


def kept(bot):
    state = bot.service.campus.state
    return {row.message for row in state.select(QuestionVector)}, len(state.select(HintLink))


@pytest.mark.encoder
async def test_a_repeat_links_only_to_an_answered_question_of_its_channel(bot, chat, folder):
    elsewhere = chat.new_channel()
    await chat.ask(chat.staff, "tags watch", tagger="cs124", channel=elsewhere)
    await chat.ask(chat.staff, "tags hints", channel=elsewhere)
    await asked(bot, chat, FIRST, answered=True, channel=elsewhere)
    first = await asked(bot, chat, f"{FIRST} Xylophone.")
    chat.say(chat.other, "I wonder too", reply_to=first)
    assert not chat.hints(await asked(bot, chat, REPEAT))

    await chat.menu(chat.student, "Mark answered", first)
    (hint,) = chat.hints(await asked(bot, chat, f"{REPEAT} xylophone", chat.other))
    assert hint.links == [first] and "answered before" in hint.text
    assert not chat.hints(await asked(bot, chat, OTHER))
    stats = await chat.ask(chat.staff, "tags stats")
    assert first in stats.links and "Xylophone.”, asked again once" in stats.text
    assert b"ylophone" not in b"".join(p.read_bytes() for p in folder.root.glob("state.db*"))


@pytest.mark.encoder
async def test_a_struck_link_never_comes_back(bot, chat):
    await asked(bot, chat, FIRST, answered=True)
    repeat = await asked(bot, chat, REPEAT)
    (hint,) = chat.hints(repeat)
    assert "only for" in (await chat.press(chat.student, hint, "Strike")).text
    await chat.press(chat.staff, hint, "Strike")
    chat.edit(repeat, f"{REPEAT}?!")
    again = await asked(bot, chat, REPEAT)
    assert chat.hints(repeat) == chat.hints(again) == []


@pytest.mark.encoder
@pytest.mark.parametrize("how", ["deleted", "deleted unheard", "forget", "off", "unwatch"])
async def test_vectors_and_links_are_erased(bot, chat, how):
    first = await asked(bot, chat, FIRST, answered=True)
    repeat = await asked(bot, chat, REPEAT, chat.other)
    assert kept(bot) == ({first, repeat}, 1)
    if how == "deleted":
        chat.delete(first)
    elif how == "deleted unheard":
        with chat.unheard():
            chat.delete(first)
        await bot.restart()
    elif how == "forget":
        await chat.ask(chat.student, "coursebot forget")
    elif how == "off":
        await chat.ask(chat.staff, "tags hints", mode="off")
    else:
        await chat.ask(chat.staff, "tags unwatch")
    await until(lambda: kept(bot) == (set() if how in ("off", "unwatch") else {repeat}, 0))


async def test_hints_are_off_at_first_and_need_the_encoder(watching, chat):
    await asked(watching, chat, FIRST, answered=True)
    assert not chat.hints(await asked(watching, chat, REPEAT))
    assert kept(watching) == (set(), 0)
    assert "encoder" in (await chat.ask(chat.staff, "tags hints")).text


async def test_open_questions_are_listed_by_tag_oldest_first(watching, chat):
    texts = FIRST, UNTAGGED, REPEAT, "good luck on the exam everyone"
    first, untagged, repeat, _ = [await asked(watching, chat, text) for text in texts]
    await asked(watching, chat, OTHER, answered=True)
    seen = await chat.ask(chat.staff, "tags open")
    assert seen.links == [first, repeat, untagged]
    assert "exam (2)" in seen.text and "Untagged (1)" in seen.text

    assert "Only the message's author" in (await chat.menu(chat.other, "Mark", first)).text
    marked = await chat.menu(chat.student, "Mark answered", first)
    assert (await chat.ask(chat.staff, "tags open", tag="exam")).links == [repeat]
    await chat.press(chat.student, marked, "again")
    assert (await chat.ask(chat.staff, "tags open", tag="exam")).links == [first, repeat]


async def test_stats_give_the_wait_and_can_be_exported(watching, chat):
    await asked(watching, chat, FIRST, answered=True)
    await asked(watching, chat, REPEAT)
    await chat.ask(chat.staff, "tags rename", tag="exam", name="=exam")
    stats = await chat.ask(chat.staff, "tags stats")
    assert "for 1 answered; 1 still open" in stats.text
    file = await chat.file(await chat.press(chat.staff, stats, "Export"))
    (row,) = csv.DictReader(io.StringIO(file.content.decode("utf-8-sig")))
    assert (row["tag"], row["open"], row["answered"]) == ("'=exam", "1", "1")


@pytest.mark.parametrize("is_staff", [True, False])
async def test_the_weekly_message_goes_once_to_whoever_is_still_staff(watching, chat, is_staff):
    await asked(watching, chat, FIRST)
    await chat.ask(chat.staff, "tags weekly")
    state = watching.service.campus.state
    (report,) = state.select(WeeklyReport)
    state.put(replace(report, due=0))
    if not is_staff:
        chat.dismiss(chat.staff, chat.channel)
    await watching.restart()
    await until(lambda: state.select(WeeklyReport)[0].due)
    sent = chat.direct_messages(chat.staff)
    assert ["exam (1)" in seen.text for seen in sent] == [True] * is_staff


@pytest.mark.encoder
async def test_hearing_a_channel_again_undoes_neither_forget_nor_a_reopening(bot, chat):
    first = await asked(bot, chat, FIRST, answered=True)
    repeat = await asked(bot, chat, REPEAT, chat.other)
    await chat.press(chat.staff, await chat.menu(chat.staff, "Mark answered", first), "again")
    await chat.ask(chat.student, "coursebot forget")
    await bot.stop()
    with chat.unheard():
        missed = chat.say(chat.other, OTHER)
        chat.say(chat.staff, "Read its log.", reply_to=missed)
    await bot.start(bot.service.campus.folder)
    state = bot.service.campus.state
    await until(lambda: state.select(TaggedMessage, "WHERE message = ? AND answered", missed))
    await until(lambda: not chat.hints(repeat))
    assert kept(bot) == ({repeat, missed}, 0)
    assert (await chat.ask(chat.staff, "tags open")).links == [first, repeat]


async def test_a_question_that_was_deleted_unheard_is_no_longer_open(watching, chat):
    question = await asked(watching, chat, FIRST)
    with chat.unheard():
        chat.delete(question)
    await watching.restart()
    await until(lambda: not watching.service.campus.state.select(TaggedMessage))


@pytest.mark.encoder
async def test_another_number_is_no_repeat(bot, chat):
    question = "What time is the deadline for submitting project {} to the autograder?"
    third = await asked(bot, chat, question.format(3), answered=True)
    assert chat.hints(await asked(bot, chat, question.format(4), answered=True)) == []
    (hint,) = chat.hints(await asked(bot, chat, question.format("three")))
    assert hint.links == [third]


@pytest.mark.encoder
async def test_a_link_that_is_erased_while_its_hint_is_posted_stays_due(bot, chat, monkeypatch):
    await asked(bot, chat, FIRST, answered=True)
    with Pause(monkeypatch, hints, "on_shown") as pause:
        repeat = chat.say(chat.other, REPEAT)
        await until(pause.reached.is_set)
        await chat.ask(chat.student, "coursebot forget")
    await bot.settled()
    state = bot.service.campus.state
    assert not chat.hints(repeat) or state.select(TaggedMessage, "WHERE hint_is_due")


async def test_an_older_question_that_was_answered_unheard_is_closed(watching, chat):
    question = await asked(watching, chat, FIRST)
    state = watching.service.campus.state
    await watching.stop()
    with chat.unheard():
        chat.say(chat.staff, "Yes, one page.", reply_to=question)
    (row,) = state.select(TaggedMessage)
    state.put(CaughtUp(chat.community, chat.channel, row.sent))
    await watching.start(watching.service.campus.folder)
    await until(lambda: state.select(TaggedMessage, "WHERE answered"))
    assert (await chat.ask(chat.staff, "tags open")).links == []


@pytest.mark.parametrize("platform", ["discord"])
async def test_a_post_that_was_archived_unheard_is_read(host, folder, chat):
    bot = await host(folder, channels={chat.forum: {"tagger": "cs124"}})
    state = bot.service.campus.state
    await until(lambda: state.select(CaughtUp))
    await bot.stop()
    with chat.unheard():
        chat.archive(post := chat.post(chat.student, "Cheat sheet", FIRST))
    await bot.start(folder)
    assert await until(lambda: state.column("SELECT message FROM tagged_messages")) == [post]


@pytest.mark.encoder
async def test_a_vector_from_an_older_release_gets_its_numbers_on_connecting(bot, chat):
    await asked(bot, chat, "When is project 3 due?", answered=True)
    state = bot.service.campus.state
    (whole,) = state.select(QuestionVector)
    state.put(replace(whole, specifics=None))
    await bot.restart()
    assert await until(lambda: state.select(QuestionVector, "WHERE specifics NOT NULL")) == [whole]


@pytest.mark.encoder
@pytest.mark.parametrize("platform", ["slack"])
async def test_a_hint_never_links_to_what_a_free_workspace_hides(bot, chat, monkeypatch):
    first = await asked(bot, chat, FIRST, answered=True)
    chat.hides_before = first
    monkeypatch.setattr("bot.platforms.slack.directory.FREE_HISTORY_SECONDS", 0, raising=False)
    assert not chat.hints(await asked(bot, chat, REPEAT))
    assert first in {row.message for row in bot.service.campus.state.select(TaggedMessage)}
