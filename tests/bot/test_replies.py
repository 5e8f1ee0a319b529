"""Any reply that a handler could give, through Discord and through Slack."""

import threading
from dataclasses import replace

import pytest

from bot.platforms.discord import answering as on_discord
from bot.platforms.slack import answering as on_slack
from bot.runtime import chart_worker
from handlers.core.reply import Attachment, Button, Field, Reply, Table
from handlers.core.request import Role, call
from handlers.views.charts.specs import Bar, Bars, Chart
from tests.simulators.chat import until

HOSTILE = (
    "@everyone <@123> <!channel> <#1|x> **b** _i_ `c` ||s|| [a](https://x.example) &amp; \\ <t:1:R>"
    "\n# big\n> quote\n- item\n7. seventh"
)
CHART = Chart("Never drawn", (Bars("Hours", "hours", (Bar("a", 1), Bar("b", 2))),))


@pytest.fixture
async def bot(probe, host, empty_folder):
    return await host(empty_folder)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(on_discord, "DEFER_SECONDS", 0)
    monkeypatch.setattr(on_discord, "PROGRESS_SECONDS", 0.01)
    monkeypatch.setattr(on_slack, "PROGRESS_PAUSES", (0, 0.3, 0.3))


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(on_discord, "DEFER_SECONDS", 60)


async def test_markup_stays_text_in_every_part(probe, bot, chat):
    line = HOSTILE.split("\n")[0]
    probe.replies(
        Reply(
            title=line,
            text=HOSTILE,
            fields=[Field(line, HOSTILE)],
            table=Table(["a"], [["``` <!here> **b**"]]),
            footer=line,
            buttons=[Button("<@1> & *b*", call("probe"))],
        )
    )
    seen = await chat.ask(chat.student, "probe")
    assert (seen.text.count(line), seen.text.count(HOSTILE)) == (5, 2)
    assert " <!here> **b**" in seen.text
    assert list(seen.buttons) == ["<@1> & *b*"]


async def test_what_was_typed_reaches_the_handler_unchanged(probe, bot, chat):
    probe.replies(Reply(text="ok"))
    await chat.ask(chat.student, "probe", words="R&D <b> &lt; 数据")
    assert probe.calls[0][1] == {"words": "R&D <b> &lt; 数据"}


@pytest.mark.parametrize("filler", ["word ", "<&*", "数\n"])
async def test_an_oversized_reply_is_cut_to_fit(probe, bot, chat, filler):
    huge = filler * 9000
    probe.replies(
        Reply(
            title=huge,
            text=huge,
            fields=[Field(huge, huge)] * 40,
            table=Table([huge, "b"], [[huge, "c"]] * 3),
            footer=huge,
            buttons=[Button(f"{n} {huge}", call("probe", words=n)) for n in range(300)],
        )
    )
    seen = await chat.ask(chat.student, "probe")
    assert "The rest does not fit" in seen.text
    assert len(seen.buttons) >= 100


async def test_long_fields_and_tables_run_on_whole(probe, bot, chat):
    lines = [f"line {n} of a field that is long" for n in range(60)]
    rows = [[f"course {n}", "x" * 25] for n in range(60)]
    probe.replies(Reply(fields=[Field("Many", "\n".join(lines))], table=Table(["a", "b"], rows)))
    seen = await chat.ask(chat.student, "probe")
    assert all(text in seen.text for text in [*lines, *(f"{row[0]} " for row in rows)])


@pytest.mark.parametrize(
    "reply", [Reply(), Reply(title=" ", fields=[Field("", ""), Field("a", "")])]
)
async def test_blank_parts_are_accepted(probe, bot, chat, reply):
    probe.replies(Reply(reply.title, fields=reply.fields, buttons=[Button("", call("probe"))]))
    assert len((await chat.ask(chat.student, "probe")).buttons) == 1


@pytest.mark.parametrize("count", [1, 80])
@pytest.mark.parametrize("words", ["a&b=c?", "数据结构" * 10, "long " * 50 + "end"])
async def test_a_button_or_menu_option_carries_its_call(probe, bot, chat, count, words):
    others = [Button(f"Other {n}", call("probe", words=n)) for n in range(1, count)]
    probe.replies(Reply(text="Pick", buttons=[*others, Button("This", call("probe", words=words))]))
    await chat.press(chat.student, await chat.ask(chat.student, "probe"), "This")
    assert probe.calls[-1][1] == {"words": words}


async def test_a_page_replaces_a_private_reply_but_never_a_shared_one(probe, bot, chat, patient):
    turn = Button("Next", call("probe", words="2"))
    probe.replies(Reply(text="Page", buttons=[turn], replaces=True, share=call("probe")))
    first = await chat.ask(chat.student, "probe")
    second = await chat.press(chat.student, first, "Next")
    shared = await chat.press(chat.student, second, "Share")
    third = await chat.press(chat.other, shared, "Next")
    assert [(seen.private, seen.replaced) for seen in (first, second, shared, third)] == [
        (True, False),
        (True, True),
        (False, False),
        (True, False),
    ]


