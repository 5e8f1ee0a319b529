"""What people do with the bot, on the demo campus, through every adapter."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.pipeline import driver
from bot.runtime import relay
from handlers.tagging.channels import tagger_of
from handlers.tagging.labels import emoji_of
from tests.simulators.chat import until
from tests.simulators.process import configure

EXAM = "Will the midterm cover dynamic programming, and can we bring a cheat sheet?"
PROJECT = "My program passes locally but fails the autograder tests, what could differ?"
TITLE = "Data Structures and Algorithms"

# The terminal has one person's channel and no history, so nothing there is public or edited.
online = pytest.mark.parametrize("platform", ["discord", "slack"])


@pytest.fixture(params=["discord", "slack", "terminal"])
def platform(request):
    return request.param


@pytest.fixture
async def bot(host, folder):
    return await host(folder)


@pytest.fixture
async def tags_on(bot, chat):
    """Watches the channel, and gives a function for the tags that a message shows."""
    await chat.ask(chat.staff, "tags watch", tagger="cs124")
    emoji = emoji_of(tagger_of(bot.service.campus, "cs124"))
    meaning = {shown: tag for tag, spellings in emoji.items() for shown in spellings}

    async def tags_on(message):
        await bot.settled()
        return [meaning.get(shown, shown) for shown in chat.labels(message)]

    return tags_on


async def test_a_course_has_one_private_card_however_it_is_spelled(bot, chat):
    spellings = ("CS124", "cs 124", "data structures")
    cards = [await chat.ask(chat.student, "course", course=text) for text in spellings]
    assert TITLE in cards[0].text
    assert {(card.text, card.private) for card in cards} == {(cards[0].text, True)}


async def test_every_button_on_a_card_answers(bot, chat):
    card = await chat.ask(chat.student, "course", course="CS124")
    answers = [await chat.press(chat.student, card, label) for label in card.buttons]
    assert len(answers) > 3
    assert [seen.text for seen in answers if "CS 124" not in seen.text] == []


@pytest.mark.parametrize("platform", ["discord"])
@pytest.mark.parametrize("command", ["plan", "compare"])
async def test_a_list_of_courses_is_completed_as_it_is_typed(bot, chat, command):
    async def offered(typed):
        return (await chat.suggest(chat.student, command, "courses", typed)).buttons

    label = f"CS 124: {TITLE.partition(': ')[2] or TITLE}"
    assert (await offered("data str"))[label] == "CS 124"
    # Typing on after a choice leaves its label in the box.
    assert (await offered(f"{label}, stat 11")).get("CS 124, STAT 110: Probability")
    both = await chat.ask(chat.student, command, courses=f"{label}, stat110")
    assert "CS 124" in both.text and "STAT 110" in both.text
    assert not await offered("cs124, no fridays")


async def test_a_near_miss_offers_buttons(bot, chat):
    miss = await chat.ask(chat.student, "course", course="CS 125")
    assert "hours" not in miss.text
    assert TITLE in (await chat.press(chat.student, miss, "CS 124")).text


@pytest.mark.parametrize("platform", ["discord"])
async def test_autocomplete_leads_to_the_card(bot, chat):
    offered = await chat.suggest(chat.student, "course", "course", "data str")
    chosen = offered.buttons[offered.label(TITLE)]
    assert TITLE in (await chat.ask(chat.student, "course", course=chosen)).text
    assert len((await chat.suggest(chat.student, "course", "course", "")).buttons) <= 25


@online
async def test_share_posts_the_card_and_its_chart(bot, chat):
    private = await chat.ask(chat.student, "polarity", course="CS124")
    assert (await chat.chart(private)).private
    shared = await chat.press(chat.student, private, "Share")
    assert not shared.private
    assert "Shared by someone" in shared.text
    assert "Share" not in shared.buttons
    picture = await chat.chart(shared)
    assert not picture.private
    assert "CS 124" in picture.alt


async def test_a_chart_arrives_as_a_png(bot, chat):
    seen = await chat.ask(chat.student, "department", department="CS")
    assert (await chat.chart(seen)).png.startswith(b"\x89PNG")


async def test_buttons_survive_a_restart(bot, chat):
    miss = await chat.ask(chat.student, "course", course="CS 125")
    await bot.restart()
    assert TITLE in (await chat.press(chat.student, miss, "CS 124")).text


@online
async def test_an_unlisted_community_gets_nothing(bot, chat):
    stranger, channel = chat.outsider()
    seen = await chat.ask(stranger, "course", channel, course="CS124")
    assert "only where" in seen.text
    assert seen.private
    assert not seen.buttons


async def test_hostile_text_stays_text(bot, chat):
    hostile = "@everyone <!here> <@1> **x** `y` [a](b) '; DROP TABLE courses;--"
    assert hostile in (await chat.ask(chat.student, "instructor", name=hostile)).text
    assert TITLE in (await chat.ask(chat.student, "course", course="CS124")).text


async def test_a_rating_is_kept_for_its_giver_alone(bot, chat):
    await chat.ask(chat.student, "rate", course="CS124", stars=4)
    await bot.restart()
    assert "held nothing" in (await chat.ask(chat.other, "coursebot forget")).text
    assert "Erased 1 record" in (await chat.ask(chat.student, "coursebot forget")).text


# Reloading


async def test_only_an_admin_reloads_and_is_told_what_changed(bot, chat, folder):
    configure(folder, chat, notice="For students only.")
    assert "only for the admins" in (await chat.ask(chat.staff, "reload")).text
    assert "For students only." not in (await chat.ask(chat.student, "gems")).text
    assert "Settings changed: notice" in (await chat.ask(chat.admin, "reload")).text
    assert "For students only." in (await chat.ask(chat.student, "gems")).text


async def test_a_failed_reload_says_why_and_keeps_the_old_answers(bot, chat, folder):
    folder.config.write_text("admns: []")
    seen = await chat.ask(chat.admin, "reload")
    assert "The reload failed" in seen.text
    assert "did you mean admins" in seen.text
    assert TITLE in (await chat.ask(chat.student, "course", course="CS124")).text


async def test_during_a_reload_commands_answer_and_a_second_is_refused(bot, chat, monkeypatch):
    building, finish = threading.Event(), threading.Event()

    def build(progress):
        building.set()
        finish.wait(120)
        return "Built."

    monkeypatch.setattr(bot.service.jobs, "build", build)
    first = chat.ask(chat.admin, "reload")
    try:
        await until(building.is_set)
        assert "already running" in (await chat.ask(chat.admin, "reload")).text
        assert TITLE in (await chat.ask(chat.student, "course", course="CS124")).text
    finally:
        finish.set()
    assert "Built." in (await first).text


async def test_an_admin_hands_over_a_file_and_staff_cannot(bot, chat, folder, monkeypatch):
    monkeypatch.setattr(driver, "_update", lambda *arguments: False)
    ratings = ("more.csv", b"user,course,rating\nnew,CS 124,5\n")
    before = set(folder.sources.iterdir())
    assert "only for the admins" in (await chat.ask(chat.staff, "reload", file=ratings)).text
    assert set(folder.sources.iterdir()) == before
    assert "Reloaded" in (await chat.ask(chat.admin, "reload", file=ratings)).text
    assert len(set(folder.sources.iterdir()) - before) == 1


# Tagging


async def test_a_question_is_tagged_and_chatter_is_not(bot, chat, tags_on):
    question, chatter = chat.say(chat.student, EXAM), chat.say(chat.other, "lol good morning all")
    assert (await tags_on(question), await tags_on(chatter)) == (["exam"], [])


@online
async def test_staff_replies_and_other_channels_are_left_alone(bot, chat, tags_on):
    elsewhere = chat.say(chat.student, EXAM, chat.new_channel())
    announcement = chat.say(chat.staff, EXAM)
    reply = chat.say(chat.student, EXAM, reply_to=announcement)
    assert [await tags_on(message) for message in (elsewhere, announcement, reply)] == [[], [], []]


@online
@pytest.mark.parametrize(("style", "shown"), [("reaction", "{}"), ("reply", "Tagged: {}")])
async def test_an_edit_changes_the_tag_and_a_repeat_does_not(bot, chat, tags_on, style, shown):
    await chat.ask(chat.staff, "tags style", style=style)
    message = chat.say(chat.student, EXAM)
    chat.redeliver()
    assert await tags_on(message) == [shown.format("exam")]
    chat.edit(message, PROJECT)
    assert await tags_on(message) == [shown.format("project")]


@online
async def test_an_edit_that_overtakes_a_delayed_label_leaves_one_tag(bot, chat, tags_on):
    chat.fail("*reactions*", 429, times=2)
    message = chat.say(chat.student, EXAM)
    chat.edit(message, PROJECT)
    assert await tags_on(message) == ["project"]


@online
async def test_a_message_deleted_while_its_label_waits_gets_none(bot, chat, tags_on, monkeypatch):
    labels, asked, release = bot.adapter.relay.labels, [], asyncio.Event()

    async def held_back(label, save_receipt):
        asked.append(label.message.id)
        await release.wait()
        return ""

    monkeypatch.setattr(labels, "add", held_back)
    kept, deleted = chat.say(chat.student, EXAM), chat.say(chat.other, PROJECT)
    chat.delete(deleted)
    await chat.ask(chat.other, "coursebot status")
    release.set()
    await bot.idle()
    assert asked == [kept]


@online
async def test_in_a_rush_commands_come_before_charts_and_tags(bot, chat, tags_on, monkeypatch):
    with monkeypatch.context() as rushed:
        rushed.setattr(relay, "RUSH", -1)
        message = chat.say(chat.student, EXAM)
        seen = await chat.ask(chat.student, "polarity", course="CS124")
        assert "CS 124" in seen.text
        assert "chart is in" not in seen.text
        assert not getattr(seen.source, "attachments", [])
        assert chat.labels(message) == []
    assert await tags_on(message) == ["exam"]


async def test_the_author_or_staff_fix_a_tag_in_two_clicks(bot, chat, tags_on):
    message = chat.say(chat.student, EXAM)
    await bot.settled()
    assert "Only the message's author" in (await chat.menu(chat.other, "Fix tag", message)).text
    for user, tag in ((chat.student, "homework"), (chat.staff, "logistics")):
        await chat.press(user, await chat.menu(user, "Fix tag", message), tag)
        assert await tags_on(message) == [tag]


@online
async def test_a_fix_outlasts_an_edit_and_a_restart(bot, chat, tags_on):
    message = chat.say(chat.student, EXAM)
    await bot.settled()
    await bot.restart()
    await chat.press(chat.staff, await chat.menu(chat.staff, "Fix tag", message), "logistics")
    chat.edit(message, PROJECT)
    assert await tags_on(message) == ["logistics"]


async def test_why_shows_the_words_and_the_confidence(bot, chat, tags_on):
    message = chat.say(chat.student, EXAM)
    await bot.settled()
    seen = await chat.menu(chat.student, "Why", message)
    assert all(part in seen.text for part in ("Tagged exam", "midterm", "%"))


@pytest.mark.parametrize("platform", ["slack"])  # The one on which a required file takes a form.
async def test_staff_train_a_tagger_from_a_file(host, folder, chat):
    await host(folder, real_workers=True)
    topics = {"birds": "heron wren finch owl", "rocks": "granite basalt shale slate"}
    rows = [
        f"{tag},how do I tell a {first} from a {second}"
        for tag, words in topics.items()
        for first in words.split()
        for second in words.split()
    ]
    posts = ("posts.csv", "\n".join(["tag,content", *rows]).encode())
    await chat.ask(chat.staff, "tags train", file=posts)
    assert "rocks" in (await chat.ask(chat.staff, "tags test", text="is basalt like shale")).text


@online
@pytest.mark.parametrize("what", ["message", "channel"])
async def test_what_was_learned_from_goes_when_it_is_deleted(host, folder, chat, what, monkeypatch):
    watched = {chat.channel: {"tagger": "cs124"}}
    bot = await host(folder, channels=watched, learn_from_corrections=[chat.community])
    monkeypatch.setattr(bot.service.jobs, "retrain_soon", lambda: None)
    message = chat.say(chat.student, EXAM)
    await bot.settled()
    await chat.press(chat.staff, await chat.menu(chat.staff, "Fix tag", message), "logistics")
    assert any(EXAM in line for line in stored(bot))
    doomed, chat.channel = chat.channel, chat.new_channel()
    chat.delete(message) if what == "message" else chat.delete_channel(doomed)
    await bot.settled()
    assert not any(EXAM in line for line in stored(bot))


@online
async def test_removing_the_bot_erases_the_community(bot, chat, tags_on):
    await tags_on(chat.say(chat.student, EXAM))
    state = bot.service.campus.state
    assert state.communities() == {chat.community}
    chat.remove_bot()
    await until(lambda: not state.communities())


def stored(bot):
    with closing(sqlite3.connect(bot.service.campus.folder.state)) as connection:
        return list(connection.iterdump())
