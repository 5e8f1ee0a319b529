"""New headers in /reload, through the real chat libraries."""

import io
import zipfile

import pytest

from bot.pipeline import driver
from db.folder import SCRATCH_PREFIX
from db.ingest import inventory
from db.ingest.hints import Question
from db.ingest.saved_formats import load_formats
from db.settings import Settings
from handlers.core import held_uploads
from tests.doubts import COUNT, SCALE, TYPED_SCALE, ask_about_surveys, survey
from tests.simulators.chat import until
from tests.support import run_cli

FALL = ("fall.csv", survey().encode())
on_every_platform = pytest.mark.parametrize("platform", ["discord", "slack", "terminal"])
in_the_terminal = pytest.mark.parametrize("platform", ["terminal"])


@pytest.fixture
async def bot(host, chat, empty_folder, monkeypatch):
    """Its builds keep what is added, and compute nothing."""

    def keep(build, step, note):
        note(build.addition.keep())

    bot = await host(empty_folder, admins=[chat.admin, chat.other])
    monkeypatch.setattr(driver, "update_answers", keep)
    return bot


def reports(folder):
    entries = [inventory.load(source, Settings()) for source in inventory.sources(folder)]
    return [record for entry in entries for record in entry.records]


def uploads(folder):
    return [path.name for path in folder.root.glob(f"{SCRATCH_PREFIX}*/*")]


async def press(chat, seen, *labels):
    for label in labels:
        seen = await chat.press(chat.admin, seen, label)
    return seen


@on_every_platform
async def test_questions_are_answered_by_choosing_and_next_term_has_none(
    bot, chat, empty_folder, monkeypatch
):
    ask_about_surveys(monkeypatch, SCALE, COUNT)
    seen = await chat.ask(chat.admin, "reload", file=FALL)
    assert all(part in seen.text for part in [SCALE.doubt, COUNT.doubt, "4.5 | 3.25", "10 minutes"])
    assert (seen.private, reports(empty_folder), uploads(empty_folder)) == (True, [], ["fall.csv"])
    assert "Added fall.csv" in (await press(chat, seen, "5-1", "Accept")).text
    later = await chat.ask(chat.admin, "reload", file=("b.csv", survey("Fall 2024").encode()))
    assert ("Added b.csv" in later.text, uploads(empty_folder)) == (True, [])
    assert [(r.rating, r.responded) for r in reports(empty_folder)] == [(1.5, 20), (2.75, 30)] * 2


@on_every_platform
async def test_a_field_is_corrected_from_menus(bot, chat, empty_folder):
    first = await chat.ask(chat.admin, "reload", file=FALL)
    seen = await press(chat, first, "Correct", "recommend", "Overall Rating")
    await press(chat, seen, "Correct", "title:", "None", "Accept")
    report = reports(empty_folder)[0]
    assert (report.rating, report.recommend, report.title) == (None, 4.5, "")


@on_every_platform
async def test_a_typed_answer_needs_no_second_upload(bot, chat, empty_folder, monkeypatch):
    ask_about_surveys(monkeypatch, TYPED_SCALE)
    seen = await chat.ask(chat.admin, "reload", file=FALL)
    assert ("/reload scale:1-7" in seen.text, "Accept" in seen.buttons) == (True, False)
    refused = await chat.ask(chat.admin, "reload", column="Responses=respnded")
    assert "Did you mean responded" in refused.text
    seen = await chat.ask(chat.admin, "reload", scale="0-5", column="Course Title=ignore")
    await press(chat, seen, "Accept")
    assert [report.rating for report in reports(empty_folder)] == [4.6, 3.6]


async def test_many_long_questions_fit_the_platform(bot, chat, monkeypatch):
    choices = [f"{'A long survey question ' * 9}{number}=ignore" for number in range(30)]
    questions = [Question("Why? " * 300, "column", "a=b", choices[n:]) for n in range(6)]
    ask_about_surveys(monkeypatch, *questions)
    seen = await chat.ask(chat.admin, "reload", file=FALL)
    assert {"Accept", "Correct", "Cancel"} <= seen.buttons.keys()
    assert ("Question 6" in seen.text, "4.5 | 3.25" in seen.text) == (True, True)


@in_the_terminal
async def test_a_table_of_an_archive_can_be_skipped(bot, chat, empty_folder):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(*FALL)
        archive.writestr("plain.csv", "course,term,responded,rating\nBIO 1,Fall 2025,20,4\n")
    await press(
        chat, await chat.ask(chat.admin, "reload", file=("a.zip", packed.getvalue())), "Skip"
    )
    assert ([r.rating for r in reports(empty_folder)], load_formats(empty_folder)) == ([4], {})


@in_the_terminal
async def test_only_its_senders_latest_buttons_work(bot, chat, empty_folder):
    earlier = await chat.ask(chat.admin, "reload", file=("earlier.csv", FALL[1]))
    seen = await chat.ask(chat.admin, "reload", file=FALL)
    assert "out of date" in (await press(chat, earlier, "Accept")).text
    assert "no longer waiting" in (await chat.press(chat.other, seen, "Accept")).text
    assert "only for the admins" in (await chat.press(chat.student, seen, "Accept")).text
    assert (reports(empty_folder), uploads(empty_folder)) == ([], ["fall.csv"])


@in_the_terminal
async def test_a_file_waits_on_while_another_reload_runs(bot, chat):
    seen = await chat.ask(chat.admin, "reload", file=FALL)
    with bot.service.jobs.reloading():
        assert "already running" in (await press(chat, seen, "Accept")).text
    assert "Added fall.csv" in (await press(chat, seen, "Accept")).text


@pytest.mark.parametrize("platform", ["slack"])
@pytest.mark.parametrize("end", ["cancel", "time", "restart"])
async def test_a_file_that_is_not_accepted_is_deleted(bot, chat, empty_folder, monkeypatch, end):
    if end == "time":
        monkeypatch.setattr(held_uploads, "WAIT_MINUTES", 0.001)
    seen = await chat.ask(chat.admin, "reload", file=FALL)
    if end == "cancel":
        await press(chat, seen, "Cancel")
    elif end == "restart":
        await bot.restart()
    await until(lambda: not uploads(empty_folder))
    assert "no longer waiting" in (await press(chat, seen, "Accept")).text
    assert (reports(empty_folder), empty_folder.formats.exists()) == ([], False)


def test_a_file_that_a_killed_process_left_is_deleted_at_the_start(empty_folder):
    (left := empty_folder.root / f"{SCRATCH_PREFIX}killed").mkdir()
    (left / "fall.csv").write_bytes(FALL[1])
    held_uploads.HeldUploads(empty_folder)
    assert uploads(empty_folder) == []


def test_a_single_command_cannot_wait_so_it_confirms_nothing(empty_folder, tmp_path):
    (path := tmp_path / FALL[0]).write_bytes(FALL[1])
    line = f"/reload dry_run:yes review:yes file:{path}"
    assert "would add" in run_cli(empty_folder, "ask", "--role", "admin", line).stdout


@pytest.mark.parametrize("platform", ["slack"])
async def test_a_header_with_an_options_name_stays_in_its_option(bot, chat, empty_folder):
    file = ("a.csv", b"code,Course,term,responded,rating\nART 1,Clay,Fall 2025,20,4\n")
    seen = await chat.ask(chat.admin, "reload", file=file, column="code=course; Course=title")
    await press(chat, seen, "Accept")
    assert reports(empty_folder)[0].title == "Clay"
