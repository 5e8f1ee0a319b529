"""What opens and closes a question, what the list shows, and saved answers, on both platforms."""

import pytest

from bot.runtime import relay
from db.schema.state import Faq, HintLink, TaggedMessage, ThreadReply
from db.state import messages
from db.state.messages import MessageKey
from tests.simulators.chat import until

QUESTION = "Why does my xylophone program fail the autograder tests?"
SHEET = "Can we bring a cheat sheet to midterm 1?"


@pytest.fixture
async def bot(host, folder, chat):
    return await host(folder, channels={chat.channel: {"tagger": "cs124"}})


@pytest.fixture
def thread(bot, chat, platform):
    """Opens a question, and returns a way to reply: on Discord, always to the latest reply."""

    def start(text=QUESTION):
        said = [chat.say(chat.student, text)]

        async def reply(user, text):
            said.append(chat.say(user, text, reply_to=said[-1 if platform == "discord" else 0]))
            await bot.settled()
            return said[-1]

        return said[0], reply

    return start


def is_open(bot, chat, question):
    key = MessageKey(chat.community, chat.channel, question)
    return messages.tagged(bot.service.campus.state, key).answered is None


async def test_only_an_answer_closes_and_only_the_askers_follow_up_reopens(bot, chat, thread):
    question, reply = thread()
    for user, text, stays_open in [
        (chat.staff, "can you post your code?", True),
        (chat.student, "here it is", True),
        (chat.staff, "You never return the result.", False),
        (chat.student, "thanks!", False),
        (chat.other, "did you try printing it?", False),
        (chat.student, "hmm, it still fails", True),
    ]:
        await reply(user, text)
        assert is_open(bot, chat, question) == stays_open, text
    assert "followed up just now" in (await chat.ask(chat.staff, "tags open")).text

    await reply(chat.staff, "Remove the extra space in your output.")
    await bot.restart()  # Everything is heard again.
    await bot.settled()
    assert not is_open(bot, chat, question)
    state = bot.service.campus.state
    (row,) = state.select(TaggedMessage)
    assert row.first_answer < row.reopened < row.answered
    chat.delete(question)
    await until(lambda: not state.select(ThreadReply))


async def test_a_follow_up_during_an_outage_reopens(bot, chat, thread, folder):
    question, reply = thread()
    await reply(chat.staff, "You never return the result.")
    await bot.stop()
    with chat.unheard():
        chat.say(chat.student, "that didn't fix it", reply_to=question)
    await bot.start(folder)
    await until(lambda: is_open(bot, chat, question))


async def test_staff_can_accept_a_students_answer(bot, chat, thread):
    question, reply = thread()
    answer = await reply(chat.other, "You need to return the result.")
    assert "only for" in (await chat.menu(chat.other, "Accept answer", answer)).text
    assert "Mark answered" in (await chat.menu(chat.staff, "Accept answer", question)).text
    assert is_open(bot, chat, question)
    accepted = await chat.menu(chat.staff, "Accept answer", answer)
    assert not is_open(bot, chat, question)
    await chat.press(chat.staff, accepted, "again")
    assert is_open(bot, chat, question)


async def test_the_list_shows_first_words_and_stores_none(bot, chat, folder, monkeypatch):
    question = chat.say(chat.student, f"{QUESTION} {'I have tried everything. ' * 5}Zebra.")
    short = chat.say(chat.student, "autograder down?")
    screenshot = chat.say(chat.student, "", with_file=True)
    chat.say(chat.other, "good luck on the midterm everyone")
    await bot.settled()
    seen = await chat.ask(chat.staff, "tags open")
    assert set(seen.links) == {question, short, screenshot}
    assert QUESTION in seen.text and "Zebra" not in seen.text and "An attachment" in seen.text
    assert b"ylophone" not in b"".join(p.read_bytes() for p in folder.root.glob("state.db*"))

    monkeypatch.setattr(relay, "FETCHED_AT_ONCE", 0)  # The platform never answers.
    monkeypatch.setattr(relay, "FETCH_SECONDS", 0.5)
    seen = await chat.ask(chat.staff, "tags open")
    assert len(seen.links) == seen.text.count("Asked") == 3


@pytest.mark.encoder
async def test_a_saved_answer_is_offered_in_the_next_terms_channel(
    host, folder, chat, real_encoder
):
    bot = await host(folder, encoder=str(real_encoder))
    await chat.ask(chat.staff, "tags add", tag="exam", keywords="midterm")
    assert "only for" in (await chat.ask(chat.student, "tags faq", question=SHEET, answer="x")).text
    assert "both" in (await chat.ask(chat.staff, "tags faq", question=SHEET)).text
    saved = await chat.ask(chat.staff, "tags faq", question=SHEET, answer="Two pages")
    assert "once hints are on" in saved.text
    await chat.ask(chat.staff, "tags faq", question=SHEET.lower(), answer="One page")

    channel = chat.new_channel()
    await chat.ask(chat.staff, "tags watch", tagger="course", channel=channel)
    await chat.ask(chat.staff, "tags hints", channel=channel)
    repeat, again, other = (
        chat.say(chat.student, f"am I allowed a cheat sheet on midterm {number}", channel)
        for number in ("1", "one", "2")
    )
    await bot.settled()
    (hint,) = chat.hints(repeat)
    assert "One page" in hint.text and not chat.hints(other)
    await chat.press(chat.staff, hint, "Strike 1")
    await until(lambda: not chat.hints(repeat))
    assert chat.hints(again)

    listed = await chat.ask(chat.staff, "tags faq")
    assert "1 saved answer" in listed.text
    await chat.press(chat.staff, listed, "Remove 1")
    state = bot.service.campus.state
    assert not state.select(Faq) and not state.select(HintLink)
    await bot.restart()
    await until(lambda: not chat.hints(again))