async def test_slow_work_is_acknowledged_and_shows_its_progress(probe, bot, chat, impatient):
    def script(context):
        context.progress("Fitting *models*")
        return Reply(text="Done")

    probe.script = script
    probe.gate.clear()
    turn = chat.ask(chat.student, "probe")
    await until(lambda: turn.acknowledged and turn.progress)
    assert set(turn.progress) <= {"Working on it…", "Fitting *models*…"}
    probe.gate.set()
    seen = await turn
    assert (seen.text, seen.private) == ("Done", True)


@pytest.mark.parametrize("fails", [False, True])
async def test_a_slow_share_is_public_only_if_it_succeeds(probe, bot, chat, impatient, fails):
    probe.replies(Reply(text="Card", share=call("probe")))
    card = await chat.ask(chat.student, "probe")
    if fails:
        probe.replies(Reply(text="No", failed=True))
    probe.gate.clear()
    turn = chat.press(chat.student, card, "Share")
    await until(lambda: turn.acknowledged)
    probe.gate.set()
    assert (await turn).private == fails


async def test_a_reply_goes_without_its_chart_when_too_many_wait(probe, bot, chat, monkeypatch):
    monkeypatch.setattr(chart_worker, "MOST_WAITING", 0)
    probe.replies(Reply(text="Complete", chart=CHART))
    assert (await chat.ask(chat.student, "probe")).text == "Complete"


async def test_the_platform_says_who_is_staff(probe, bot, chat):
    probe.replies(Reply(text="Welcome"))
    assert "only for" in (await chat.ask(chat.student, "staffprobe")).text
    assert "Welcome" in (await chat.ask(chat.staff, "staffprobe")).text
    assert [request.asker.role for request, _ in probe.calls] == [Role.STAFF]


async def test_a_button_checks_whoever_presses_it(probe, bot, chat):
    probe.replies(Reply(text="Hi", buttons=[Button("Go", call("staffprobe"))], private=False))
    seen = await chat.ask(chat.staff, "probe")
    refusal = await chat.press(chat.student, seen, "Go")
    assert "only for" in refusal.text
    assert refusal.private
    assert "Hi" in (await chat.press(chat.staff, seen, "Go")).text


async def test_a_redelivered_command_runs_once(probe, bot, chat):
    probe.replies(Reply(text="Once"))
    turn = chat.ask(chat.student, "probe", words="first")
    chat.redeliver()
    await turn
    chat.redeliver()
    await chat.ask(chat.student, "probe", words="second")
    await bot.idle()
    assert [options["words"] for _, options in probe.calls] == ["first", "second"]
    assert len(turn.answers) == 1


async def test_a_file_reaches_only_the_asker_beside_its_chart(probe, bot, chat):
    probe.replies(Reply(text="Your week", chart=CHART, file=Attachment("week.ics", b"BEGIN")))
    seen = await chat.ask(chat.student, "probe")
    assert await chat.file(seen) == ("week.ics", b"BEGIN", True)
    assert (await chat.chart(seen)).png.startswith(b"\x89PNG")


async def test_buttons_in_menus_can_be_pressed_beside_the_others(probe, bot, chat):
    def buttons(menu):
        return [Button(f"{menu}{n}", call("probe", words=f"{menu}{n}"), menu) for n in range(10)]

    probe.replies(Reply(text="x", buttons=[*buttons("Open"), *buttons("Add"), *buttons("")]))
    seen = await chat.ask(chat.student, "probe")
    assert len(seen.buttons) == 30
    await chat.press(chat.student, seen, "Add7")
    assert probe.calls[-1][1] == {"words": "Add7"}


@pytest.mark.parametrize("from_a_card", [False, True])
async def test_a_sequel_follows_the_reply_and_nothing_shows_twice(probe, bot, chat, from_a_card):
    may_go_on = threading.Event()

    def slowly(reply):
        assert may_go_on.wait(120)
        return replace(reply, text=f"In short.\n{reply.text}", sequel=None)

    probe.replies(Reply(text="Card", buttons=[Button("Ask", call("probe"))], private=False))
    card = await chat.ask(chat.other, "probe")
    probe.replies(Reply(text="The quotes.", sequel=slowly))
    turn = chat.press(chat.student, card, "Ask") if from_a_card else chat.ask(chat.student, "probe")
    assert "In short." not in (await turn).text
    may_go_on.set()
    await until(lambda: len(turn.answers) == 2)
    first, second = turn.answers
    assert second.private and not second.replaced  # The card stays as it was.
    if chat.name == "Discord":
        assert (second.source.id, second.text) == (first.source.id, "In short.\nThe quotes.")
    else:
        assert second.text == "In short."
