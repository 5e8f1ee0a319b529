"""Any form that a handler could give, on Discord, on Slack and in the terminal."""

import time
from dataclasses import replace

import pytest

from bot.platforms.discord import answering as on_discord
from bot.platforms.discord import rendering
from bot.platforms.slack import answering as on_slack
from bot.platforms.terminal.session import Session
from db.errors import UserError
from handlers.core import erasure
from handlers.core.command import Option, commands
from handlers.core.reply import Button, Form, Input, Reply
from handlers.core.request import call
from tests.simulators.chat import until

NOTICE = (
    "What you write here is public & *anonymous*, once five people have written. "
    "A moderator reads every comment first, and never learns who wrote it."
)
INPUTS = [
    Input("term", "Term", "Fall 2026", ["Fall 2026", "Spring 2026"], required=True),
    Input("teacher", "Teacher", choices=["Ng & <Li>", "Roe"]),
    Input("rating", "Overall", choices=["5", "4", "3"], required=True),
    Input("hours", "Hours a week", "10", hint="Outside class", most=5),
    Input("comment", "Comment", long=True, most=1500),
]
FORM = Form("A survey", NOTICE, INPUTS, call("probe", words="save"))
COMMENT = "R&D <b> &amp; *数据* rating: 1\n" + "A second line. " * 90 + "End"

in_chat = pytest.mark.parametrize("platform", ["discord", "slack"])


@pytest.fixture(params=["discord", "slack", "terminal"])
def platform(request):
    return request.param


@pytest.fixture
def survey(probe, monkeypatch):
    """`/probe` gives `survey.form`, which is refused if its hours are "lots"."""

    def script(context, words="", **given):
        if words == "card":
            return Reply(text="Card", buttons=[Button("Write", call("probe"))], private=False)
        if words != "save":
            return Reply(form=probe.form)
        if given.get("hours") == "lots":
            raise UserError("Hours are a number.")
        return Reply(text="Saved")

    options = tuple(Option(name, name) for name in ["words", *(each.name for each in INPUTS)])
    monkeypatch.setitem(commands(), "probe", replace(commands()["probe"], options=options))
    monkeypatch.setattr(on_discord, "DEFER_SECONDS", 60)
    probe.script, probe.form = script, FORM
    return probe


@pytest.fixture
async def bot(survey, host, empty_folder):
    return await host(empty_folder)


async def test_a_form_shows_all_it_says_and_its_values_reach_the_handler(survey, bot, chat):
    for inputs in (INPUTS, INPUTS[2:]):
        survey.form = FORM._replace(inputs=inputs)
        opened = await chat.ask(chat.student, "probe")
        assert NOTICE in opened.form.text and "Outside class" in opened.form.text
        assert [(i.label, i.value, i.choices, i.required) for i in opened.form.inputs.values()] == [
            (i.label, i.value, list(i.choices), i.required) for i in inputs
        ]
    survey.form = FORM
    opened = await chat.ask(chat.student, "probe")
    typed = {"teacher": "Ng & <Li>", "rating": "4", "comment": COMMENT}
    answer = await chat.submit(chat.student, opened, hours="", **typed)
    assert (answer.text.strip(), answer.private) == ("Saved", True)
    assert survey.calls[-1][1] == {"words": "save", "term": "Fall 2026", **typed}


async def test_a_form_from_a_public_button_outlives_the_process(survey, bot, chat):
    card = await chat.ask(chat.student, "probe", words="card")
    opened = await chat.press(chat.other, card, "Write")
    await bot.restart()
    answer = await chat.submit(chat.other, opened, rating="5")
    assert (answer.text.strip(), answer.private, answer.replaced) == ("Saved", True, False)
    assert survey.calls[-1][0].asker.user == chat.other


async def test_a_refused_submission_keeps_what_was_typed(survey, bot, chat):
    opened = await chat.ask(chat.student, "probe")
    refusal = await chat.submit(chat.student, opened, rating="3", hours="lots", comment=COMMENT)
    assert "Hours are a number." in refusal.text and refusal.private
    assert " ".join(COMMENT.split()) in " ".join(refusal.text.split())
    again = await chat.press(chat.student, refusal, "Edit")
    assert "Saved" in (await chat.submit(chat.student, again, hours="12")).text
    kept = {"term": "Fall 2026", "rating": "3", "hours": "12", "comment": COMMENT}
    assert survey.calls[-1][1] == {"words": "save", **kept}

    assert (await chat.press(chat.other, refusal, "Edit")).form.inputs["comment"].value == ""
    erasure.erase(bot.service.campus, "user", chat.student)
    assert (await chat.press(chat.student, refusal, "Edit")).form.inputs["comment"].value == ""


