"""What only Slack has."""

import pytest

from bot.platforms.slack import Slack, adapter, blocks, web
from bot.platforms.slack.manifest import manifest, slash_names
from bot.runtime import server
from db.errors import UserError
from handlers.core.reply import Button, Reply
from handlers.core.request import call
from handlers.views.charts.specs import Bar, Bars, Chart
from tests.simulators import specs
from tests.simulators.chat import until
from tests.simulators.slack_server import ORGANIZATION, TEAM

CHARTED = Reply(
    text="Card",
    chart=Chart("Two bars", (Bars("Hours", "hours", (Bar("a", 1), Bar("b", 2))),)),
    share=call("probe"),
)


@pytest.fixture
def platform():
    return "slack"


@pytest.fixture
async def bot(probe, host, empty_folder):
    probe.replies(Reply(text="Hello"))
    return await host(empty_folder)


@pytest.mark.parametrize("settings", [Slack(), Slack(prefix="p" * 16, rename={"gems": "g" * 31})])
@pytest.mark.skipif(not specs.SLACK_MANIFEST.exists(), reason="Slack's schema is not in ../shared")
def test_the_manifest_is_within_slacks_schema(settings):
    assert specs.manifest_faults(manifest(settings)) == []
    assert specs.manifest_faults(manifest(settings) | {"features": {"slash_commands": [{}]}})


@pytest.mark.parametrize(
    ("rename", "complaint"),
    [
        ({"course": "gems"}, "/gems is taken"),
        ({"course": "search"}, "/search is taken"),
        ({"corse": "class"}, "no command corse"),
    ],
)
def test_a_name_that_slack_would_reject_is_refused(rename, complaint):
    with pytest.raises(UserError, match=complaint):
        slash_names(Slack(rename=rename))


async def test_commands_answer_to_their_prefix_or_new_name(probe, host, chat, empty_folder):
    probe.replies(Reply(text="Hello"))
    slack = {"workspaces": [chat.community], "prefix": "cb-", "rename": {"probe": "poke"}}
    await host(empty_folder, slack=slack)
    assert "coursebot init" in (await chat.type(chat.student, "/probe")).text
    chat.manifest = manifest(Slack(**slack))
    assert (await chat.type(chat.student, "/poke some words")).text == "Hello"
    assert probe.calls[0][1] == {"words": "some words"}
    assert "/cb-course" in (await chat.type(chat.student, "/cb-coursebot")).text


async def test_an_admin_of_this_workspace_alone_is_staff(bot, chat):
    ours, theirs = chat.new_person(is_admin=True), chat.new_person(is_admin=True)
    turns = [chat.ask(user, "staffprobe") for user in (ours, theirs)]
    chat.users[theirs]["team_id"] = "T0OTHER"
    assert [(await turn).text == "Hello" for turn in turns] == [True, False]


async def test_roles_are_looked_up_once_and_only_when_they_matter(bot, chat):
    await chat.ask(chat.student, "probe")
    assert chat.calls["users.info"] == 0
    for _ in range(3):
        await chat.ask(chat.student, "staffprobe")
    assert (chat.calls["users.info"], chat.calls["conversations.info"]) == (1, 1)


async def test_staff_are_told_when_the_bot_is_not_in_their_channel(bot, chat):
    chat.channels[chat.channel].has_bot = False
    assert "/invite" in (await chat.ask(chat.staff, "staffprobe")).text
    chat.channels[chat.channel].has_bot = True
    assert "/invite" not in (await chat.ask(chat.staff, "staffprobe")).text


async def test_a_guest_from_elsewhere_cannot_use_a_shared_card(probe, bot, chat):
    probe.replies(Reply(text="Card", share=call("probe")))
    card = await chat.ask(chat.student, "probe")
    guest, _ = chat.outsider()
    assert "only where" in (await chat.press(guest, card, "Share")).text


async def test_an_answer_that_outlives_its_address_still_arrives_privately(probe, bot, chat):
    probe.gate.clear()
    turn = chat.ask(chat.student, "probe")
    for hook in chat.hooks.values():
        hook.expired = True
    probe.gate.set()
    seen = await turn
    assert (seen.text, seen.private, chat.calls["chat.postEphemeral"]) == ("Hello", True, 1)


async def test_a_private_chart_never_reaches_the_channel(probe, bot, chat):
    probe.replies(CHARTED)
    assert "direct messages" in (await chat.ask(chat.student, "probe")).text
    await bot.idle()
    assert [name for name, place in chat.channels.items() if place.pictures] == [f"D{chat.student}"]


async def test_a_chart_that_slack_refuses_leaves_the_text(probe, bot, chat):
    probe.replies(CHARTED)
    chat.scopes.remove("files:write")
    turn = chat.ask(chat.student, "probe")
    assert "Card" in (await turn).text
    await until(lambda: any("could not be sent" in note for note in turn.progress))


async def test_only_an_admin_who_asks_for_it_gets_the_file_form(bot, chat):
    assert (await chat.type(chat.admin, "/reload file")).form.title == "/reload"
    assert "only for" in (await chat.type(chat.student, "/reload file")).text


async def test_a_file_that_slack_withholds_is_a_plain_error(bot, chat):
    chat.scopes.remove("files:read")
    seen = await chat.ask(chat.admin, "reload", file=("fall.csv", b"course,hours\nCS 1,2\n"))
    assert "would not hand over fall.csv" in seen.text


async def test_the_token_is_not_sent_to_a_file_outside_slack(bot, chat):
    chat.url = chat.url.replace("127.0.0.1", "localhost")  # The same simulator by another name.
    seen = await chat.ask(chat.admin, "reload", file=("fall.csv", b"course,hours\nCS 1,2\n"))
    assert "would not hand over fall.csv" in seen.text


async def test_it_follows_slack_to_a_fresh_socket(bot, chat):
    chat.refresh_sockets()
    await until(lambda: chat.sessions == 2)
    assert (await chat.ask(chat.student, "probe")).text == "Hello"


async def test_it_comes_back_after_a_long_outage(probe, host, chat, empty_folder, monkeypatch):
    monkeypatch.setattr(adapter, "CHECK_SECONDS", 0.25)
    monkeypatch.setattr(server, "FIRST_RETRY_SECONDS", 0.1)
    probe.replies(Reply(text="Hello"))
    bot = await host(empty_folder)
    chat.down = True
    chat.drop_sockets()
    await until(lambda: bot.status.startswith("down"))
    chat.down = False
    assert (await chat.ask(chat.student, "probe")).text == "Hello"


@pytest.mark.parametrize("listed", [TEAM, ORGANIZATION])
async def test_on_grid_the_installation_counts_and_not_someones_home(
    probe, host, chat, folder, listed
):
    chat.organization = ORGANIZATION
    probe.replies(Reply(text="Card", share=call("probe")))
    watched = {chat.channel: {"tagger": "cs124"}}
    await host(folder, slack={"workspaces": [listed]}, channels=watched)
    member, colleague = chat.new_colleague([TEAM, "T0MEDICINE"]), chat.new_colleague(["T0MEDICINE"])
    card = await chat.ask(chat.student, "probe")
    pressed = [
        await chat.press(user, card, "Share") for user in (member, colleague, chat.outsider()[0])
    ]
    assert ["Card" in seen.text for seen in pressed] == [True, listed == ORGANIZATION, False]
    assert "Shared by someone" in pressed[0].text

    message = chat.say(member, "Will the midterm cover dynamic programming?")
    await until(lambda: chat.labels(message))
    assert "Tagged exam" in (await chat.menu(member, "Why", message)).text


async def test_a_failed_first_handshake_gets_a_fresh_address(
    host, chat, empty_folder, monkeypatch, caplog
):
    monkeypatch.setattr(adapter, "HANDSHAKE_SECONDS", 2)
    monkeypatch.setattr(server, "FIRST_RETRY_SECONDS", 0.1)
    chat.handshakes_to_fail = 1
    await host(empty_folder)
    assert chat.calls["apps.connections.open"] >= 2
    caplog.clear()  # The SDK logs the handshake as an error.


@pytest.mark.parametrize(("host_name", "downloads"), [("127.0.0.1", 1), ("localhost", 0)])
async def test_a_download_follows_redirects_only_within_slack(bot, chat, host_name, downloads):
    chat.files_are_at = f"{chat.url}/grid".replace("127.0.0.1", host_name)
    seen = await chat.ask(
        chat.staff, "tags train", file=("tags.csv", b"tag,content\nexam,midterm\n")
    )
    assert ("would not hand over" not in seen.text, chat.calls["download"]) == (
        downloads,
        downloads,
    )


async def test_a_download_from_slacks_other_hosts_goes_without_the_token(bot, chat, monkeypatch):
    monkeypatch.setattr(web, "FILE_HOSTS", ("localhost",), raising=False)
    chat.files_are_at = f"{chat.url}/edge".replace("127.0.0.1", "localhost")
    posts = "tags.csv", b"tag,content\nexam,midterm\n"
    seen = await chat.ask(chat.staff, "tags train", file=posts)
    assert "would not hand over" not in seen.text and chat.calls["download"] == 1


async def test_answers_to_a_button_in_a_thread_stay_there(probe, bot, chat):
    await bot.adapter._web.api.chat_postMessage(
        channel=chat.channel,
        thread_ts=(question := chat.say(chat.student, "A question")),
        **blocks.message(Reply(text="Hint", buttons=[Button("Strike", call("probe"))])),
    )
    probe.replies(Reply(text="Card", share=call("probe")))
    answer = await chat.press(chat.staff, chat.hints(question)[0], "Strike")
    shared = await chat.press(chat.staff, answer, "Share")
    assert (answer.thread, answer.private, answer.replaced) == (question, True, False)
    assert (shared.thread, shared.private) == (question, False)
    # The first message is read in the channel, where an answer in its thread would go unseen.
    assert not (await chat.menu(chat.student, "Why", question)).thread

    chat.channels[chat.channel].has_bot = False
    assert (await chat.press(chat.staff, answer, "Share")).thread == question
    assert (await chat.press(chat.staff, chat.hints(question)[0], "Strike")).private