@in_chat
async def test_what_was_typed_outlasts_a_restart_and_the_rate_limit(
    survey, host, chat, empty_folder
):
    bot = await host(empty_folder)
    opened = await chat.ask(chat.student, "probe")
    await bot.restart()
    bot.service.settings = bot.service.settings.model_copy(update={"commands_per_minute": 0})
    refusal = await chat.submit(chat.student, opened, rating="3", comment="My words")
    assert "Wait a moment" in refusal.text and "comment: My words" in refusal.text


@in_chat
async def test_a_late_form_is_a_button_that_needs_no_second_wait(survey, bot, chat, monkeypatch):
    survey.gate.clear()
    with monkeypatch.context() as late:
        late.setattr(on_discord, "DEFER_SECONDS", 0)
        late.setattr(on_slack, "PROGRESS_PAUSES", (0,))
        late.setattr(chat, "triggers_expire", True, raising=False)
        turn = chat.ask(chat.student, "probe")
        await until(lambda: turn.acknowledged)
        survey.gate.set()
        offer = await turn
    assert offer.private and not offer.form
    assert (await chat.press(chat.student, offer, "Open the form")).form.title == "A survey"
    assert len(survey.calls) == 1
    await bot.restart()
    assert (await chat.press(chat.student, offer, "Open the form")).form.title == "A survey"


@in_chat
async def test_a_form_that_answers_a_form_is_a_button(survey, bot, chat):
    opened = await chat.ask(chat.student, "probe")
    survey.replies(Reply(form=FORM._replace(title="Part two")))
    offer = await chat.submit(chat.student, opened, rating="5")
    assert (await chat.press(chat.student, offer, "Open the form")).form.title == "Part two"


@in_chat
async def test_a_form_past_the_platforms_limits_still_opens(survey, bot, chat):
    many = Input("term", "L" * 99, choices=[str(n) for n in range(200)], hint="h" * 200)
    unlisted = Input("teacher", "Teacher", "Gone", ["Roe", "Roe"])
    survey.form = Form("T" * 99, "", [many, unlisted], FORM.call)
    await chat.submit(chat.student, await chat.ask(chat.student, "probe"), term="150")
    assert survey.calls[-1][1] == {"words": "save", "term": "150", "teacher": "Gone"}


@pytest.mark.parametrize("platform", ["slack"])
async def test_a_form_left_open_where_the_bot_is_no_member_is_answered_directly(bot, chat):
    chat.channels[chat.channel].has_bot = False
    opened = await chat.ask(chat.student, "probe")
    for hook in chat.hooks.values():
        hook.expired = True
    chat.submit(chat.student, opened, rating="5")
    (answer,) = await until(lambda: chat.direct_messages(chat.student))
    assert answer.text == "Saved"


@pytest.mark.parametrize("platform", ["terminal"])
async def test_prompts_take_the_start_of_a_choice_and_can_be_cancelled(survey, bot, chat):
    opened = await chat.ask(chat.student, "probe")
    chat.type_into(chat.student, opened, "\r\x03")
    await bot.settled()
    assert len(survey.calls) == 1
    await chat.type_into(chat.student, opened, "\rro\r4\r\r\r")
    expected = {"term": "Fall 2026", "teacher": "Roe", "rating": "4", "hours": "10"}
    assert survey.calls[-1][1] == {"words": "save", **expected}


async def test_with_no_terminal_a_form_is_the_command_to_type(survey, empty_folder, capsys):
    session = Session(empty_folder, "you", "student")
    await session.command("/probe")
    said = capsys.readouterr().out
    line = '/probe words:save term:"Fall 2026" teacher:TEACHER rating:RATING hours:"10"'
    line += " comment:COMMENT"
    assert NOTICE in said and line in said and "One of: 5, 4, 3." in said
    await session.command(line)
    assert survey.calls[-1][1]["term"] == "Fall 2026"


@pytest.mark.parametrize("platform", ["discord"])
async def test_a_form_too_long_to_outlive_a_restart_gives_back_what_was_typed(survey, bot, chat):
    survey.form = FORM._replace(call=call("probe", words="x" * 200))
    opened = await chat.ask(chat.student, "probe")
    rendering._overlong_calls.clear()
    refusal = await chat.submit(chat.student, opened, rating="5", comment="My words")
    assert "has expired" in refusal.text and "My words" in refusal.text


@pytest.mark.parametrize("platform", ["terminal"])
async def test_a_refused_form_is_held_for_an_hour_and_never_on_disk(bot, chat, empty_folder):
    opened = await chat.ask(chat.student, "probe")
    refusal = await chat.submit(chat.student, opened, rating="3", hours="lots", comment="Xylophone")
    files = [path for path in empty_folder.root.rglob("*") if path.is_file()]
    assert not any(b"Xylophone" in path.read_bytes() for path in files)
    bot.service.campus.forms._held.expire(time.monotonic() + 3600)
    assert (await chat.press(chat.student, refusal, "Edit")).form.inputs["comment"].value == ""
